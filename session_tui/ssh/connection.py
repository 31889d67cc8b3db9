"""One connection: who it is, and the one thing that it may ask for.

asyncssh refuses forwarding of every kind unless a server allows it, and this one does not.
"""

import asyncio
from collections.abc import Sequence

import asyncssh

from session_tui.client.hosting import Invitation, bare_key
from session_tui.common.refusal import Refusal
from session_tui.ssh.connections import Connections
from session_tui.ssh.seat import SeatSession

MOST_TRIES = 3
MOST_KEYS = 30
_GRACE = 2.0


class Connection(asyncssh.SSHServer):
    """Logs one client in, and gives it its seat."""

    def __init__(self, connections: Connections) -> None:
        self.connections = connections
        self.address = ""
        self.invitation: Invitation | None = None
        """Set once the login has succeeded."""
        self.seat: SeatSession | None = None
        self._user: str | None = None
        self._offered: Invitation | None = None
        self._passwords = self._keys = 0
        self._refusal = ""
        self._leaving = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self.address = (conn.get_extra_info("peername") or [""])[0]
        self.connections.arrive(self)

    def connection_lost(self, exc: Exception | None) -> None:
        if self.seat:
            self.seat.kill()
        self.connections.leave(self)

    def _invitation_of(self, user: str) -> Invitation | None:
        try:
            return self.connections.campaign.invitation_of(user)
        except Refusal as damage:
            self.connections.say(str(damage))
            return None

    def begin_auth(self, username: str) -> bool:
        """Holds a connection to one user, so that one's proof can never open another's seat."""
        if self._user not in (None, username):
            self.abort()
        self._user = username
        return True

    def password_auth_supported(self) -> bool:
        return self._passwords < MOST_TRIES

    def kbdint_auth_supported(self) -> bool:
        """Keyboard-interactive is one more way to ask for the password, and shares its tries."""
        return self.password_auth_supported()

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        self._passwords += 1
        invitation = self._invitation_of(username)
        if self._passwords > MOST_TRIES:
            self.abort()
        elif (
            await self.connections.logins.accepts(invitation, password, self.address) and invitation
        ):
            self._offered = invitation
            return True
        return False

    def get_kbdint_challenge(
        self, username: str, lang: str, submethods: str
    ) -> tuple[str, str, str, list[tuple[str, bool]]]:
        notice = "Permission denied, please try again." if self._passwords else ""
        return "", notice, "", [("password: ", False)]

    async def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> bool:
        password = responses[0] if len(responses) == 1 else ""
        return await self.validate_password(username, password)

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._keys += 1
        invitation = self._invitation_of(username)
        if self._keys > MOST_KEYS:
            self.abort()
        elif invitation and invitation.public_key == bare_key(key.export_public_key()):
            self._offered = invitation
            return True
        return False

    def auth_completed(self) -> None:
        self.invitation = self._offered
        self._refusal = self.connections.admit(self) if self.invitation else "No invitation."
        if self._refusal:
            asyncio.get_running_loop().call_later(_GRACE, self.abort)
        # The invitation may have been withdrawn while the login went on.
        asyncio.get_running_loop().call_soon(self.connections.check_seats)

    def session_requested(self) -> SeatSession:
        if self.seat or self._leaving or self.invitation is None:
            reason = "One connection has one seat."
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, reason)
        self.seat = SeatSession(
            self.connections.campaign.folder, self.invitation.user, self._ended, self._refusal
        )
        self.connections.count_seats()
        return self.seat

    def _ended(self) -> None:
        self._leaving = True
        asyncio.get_running_loop().call_later(_GRACE, self.abort)

    def end(self, reason: str) -> None:
        """Restores the terminal, gives the reason, and closes the connection."""
        if self.seat:
            self.seat.end(reason)
        else:
            self.abort()

    def abort(self) -> None:
        self._leaving = True
        self._connection.abort()
        self.connection_lost(None)
