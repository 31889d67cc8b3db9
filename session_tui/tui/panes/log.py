"""The Log pane. It reads only the entries in sight, so its cost does not grow with the campaign."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from textual import events
from textual.binding import Binding

from session_tui.campaign.entries import Mark
from session_tui.campaign.narration import Record
from session_tui.prose import Line
from session_tui.refusal import Refusal
from session_tui.rules import calendar
from session_tui.table import Table
from session_tui.tui.canvas import Canvas
from session_tui.tui.panes.log_rows import entry_rows
from session_tui.tui.typesetting import spread, wrapped

_ROOMY = 60
_KEPT = 200


class LogPane(Canvas, can_focus=True):
    BINDINGS = [
        Binding("enter", "open", "open", show=False, tooltip="Open the whole breakdown"),
        Binding("end", "follow", "latest", show=False, tooltip="Follow the latest entry"),
        Binding("up", "move(-1)", "Earlier entry", show=False),
        Binding("down", "move(1)", "Later entry", show=False),
        Binding("pageup", "page(-1)", "Page up", show=False),
        Binding("pagedown", "page(1)", "Page down", show=False),
        Binding("home", "first", "First entry", show=False),
    ]

    def __init__(self, table: Table, moved: Callable[[], None] | None = None) -> None:
        """With `moved` it is for stepping: entries are numbered, and one is always current."""
        super().__init__("Log", id="log")
        self.table = table
        self.numbered = moved is not None
        self._moved = moved or (lambda: None)
        self.only: Sequence[int] | None = None
        """The entries to show, in order; None for all."""
        self.cursor: int | None = None
        """None while it follows the end."""
        self.epilogue: list[Line] = []
        self.empty: Line = [("Each roll appears here, saved already. Try: roll 2D", "dim")]
        self._bottom: int | None = None
        self._owners: list[int] = []
        self._wrapped: dict[tuple[int, Mark, int], list[Line]] = {}

    @property
    def _numbers(self) -> Sequence[int]:
        return range(1, self.table.log.last + 1) if self.only is None else self.only

    def _from(self, n: int | None, step: int) -> Iterator[Record]:
        """The records from an entry, or from the end, in one direction."""
        numbers = self._numbers
        if step > 0:
            places = range(bisect_left(numbers, n or 0), len(numbers))
        else:
            places = range((len(numbers) if n is None else bisect_right(numbers, n)) - 1, -1, -1)
        return self.table.log.records(numbers[place] for place in places)

    @property
    def current(self) -> Record | None:
        return next(self._from(self.cursor, -1), None) or next(self._from(self.cursor, 1), None)

    def _entry_rows(self, record: Record, width: int) -> list[Line]:
        if (known := (record.entry.n, record.mark, width)) not in self._wrapped:
            if len(self._wrapped) > _KEPT:
                self._wrapped.clear()
            roomy = width >= _ROOMY
            label = (
                f"#{record.number} "
                if self.numbered
                else f"{calendar.clock(record.entry.clock)} " * roomy
            )
            rows = entry_rows(
                label, self.table.log.lines(record), width, len(label) if roomy else 2
            )
            self._wrapped[known] = rows
        return self._wrapped[known]

    def draw(self, width: int, height: int) -> list[Line]:
        try:
            rows = self._page(width - 2, height)
        except Refusal as damage:
            rows = [(0, row) for row in wrapped([(f"✗ {damage}", "bad")], width - 2)]
        self._owners = [n for n, _ in rows]
        latest = max(self._owners, default=0)
        marked = (self.cursor or latest) if self.has_focus or self.numbered else None
        self.highlighted = [y for y, n in enumerate(self._owners) if n and n == marked]
        lines: list[Line] = [
            [("›", "accent") if y in self.highlighted else (" ", row[0][1] if row else ""), *row]
            for y, (_, row) in enumerate(rows)
        ]
        return lines or [[(" ", ""), *row] for row in wrapped(self.empty, width - 2)]

    def _page(self, width: int, height: int) -> list[tuple[int, Line]]:
        if self.cursor is None:
            tail = [(0, row) for line in self.epilogue for row in wrapped(line, width, 2, 2)]
            return self._filled(None, width, height, tail[: max(2, height * 2 // 3)])
        behind = not self.numbered and next(self._from(self.cursor + 1, 1), None)
        notice = [(0, spread([], [("▾ End follows the latest", "accent")], width))] * bool(behind)
        height -= len(notice)
        self._bottom = max(self._bottom or 0, self.cursor)
        rows = self._filled(self._bottom, width, height + 1, [])
        if len(rows) <= height or self.cursor not in [n for n, _ in rows if n > rows[0][0]]:
            rows = self._downwards(
                rows[0][0] if 0 < len(rows) <= height else self.cursor, width, height
            )
        return [*rows[-height:], *notice]

    def _filled(
        self, bottom: int | None, width: int, height: int, rows: list[tuple[int, Line]]
    ) -> list[tuple[int, Line]]:
        for record in self._from(bottom, -1):
            rows[:0] = [(record.entry.n, row) for row in self._entry_rows(record, width)]
            if len(rows) >= height:
                break
        return rows[-height:]

    def _downwards(self, top: int, width: int, height: int) -> list[tuple[int, Line]]:
        rows: list[tuple[int, Line]] = []
        for record in self._from(top, 1):
            more = [(record.entry.n, row) for row in self._entry_rows(record, width)]
            if rows and len(rows) + len(more) > height:
                return (rows + more)[:height]
            rows += more
            self._bottom = record.entry.n
        return (
            rows[:height] if len(rows) >= height else self._filled(self._bottom, width, height, [])
        )

    def go_to(self, n: int | None) -> None:
        self.cursor = n
        if n is None:
            self._bottom = None
        elif n not in self._owners:
            self._bottom = n
        self._bottom = self._bottom or (n and max(self._owners, default=n))
        self.redraw()
        self._moved()

    def go_to_top(self, n: int) -> None:
        """Puts the first entry from `n` on at the top of the pane."""
        numbers = self._numbers
        self.cursor, self._bottom = n, numbers[-1] if numbers else None
        with suppress(Refusal):
            self.cursor = next((record.entry.n for record in self._from(n, 1)), None)
        self.redraw()
        self._moved()

    def action_move(self, by: int) -> None:
        try:
            here = self.current
            found = list(islice(self._from(here.entry.n, by), abs(by) + 2)) if here else []
        except Refusal as damage:
            self.notify(str(damage), severity="error", markup=False)
            return
        if by > 0 and len(found) <= by + 1 and not self.numbered:
            self.go_to(None)
        elif found:
            n = found[: abs(by) + 1][-1].entry.n
            self._bottom = self._bottom or max(self._owners, default=None)
            self._owners.append(n)
            self.go_to(n)

    def action_page(self, by: int) -> None:
        self.action_move(by * max(1, len(set(self._owners)) - 1))

    def action_first(self) -> None:
        self.go_to_top(1)

    def action_follow(self) -> None:
        self.go_to(None)

    def action_open(self) -> None:
        from session_tui.tui.dialogs.breakdown import breakdown

        if record := self.current:
            self.app.push_screen(breakdown(self.table.log, record))

    def on_mouse_scroll_up(self) -> None:
        self._scroll_to_beyond(min(filter(None, self._owners), default=None), -1)

    def on_mouse_scroll_down(self) -> None:
        self._scroll_to_beyond(max(self._owners, default=None), 1)

    def _scroll_to_beyond(self, edge: int | None, step: int) -> None:
        if edge and (self.cursor or step < 0):
            self.cursor = edge
            self.action_move(step)

    def on_click(self, event: events.Click) -> None:
        spot = event.get_content_offset(self)
        if spot and spot.y < len(self._owners) and (n := self._owners[spot.y]):
            latest = next(self._from(n + 1, 1), None) is None
            self.go_to(None if latest else n)
            if event.chain == 2 or not self.numbered:
                self.action_open()
