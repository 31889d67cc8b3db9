"""A page of text to read and scroll."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.binding import Binding

from session_tui.common.prose import Line, plain
from session_tui.tui.dialogs.dialog import Dialog
from session_tui.tui.typesetting import spread, wrapped
from session_tui.tui.widgets.canvas import Canvas, Tap

Typesetter = Callable[[int], list[Line]]
"""Breaks a text into rows for a width."""


def paragraphs(lines: Sequence[Line]) -> Typesetter:
    def indent(line: Line) -> int:
        return len(text := plain(line)) - len(text.lstrip()) + 2

    return lambda width: [row for line in lines for row in wrapped(line, width, indent(line))]


class Page(Canvas, can_focus=True):
    """A text to read. It is as tall as the text if the screen has room, and else it scrolls."""

    BINDINGS = [
        Binding("up", "scroll_by(-1)"),
        Binding("down", "scroll_by(1)"),
        Binding("pageup", "scroll_by(-15)"),
        Binding("pagedown,space", "scroll_by(15)"),
        Binding("home", "scroll_by(-1000000)"),
        Binding("end", "scroll_by(1000000)"),
    ]

    def __init__(self, typeset: Typesetter, *, margin: int = 2, id: str | None = None) -> None:
        """`margin` is the rows that the rest of the dialog needs."""
        super().__init__(id=id)
        self._typeset, self._margin = typeset, margin
        self._cached: tuple[int, list[Line]] = (0, [])
        self._top = 0
        self.styles.height = 1

    def show(self, typeset: Typesetter) -> None:
        self._typeset, self._cached, self._top = typeset, (0, []), 0
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        if self._cached[0] != width:
            self._cached = width, self._typeset(width)
        rows = self._cached[1]
        self.styles.height = max(1, min(len(rows), self.app.size.height - self._margin))
        if len(rows) <= height or height < 2:
            return rows
        self._top = max(0, min(self._top, len(rows) - height + 1))
        below = len(rows) - self._top - height + 1
        more = f"▾ {below} more" if below else "▴ the end"
        return [*rows[self._top : self._top + height - 1], spread([], [(more, "dim")], width)]

    def action_scroll_by(self, rows: int) -> None:
        self._top += rows
        self.redraw()

    def tapped(self, tap: Tap) -> None:
        """A tap on the upper half turns a page back, and on the lower half on."""
        page = max(1, self.size.height - 2)
        self.action_scroll_by(page if 2 * tap.y >= self.size.height else -page)

    def on_mouse_scroll_up(self) -> None:
        self.action_scroll_by(-3)

    def on_mouse_scroll_down(self) -> None:
        self.action_scroll_by(3)


class Reader(Dialog[None]):
    BINDINGS = [Binding("enter,q", "close", "Close")]
    KEYS = {"↑↓ scroll": "", "Enter closes": "enter"}

    def __init__(self, heading: str, text: Sequence[Line] | Typesetter) -> None:
        super().__init__(heading)
        self.page = Page(text if callable(text) else paragraphs(text))

    def body(self) -> ComposeResult:
        yield self.page
