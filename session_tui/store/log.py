"""One seat's way into the history. A player's passes every entry through the gate."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, islice, takewhile

from msgspec.structs import replace

from session_tui.campaign.entries import GONE, VOID, Entry, Mark
from session_tui.campaign.index import IndexRow
from session_tui.campaign.narration import Record, narrate
from session_tui.campaign.state import Session
from session_tui.campaign.tally import Tally
from session_tui.campaign.visibility import public_entry
from session_tui.common.progress import tracked
from session_tui.common.prose import Line
from session_tui.common.refusal import Refusal
from session_tui.store.history import Audience, History


class Log:
    """The entries that one seat gets, under that seat's own numbers."""

    def __init__(self, history: History, seat: int | None, unsaved: Sequence[Entry] = ()) -> None:
        """`seat` is None for the referee. `unsaved` are the entries of a step under way."""
        self._history, self._seat, self._unsaved = history, seat, unsaved
        self.referee = seat is None
        self.notation = history.notation

    @property
    def last(self) -> int:
        """An upper bound for entry numbers. It counts secrets, so it is never shown."""
        return self._history.snapshot.last

    @property
    def count(self) -> int:
        """The seat's highest number so far."""
        snapshot = self._history.snapshot
        if self.referee:
            return snapshot.last + len(self._unsaved)
        public = next((e.public for e in reversed(self._unsaved) if e.public), snapshot.public)
        return public + self._private_before(snapshot.last + len(self._unsaved) + 1)

    @property
    def _private(self) -> Sequence[int]:
        return self._history.snapshot.private.get(self._seat or 0, ())

    def _private_before(self, n: int) -> int:
        unsaved = sum(self._seat in entry.to for entry in self._unsaved if entry.n < n)
        return bisect_left(self._private, n) + unsaved

    def mark(self, n: int) -> Mark:
        return self._history.snapshot.marks.get(n, "")

    def gated(self, entry: Entry, mark: Mark = "") -> Record | None:
        if self._seat is None:
            return Record(entry, entry.n, mark)
        if mark in GONE or not (seen := public_entry(entry, self.notation, self._seat)):
            return None
        number = entry.to.get(self._seat) or entry.public + self._private_before(entry.n)
        return Record(seen, number, mark)

    def record(self, n: int) -> Record | None:
        return self.gated(self._history.journal[n], self.mark(n))

    def records(self, numbers: Iterable[int]) -> Iterator[Record]:
        return filter(None, map(self.record, numbers))

    def amendment_of(self, record: Record) -> Record | None:
        """The entry that has taken the place of an amended one, if the seat gets it."""
        n, journal = record.entry.n, self._history.journal
        later = (journal[at] for at in range(n + 1, self.last + 1))
        standing = (entry for entry in later if entry.amends and self.mark(entry.n) != "undone")
        if not (first := next((entry for entry in standing if n in entry.marks), None)):
            return None
        line = takewhile(
            lambda each: each.entry.amends == first.amends,
            self.records(range(first.n, self.last + 1)),
        )
        return next((r for r in line if type(r.entry.event) is type(record.entry.event)), None)

    def backwards(self) -> Iterator[Record]:
        return self.records(range(self.last, 0, -1))

    def numbered(self, number: int) -> int:
        """The entry that the seat knows by a number, or else the nearest before it."""

        def reached(n: int) -> int:
            return next((record.number for record in self.records(range(n, 0, -1))), 0)

        if self.referee:
            return min(number, self.last)
        return bisect_right(range(1, self.last + 1), number, key=reached)

    def lines(self, record: Record) -> list[Line]:
        """A player is not told that their own lines came from their seat."""
        if not self.referee and record.entry.seat == self._seat:
            record = record._replace(entry=replace(record.entry, seat=None))
        return narrate(record, self.notation)

    def sessions(self) -> list[Session]:
        sessions = self._history.snapshot.state.sessions
        ordered = (self._as_known(sessions[number]) for number in sorted(sessions))
        return [session for session in ordered if self.referee or not session.secret]

    def _as_known(self, session: Session) -> Session:
        """A session with nothing public yet begins, for a seat, at its first private entry."""
        later = self._private[bisect_left(self._private, session.first) :] if session.secret else ()
        if first := next(self.records(later), None):
            return replace(session, secret=False, at=first.entry.at, clock=first.entry.clock)
        return session

    def session(self, number: int) -> Session:
        sessions = self.sessions()
        if not 1 <= number <= len(sessions):
            several = (
                f"the sessions are 1 to {len(sessions)}" if sessions[1:] else "there is only 1"
            )
            have = several if sessions else "none has been played"
            raise Refusal(f"There is no session {number}: {have}.")
        return sessions[number - 1]

    def session_of(self, n: int) -> Session:
        """Where every session was undone, the undone entries stand in a first one of their own."""
        sessions = self._history.snapshot.state.sessions
        later = bisect_right(range(1, len(sessions) + 1), n, key=lambda at: sessions[at].first)
        if sessions:
            return self._as_known(sessions[max(1, later)])
        first = self._history.journal[1]
        return Session(1, 1, first.at, first.clock)

    def span(self, session: Session) -> range:
        """The entry numbers of a session. Those undone before the first one began count to it."""
        following = self._history.snapshot.state.sessions.get(session.number + 1)
        first = session.first if session.number > 1 else 1
        return range(first, following.first if following else self.last + 1)

    def rows(
        self, span: range, *, backwards: bool = False, words: Sequence[str] = ()
    ) -> Iterator[list[tuple[int, IndexRow]]]:
        """The index rows of the seat's entries in a span, a journal file at a time.

        A file that is sure to lack one of the `words` gives none.
        """
        journal = self._history.journal
        audience: Audience = "referee" if self.referee else "players"
        low, high = (bisect_right(journal.firsts, n) for n in (span.start, span.stop - 1))
        firsts = journal.firsts[max(0, low - 1) : high]
        for first in tracked(firsts[::-1] if backwards else firsts, "Searching"):
            is_wanted = self._history.may_hold(first, audience, words)
            numbered = enumerate(self._history.rows(first, audience) if is_wanted else (), first)
            rows = [(n, row) for n, row in numbered if row and n in span]
            if not self.referee:
                rows = self._own(rows)
            yield rows[::-1] if backwards else rows

    def _own(self, rows: list[tuple[int, IndexRow]]) -> list[tuple[int, IndexRow]]:
        """All players share one index, which holds each one's private entries too."""
        marks, seat = self._history.snapshot.marks, self._seat
        return [
            (n, row)
            for n, row in rows
            if marks.get(n) not in GONE and (not row.to or seat in row.to)
        ]

    def tallies(self, span: range) -> Iterator[Tally]:
        """Tallies that add up to that of the seat's rolls in a span, a journal file at a time."""
        return self._history.tallies.of(span, self._seat, self._history.snapshot.marks)

    def gathered(
        self, wanted: Callable[[str], object], until: int | None = None
    ) -> Iterator[Record]:
        """The entries that count and whose memo is wanted, latest first, up to some entry.

        One that was secret and then revealed is given once.
        """
        last = self.last if until is None else until
        marks = self._history.marks_at(last)
        for n, memo in reversed(self._history.memos()):
            if wanted(memo) and n <= last and marks.get(n) not in VOID:
                record = self.gated(self._history.journal[n], marks.get(n, ""))
                if record and not (self.referee and record.entry.reveals):
                    yield record

    def latest(self, most: int) -> list[Record]:
        """Latest first. Damage in an older file ends the list, and becomes a warning."""
        found: list[Record] = []
        try:
            found.extend(islice(self.backwards(), most))
        except Refusal as damage:
            if str(damage) not in self._history.warnings:
                self._history.warnings.append(str(damage))
        return found

    def typed_lines(self, seat: int | None, among: int) -> list[str]:
        """The lines that a seat gave among the latest entries, oldest first."""
        entries = (self._history.journal[record.entry.n] for record in self.latest(among)[::-1])
        lines = (entry.line for entry in entries if entry.seat == seat and entry.line)
        return [line for line, _ in groupby(lines)]
