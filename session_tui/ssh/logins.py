"""Checking passwords, slowly for those who get them wrong."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

from session_tui.client.hosting import Invitation

LONGEST_DELAY = 8.0
_FORGIVEN_AFTER = 600
_MOST_REMEMBERED = 1000
_NOBODY = Invitation("", None, bytes(16), b"")


class Logins:
    """Checks passwords off the event loop, and answers an address more slowly as it fails."""

    def __init__(self) -> None:
        # One hash at a time: a crowd of guessers gets one core's worth, and 16 MB, between them.
        self._hasher = ThreadPoolExecutor(1)
        self._failures: dict[str, tuple[int, float]] = {}

    async def accepts(self, invitation: Invitation | None, password: str, address: str) -> bool:
        """An unknown user takes as long to refuse as a known one."""
        check = (invitation or _NOBODY).accepts
        if await asyncio.get_running_loop().run_in_executor(self._hasher, check, password):
            return True
        await asyncio.sleep(self._delay(address))
        return False

    def _delay(self, address: str) -> float:
        now = time.monotonic()
        count, last = self._failures.pop(address, (0, now))
        count = 0 if now - last > _FORGIVEN_AFTER else count
        self._failures[address] = count + 1, now
        if len(self._failures) > _MOST_REMEMBERED:
            del self._failures[next(iter(self._failures))]
        return min(LONGEST_DELAY, 1.0 + count / 2)
