"""Noticing what other processes do to the campaign, at once, and at next to no cost while idle."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from session_tui.store import presence
from session_tui.store.folder import Folder

LOOK_SECONDS = 0.5
"""The time between looks while the system reports nothing."""
_SAVE_SECONDS = 0.05
"""How long after a file is written its save is taken to be over."""


class Watcher:
    """Calls `changed` when the journal, the house rules, the invitations or the host change.

    The system reports each save to the journal. A look twice a second finds the other files, and
    the saves that go unreported: on a network mount, or when the system has no watch to spare.
    """

    def __init__(
        self, folder: Folder, is_behind: Callable[[], bool], changed: Callable[[], object]
    ) -> None:
        """`is_behind` says whether the journal holds more than its reader has taken in."""
        self._folder, self._is_behind, self._changed = folder, is_behind, changed
        self._surroundings = self._look_around()
        self._time_to_look = asyncio.Event()

    async def run(self) -> None:
        """Watches until it is cancelled."""
        loop = asyncio.get_running_loop()

        def look_in(seconds: float) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(loop.call_later, seconds, self._time_to_look.set)

        with _reports(self._folder.journal, look_in):
            while True:
                around = self._look_around()
                if around != self._surroundings or self._is_behind():
                    self._surroundings = around
                    self._changed()
                alarm = loop.call_later(LOOK_SECONDS, self._time_to_look.set)
                await self._time_to_look.wait()
                self._time_to_look.clear()
                alarm.cancel()

    def _look_around(self) -> object:
        folder = self._folder
        return _stamp(folder.house_rules), _stamp(folder.invitations), presence.hosting(folder)


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


@contextmanager
def _reports(journal: Path, look_in: Callable[[float], None]) -> Iterator[None]:
    """Has another thread say how soon there will be news in the journal.

    A save writes a file, renames it, and ends by deleting the one before, unless that is full.
    Renames are not watched: after one, watchdog may hold back all reports for half a second.
    """
    from watchdog.events import FileDeletedEvent, FileModifiedEvent, FileSystemEventHandler
    from watchdog.observers import Observer

    class Handler(FileSystemEventHandler):
        def on_modified(self, event: object) -> None:
            look_in(_SAVE_SECONDS)

        def on_deleted(self, event: object) -> None:
            look_in(0)

    observer, path = Observer(), str(journal.resolve())
    with suppress(OSError):
        observer.schedule(Handler(), path, event_filter=[FileModifiedEvent, FileDeletedEvent])
        observer.start()
    try:
        yield
    finally:
        observer.stop()
