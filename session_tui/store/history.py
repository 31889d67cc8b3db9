"""The journal, folded: the state now, the state at any entry, and the index rows."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from session_tui.campaign import index
from session_tui.campaign.entries import Entry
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

Audience = Literal["referee", "players"]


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
        self._cache = Cache(self.journal, self.warnings.append)
        self.snapshot = self._snapshot_before(self.journal.head.span.first)
        self._states = self.snapshot.last, [self.snapshot.state]
        self._rows: dict[Audience, tuple[int, list[IndexRow | None]]] = {}
        self._finished_rows = lru_cache(maxsize=4)(self._cached_rows)
        self._fold()

    def _snapshot_before(self, first: int) -> Snapshot:
        """The snapshot at the start of a file. Any that the cache lacks on the way are made."""
        missing = []
        snapshot = Snapshot()
        for earlier in reversed(self.journal.firsts[: bisect_left(self.journal.firsts, first)]):
            if cached := self._cache.get("state", earlier, Snapshot):
                snapshot = cached
                break
            missing.append(earlier)
        for earlier in reversed(missing):
            for n in range(earlier, self.journal.span_of(earlier).last + 1):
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
        finished = self.journal.head.span.first if self.journal.full else None
        with files.explained("save, so nothing was changed"):
            self.journal.append(entries)
        if finished:
            self._cache.put("state", finished, self.snapshot)
        self._fold()
        if finished:
            self.rows(finished, "referee")
            self.rows(finished, "players")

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

    def rows(self, first: int, audience: Audience) -> list[IndexRow | None]:
        """For one journal file: a row per entry, None for those that the audience lacks."""
        growing = first == self.journal.head.span.first
        return (self._growing_rows if growing else self._finished_rows)(first, audience)

    def _cached_rows(self, first: int, audience: Audience) -> list[IndexRow | None]:
        rows: list[IndexRow | None] | None = self._cache.get(audience, first, list[IndexRow | None])
        if rows is None:
            rows = self._growing_rows(first, audience)
            self._cache.put(audience, first, rows)
        return rows

    def _growing_rows(self, first: int, audience: Audience) -> list[IndexRow | None]:
        known_first, rows = self._rows.get(audience, (first, []))
        rows = rows if known_first == first else []
        for n in range(first + len(rows), self.journal.span_of(first).last + 1):
            entry = self.journal[n]
            seen = entry if audience == "referee" else public_entry(entry, self.notation)
            rows.append(index.row(seen, self.notation) if seen else None)
        self._rows[audience] = first, rows
        return rows
