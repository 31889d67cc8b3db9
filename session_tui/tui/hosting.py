"""Hosting from the app: what `host` and `host stop` do, and who is connected."""

import asyncio
from contextlib import suppress
from functools import partial

from textual.widgets import Input

from session_tui.client import Client, Host
from session_tui.client.host_process import HostProcess
from session_tui.client.hosting import Hosting, hosting
from session_tui.common.platforms import WINDOWS
from session_tui.common.prose import Line, listed
from session_tui.common.refusal import Refusal
from session_tui.common.shipped import USUAL_ADDRESS, USUAL_PORT
from session_tui.common.text import clean, key
from session_tui.tui.base_screen import BaseScreen
from session_tui.tui.short_names import short_names

_HOSTING = "Hosting. 'host' shows how players join, and 'host stop' ends it."
_ENDED = "The host has stopped, and its seats with it. All is saved; 'host' starts it again."
_UNHOSTED = "Not hosting. 'host' lets the players in; 'host 0.0.0.0', from other machines."
_ROOM_FOR_USERS = 24


def presence_line(client: Client) -> Line:
    """For the referee's status bar: who is connected, by first names if there are many."""
    if not (host := hosting(client.folder)):
        return []
    if not (users := " ".join(host.users)):
        return [("○ hosting", "dim")]
    if len(users) > _ROOM_FOR_USERS:
        firsts = {key(name): key(first) for name, first in short_names(client.view).items()}
        users = " ".join(firsts.get(user, user) for user in host.users)
    return [(f"● {clean(users)}", "good")]


def hosting_reminder(client: Client) -> Line:
    """For a seat that could host: that players are invited, and have no way in."""
    if client.seat.referee and not (client.seat.confined or WINDOWS or hosting(client.folder)):
        with suppress(Refusal):  # `host` and `invite` report damage to the invitations.
            if client.history.invitations.valid():
                return [(_UNHOSTED, "accent")]
    return []


class OwnHost:
    """The one host that an app may have running."""

    def __init__(self) -> None:
        self._process: HostProcess | None = None
        self._one_at_a_time = asyncio.Lock()

    async def carry_out(self, command: Host, screen: BaseScreen) -> None:
        """The host takes a moment to start, and play goes on meanwhile."""
        async with self._one_at_a_time:
            screen.message.show([("Stopping…" if command.stop else "Starting the host…", "dim")])
            try:
                await self._change(command, screen)
            except Refusal as refusal:
                screen.message.refusal(str(refusal))
                return
        screen.message.show([("The host has stopped." if command.stop else _HOSTING, "")])
        is_typing = isinstance(screen.focused, Input) and screen.focused.value
        if screen.is_active and not (command.stop or is_typing):
            from session_tui.tui.dialogs.joining import Joining

            screen.app.push_screen(Joining(screen.client))

    async def _change(self, command: Host, screen: BaseScreen) -> None:
        own = self._process.hosting if self._process and self._process.is_running else None
        announced = hosting(screen.client.folder)
        if command.stop:
            if not own:
                elsewhere = "This table is hosted from another terminal. Stop it there."
                raise Refusal(elsewhere if announced else "This table is not being hosted.")
            await self.stop()
            return
        address, port = (own.listening, own.port) if own else (USUAL_ADDRESS, USUAL_PORT)
        address, port = command.address or address, port if command.port is None else command.port
        if own and (address, port) != (own.listening, own.port):
            await self._move(screen, announced or own, address, port)
        elif not own and (command.address or command.port is not None or not announced):
            await self._start(screen, address, port)

    async def _start(self, screen: BaseScreen, address: str, port: int) -> None:
        ended = partial(screen.message.refusal, _ENDED)
        self._process = await HostProcess.start(screen.client.folder, address, port, ended)

    async def _move(self, screen: BaseScreen, before: Hosting, address: str, port: int) -> None:
        """If the new place is refused, the host goes on in the old one."""
        if before.users:
            users = listed(before.users, "and")
            raise Refusal(f"Moving the host would cut off {users}. To do so, first say: host stop")
        await self.stop()
        try:
            await self._start(screen, address, port)
        except Refusal:
            await self._start(screen, before.listening, before.port)
            raise

    async def stop(self) -> None:
        if process := self._process:
            self._process = None
            await process.stop()
