"""The rolls of each journal file, summed up for each seat, so that statistics read no entries."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping

from msgspec import Struct

from session_tui.campaign.entries import GONE, VOID, Entry, Mark
from session_tui.campaign.tally import Tally
from session_tui.campaign.visibility import public_entry
from session_tui.common.progress import tracked
from session_tui.rules.notation import Notation
from session_tui.store.cache import Cache
from session_tui.store.journal import Journal
from session_tui.store.journal_file import Span

_SHARED = 0


class _Counted(Struct, array_like=True):
    """The tallies of one file, for the referee or for the players."""

    marks: dict[int, Mark]
    """Those that its entries had. A later undo or amendment has the file counted again."""
    tallies: dict[int, Tally]
    """Of what they all get, and by seat of what each gets in private."""


class Tallies:
    """Each roll counts once: not when undone, nor again when amended or revealed."""

    def __init__(self, journal: Journal, cache: Cache, notation: Notation) -> None:
        self._journal = journal
        self._cache = cache
        self._notation = notation

    def of(self, numbers: range, seat: int | None, marks: Mapping[int, Mark]) -> Iterator[Tally]:
        """Tallies that add up to a seat's, for some entries. None is the referee's seat."""
        marked, head = sorted(marks), self._journal.head.span
        spans = [s for s in (*self._journal.finished, head) if _overlap(s, numbers)]
        for span in tracked(spans, "Counting the rolls"):
            part = _overlap(span, numbers)
            within = marked[bisect_left(marked, part.start) : bisect_left(marked, part.stop)]
            its_marks = {n: marks.get(n, "") for n in within}
            if span != head and part == span.numbers:
                tallies = self._cached(span, its_marks, referee=seat is None)
            else:
                tallies = self._count(part, its_marks, referee=seat is None)
            yield from (tally for whose, tally in tallies.items() if whose in (_SHARED, seat))

    def _cached(self, span: Span, marks: dict[int, Mark], *, referee: bool) -> dict[int, Tally]:
        kind = "referee's tally" if referee else "players' tally"
        counted = self._cache.get(kind, span, _Counted)
        if counted is None or counted.marks != marks:
            counted = _Counted(marks, self._count(span.numbers, marks, referee=referee))
            self._cache.put(kind, span, counted)
        return counted.tallies

    def _count(self, numbers: range, marks: dict[int, Mark], *, referee: bool) -> dict[int, Tally]:
        tallies: dict[int, Tally] = {}
        for n in numbers:
            if (mark := marks.get(n, "")) not in VOID:
                for whose, entry in self._as_seen(self._journal[n], mark, referee=referee):
                    if whose not in tallies:
                        tallies[whose] = Tally()
                    tallies[whose].count(entry, self._notation)
        return {whose: tally for whose, tally in tallies.items() if tally.luck or tally.faces}

    def _as_seen(self, entry: Entry, mark: Mark, *, referee: bool) -> Iterator[tuple[int, Entry]]:
        if referee:
            if not entry.reveals:
                yield _SHARED, entry
        elif mark not in GONE:
            for whose in entry.to or [_SHARED]:
                if seen := public_entry(entry, self._notation, whose):
                    yield whose, seen


def _overlap(span: Span, numbers: range) -> range:
    return range(max(span.first, numbers.start), min(span.last + 1, numbers.stop))
