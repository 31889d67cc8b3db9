"""The journal, folded: the state now, the state at any entry, and the index rows."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from session_tui.campaign import index
from session_tui.campaign.entries import Entry, Mark
from session_tui.campaign.index import IndexRow
from session_tui.campaign.snapshot import Snapshot
from session_tui.campaign.state import State, applied
from session_tui.campaign.visibility import public_entry
from session_tui.rules import systems
from session_tui.store import files
from session_tui.store.cache import Cache
from session_tui.store.folder import Folder
from session_tui.store.invitations import Invitations
from session_tui.store.journal import Journal
from session_tui.store.journal_file import Span

Audience = Literal["referee", "players"]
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
        self.snapshot = self._snapshot_before(self.journal.head.span.first)
        self._states = self.snapshot.last, [self.snapshot.state]
        self._rows: dict[Audience, tuple[int, list[IndexRow | None]]] = {}
        self._finished_rows = lru_cache(maxsize=4)(self._cached_rows)
        self._memos: dict[Span, Memos] = {}
        self._fold()

    def _snapshot_before(self, first: int) -> Snapshot:
        """The snapshot at the start of a file. Any that the cache lacks on the way are made."""
        missing = []
        snapshot = Snapshot()
        firsts = self.journal.firsts[: bisect_left(self.journal.firsts, first)]
        for earlier in map(self.journal.span_of, reversed(firsts)):
            if cached := self._cache.get("state", earlier, Snapshot):
                snapshot = cached
                break
            missing.append(earlier)
        for earlier in reversed(missing):
            for n in range(earlier.first, earlier.last + 1):
                snapshot.take(self.journal[n])
            self._cache.put("state", earlier, snapshot)
        return snapshot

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
            self._cache.put("state", finished, self.snapshot)
        self._fold()
        if finished:
            self.rows(finished.first, "referee")
            self.rows(finished.first, "players")

    def state_at(self, n: int) -> State:
        """The table just after entry `n`."""
        if n == self.snapshot.last:
            return self.snapshot.state
        base, states = self._states
        first = self.journal.span_of(n + 1).first
        if base != first - 1:
            base, states = self._states = first - 1, [self._snapshot_before(first).state]
        for following in range(base + len(states), n + 1):
            states.append(applied(states[-1], self.journal[following].change))
        return states[n - base]

    def marks_at(self, n: int) -> dict[int, Mark]:
        """Which entries were undone, amended or revealed just after entry `n`."""
        if n == self.snapshot.last:
            return self.snapshot.marks
        snapshot = self._snapshot_before(self.journal.span_of(n + 1).first)
        while snapshot.last < n:
            snapshot.take(self.journal[snapshot.last + 1])
        return snapshot.marks

    def rows(self, first: int, audience: Audience) -> list[IndexRow | None]:
        """For one journal file: a row per entry, None for those that the audience lacks."""
        if (span := self.journal.span_of(first)) == self.journal.head.span:
            return self._make_rows(span, audience)
        return self._finished_rows(span, audience)

    def memos(self) -> Memos:
        """Each entry that has a memo, with its number. Only the newest files are read for it."""
        head = self.journal.head.span
        finished = [self.journal.span_of(n) for n in self.journal.firsts if n < head.first]
        memos: Memos | None = None
        missing: list[Span] = []
        for span in reversed(finished):
            memos = self._memos.get(span) or self._cache.get("memos", span, Memos)
            if memos is not None:
                break
            missing.insert(0, span)
        memos = [*(memos or ()), *(memo for span in missing for memo in self._memos_in(span))]
        if missing:
            self._cache.put_only("memos", finished[-1], memos)
        self._memos = dict.fromkeys(finished[-1:], memos)
        return [*memos, *self._memos_in(head)]

    def _memos_in(self, span: Span) -> Memos:
        rows = enumerate(self.rows(span.first, "referee"), span.first)
        return [(n, row.memo) for n, row in rows if row and row.memo]

    def _cached_rows(self, span: Span, audience: Audience) -> list[IndexRow | None]:
        kind = f"{audience}-{span.first:09}"
        rows: list[IndexRow | None] | None = self._cache.get(kind, span, list[IndexRow | None])
        if rows is None:
            rows = self._make_rows(span, audience)
            self._cache.put(kind, span, rows)
        return rows

    def _make_rows(self, span: Span, audience: Audience) -> list[IndexRow | None]:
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
