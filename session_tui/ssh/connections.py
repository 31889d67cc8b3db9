"""Everyone who is connected or connecting, and the caps on them."""

import asyncio
from collections import Counter
from contextlib import suppress
from typing import Protocol

from msgspec.structs import replace

from session_tui.client.hosting import HostedCampaign, Hosting, Invitation
from session_tui.common.refusal import Refusal
from session_tui.common.text import clean
from session_tui.ssh.logins import Logins
from session_tui.ssh.seat import SeatSession

MOST_CONNECTIONS = 24
MOST_PER_SEAT = 4
MOST_LOGINS = 32
MOST_LOGINS_PER_ADDRESS = 12
_PAINT_SECONDS = 0.1


class Guest(Protocol):
    """What the host needs to know of a connection."""

    address: str
    invitation: Invitation | None
    seat: SeatSession | None

    def end(self, reason: str) -> None: ...

    def abort(self) -> None: ...


class Connections:
    """The host's connections: it caps them, and ends those whose invitations no longer hold."""

    def __init__(self, campaign: HostedCampaign, *, quiet: bool = False) -> None:
        self.campaign = campaign
        self._quiet = quiet
        self.logins = Logins()
        self.all: list[Guest] = []
        self._announced: Hosting | None = None

    def say(self, text: str) -> None:
        if not self._quiet:
            with suppress(OSError):
                print(clean(text), flush=True)

    def announce(self, host: Hosting) -> None:
        self._announced = host
        self.campaign.announce(host)

    def arrive(self, connection: Guest) -> None:
        """Adds a connection. Past a cap the oldest login gives way, so idlers lock nobody out."""
        self.all.append(connection)
        waiting = [other for other in self.all if not other.invitation]
        busiest, count = Counter(other.address for other in waiting).most_common(1)[0]
        if count > MOST_LOGINS_PER_ADDRESS or len(waiting) > MOST_LOGINS:
            next(other for other in waiting if other.address == busiest).abort()

    def admit(self, connection: Guest) -> str:
        """Why a seat that has logged in cannot stay; empty if it can."""
        inside = [other.invitation for other in self.all if other.invitation]
        if sum(invitation == connection.invitation for invitation in inside) > MOST_PER_SEAT:
            return f"This seat has {MOST_PER_SEAT} connections open already."
        return "The table is full." if len(inside) > MOST_CONNECTIONS else ""

    def leave(self, connection: Guest) -> None:
        if connection in self.all:
            self.all.remove(connection)
        self.count_seats()

    def count_seats(self) -> None:
        users = {each.invitation.user for each in self.all if each.invitation and each.seat}
        if self._announced and (seated := tuple(sorted(users))) != self._announced.users:
            self.announce(replace(self._announced, users=seated))
            self.say(f"At the table: {', '.join(seated) or 'nobody'}")

    async def watch(self) -> None:
        """Checks the seats again whenever the campaign changes."""
        loop = asyncio.get_running_loop()
        # Just after a save every seat is painting, and their bytes come first.
        await self.campaign.watch(lambda: loop.call_later(_PAINT_SECONDS, self.check_seats))

    def check_seats(self) -> None:
        """Ends each connection whose invitation is withdrawn, or whose character has left."""
        try:
            valid = {invitation.salt for invitation in self.campaign.invitations()}
        except Refusal as damage:
            valid = set()
            if any(connection.invitation for connection in self.all):
                self.say(str(damage))
        for warning in self.campaign.take_warnings():
            self.say(warning)
        for connection in list(self.all):
            if connection.invitation and connection.invitation.salt not in valid:
                connection.end("This seat's invitation has ended.")

    async def close(self) -> None:
        for connection in list(self.all):
            connection.end("The host has stopped. Everything is saved.")
        with suppress(TimeoutError):
            async with asyncio.timeout(3):
                while self.all:
                    await asyncio.sleep(0.02)
        for connection in list(self.all):
            connection.abort()
        self._announced = None
        self.campaign.withdraw()
