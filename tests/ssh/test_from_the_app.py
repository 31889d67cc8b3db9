"""`host` at the app's prompt, on loopback."""

import re
import shutil
import signal
import socket

import psutil
import pytest

from session_tui.client.hosting import hosting
from tests.systems import posix_only
from tests.tui.driver import playing

pytestmark = posix_only("SSH host")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.skipif(not shutil.which("ssh"), reason="needs the OpenSSH client")
def test_one_terminal_is_enough_and_a_killed_app_takes_its_host_and_seats_with_it(chase):
    from tests.hosting import ssh_command
    from tests.terminal import PROGRAM, Terminal, eventually

    with Terminal([*PROGRAM, "open", "game"]) as referee:
        referee.wait_for("Modifiers")
        referee.send("host 0\r")
        referee.wait_for("Only this machine can connect", "Nobody is invited")
        referee.send("\rinvite party\r")
        referee.wait_for("bram@127.0.0.1", "Enter closes")
        port = re.search(r"ssh -p (\d+) karavenn@127.0.0.1", referee.text)[1]
        password, _ = re.findall(r"shown this once: (\S+)", referee.text)
        assert referee.output.rfind(b"?1000l") > referee.output.rfind(b"?1000h")
        with Terminal(ssh_command(chase, port, "kara")) as kara:
            kara.wait_for("password:")
            kara.send(password + "\r")
            kara.wait_for("Kara Venn's seat")
            referee.wait_for("Kara Venn  ● connected", password)
            referee.send("\rhost 2\r")
            referee.wait_for("● karavenn", "would cut off karavenn")
            assert referee.output.rfind(b"?1000l") < referee.output.rfind(b"?1000h")
            family = psutil.Process(referee.child.pid).children(recursive=True)
            referee.child.kill(signal.SIGKILL)
            kara.wait_for_exit()
            assert b"The host has stopped" in kara.output
    assert len(family) == 2
    eventually(lambda: all(not p.is_running() or p.status() == "zombie" for p in family))
    assert hosting(chase.folder) is None


async def test_a_port_in_use_is_named_and_the_host_goes_on_where_it_was_until_stopped(chase):
    async with playing(chase) as ui:
        await ui.run("host stop")
        await ui.until("not being hosted")
        await ui.run("host localhost:0")
        await ui.until("Joining the table")
        await ui.press("enter")
        await ui.until("○ hosting")
        port = hosting(chase.folder).port
        with socket.create_server(("127.0.0.1", 0)) as other:
            await ui.run(f"host {other.getsockname()[1]}")
            await ui.until("another program is using that port")
        assert is_listening(port)
        await ui.run("host stop")
        await ui.until("The host has stopped", lacking="○ hosting")
        assert not is_listening(port)


async def test_a_host_that_dies_is_reported_and_one_that_lives_ends_with_the_app(chase):
    async with playing(chase) as ui:
        for dies in (True, False):
            await ui.run("host 0")
            await ui.until("Joining the table")
            await ui.press("enter")
            host = hosting(chase.folder)
            if dies:
                psutil.Process(host.process).kill()
                await ui.until("'host' starts it again", lacking="○ hosting")
    assert not is_listening(host.port)
