"""Everyone who is connected or connecting, and the caps on them."""

import asyncio
from collections import Counter
from contextlib import suppress
from typing import TYPE_CHECKING

from session_tui.refusal import Refusal
from session_tui.ssh.logins import Logins
from session_tui.store import presence
from session_tui.store.folder import Folder
from session_tui.store.invitations import Invitations
from session_tui.text import clean

if TYPE_CHECKING:
    from session_tui.ssh.door import Door

MOST_CONNECTIONS = 24
MOST_PER_SEAT = 4
MOST_LOGINS = 32
MOST_LOGINS_PER_ADDRESS = 12
_WATCH_SECONDS = 0.1


class Room:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.invitations = Invitations(folder)
        self.logins = Logins()
        self.doors: list[Door] = []
        self._seated: list[str] = []

    def say(self, text: str) -> None:
        with suppress(OSError):
            print(clean(text), flush=True)

    def arrive(self, door: "Door") -> None:
        """Past a cap the oldest login in progress gives way, so idlers cannot block the door."""
        self.doors.append(door)
        waiting = [other for other in self.doors if not other.invitation]
        busiest, count = Counter(other.address for other in waiting).most_common(1)[0]
        if count > MOST_LOGINS_PER_ADDRESS or len(waiting) > MOST_LOGINS:
            next(other for other in waiting if other.address == busiest).slam()

    def admit(self, door: "Door") -> str:
        """Why a seat that has logged in cannot stay; empty if it can."""
        inside = [other.invitation for other in self.doors if other.invitation]
        if sum(invitation == door.invitation for invitation in inside) > MOST_PER_SEAT:
            return f"This seat has {MOST_PER_SEAT} connections open already."
        return "The table is full." if len(inside) > MOST_CONNECTIONS else ""

    def leave(self, door: "Door") -> None:
        if door in self.doors:
            self.doors.remove(door)
        self.count_seats()

    def count_seats(self) -> None:
        seated = sorted({d.invitation.user for d in self.doors if d.invitation and d.seat})
        if seated != self._seated:
            self._seated = seated
            presence.announce(self.folder, seated)
            self.say(f"At the table: {', '.join(seated) or 'nobody'}")

    async def watch(self) -> None:
        """Ends the connections of invitations that were withdrawn or replaced."""
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            if not (inside := [door for door in self.doors if door.invitation]):
                continue
            try:
                valid = self.invitations.all()
            except Refusal as damage:
                self.say(str(damage))
                valid = []
            for door in inside:
                if door.invitation not in valid:
                    door.show_out("This seat's invitation has ended.")

    async def close(self) -> None:
        for door in list(self.doors):
            door.show_out("The host has stopped. Everything is saved.")
        with suppress(TimeoutError):
            async with asyncio.timeout(3):
                while self.doors:
                    await asyncio.sleep(0.02)
        for door in list(self.doors):
            door.slam()
        presence.announce(self.folder, [])
