"""The table as it was between any two journal files.

A snapshot is kept after the latest finished file, and after every tenth. For each file the cache
also holds what it changed, so the rest are reached without reading the journal.
"""

from collections.abc import Sequence

from msgspec import Struct

from session_tui.campaign.entries import Entry, Mark
from session_tui.campaign.snapshot import Snapshot
from session_tui.campaign.state import Change, State, applied, combined
from session_tui.common.progress import tracked
from session_tui.store.cache import Cache
from session_tui.store.journal import Journal
from session_tui.store.journal_file import Span

_KEPT_EVERY = 10


class _Effect(Struct, array_like=True):
    """What the entries of one file do, taken together."""

    change: Change
    marks: dict[int, Mark]

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> "_Effect":
        marks = {n: mark for entry in entries for n, mark in entry.marks.items()}
        return cls(combined(entry.change for entry in entries), marks)


def keep(
    cache: Cache,
    spans: Sequence[Span],
    entries: Sequence[Entry],
    snapshot: Snapshot,
    *,
    is_latest: bool,
) -> None:
    """Caches what the last of some files leads to. `entries` are that file's."""
    cache.put("effect", spans[-1], _Effect.of(entries))
    if is_latest or len(spans) % _KEPT_EVERY == 0:
        cache.put("state", spans[-1], snapshot)
    if (len(spans) - 1) % _KEPT_EVERY:
        cache.drop("state", spans[-2])


class Snapshots:
    """Finds, makes and thins the snapshots of one history. Files are counted from its start."""

    def __init__(self, journal: Journal, cache: Cache) -> None:
        self._journal = journal
        self._cache = cache

    def after(self, files: int) -> Snapshot:
        """The snapshot after some files. What the cache lacks on the way is made."""
        spans, done, snapshot = self._journal.finished, files, None
        while done and not (snapshot := self._cache.get("state", spans[done - 1], Snapshot)):
            done -= 1
        snapshot = snapshot or Snapshot()
        for count in tracked(range(done + 1, files + 1), "Rebuilding the cache"):
            for entry in self._journal.entries(spans[count - 1]):
                snapshot.take(entry)
            self.keep(count, snapshot)
        return snapshot

    def keep(self, files: int, snapshot: Snapshot) -> None:
        """Caches the snapshot after some files, if it is one to keep."""
        spans = self._journal.finished
        entries = self._journal.entries(spans[files - 1])
        keep(self._cache, spans[:files], entries, snapshot, is_latest=files == len(spans))

    def state_and_marks_after(self, files: int) -> tuple[State, dict[int, Mark]]:
        spans = self._journal.finished
        nearest = files if files == len(spans) else files - files % _KEPT_EVERY
        snapshot = self.after(nearest)
        state, marks = snapshot.state, snapshot.marks
        for effect in map(self._effect, spans[nearest:files]):
            state = applied(state, effect.change)
            marks |= effect.marks
        return state, marks

    def _effect(self, span: Span) -> _Effect:
        if (effect := self._cache.get("effect", span, _Effect)) is None:
            self._cache.put("effect", span, effect := _Effect.of(self._journal.entries(span)))
        return effect
