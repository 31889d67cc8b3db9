"""The table as it was between any two journal files.

A snapshot is kept after the latest finished file, and after every tenth. For each file the cache
also holds what it changed, so the rest are reached without reading the journal.
"""

from msgspec import Struct

from session_tui.campaign.entries import Mark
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
        """Caches what is worth keeping of the snapshot after some files."""
        spans = self._journal.finished
        self._effect(spans[files - 1])
        if files % _KEPT_EVERY == 0 or files == len(spans):
            self._cache.put("state", spans[files - 1], snapshot)
        if (files - 1) % _KEPT_EVERY:
            self._cache.drop("state", spans[files - 2])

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
            entries = self._journal.entries(span)
            marks = {n: mark for entry in entries for n, mark in entry.marks.items()}
            effect = _Effect(combined([entry.change for entry in entries]), marks)
            self._cache.put("effect", span, effect)
        return effect
