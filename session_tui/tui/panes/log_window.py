"""The part of the log that is in sight. Only that is read, however long the campaign."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from session_tui.campaign.entries import VOID, Mark
from session_tui.campaign.events import FightChanged, TurnBegan, is_roll
from session_tui.campaign.narration import Record
from session_tui.client import Log
from session_tui.common.prose import Line
from session_tui.rules.traveller import calendar
from session_tui.tui.panes.log_rows import EntryPainter

_ROOM_FOR_TIMES = 72
_ROOM_FOR_SUMS = 5
_KEPT = 200
_LOOKED_BACK = 50


class LogRow(NamedTuple):
    n: int
    """Its entry; 0 if it belongs to none."""
    line: Line


class LogWindow:
    """Makes pages of rows from the log, or from the entries that a search found."""

    def __init__(self, log: Log, *, timed: bool) -> None:
        self._log = log
        self._timed = timed
        self.only: Sequence[int] | None = None
        """The entries to show, in order; None for all."""
        self._cache: dict[tuple[int, Mark, int, bool, int], list[LogRow]] = {}
        self._names: Mapping[str, str] = {}
        self._opened: set[int] = set()
        self._records: dict[tuple[int, Mark], Record] = {}
        self._not_in_log: set[tuple[int, Mark]] = set()
        self._plain_turns: set[int] = set()
        """Turns that are known to begin no round. They have no row, and are not read again."""

    def use_names(self, short_names: Mapping[str, str]) -> None:
        if short_names != self._names:
            self._names = short_names
            self._cache.clear()

    def open(self, selected: int | None, height: int) -> None:
        """Opens the selected entry, the latest, and where the page has room the latest roll."""
        latest = [r for r in islice(self.up_from(None), 1) if not is_roll(r.entry.event)]
        recent = islice(self._shown(reversed(self._numbers)), 8 if height >= _ROOM_FOR_SUMS else 0)
        roll = islice((record for record in recent if is_roll(record.entry.event)), 1)
        self._opened = {selected or 0, *(record.entry.n for record in (*latest, *roll))}

    @property
    def _numbers(self) -> Sequence[int]:
        return range(1, self._log.last + 1) if self.only is None else self.only

    def _numbers_up_from(self, n: int | None) -> Iterator[int]:
        numbers = self._numbers
        end = len(numbers) if n is None else bisect_right(numbers, n)
        return (numbers[at] for at in reversed(range(end)))

    def _numbers_down_from(self, n: int) -> Iterator[int]:
        numbers = self._numbers
        return (numbers[at] for at in range(bisect_left(numbers, n), len(numbers)))

    def up_from(self, n: int | None) -> Iterator[Record]:
        """An entry and those before it; for None, from the end."""
        return self._log.records(self._numbers_up_from(n))

    def down_from(self, n: int) -> Iterator[Record]:
        return self._log.records(self._numbers_down_from(n))

    def walk(self, n: int, by: int, *, every: bool) -> Iterator[Record]:
        """From an entry on, up or down: `every` entry, or only those that have rows."""
        numbers = self._numbers_down_from(n) if by > 0 else self._numbers_up_from(n)
        return self._log.records(numbers) if every else self._shown(numbers)

    def _shown(self, numbers: Iterable[int]) -> Iterator[Record]:
        """The entries that have rows. Of the turns, only a round's first has, unless it is open."""
        for n in numbers:
            wanted = n in self._opened or self.only is not None
            if (wanted or n not in self._plain_turns) and (record := self._record(n)):
                event = record.entry.event
                if wanted or not isinstance(event, TurnBegan) or self._begins_round(record, event):
                    yield record

    def _record(self, n: int) -> Record | None:
        """Kept, since each new entry has the whole page drawn again."""
        key = n, self._log.mark(n)
        if key not in self._records and key not in self._not_in_log:
            if len(self._records) > _KEPT:
                self._records.clear()
            if record := self._log.record(n):
                self._records[key] = record
            else:
                self._not_in_log.add(key)
        return self._records.get(key)

    def _begins_round(self, record: Record, turn: TurnBegan) -> bool:
        if record.mark or record.entry.secret:
            return False
        for earlier in islice(self.up_from(record.entry.n - 1), _LOOKED_BACK):
            event = earlier.entry.event
            counts = not (earlier.mark or earlier.entry.secret)
            if counts and isinstance(event, FightChanged) and event.action == "start":
                break
            if counts and isinstance(event, TurnBegan):
                if event.round != turn.round:
                    return True
                break
        self._plain_turns.add(record.entry.n)
        return False

    def ending_at(self, n: int | None, width: int, height: int) -> list[LogRow]:
        """A page with the entry at the bottom, or the first page if too few come before it."""
        rows: list[LogRow] = []
        for record in self._shown(self._numbers_up_from(n)):
            # An entry that is taller than the page shows its beginning.
            rows[:0] = self.rows(record, width)[: None if rows else height]
            if len(rows) >= height:
                return rows[len(rows) - height :]
        return rows if n is None else self.starting_at(1, width, height)

    def starting_at(self, n: int, width: int, height: int) -> list[LogRow]:
        """A page with the entry at the top, or the last page if too few follow it."""
        rows: list[LogRow] = []
        for record in self._shown(self._numbers_down_from(n)):
            rows += self.rows(record, width)
            if len(rows) >= height:
                return rows[:height]
        return self.ending_at(None, width, height)

    def rows(self, record: Record, width: int) -> list[LogRow]:
        n = record.entry.n
        is_hit = self.only is not None and isinstance(record.entry.event, TurnBegan)
        opened = n in self._opened or is_hit
        # Any later line may undo an amendment, and make another.
        as_of = self._log.last if record.mark == "amended" else 0
        if (key := (n, record.mark, width, opened, as_of)) not in self._cache:
            if len(self._cache) > _KEPT:
                self._cache.clear()
            painter = EntryPainter(self._log.notation, self._names, width)
            label, fate = self._label(record, width), self._fate(record)
            lines = painter.rows(record, self._log.lines(record), label, fate, opened=opened)
            self._cache[key] = [LogRow(n, line) for line in lines]
        return self._cache[key]

    def _fate(self, record: Record) -> str:
        """What has become of an entry that no longer counts."""
        if record.mark == "amended" and (amendment := self._log.amendment_of(record)):
            return f"amended: see #{amendment.number}"
        return record.mark if record.mark in VOID else ""

    def _label(self, record: Record, width: int) -> str:
        timed = self._timed and width >= _ROOM_FOR_TIMES
        return f"#{record.number} " + (f"{calendar.clock(record.entry.clock)} " if timed else "")
