"""The host on loopback, with the real OpenSSH client."""

import os
import shutil
import signal
import socket
import stat
import subprocess

import psutil
import pytest

from session_tui.client.hosting import HostedCampaign
from session_tui.ssh.connections import MOST_LOGINS_PER_ADDRESS, MOST_PER_SEAT
from tests.hosting import Host
from tests.seats import Seat
from tests.terminal import PROGRAM, Terminal, eventually

pytestmark = pytest.mark.skipif(not shutil.which("ssh"), reason="needs the OpenSSH client")

RESTORED = b"\x1b[?1049l"


@pytest.fixture
def host(chase):
    with Host(chase) as running:
        yield running


def seats(host):
    return psutil.Process(host.process.pid).children()


def batch(command):
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=30
    )


def test_the_host_key_is_private_lasting_and_the_one_announced(chase):
    with Host(chase) as first:
        key = chase.folder.host_key
        assert stat.S_IMODE(key.stat().st_mode) == 0o600
        scanned = batch(["ssh-keyscan", "-p", first.port, "-t", "ed25519", "127.0.0.1"]).stdout
        listed = subprocess.run(
            ["ssh-keygen", "-lf", "-"], input=scanned, capture_output=True, text=True
        )
        fingerprint = listed.stdout.split()[1]
        assert fingerprint in first.welcome
        assert [
            c.laddr.ip
            for c in psutil.Process(first.process.pid).net_connections()
            if c.status == "LISTEN"
        ] == ["127.0.0.1"]
        assert "Could not listen" in batch([*PROGRAM, "host", "game", "--port", first.port]).stderr
    chase.do("invite Kara")
    with Host(chase) as second:
        assert fingerprint in second.welcome
        assert f"ssh -p {second.port} karavenn@127.0.0.1" in second.welcome


def test_a_player_of_one_campaign_is_let_into_the_next(chase, campaigns):
    other = Seat(campaigns.create("other", "t5"))
    other.do("add Eneri")
    with Host(chase) as first, first.join(first.invite_key("Kara")):
        pass
    with Host(other, first.port) as second:
        strict = ["ssh", "-o", "StrictHostKeyChecking=yes"]
        with Terminal([*strict, *second.command(second.invite_key("Eneri"))[1:]]) as player:
            player.wait_for("Eneri's seat")


@pytest.mark.parametrize("first", ["game", "other", "new"])
def test_the_first_campaign_hosted_gives_its_old_key_to_all(chase, campaigns, first):
    folders = [chase.folder, campaigns.create("other"), campaigns.create("new")]
    for made, folder in enumerate(folders[:2]):
        (folder.path / "host-key").write_bytes(folder.name.encode())
        os.utime(folder.path / "host-key", (made, made))
    folders.sort(key=lambda folder: folder.name != first)
    keys = {HostedCampaign(folder).host_key(lambda: b"fresh") for folder in folders}
    assert keys == {b"game" if first == "game" else b"other"}
    assert stat.S_IMODE((campaigns.path / ".host-key").stat().st_mode) == 0o600


def test_a_player_joins_by_password_and_rolls_while_the_referee_watches(host, chase):
    chase.do("secret note the patron lies")
    invitation = chase.do("invite Kara")
    with (
        host.join(host.invite_key("referee")) as referee,
        Terminal(host.command(invitation["user"])) as kara,
    ):
        kara.wait_for("password:")
        kara.send("wrong\r")
        kara.wait_for("Permission denied")
        eventually(lambda: kara.read() and kara.text.count("password:") == 2)
        kara.send(invitation["password"] + "\r")
        kara.wait_for("Your turn to roll")
        kara.send("\x0e")
        referee.wait_for("rolled", "karavenn", "patron")
        referee.send("\x0e")
        kara.wait_for("round 2")
        assert b"patron" not in kara.output
        referee.send("\x11")
        assert referee.wait_for_exit() == 0
        kara.send("note still here\r")
        kara.wait_for("Note: still here")
    assert invitation["password"] not in chase.export("json")


@pytest.mark.parametrize("method", ["keyboard-interactive", "password"])
def test_a_first_name_logs_in_by_either_way_of_asking_for_the_password(host, chase, method):
    password = chase.do("invite Kara")["password"]
    with Terminal(host.command("kara", "-o", f"PreferredAuthentications={method}")) as kara:
        kara.wait_for("password:")
        kara.send(password + "\r")
        kara.wait_for("Kara Venn's seat")


def test_three_wrong_passwords_end_a_login_and_a_stranger_is_told_just_the_same(host, chase):
    chase.do("invite Kara")
    with Terminal(host.command("kara")) as kara, Terminal(host.command("nemo")) as nemo:
        for tries in (1, 2, 3):
            for guest in (kara, nemo):
                eventually(lambda g=guest, n=tries: g.read() and g.text.count("password:") == n)
                guest.send("wrong\r")
        assert (kara.wait_for_exit(), nemo.wait_for_exit()) == (255, 255)
    told = [guest.output.partition(b"password:")[2] for guest in (kara, nemo)]
    assert told[0].replace(b"kara", b"nemo") == told[1]
    assert told[0].count(b"password:") == 2


def test_nobody_gets_in_without_an_invitation(host):
    kara, bram = host.invite_key("Kara"), host.invite_key("Bram")
    for user in (bram, "referee", "root"):
        (host.keys / user).unlink(missing_ok=True)
        (host.keys / user).hardlink_to(host.keys / kara)
        done = batch(host.command(user, "-o", "BatchMode=yes"))
        assert (done.returncode, "Permission denied" in done.stderr) == (255, True)


def test_a_seat_gets_the_app_and_nothing_else(host, tmp_path):
    user, made = host.invite_key("referee"), tmp_path / "made"
    (source := tmp_path / "source").write_text("x")
    with socket.create_server(("127.0.0.1", 0)) as bystander:
        target = f"127.0.0.1:{bystander.getsockname()[1]}"
        attempts = {
            "exec request failed": [*host.command(user), f"touch {made}"],
            "subsystem request failed": ["sftp", *host.options(user), "127.0.0.1"],
            "lost connection": ["scp", "-O", *host.options(user), source, f"127.0.0.1:{made}"],
            "forwarding failed": host.command(user, "-W", target),
            "remote port forwarding failed": host.command(
                user, "-N", "-o", "ExitOnForwardFailure=yes", "-R", f"127.0.0.1:0:{target}"
            ),
            "needs a terminal": host.command(user, "-T"),
        }
        for refusal, command in attempts.items():
            done = batch(command)
            assert done.returncode != 0
            assert refusal in done.stdout + done.stderr
        bystander.setblocking(False)
        with pytest.raises(BlockingIOError):
            bystander.accept()
    with host.join(user, "-o", "SetEnv=TEXTUAL_LOG=x PYTHONINSPECT=1") as seat:
        assert not {"TEXTUAL_LOG", "PYTHONINSPECT"} & seats(host)[0].environ().keys()
        seat.send(f"import {source}\r")
        seat.wait_for("host's files")
    assert not made.exists()


def test_uninvite_ends_the_seat_and_undo_does_not_bring_it_back(host, chase):
    user = host.invite_key("Kara")
    with host.join(user) as kara:
        chase.do("uninvite Kara")
        kara.wait_for_exit()
        assert RESTORED in kara.output
        assert b"invitation has ended" in kara.output
    assert "leaves invitations" in chase.do("undo")["text"]
    assert "Permission denied" in batch(host.command(user, "-o", "BatchMode=yes")).stderr


def test_removing_a_character_closes_the_seat_and_undo_gives_it_back(host, chase):
    user = host.invite_key("Bram")
    with host.join(user) as bram:
        chase.do("remove Bram")
        bram.wait_for_exit()
        assert b"invitation has ended" in bram.output
    assert "Permission denied" in batch(host.command(user, "-o", "BatchMode=yes")).stderr
    chase.do("undo")
    with host.join(user) as again:
        again.wait_for("Bram's seat")


def test_a_dropped_link_loses_nothing_and_leaves_no_process(host, chase):
    with host.join(host.invite_key("Kara")) as kara:
        kara.send("note before the drop\r")
        kara.wait_for("Note: before the drop")
        assert len(seats(host)) == 1
        kara.child.kill(signal.SIGKILL)
        eventually(lambda: not seats(host))
    assert "before the drop" in chase.export()


def test_rolls_in_the_same_instant_count_once_each_and_a_frozen_client_holds_nobody_up(host, chase):
    users = [host.invite_key(who) for who in ("Kara", "Bram", "referee")]
    with host.join(users[0]) as kara, host.join(users[1]) as bram, host.join(users[2]) as frozen:
        frozen.child.kill(signal.SIGSTOP)
        for seat, name in ((kara, "k"), (bram, "b")):
            seat.send("".join(f"roll d6 {name * 3}{n}x\r" for n in range(15)))
        eventually(lambda: kara.read(0) and bram.read(0) and chase.export().count("x: d6") == 30)
        chase.do("note all in")
        kara.wait_for("all in")
        assert all(chase.export().count(f"{name}{n}x") == 1 for name in "kb" for n in range(15))


def test_a_flooding_client_is_cut_off(host, chase):
    users = [host.invite_key(who) for who in ("Kara", "Bram")]
    with host.join(users[1]) as bram:
        flood = subprocess.run(
            host.command(users[0], "-tt"),
            input=b"roll d6\r" * 100_000,
            capture_output=True,
            timeout=30,
        )
        assert b"Too much input" in flood.stdout
        bram.send("note unmoved\r")
        bram.wait_for("Note: unmoved")
    assert chase.export().count("d6") <= 110


def test_resize_mouse_and_colour_depth_are_each_clients_own(host):
    user = host.invite_key("Kara")
    with host.join(user, TERM="xterm") as plain, host.join(user, "-o", "SendEnv=COLORTERM") as rich:
        assert (b"38;2;" in plain.output, b"38;2;" in rich.output) == (False, True)
        rich.resize(132, 43)
        eventually(lambda: rich.read() and "quit" in rich.text.splitlines()[42])
        rich.send("\t\t")
        rich.wait_for("[ ] no tools")
        row = next(y for y, line in enumerate(rich.text.splitlines(), 1) if "[ ] no tools" in line)
        rich.send(f"\x1b[<0;8;{row}M\x1b[<0;8;{row}m")
        rich.wait_for("[x] no tools")
        plain.child.setwinsize(5000, 5000)
        plain.send(b"\xff\x1b[48;9000;9000;0;0tnote huge\r")
        eventually(lambda: plain.read(0) and rich.read() and "Note: huge" in rich.text)
        assert max(seat.memory_info().rss for seat in seats(host)) < 150e6


def test_connections_and_logins_in_progress_are_capped(host):
    user = host.invite_key("Kara")
    idlers = [
        socket.create_connection(("127.0.0.1", int(host.port)), 30)
        for _ in range(MOST_LOGINS_PER_ADDRESS + 1)
    ]
    while idlers[0].recv(4096):  # The oldest is shown out.
        pass
    joined = [host.join(user) for _ in range(MOST_PER_SEAT)]
    assert "connections open already" in batch(host.command(user, "-tt")).stdout
    for connection in (*idlers, *(seat.child for seat in joined)):
        connection.close()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_no_seat_outlives_the_host(host, how):
    with host.join(host.invite_key("Kara")) as kara:
        (seat,) = seats(host)
        host.process.send_signal(how)
        kara.wait_for_exit()
        eventually(lambda: not seat.is_running() or seat.status() == psutil.STATUS_ZOMBIE)
        assert RESTORED in kara.output or how == signal.SIGKILL


def test_a_seat_that_is_killed_has_its_terminal_restored_and_the_host_goes_on(host):
    user = host.invite_key("Kara")
    with host.join(user) as kara:
        seats(host)[0].kill()
        kara.wait_for_exit()
        assert RESTORED in kara.output
    with host.join(user) as again:
        again.wait_for("Kara Venn's seat")


def test_a_restore_closes_the_seats_that_it_never_had_and_keeps_the_others(host, chase, tmp_path):
    kara = host.invite_key("Kara")
    backup = shutil.copytree(chase.folder.journal, tmp_path / "backup")
    chase.do("add Gani")
    gani = host.invite_key("Gani")
    with host.join(gani) as seat:
        shutil.rmtree(chase.folder.journal)
        backup.rename(chase.folder.journal)
        seat.wait_for_exit()
    chase.reopened().do("secret npc Spy +2", "note one", "note two")
    assert "Permission denied" in batch(host.command(gani, "-o", "BatchMode=yes")).stderr
    with host.join(kara) as seat:
        seat.wait_for("Kara Venn's seat")


def test_rename_and_remove_refuse_a_campaign_that_is_hosted(host, cli):
    assert "is open" in cli("rename", "game", "other").err
    assert "is open" in cli("remove", "game").err


def test_a_seat_that_cannot_open_the_campaign_is_shown_no_path(host, chase):
    user = host.invite_key("Kara")
    chase.folder.settings_file.write_text("{")
    with Terminal(host.command(user)) as kara:
        kara.wait_for_exit()
        assert b"Ask the referee" in kara.output
        assert b"campaign.json" not in kara.output


def test_the_host_starts_while_the_house_rules_are_broken(chase):
    chase.do("invite Kara")
    chase.folder.house_rules.write_text("[")
    with Host(chase) as host:
        assert "karavenn@" in host.welcome
