"""What the SSH host needs of a campaign: who may join, who has, and the host's key."""

from collections.abc import Callable

from session_tui.client.opening import open_history
from session_tui.client.watcher import Watcher
from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal
from session_tui.common.text import clean
from session_tui.store import presence
from session_tui.store.folder import Folder
from session_tui.store.host_key import host_key
from session_tui.store.invitations import Invitation, Invitations, bare_key
from session_tui.store.presence import Hosting, hosting

__all__ = ["HostedCampaign", "Hosting", "Invitation", "bare_key", "describe", "hosting"]


def describe(name: str, host: Hosting, how_to_open: str) -> list[str]:
    """What the referee is told of a host. `how_to_open` is what lets other machines in."""
    from ipaddress import ip_address

    lines = [
        f"Hosting {name} on {host.address}, port {host.port}.",
        f"Host key fingerprint: {host.fingerprint}",
    ]
    if ip_address(host.listening).is_loopback:
        lines.append(f"Only this machine can connect. To open it to others: {how_to_open}")
    elif ip_address(host.address).is_loopback:
        lines.append("This machine is on no network, so only it can connect.")
    elif ip_address(host.address).is_private:
        lines.append("That address works on this network only; see Remote play in the manual.")
    if host.other_addresses:
        lines.append(f"Players on another of its networks use {listed(host.other_addresses)}.")
    return [clean(line) for line in lines]


class HostedCampaign:
    """A campaign as its host sees it. It plays no line, so it needs no house rules."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._history = open_history(folder)

    def invitations(self) -> list[Invitation]:
        """Those that open a seat at this moment."""
        return self._current_invitations().valid()

    def invitation_of(self, user: str) -> Invitation | None:
        return self._current_invitations().named(user)

    def _current_invitations(self) -> Invitations:
        try:
            self._history.catch_up()
        except Refusal:
            # Unlike an app, the host shows no play, so it can take up a history that was restored.
            self._history = open_history(self.folder)
        return self._history.invitations

    async def watch(self, changed: Callable[[], object]) -> None:
        """Calls `changed` whenever `invitations` may give something else, until it is cancelled."""
        await Watcher(self.folder, lambda: self._history.journal.changed(), changed).run()

    def take_warnings(self) -> list[str]:
        """What the referee should be told of the campaign's files, each thing once."""
        warnings = self._history.warnings.copy()
        self._history.warnings.clear()
        return warnings

    def announce(self, host: Hosting) -> None:
        """Tells the referee's app where the host is, and who is connected."""
        presence.announce(self.folder, host)

    def withdraw(self) -> None:
        presence.withdraw(self.folder)

    def host_key(self, generate: Callable[[], bytes]) -> bytes:
        """The private key that all of the referee's campaigns are hosted with."""
        return host_key(self.folder, generate)
