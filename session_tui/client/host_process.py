"""An SSH host that an app starts as its child, and that ends when the app does."""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable

from msgspec import json

from session_tui.common.refusal import Refusal
from session_tui.common.text import clean
from session_tui.store.folder import Folder
from session_tui.store.presence import Hosting


class HostProcess:
    """A running `session-tui host`.

    It stops at the end of its standard input, which the system closes even if the app is killed.
    """

    def __init__(self, child: Process, hosting: Hosting, ended: Callable[[], object]) -> None:
        self.hosting = hosting
        """As it was at the start, when nobody was connected."""
        self._child = child
        self._told_to_stop = False
        self._ending = asyncio.create_task(self._await_end(ended))

    @classmethod
    async def start(
        cls, folder: Folder, address: str, port: int, ended: Callable[[], object]
    ) -> "HostProcess":
        """Returns once it listens. `ended` is called if it later ends without being told to."""
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "session_tui", "host", "--attached"),
            *(f"--listen={address}", f"--port={port}", "--", folder.name),
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            env={**os.environ, "SESSION_TUI_HOME": str(folder.path.parent)},
            start_new_session=True,
        )
        assert child.stdin and child.stdout
        try:
            if announcement := await child.stdout.readline():
                return cls(child, json.decode(announcement, type=Hosting), ended)
        except asyncio.CancelledError:
            child.stdin.close()
            raise
        _, complaint = await child.communicate()
        *_, cause = ["The host could not start.", *complaint.decode(errors="replace").splitlines()]
        raise Refusal(clean(cause).removeprefix("session-tui: "))

    async def _await_end(self, ended: Callable[[], object]) -> None:
        assert self._child.stdin and self._child.stderr
        while await self._child.stderr.read(4096):
            pass
        await self._child.wait()
        self._child.stdin.close()
        if not self._told_to_stop:
            ended()

    @property
    def is_running(self) -> bool:
        return self._child.returncode is None

    async def stop(self) -> None:
        """Returns once the seats have been told, and the port is free."""
        assert self._child.stdin
        self._told_to_stop = True
        self._child.stdin.close()
        await self._ending
