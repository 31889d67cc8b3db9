"""The journal, folded: the state now, the state at any entry, and the index rows."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from session_tui.campaign import index
from session_tui.campaign.entries import Entry, Mark
from session_tui.campaign.index import IndexRow
from session_tui.campaign.state import State, applied
from session_tui.campaign.visibility import public_entry
from session_tui.common.compact import compact
from session_tui.common.progress import tracked
from session_tui.rules import systems
from session_tui.store import files
from session_tui.store.cache import Cache
from session_tui.store.folder import Folder
from session_tui.store.invitations import Invitations
from session_tui.store.journal import Journal
from session_tui.store.journal_file import Span
from session_tui.store.snapshots import Snapshots
from session_tui.store.tallies import Tallies

Audience = Literal["referee", "players"]
Rows = list[IndexRow | None]
Memos = list[tuple[int, str]]


class History:
    """An open campaign: its entries, what they add up to, and its invitations."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.notation = systems.notation(folder.settings.rules)
        self.warnings: list[str] = []
        """What the referee should be told of the files: damage, forks and upgrades."""
        with files.explained("read the campaign"):
            self.journal = Journal(folder, self.warnings.append)
        self.invitations = Invitations(self.journal, lambda: self.snapshot.state)
        self._cache = Cache(folder, self.warnings.append)
        self._snapshots = Snapshots(self.journal, self._cache)
        self.tallies = Tallies(self.journal, self._cache, self.notation)
        self.snapshot = self._snapshots.after(len(self.journal.finished))
        self._states = self.snapshot.last, [self.snapshot.state]
        self._rows: dict[Audience, tuple[int, Rows]] = {}
        self._finished_rows = lru_cache(maxsize=4)(self._cached_rows)
        self._memos: dict[Span, Memos] = {}
        self._fold()

    def _before_file_of(self, n: int) -> tuple[int, State, dict[int, Mark]]:
        """How many entries come before the file that holds entry `n`, and what they leave."""
        files = bisect_right(self.journal.firsts, n) - 1
        return self.journal.firsts[files] - 1, *self._snapshots.state_and_marks_after(files)

    def _fold(self) -> None:
        for n in range(self.snapshot.last + 1, self.journal.last + 1):
            self.snapshot.take(self.journal[n])

    def catch_up(self) -> None:
        with files.explained("read the campaign"):
            self.journal.catch_up()
        self._fold()

    def append(self, entries: Sequence[Entry]) -> None:
        """Saves the entries, all or none. The caller holds the lock and has caught up."""
        finished = self.journal.head.span if self.journal.full else None
        with files.explained("save, so nothing was changed"):
            self.journal.append(entries)
        if finished:
            self._snapshots.keep(len(self.journal.finished), self.snapshot)
        self._fold()
        if finished:
            self._index(finished)

    def _index(self, span: Span) -> None:
        """Fills the cache for a file that has just been finished."""
        self.rows(span.first, "players")
        for seat in (None, 0):
            list(self.tallies.of(span.numbers, seat, self.snapshot.marks))

    def state_at(self, n: int) -> State:
        """The table just after entry `n`."""
        if n == self.snapshot.last:
            return self.snapshot.state
        base, states = self._states
        if base != self.journal.span_of(n + 1).first - 1:
            base, state, _ = self._before_file_of(n + 1)
            self._states = base, (states := [state])
        for following in range(base + len(states), n + 1):
            states.append(applied(states[-1], self.journal[following].change))
        return states[n - base]

    def marks_at(self, n: int) -> dict[int, Mark]:
        """Which entries were undone, amended or revealed just after entry `n`."""
        if n == self.snapshot.last:
            return self.snapshot.marks
        base, _, marks = self._before_file_of(n + 1)
        for following in range(base + 1, n + 1):
            marks |= self.journal[following].marks
        return {number: mark for number, mark in marks.items() if mark}

    def rows(self, first: int, audience: Audience) -> Rows:
        """For one journal file: a row per entry, None for those that the audience lacks."""
        if (span := self.journal.span_of(first)) == self.journal.head.span:
            return self._make_rows(span, audience)
        return self._finished_rows(span, audience)

    def may_hold(self, first: int, audience: Audience, words: Sequence[str]) -> bool:
        """False if one journal file's rows are sure to lack one of some words. It is quick."""
        if not words or (span := self.journal.span_of(first)) == self.journal.head.span:
            return True
        missing = self._cache.lacks("referee", span, words)
        if missing and audience == "players":
            missing = self._cache.lacks("players", span, missing)
        return not missing

    def memos(self) -> Memos:
        """Each entry that has a memo, with its number. Only the newest files are read for it."""
        head, finished = self.journal.head.span, self.journal.finished
        memos: Memos | None = None
        missing: list[Span] = []
        for span in reversed(finished):
            memos = self._memos.get(span) or self._cache.get("memos", span, Memos)
            if memos is not None:
                break
            missing.insert(0, span)
        rebuilt = tracked(missing, "Rebuilding the cache")
        memos = [*(memos or ()), *(memo for span in rebuilt for memo in self._memos_in(span))]
        if missing:
            self._cache.put_only("memos", finished[-1], memos)
        self._memos = dict.fromkeys(finished[-1:], memos)
        return [*memos, *self._memos_in(head)]

    def _memos_in(self, span: Span) -> Memos:
        rows = enumerate(self.rows(span.first, "referee"), span.first)
        return [(n, row.memo) for n, row in rows if row and row.memo]

    def _cached_rows(self, span: Span, audience: Audience) -> Rows:
        return self._referees_rows(span) if audience == "referee" else self._players_rows(span)

    def _referees_rows(self, span: Span) -> Rows:
        if (rows := self._cache.get("referee", span, Rows)) is None:
            rows = self._make_rows(span, "referee")
            self._cache.put("referee", span, compact(rows))
        return rows

    def _players_rows(self, span: Span) -> Rows:
        """Most are the same as the referee's, and the cache holds only the others."""
        rows = self._finished_rows(span, "referee")
        others = self._cache.get("players", span, dict[int, IndexRow | None])
        if others is None:
            theirs = enumerate(self._make_rows(span, "players"))
            others = {at: row for at, row in theirs if row != rows[at]}
            self._cache.put("players", span, compact(others))
        rows = rows.copy()
        for at, row in others.items():
            rows[at] = row
        return rows

    def _make_rows(self, span: Span, audience: Audience) -> Rows:
        """Carries on from the rows last made, since the newest file grows a few at a time."""
        first, rows = self._rows.get(audience, (0, []))
        rows = rows[: span.last - first + 1] if first == span.first else []
        for n in range(span.first + len(rows), span.last + 1):
            entry = self.journal[n]
            seat = next(iter(entry.to), 0)
            seen = entry if audience == "referee" else public_entry(entry, self.notation, seat)
            rows.append(index.row(seen, self.notation) if seen else None)
        self._rows[audience] = span.first, rows
        return rows
