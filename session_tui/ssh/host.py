"""`session-tui host`: listening, the host key, and keeping the seats to those invited."""

import asyncio
import errno
import os
import signal
import sys
from contextlib import suppress

import asyncssh
from msgspec import json

from session_tui.client.campaigns import Folder
from session_tui.client.hosting import HostedCampaign, Hosting, describe, hosting
from session_tui.common.refusal import Refusal
from session_tui.common.text import clean
from session_tui.ssh.addresses import reachable
from session_tui.ssh.connection import Connection
from session_tui.ssh.connections import Connections

LOGIN_SECONDS = 60
_KEEPALIVE_SECONDS = 10


async def serve(folder: Folder, address: str, port: int, *, attached: bool = False) -> None:
    """Hosts the campaign until the process is interrupted or terminated.

    A host that is `attached` to an app prints only its `Hosting`, and ends with its input too.
    """
    campaign = HostedCampaign(folder)
    users = [invitation.user for invitation in campaign.invitations()]
    key, connections = _host_key(campaign), Connections(campaign, quiet=attached)
    server = await _listen(address, port, key, connections)
    address, port = server.sockets[0].getsockname()[:2]
    likeliest, *others = reachable(address)
    host = Hosting(os.getpid(), address, port, likeliest, tuple(others), key.get_fingerprint())
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    if sys.platform != "win32":
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            loop.add_signal_handler(number, stop.set)
    connections.announce(host)
    if attached:
        loop.add_reader(sys.stdin, stop.set)
        with suppress(OSError):
            print(json.encode(host).decode(), flush=True)
    for line in _welcome(folder.name, host, users):
        connections.say(line)
    connections.check_seats()
    watching = asyncio.create_task(connections.watch())
    await stop.wait()
    if attached:
        loop.remove_reader(sys.stdin)
    server.close()
    watching.cancel()
    await connections.close()


async def _listen(
    address: str, port: int, key: asyncssh.SSHKey, connections: Connections
) -> asyncssh.SSHAcceptor:
    if not address.strip():
        raise Refusal("--listen needs an address, such as 127.0.0.1 or 0.0.0.0.")
    try:
        return await asyncssh.listen(
            address,
            port,
            server_factory=lambda: Connection(connections),
            server_host_keys=[key],
            config=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            allow_scp=False,
            gss_host=None,
            # `Connections` caps logins itself, by dropping the oldest instead of the newest.
            max_startups=None,
            per_source_max_startups=None,
            login_timeout=LOGIN_SECONDS,
            keepalive_interval=_KEEPALIVE_SECONDS,
            keepalive_count_max=3,
            compression_algs=["zlib@openssh.com", "none"],
        )
    except (OSError, UnicodeError) as error:
        cause = _cause(error, connections.campaign.folder, port)
        raise Refusal(f"Could not listen on {clean(address)}, port {port}: {cause}") from None


def _cause(error: Exception, folder: Folder, port: int) -> str:
    match getattr(error, "errno", None):
        case errno.EADDRINUSE if (other := hosting(folder)) and other.port == port:
            return "this campaign is hosted there already, from another terminal."
        case errno.EADDRINUSE:
            return "another program is using that port. Choose another."
        case errno.EACCES:
            return "that port is kept for the system. Choose one above 1023."
        case errno.EADDRNOTAVAIL:
            return "this machine has no such address. 0.0.0.0 stands for all that it has."
    return str(error)


def _host_key(campaign: HostedCampaign) -> asyncssh.SSHKey:
    saved = campaign.host_key(
        lambda: asyncssh.generate_private_key("ssh-ed25519").export_private_key()
    )
    with suppress(ValueError):
        return asyncssh.import_private_key(saved)
    advice = "Delete it to get a new one; players will then be told that the key has changed."
    raise Refusal(f"{campaign.folder.host_key} is damaged. {advice}")


def _welcome(name: str, host: Hosting, users: list[str]) -> list[str]:
    heading, fingerprint, *advice = describe(name, host, "--listen 0.0.0.0")
    lines = [f"{heading} Ctrl+C stops it.", fingerprint, "A player joins with:"]
    lines += (f"  {host.joining_line(user)}" for user in users or ["USER"])
    if not users:
        lines.append("Nobody is invited yet. In the app or with 'do', say: invite party")
    return [*lines, *advice]
