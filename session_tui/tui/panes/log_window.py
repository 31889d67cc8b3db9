"""The part of the log that is in sight. Only that is read, however long the campaign."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from session_tui.campaign.entries import Mark
from session_tui.campaign.narration import Record
from session_tui.client import Log
from session_tui.common.prose import Line
from session_tui.rules.traveller import calendar
from session_tui.tui.panes.log_rows import entry_rows

_ROOMY = 60
_KEPT = 200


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
        self._cache: dict[tuple[int, Mark, int], list[LogRow]] = {}

    @property
    def _numbers(self) -> Sequence[int]:
        return range(1, self._log.last + 1) if self.only is None else self.only

    def up_from(self, n: int | None) -> Iterator[Record]:
        """An entry and those before it; for None, from the end."""
        numbers = self._numbers
        end = len(numbers) if n is None else bisect_right(numbers, n)
        return self._log.records(numbers[at] for at in reversed(range(end)))

    def down_from(self, n: int) -> Iterator[Record]:
        numbers = self._numbers
        return self._log.records(numbers[at] for at in range(bisect_left(numbers, n), len(numbers)))

    def ending_at(self, n: int | None, width: int, height: int) -> list[LogRow]:
        """A page with the entry at the bottom, or the first page if too few come before it."""
        rows: list[LogRow] = []
        for record in self.up_from(n):
            rows[:0] = self.rows(record, width)
            if len(rows) >= height:
                return rows[len(rows) - height :]
        return rows if n is None else self.starting_at(1, width, height)

    def starting_at(self, n: int, width: int, height: int) -> list[LogRow]:
        """A page with the entry at the top, or the last page if too few follow it."""
        rows: list[LogRow] = []
        for record in self.down_from(n):
            rows += self.rows(record, width)
            if len(rows) >= height:
                return rows[:height]
        return self.ending_at(None, width, height)

    def rows(self, record: Record, width: int) -> list[LogRow]:
        n = record.entry.n
        if (n, record.mark, width) not in self._cache:
            if len(self._cache) > _KEPT:
                self._cache.clear()
            label = self._label(record, width)
            indent = len(f"#{record.number} ") if width >= _ROOMY else 2
            lines = entry_rows(label, self._log.lines(record), width, indent)
            self._cache[n, record.mark, width] = [LogRow(n, line) for line in lines]
        return self._cache[n, record.mark, width]

    def _label(self, record: Record, width: int) -> str:
        timed = self._timed and width >= _ROOMY
        return f"#{record.number} " + (f"{calendar.clock(record.entry.clock)} " if timed else "")
