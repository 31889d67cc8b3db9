"""An evening's play through the real OpenSSH client, on a phone and at a desk."""

import shutil
import signal

import pytest

from session_tui.campaign.events import Checked
from session_tui.client.hosting import hosting
from tests.hosting import Host
from tests.terminal import eventually

pytestmark = pytest.mark.skipif(not shutil.which("ssh"), reason="needs the OpenSSH client")

BELL, CTRL_N, CTRL_T = b"\x07", "\x0e", "\x14"


@pytest.fixture
def table(t20):
    t20.do('add "Kara Venn" Spot-3 Listen-1 Rifle-4', "add Bram Spot-1", "npc Goon +2")
    return t20


def checks(table):
    table.catch_up()
    events = (record.entry.event for record in table.log.backwards())
    return [event.rolls[0].plan.skill for event in events if isinstance(event, Checked)][::-1]


def wait_for_checks(seat, table, *skills):
    """Until these are all the checks in the log, and the seat's screen asks for no more."""
    eventually(lambda: seat.read() and checks(table) == [*skills] and "asks for" not in seat.text)
    seat.settle()


@pytest.mark.parametrize("size", [(44, 30), (80, 24)])
def test_a_call_a_blind_roll_a_whisper_and_a_round_of_a_fight_outlast_a_dropped_link(table, size):
    with Host(table) as host:
        user = host.invite_key("Kara")
        with host.join(user, size=size) as kara:
            kara.settle()
            kara.output = b""
            table.do("ask Kara Spot difficult +2")
            kara.wait_for("asks for Spot", "30%")
            kara.send(CTRL_N)
            wait_for_checks(kara, table, "Spot")
            assert "vs DC 20" in table.export()
            assert kara.output.count(BELL) == 1

            table.do("ask Kara Listen dc=27 blind")
            kara.wait_for("asks for Listen", "blind")
            kara.tap("asks for Listen")
            wait_for_checks(kara, table, "Spot", "Listen")
            assert "DC 27" in table.export()
            assert "27" not in kara.text

            table.do("fight Kara,Bram,Goon dice=20,10,1", "ask Kara Rifle dc=1 at Goon 1d4")
            kara.wait_for("Your turn in the fight", "asks for Rifle")
            kara.child.kill(signal.SIGKILL)
        eventually(lambda: not hosting(table.folder).users)
        table.do("tell Kara He has a knife")

        with host.join(user, size=size) as kara:
            kara.wait_for("whispers: He has", "Your turn in the fight", "asks for Rifle")
            kara.send("tell referee I saw it\r")
            kara.send(CTRL_N)
            wait_for_checks(kara, table, "Spot", "Listen", "Rifle")
            kara.send(CTRL_T)
            kara.wait_for("Bram's turn")
            table.do("next", "next")
            kara.wait_for("round 2", "Your turn in the fight")
    assert checks(table) == ["Spot", "Listen", "Rifle"]
    assert table.export().count("I saw it") == 1
    assert table.view.calls == []


def test_secrets_and_what_is_private_to_other_seats_put_not_a_byte_on_a_link(table):
    table.do("fight Kara,Bram,Goon dice=20,10,1", "ask Bram Spot", "tell Bram Wait for it")
    with Host(table) as host:
        users = [host.invite_key(who) for who in ("Kara", "Bram")]
        with host.join(users[1], size=(44, 30)) as phone, host.join(users[1]) as desk:
            desk.send("note half typ")
            desk.wait_for("half typ")
            for bram in (phone, desk):
                bram.settle()
            before = [phone.output, desk.output]

            with host.join(users[0]) as kara:
                table.do("secret npc Sniper +9", "fight Sniper dice=5", "secret Kara Spot")
                table.do("secret note a trap", "undo", "secret cr -100", "prep clock Doom 4")
                table.do("tell Kara Duck", "ask Kara Spot blind", "unask Kara", "invite referee")
                table.do("hurt Goon 1", "ask Kara Listen blind")
                kara.wait_for("asks for Listen")
                kara.send(f"{CTRL_N}tell referee Got it\r")
                kara.wait_for("referee: Got it")
            eventually(lambda: hosting(table.folder).users == (users[1],))

            for bram in (phone, desk):
                bram.settle()
            assert [phone.output, desk.output] == before
            table.do("note For all")
            for bram in (phone, desk):
                bram.wait_for("For all")
