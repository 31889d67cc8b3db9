"""The Log pane. It follows the end, until the reader moves its cursor."""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from textual.binding import Binding

from session_tui.campaign.narration import Record
from session_tui.client import Log
from session_tui.common.prose import Line
from session_tui.common.refusal import Refusal
from session_tui.tui.corrections import CORRECTIONS, proposal
from session_tui.tui.panes.log_window import LogRow, LogWindow
from session_tui.tui.previously import Previously
from session_tui.tui.typesetting import spread, wrapped
from session_tui.tui.widgets.canvas import Canvas, Tap, gutter, pane_key


class LogPane(Canvas, can_focus=True):
    """A page of the log, with a cursor that moves an entry at a time."""

    BINDINGS = [
        pane_key("enter", "open", "open", "Open the whole breakdown"),
        *CORRECTIONS,
        pane_key("end", "follow", "latest", "Follow the latest entry"),
        Binding("up", "move(-1)", "Earlier entry", show=False),
        Binding("down", "move(1)", "Later entry", show=False),
        Binding("pageup", "page(-1)", "Page up", show=False),
        Binding("pagedown", "page(1)", "Page down", show=False),
        Binding("home", "first", "First entry", show=False),
    ]

    def __init__(
        self, log: Log, stepped: Callable[[], None] | None = None, *, corrects: bool = False
    ) -> None:
        """With `stepped` it is for review: one entry is always current. `corrects` adds keys."""
        super().__init__("Log", id="log")
        self._log, self._stepped, self._corrects = log, stepped, corrects
        self.window = LogWindow(log, timed=not stepped)
        self.cursor: int | None = None
        """None while it follows the end."""
        self.epilogue: Previously | None = None
        self.empty: Line = [("Each roll appears here, saved already. Try: roll 2D", "dim")]
        self._page: list[LogRow] = []
        self._anchor = 0, False
        """The entry that the page is built from, and whether it is at the top."""

    @property
    def current(self) -> Record | None:
        at_or_before = next(self.window.up_from(self.cursor), None)
        return at_or_before or next(self.window.down_from(1), None)

    @property
    def _in_sight(self) -> list[int]:
        return list(dict.fromkeys(row.n for row in self._page if row.n))

    def draw(self, width: int, height: int) -> list[Line]:
        width -= 2
        try:
            self.window.open(self.cursor, height)
            page = self._following if self.cursor is None else self._scrolled
            self._page = page(width, height) or _plain_rows([self.empty], width)
        except Refusal as damage:
            self._page = _plain_rows([[(f"✗ {damage}", "bad")]], width)
        marked = self.cursor or max(self._in_sight, default=None)
        shown = self.has_focus or self._stepped
        self.highlighted = [y for y, row in enumerate(self._page) if shown and row.n == marked]
        return [gutter(row.line, y in self.highlighted) for y, row in enumerate(self._page)]

    def _following(self, width: int, height: int) -> list[LogRow]:
        ending = self.epilogue.rows(width, max(2, (height + 1) // 2)) if self.epilogue else []
        tail = _plain_rows(ending, width)
        return [*self.window.ending_at(None, width, height - len(tail)), *tail]

    def _scrolled(self, width: int, height: int) -> list[LogRow]:
        if self._stepped:
            return self._page_at_anchor(width, height)
        notice = spread([], [("▾ End follows the latest", "accent")], width)
        return [*self._page_at_anchor(width, height - 1), LogRow(0, notice)]

    def _page_at_anchor(self, width: int, height: int) -> list[LogRow]:
        """The selected entry has grown, and the page moves if that has pushed it over an edge."""
        n, at_top = self._anchor
        page = (self.window.starting_at if at_top else self.window.ending_at)(n, width, height)
        if (record := self.current) and (selected := record.entry.n) != n:
            in_sight = sum(row.n == selected for row in page)
            if in_sight < len(self.window.rows(record, width)):
                self._anchor = selected, not at_top
                return self._page_at_anchor(width, height)
        return page

    def go_to(self, n: int | None, *, at_top: bool | None = None) -> None:
        """Unless told where to put the entry, it scrolls no more than it must."""
        sight = self._in_sight
        if n is not None and at_top is None and sight and sight[0] < n < sight[-1]:
            self._anchor = (sight[-1], False) if self.cursor is None else self._anchor
        elif n is not None:
            self._anchor = n, bool(sight and n <= sight[0]) if at_top is None else at_top
        self.cursor = n
        self.redraw()
        if self._stepped:
            self._stepped()

    def go_to_first_from(self, n: int) -> None:
        with suppress(Refusal):  # The pane shows the damage when it is drawn.
            n = next((record.entry.n for record in self.window.down_from(n)), n)
        self.go_to(n, at_top=True)

    def action_move(self, by: int) -> None:
        try:
            here = self.current
            walk = self.window.walk(here.entry.n, by, every=bool(self._stepped)) if here else ()
            passed = list(islice(walk, abs(by) + 2))
        except Refusal as damage:
            self.notify(str(damage), severity="error", markup=False)
            return
        if by > 0 and not passed[by + 1 :] and not self._stepped:
            self.go_to(None)
        elif passed:
            self.go_to(passed[: abs(by) + 1][-1].entry.n)

    def action_page(self, by: int) -> None:
        self.action_move(by * max(1, len(self._in_sight) - 1))

    def action_first(self) -> None:
        self.go_to_first_from(1)

    def action_follow(self) -> None:
        self.go_to(None)

    def action_open(self) -> None:
        if self._in_sight and (record := self.current):
            self._open(record)

    def _open(self, record: Record) -> None:
        from session_tui.tui.dialogs.breakdown import Breakdown

        self.app.push_screen(Breakdown(self._log, record, self if self._corrects else None))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "correct" or self._corrects

    def action_correct(self, verb: str) -> None:
        if self._in_sight and (record := self.current):
            self.post_message(proposal(verb, record))

    def on_mouse_scroll_up(self) -> None:
        if sight := self._in_sight:
            self.cursor = sight[0]
            self.action_move(-1)

    def on_mouse_scroll_down(self) -> None:
        if self.cursor and (sight := self._in_sight):
            self.cursor = sight[-1]
            self.action_move(1)

    def tapped(self, tap: Tap) -> None:
        """In play a click opens the entry, and leaves the log following."""
        if self.only_opens(tap) or tap.y >= len(self._page):
            return
        n = self._page[tap.y].n
        if not n and not self._stepped:
            self.action_follow()
        elif n and self._stepped and tap.chain == 1 and n != self.cursor:
            self.go_to(n)
        elif n and (record := self._log.record(n)):
            self._open(record)


def _plain_rows(lines: list[Line], width: int) -> list[LogRow]:
    """Rows that belong to no entry."""
    return [LogRow(0, row) for line in lines for row in wrapped(line, width, 2)]
