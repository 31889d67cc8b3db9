"""Noticing what other processes do to the campaign, at next to no cost while idle."""

import threading
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path

from session_tui.client import Client
from session_tui.client.hosting import connected

_INTERVAL = 0.05
_TICKS_PER_LOOK = 10
"""The journal is checked at each tick, and the other files less often."""


class Watcher(threading.Thread):
    """Calls `changed` when the journal, the house rules or the seats change.

    It is a thread, since each tick of a Textual timer would wake the whole message loop.
    """

    def __init__(self, client: Client, changed: Callable[[], object]) -> None:
        super().__init__(daemon=True)
        self._client = client
        self._changed = changed
        self._stopped = threading.Event()
        self._surroundings = self._look_around()
        self.handled = threading.Event()
        """Set by the app once it has dealt with the last report."""
        self.handled.set()

    def _look_around(self) -> object:
        folder = self._client.folder
        return _stamp(folder.house_rules), _stamp(folder.invitations), connected(folder)

    def run(self) -> None:
        for tick in count():
            time.sleep(_INTERVAL)
            if self._stopped.is_set():
                return
            if not self.handled.is_set():
                continue
            around = self._surroundings if tick % _TICKS_PER_LOOK else self._look_around()
            if around != self._surroundings or self._client.history.journal.changed():
                self._surroundings = around
                self.handled.clear()
                self._changed()

    def stop(self) -> None:
        self._stopped.set()


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
