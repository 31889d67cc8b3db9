"""Snapshots and search indexes. All of it comes from the journal, and can be made again."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from session_tui.store import files
from session_tui.store.files import Damaged
from session_tui.store.journal import Journal

VERSION = 1
"""Raise this when the ledger, the index or the narration changes."""

T = TypeVar("T")


class Cache:
    """Holds one value of each kind for each finished file of the journal."""

    def __init__(self, journal: Journal, report: Callable[[str], None]) -> None:
        self.journal = journal
        self.folder = journal.folder.cache
        self.report = report

    def path(self, kind: str, first: int) -> Path:
        """The size of the journal file is in the name, so a value never outlives its source."""
        size = self.journal.folder.journal_file(first).stat().st_size
        return self.folder / f"{kind}-{first:09}-{size}-v{VERSION}.json"

    def get(self, kind: str, first: int, shape: type[T]) -> T | None:
        try:
            return files.load(self.path(kind, first), shape)
        except OSError:
            return None
        except Damaged as damage:
            with suppress(OSError):
                damage.path.replace(damage.path.with_suffix(".damaged"))
            self.report(f"{damage.path} was damaged; it is set aside and rebuilt. Nothing is lost.")
            return None

    def put(self, kind: str, first: int, value: object) -> None:
        """A failure here costs only time later, so it is no reason to refuse anything."""
        with suppress(OSError):
            if not (path := self.path(kind, first)).exists():
                self.folder.mkdir(exist_ok=True)
                files.save(path, value)
