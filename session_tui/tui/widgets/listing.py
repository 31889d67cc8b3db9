"""A canvas of rows with a cursor, of which only those in sight are drawn."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from textual.binding import Binding

from session_tui.common.prose import Line
from session_tui.tui.typesetting import clipped, spread, width_of, wrapped
from session_tui.tui.widgets.canvas import Canvas, Tap, gutter

T = TypeVar("T")


def row_at(rows: Sequence[T], cursor: int) -> T | None:
    return rows[min(cursor, len(rows) - 1)] if rows else None


class Listing(Canvas, Generic[T], can_focus=True):
    """A pane with a row for each of its `items`. A subclass draws one in `row`."""

    heading_rows = 0
    """How many rows a subclass draws above the items."""
    BINDINGS = [
        Binding("up", "move(-1)", "Up", show=False),
        Binding("down", "move(1)", "Down", show=False),
        Binding("pageup", "page(-1)", "Page up", show=False),
        Binding("pagedown", "page(1)", "Page down", show=False),
        Binding("home", "move(-1000000)", "First", show=False),
        Binding("end", "move(1000000)", "Last", show=False),
    ]

    def __init__(self, title: str = "", *, id: str | None = None) -> None:
        super().__init__(title, id=id)
        self.items: Sequence[T] = ()
        self.cursor = 0
        self.top = 0
        self.empty: list[Line] = []
        """Shown when there are no items. It names the next step."""
        self._in_sight = 0

    def row(self, item: T, width: int) -> Line:
        raise NotImplementedError

    def action_choose(self) -> None:
        """What Enter, or a click on the cursor's row, does."""

    def moved(self) -> None:
        """Called after the user has moved the cursor."""

    def pinned(self) -> Line:
        """What has to stay in sight, however the rows are scrolled."""
        return []

    @property
    def rows_needed(self) -> int:
        """How many rows matter most. Where just those fit, none is spent on counting the rest."""
        return 0

    @property
    def current(self) -> T | None:
        return row_at(self.items, self.cursor)

    def draw(self, width: int, height: int) -> list[Line]:
        if not self.items:
            self.highlighted, self._in_sight = (), 0
            return [gutter(row) for line in self.empty for row in wrapped(line, width - 2)]
        crowded = len(self.items) > height > 2 and height != self.rows_needed
        rows = self.window(width, height - 1 if crowded else height)
        if crowded:
            return [*rows, spread(self.pinned(), [(self.more, "dim")], width - 1)]
        if len(self.items) > height:  # No row can be spared to say so.
            last = clipped(rows[-1], width - 1)
            rows[-1] = [*last, ("↕".rjust(width - width_of(last)), "dim")]
        return rows

    def window(self, width: int, room: int) -> list[Line]:
        """The rows that fit, scrolled so that the cursor is among them."""
        self._in_sight, self.cursor = room, min(self.cursor, len(self.items) - 1)
        lowest = min(self.top, self.cursor, len(self.items) - room)
        self.top = max(0, self.cursor - room + 1, lowest)
        self.highlighted = [self.cursor - self.top] if self.has_focus else []
        return [
            gutter(self.row(self.items[at], width - 2), at == self.cursor and self.has_focus)
            for at in range(self.top, len(self.items))[:room]
        ]

    @property
    def more(self) -> str:
        below = len(self.items) - self.top - self._in_sight
        hidden = (f"▴ {self.top} " if self.top else "") + (f"▾ {below} " if below > 0 else "")
        return f"{hidden}more" if hidden else ""

    def action_move(self, by: int) -> None:
        self.cursor = max(0, min(self.cursor + by, len(self.items) - 1))
        self.redraw()
        self.moved()

    def action_page(self, by: int) -> None:
        self.action_move(by * max(1, self._in_sight))

    def on_mouse_scroll_up(self) -> None:
        self._scroll_by(-2)

    def on_mouse_scroll_down(self) -> None:
        self._scroll_by(2)

    def _scroll_by(self, rows: int) -> None:
        self.top = max(0, min(self.top + rows, len(self.items) - self._in_sight))
        self.action_move(
            min(max(self.cursor, self.top), self.top + self._in_sight - 1) - self.cursor
        )

    def tapped(self, tap: Tap) -> None:
        """On the row that says how many more there are, it turns the page, and at the end back."""
        y = tap.y - self.heading_rows
        if 0 <= y < min(self._in_sight, len(self.items) - self.top):
            self.action_move(self.top + y - self.cursor)
            if not self.only_opens(tap):
                self.clicked(tap.x - 1, tap.chain)
        elif y == self._in_sight and not self.only_opens(tap):
            at_end = self.top + self._in_sight >= len(self.items)
            self._scroll_by(-self.top if at_end else self._in_sight)

    def clicked(self, x: int, chain: int) -> None:
        self.action_choose()
