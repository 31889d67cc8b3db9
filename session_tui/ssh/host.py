"""`session-tui host`: listening, the host key, and keeping the seats to those invited."""

import asyncio
import ipaddress
import signal
import socket
from contextlib import suppress

import asyncssh

from session_tui.client.campaigns import Folder
from session_tui.client.hosting import HostedCampaign
from session_tui.common.refusal import Refusal
from session_tui.common.text import clean
from session_tui.ssh.connection import Connection
from session_tui.ssh.connections import Connections

LOGIN_SECONDS = 60
_KEEPALIVE_SECONDS = 10


async def serve(folder: Folder, address: str, port: int) -> None:
    """Hosts the campaign until the process is interrupted or terminated."""
    campaign = HostedCampaign(folder)
    users = [invitation.user for invitation in campaign.invitations()]
    key, connections = _host_key(campaign), Connections(campaign)
    if not address.strip():
        raise Refusal("--listen needs an address, such as 127.0.0.1 or 0.0.0.0.")
    try:
        server = await asyncssh.listen(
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
            kbdint_auth=False,
            # `Connections` caps logins itself, by dropping the oldest instead of the newest.
            max_startups=None,
            per_source_max_startups=None,
            login_timeout=LOGIN_SECONDS,
            keepalive_interval=_KEEPALIVE_SECONDS,
            keepalive_count_max=3,
            compression_algs=["zlib@openssh.com", "none"],
        )
    except (OSError, UnicodeError) as error:
        raise Refusal(f"Could not listen on {clean(address)}, port {port}: {error}") from None
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    for line in _welcome(folder.name, users, key, *server.sockets[0].getsockname()[:2]):
        connections.say(line)
    connections.check_seats()
    watching = asyncio.create_task(connections.watch())
    await stop.wait()
    server.close()
    watching.cancel()
    await connections.close()


def _host_key(campaign: HostedCampaign) -> asyncssh.SSHKey:
    saved = campaign.host_key(
        lambda: asyncssh.generate_private_key("ssh-ed25519").export_private_key()
    )
    with suppress(ValueError):
        return asyncssh.import_private_key(saved)
    advice = "Delete it to get a new one; players will then be told that the key has changed."
    raise Refusal(f"{campaign.folder.host_key} is damaged. {advice}")


def _welcome(
    name: str, users: list[str], key: asyncssh.SSHKey, address: str, port: int
) -> list[str]:
    bound = ipaddress.ip_address(address)
    where = socket.gethostname() if bound.is_unspecified else address
    lines = [
        f"Hosting {name} on {address}, port {port}. Ctrl+C stops it.",
        f"Host key fingerprint: {key.get_fingerprint()}",
        "A player joins with:",
        *(f"  ssh -p {port} {user}@{where}" for user in users or ["USER"]),
    ]
    if not users:
        lines.append("Nobody is invited yet. In the app or with 'session-tui do', say: invite WHO")
    if bound.is_loopback:
        lines.append("Only this machine can connect. To open it to others, add: --listen 0.0.0.0")
    return lines
