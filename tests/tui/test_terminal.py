"""The app in a real pseudo-terminal."""

import os
import re
import shutil
import signal
import subprocess
import sys

import pytest

from session_tui.tui.driver import InputDecoder
from tests.hosting import Host
from tests.keys import play
from tests.terminal import PROGRAM, Terminal, eventually


def opened(**env):
    terminal = Terminal([*PROGRAM, "open", "game"], **env)
    terminal.wait_for("Modifiers", "quit")
    return terminal


def test_a_chase_survives_kill_9_in_mid_round(t20):
    t20.do("add Kara dex=14 Driving-5", "add Bram", "npc Alien +5")
    with opened() as app:
        app.send("task Chase Kara Driving vs Alien Driving difficult checks=4\r")
        app.send("round Chase Kara dice=13\raid Bram Spot for Kara dice=12\r")
        app.wait_for("20/80", "+2 aid from Bram")
        app.child.kill(signal.SIGKILL)
    with Terminal(PROGRAM) as app:
        app.wait_for("20/80", "+2 aid from Bram", "Previously")
        assert re.search(r"Kara .*rolled.*\n.*Alien .*to roll", app.text)
        app.send("\x0e")
        app.wait_for("round 2")
        app.send("\x11")
        assert app.wait_for_exit() == 0
        assert b"\x1b[?1049l" in app.output


def test_a_fight_survives_kill_9_in_mid_round(t20):
    t20.do("add Kara dex=14", "add Bram", "npc Goon +3 x2", "fight dice=20,1,10")
    with opened() as app:
        app.send("\x0e\x0etag Kara stunned -2 3r\rtag prone\r")
        app.wait_for("Goon2 is prone")
        app.child.kill(signal.SIGKILL)
    with opened() as app:
        app.wait_for("fight, round 1", "▶ Goon2's turn", "stunned -2, 3 rounds", "prone")
        app.settle()
        assert re.search(r"▶ 13 Goon2 .*\n.*prone", app.text)
        app.send("\x0e")
        app.wait_for("▶ Bram's turn")


@pytest.mark.parametrize("rules", ["t20", "t5"])
def test_the_demo_runs_and_leaves_nothing(campaigns, tmp_path, rules):
    (scratch := tmp_path / "scratch").mkdir()
    with Terminal([*PROGRAM, "demo", "--rules", rules], TMPDIR=str(scratch)) as app:
        app.wait_for("Chase", "to roll", "odds")
        assert list(scratch.iterdir())
        app.send("\x11")
        assert app.wait_for_exit() == 0
    assert not [*scratch.iterdir(), *campaigns.all()]


def test_the_first_run_leads_into_a_new_campaign(campaigns):
    with Terminal(PROGRAM) as app:
        app.wait_for("Start a new campaign")
        app.send("\x1b[F\r")
        app.wait_for("Rules")
        app.send("Rim\r")
        app.wait_for("Rim · T20", "Nobody yet")


def test_a_line_from_another_terminal_appears(chase):
    with opened() as app:
        subprocess.run(
            [*PROGRAM, "do", "game", "round Chase dice=10,3"], check=True, capture_output=True
        )
        app.wait_for("17/80", "8/80")


@pytest.mark.skipif(not shutil.which("setsid"), reason="needs setsid")
@pytest.mark.parametrize("signalled", [True, False])
def test_a_hang_up_ends_the_app_and_loses_nothing(chase, signalled):
    """Without a controlling terminal no signal comes, and input just ends."""
    master, slave = os.openpty()
    command = ["setsid", "--wait", *["--ctty"] * signalled, *PROGRAM, "open", "game"]
    with subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave) as app:
        os.close(slave)
        for keys, mark in ((b"", b"Modifiers"), (b"note kept\r", b"Note:")):
            os.write(master, keys)
            seen = b""
            while mark not in seen:
                seen += os.read(master, 65536)
        os.close(master)
        eventually(lambda: app.poll() is not None)
    assert "Note: kept" in chase.export()


def test_termination_restores_the_terminal(chase):
    with opened() as app:
        app.child.kill(signal.SIGTERM)
        app.wait_for_exit()
        assert b"\x1b[?1049l" in app.output


@pytest.mark.parametrize("env", [{"TERM": "xterm", "COLORTERM": ""}, {"NO_COLOR": "1"}])
def test_few_colours_or_none(chase, env):
    chase.do("round Chase dice=20,1")
    with opened(**env) as app:
        app.wait_for("━─", "27/80", "+27", "★")
        colours = re.findall(rb"[34]8;2;(\d+);(\d+);(\d+)", app.output)
        assert all(red == green == blue for red, green, blue in colours)
        cells = [cell for row in app.screen.buffer.values() for cell in row.values()]
        assert not [cell for cell in cells if cell.data.strip() and cell.fg == cell.bg != "default"]


def test_escape_sequences_in_a_paste_never_come_back_out(chase):
    with opened() as app:
        app.send("\x1b[200~note a\x07\x9d0;title\u202e b\x1b[201~\r")
        app.wait_for("Note: a0;title b")
        assert not any(text.encode() in app.output for text in ("a\x07", "\x9d", "\u202e"))


def test_a_fault_goes_to_a_file_and_the_app_goes_on(chase):
    broken = (
        "import sys; from session_tui import cli, client; "
        "client.Client.run = lambda *_: 1 / 0; sys.exit(cli.main(['open', 'game']))"
    )
    with Terminal([sys.executable, "-c", broken]) as app:
        app.wait_for("Modifiers")
        app.send("\x0e")
        app.wait_for("crashes.log")
        app.send("\x1bOP")
        app.wait_for("Anywhere")
        app.send("\x11")
        assert app.wait_for_exit() == 0
        assert b"ZeroDivisionError" not in app.output
    assert "ZeroDivisionError" in chase.folder.crashes.read_text()


def test_a_fault_that_leaves_no_screen_ends_the_app_without_a_traceback(chase):
    broken = (
        "import sys; from session_tui import cli; from session_tui.tui import play; "
        "play.PlayScreen.__init__ = lambda *_, **__: 1 / 0; sys.exit(cli.main(['open', 'game']))"
    )
    with Terminal([sys.executable, "-c", broken]) as app:
        assert app.wait_for_exit() == 1
        assert b"crashes.log" in app.output
        assert b"ZeroDivisionError" not in app.output
    assert "ZeroDivisionError" in chase.folder.crashes.read_text()


def test_input_that_is_no_text_is_dropped_and_nothing_else(chase):
    noise = [
        b"\xff",
        b"\xe2\x82",
        b"\x1b[M !!",
        b"\x1b[M#\xc3\xa9",
        b"\x1b[M@\xf0\x00",
        b"\x1b[48;24;80;0;0t\x1b[<35;1;1M",
    ]
    with opened() as app:
        app.send(b"note " + b"x".join(noise) + "жé\r".encode())
        app.wait_for("Note: xxxxxжé ")
        assert not re.search(rb"\x1b\[>\d+u", app.output), "the kitty keyboard mode is on"
    assert not chase.folder.crashes.exists()


@pytest.mark.parametrize("name", ["iTerm2", "other"])
def test_a_seat_spares_iterm2_the_resize_reports_that_it_gets_wrong(chase, name):
    with (
        Host(chase) as host,
        host.join(host.invite_key("Kara"), "-o", f"SetEnv=LC_TERMINAL={name}") as seat,
    ):
        seat.send(b"\x1b[?2048;2$y\xffnote done\r")
        seat.wait_for("Note")
        assert (b"\x1b[?2048h" in seat.output) == (name == "other")


@pytest.mark.parametrize("cut", range(1, 9))
def test_an_old_mouse_report_may_be_split_between_reads(cut):
    data, decoder = b"\x1b[M#\xc3\xa9" + "éa".encode(), InputDecoder()
    assert decoder.decode(data[:cut]) + decoder.decode(data[cut:]) == "\x1b[M   éa"


@pytest.mark.parametrize(("rules", "who"), [("t20", None), ("t5", "Kara")])
def test_random_keys_bytes_and_sizes_cause_no_fault(campaigns, rules, who):
    assert play(campaigns, rules, who, seed=1, bursts=8)["bytes"]


def test_keys_that_arrive_in_one_burst_keep_their_order(chase):
    with opened() as app:
        app.send("note one\rnote twx\x7fo\r\x1anote three\r\x0fMira\t12\rc mi\tsp\t\r")
        app.send("note last\r")
        app.wait_for("Note: last")
    lines = [record.entry.line for record in chase.reopened().log.records(range(5, 11))]
    assert lines == [
        "note one",
        "note two",
        "undo",
        "note three",
        "add Mira str=12",
        "c Mira Spot ",
    ]


def test_a_secret_sends_a_player_not_one_byte(chase):
    """Or the flicker on the link would tell. The two notes bracket it, and cost the same."""
    sent = []
    with Terminal([*PROGRAM, "open", "game", "--as", "Kara"], (120, 40)) as app:
        app.wait_for("Your turn", "quit")
        for n, secrets in enumerate([[], [], ["secret npc Spy +1", "check Spy Hide"]]):
            before = len(app.output)
            for line in secrets:
                subprocess.run([*PROGRAM, "do", "game", line], check=True, capture_output=True)
            chase.do(f"note mark {n}")
            app.wait_for(f"mark {n}")
            sent.append(len(app.output) - before)
    assert sent[1] == sent[2]
