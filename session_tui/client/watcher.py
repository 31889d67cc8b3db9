"""Noticing what other processes do to the campaign, at once, and at next to no cost while idle."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from session_tui.store import presence
from session_tui.store.folder import Folder
from session_tui.store.survey import listing

LOOK_SECONDS = 0.5
"""The time between looks while the system reports nothing."""
_SAVE_SECONDS = 0.02
"""How long a save that is half done is given to finish."""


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
        self._reported = asyncio.Event()

    async def run(self) -> None:
        """Watches until it is cancelled."""
        loop = asyncio.get_running_loop()
        with _reports(self._folder.journal, lambda: loop.call_soon_threadsafe(self._reported.set)):
            while True:
                around = self._look_around()
                if around != self._surroundings or self._is_behind():
                    self._surroundings = around
                    self._changed()
                await self._wait(LOOK_SECONDS)
                if self._is_being_saved():
                    await self._wait(_SAVE_SECONDS)

    async def _wait(self, seconds: float) -> None:
        """Ends sooner if the system reports something."""
        alarm = asyncio.get_running_loop().call_later(seconds, self._reported.set)
        await self._reported.wait()
        alarm.cancel()
        self._reported.clear()

    def _is_being_saved(self) -> bool:
        """Whether the new file is there and the old one still is. A reader would need the lock."""
        try:
            return len(listing(self._folder).keys() - {self._folder.finished.name}) > 1
        except OSError:
            return False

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
def _reports(journal: Path, report: Callable[[], object]) -> Iterator[None]:
    """Has another thread call `report` whenever a journal file is renamed or deleted."""
    from watchdog.events import FileDeletedEvent, FileMovedEvent, FileSystemEventHandler
    from watchdog.observers import Observer

    class Handler(FileSystemEventHandler):
        def dispatch(self, event: object) -> None:
            with suppress(RuntimeError):  # The event loop has closed.
                report()

    observer = Observer()
    with suppress(OSError):
        # A full file moves to a folder within. Were that not watched too, watchdog would hold back
        # all reports for half a second, to wait for the other end of the move.
        observer.schedule(
            Handler(),
            str(journal.resolve()),
            recursive=True,
            event_filter=[FileMovedEvent, FileDeletedEvent],
        )
        observer.start()
    try:
        yield
    finally:
        observer.stop()
