"""Snapshots and search indexes. All of it comes from the journal, and can be made again."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from session_tui.campaign.snapshot import Snapshot
from session_tui.campaign.state import State
from session_tui.store import records
from session_tui.store.files import Damaged
from session_tui.store.folder import Folder
from session_tui.store.journal_file import Span
from session_tui.store.records import RecordFile

VERSION = 4
"""Raise this when the snapshot, the index or the narration changes."""

T = TypeVar("T")


def _path(folder: Folder, kind: str, chain: str) -> Path:
    """Where a value is kept. The digest ties it to the history that it was made from."""
    return folder.cache / f"{kind}-{chain}-v{VERSION}.json"


def _load(folder: Folder, kind: str, chain: str, shape: type[T]) -> T:
    file = RecordFile(_path(folder, kind, chain))
    if file.record(1)["chain"] != chain:
        raise Damaged(file.path, "it was made from another history")
    return file.get(1, shape)


def cached_state(folder: Folder, chain: str) -> State | None:
    """The state that the history with a digest leads to, if a snapshot of it survives."""
    with suppress(OSError, Damaged):
        return _load(folder, "state", chain, Snapshot).state
    return None


class Cache:
    """Holds one value of each kind for each finished journal file."""

    def __init__(self, folder: Folder, report: Callable[[str], None]) -> None:
        self._folder = folder
        self._report = report

    def get(self, kind: str, span: Span, shape: type[T]) -> T | None:
        try:
            return _load(self._folder, kind, span.chain, shape)
        except OSError:
            return None
        except Damaged as damage:
            with suppress(OSError):
                damage.path.replace(damage.path.with_suffix(".damaged"))
            name = f"cache/{damage.path.name}"
            self._report(f"{name} was damaged; it is set aside and rebuilt. Nothing is lost.")
            return None

    def put_only(self, kind: str, span: Span, value: object) -> None:
        """Keeps a value that covers all the files up to this one, in place of any earlier."""
        self.put(kind, span, value)
        with suppress(OSError):
            for path in self._folder.cache.glob(f"{kind}-*.json"):
                if path != _path(self._folder, kind, span.chain):
                    path.unlink()

    def put(self, kind: str, span: Span, value: object) -> None:
        """Keeps a value if it can. A failure costs only time later, so it refuses nothing."""
        with suppress(OSError):
            if not (path := _path(self._folder, kind, span.chain)).exists():
                self._folder.cache.mkdir(exist_ok=True)
                records.save(path, value, chain=span.chain)
