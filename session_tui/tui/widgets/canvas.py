"""A widget that draws lines of toned text, and repaints only those that changed."""

from collections.abc import Collection
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from rich.segment import Segment
from textual import events
from textual.actions import parse
from textual.binding import Binding
from textual.content import Content
from textual.dom import DOMNode
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from session_tui.common.prose import Line, Span
from session_tui.tui import themes
from session_tui.tui.faults import Survivor, surviving
from session_tui.tui.key_hints import KeyHints, border_label, press_tapped_key
from session_tui.tui.layout import is_narrow
from session_tui.tui.typesetting import joined, width_of
from session_tui.tui.unseen import Aim

_NARROWEST = 4
_BLANK: tuple[Line, bool] = [], False


class Tap(NamedTuple):
    """A click, or a tap on a touch screen."""

    x: int
    y: int
    chain: int
    """2 for the second of a double click."""
    gave_focus: bool


class Run(Message):
    """Asks for command lines to be run as one step."""

    def __init__(self, *lines: str, is_draft: bool = False, aim: Aim | None = None) -> None:
        """`is_draft` says that the line is the prompt's. A key that chose the line gives `aim`."""
        super().__init__()
        self.lines, self.is_draft, self.aim = lines, is_draft, aim


class Propose(Message):
    """Asks for a line to be put in the prompt, and with `focus` for the keys to go there."""

    def __init__(self, line: str, *, focus: bool = True) -> None:
        super().__init__()
        self.line = line
        self.focus = focus


class Canvas(Survivor, Widget):
    """The base of panes and bars, which supply `draw`. No text on it can be taken for markup."""

    ALLOW_SELECT = False
    _kept: tuple[Region, list[Strip]] | None = None

    class Resized(Message):
        """The pane now wants more rows, or fewer."""

    def __init__(self, title: str = "", *, id: str | None = None) -> None:
        super().__init__(id=id, classes="pane" if title else None)
        if title:
            self.border_title = title
        self.highlighted: Collection[int] = ()
        """The rows that `draw` found the cursor on."""
        self._rows: list[tuple[Line, bool]] = []
        self._drawn_for = Size()
        self._title = title
        self._hints: KeyHints = {}
        self._pressed_at: Offset | None = None

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def _draw_rows(self) -> list[tuple[Line, bool]]:
        self._drawn_for = width, height = self.size
        if width < _NARROWEST or not height:
            return []
        lines: list[Line] = [[(" ✗ This cannot be shown.", "bad")]]
        with surviving(self):
            lines = self.draw(width, height)[:height]
        return [(line, y in self.highlighted) for y, line in enumerate(lines)]

    def redraw(self) -> None:
        old_rows, self._rows = self._rows, self._draw_rows()
        width = self._drawn_for.width
        changed = [
            Region(0, y, width if old[1] != new[1] else max(width_of(old[0]), width_of(new[0])), 1)
            for y, (old, new) in enumerate(zip_longest(old_rows, self._rows, fillvalue=_BLANK))
            if old != new
        ]
        if changed:
            self.refresh(*changed)
        hints = self._key_hints() if self._title and self.has_focus else {}
        if hints != self._hints:
            self._hints, self.border_subtitle = hints, border_label(hints, "  ") if hints else None

    def retitle(self, title: str) -> None:
        """Only a new title is set, since setting one repaints the whole pane."""
        if title != self._title:
            self._title, self.border_title = title, Content(title)

    def render_lines(self, crop: Region) -> list[Strip]:
        """The strips are kept, since each frame asks for those of all widgets near a change."""
        if self._kept is None or self._kept[0] != crop:
            # A new size is drawn for here, since its Resize event would come a frame too late.
            if self.size != self._drawn_for:
                self._rows = self._draw_rows()
            self._kept = crop, super().render_lines(crop)
        return self._kept[1]

    def _set_dirty(self, *regions: Region) -> None:
        """Textual comes here for each change of content, style or size."""
        self._kept = None
        super()._set_dirty(*regions)

    def watch_has_focus(self, has_focus: bool) -> None:
        super().watch_has_focus(has_focus)
        self.redraw()

    def focus_on_click(self) -> bool:
        """Not until the tap is over, since the rows under it may move when the focus does."""
        return False

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed_at = event.screen_offset

    def on_click(self, event: events.Click) -> None:
        """Textual reports a swipe as a click too, where it ends."""
        pressed_at, self._pressed_at = self._pressed_at, None
        if (pressed_at and pressed_at.y != event.screen_y) or press_tapped_key(self, event):
            return
        opens = self.focusable and not self.has_focus
        if opens:
            self.screen.set_focus(self)
        if (spot := event.get_content_offset(self)) is not None:
            self.tapped(Tap(*spot, event.chain, opens))

    def tapped(self, tap: Tap) -> None:
        """Called for a click or a tap within the border."""

    def only_opens(self, tap: Tap) -> bool:
        """Whether a tap is to do no more than give the pane the focus, and with it more rows."""
        return tap.gave_focus and bool(self._title) and is_narrow(self)

    def is_apt(self, binding: Binding) -> bool:
        """Whether a key makes sense where the cursor is, and so is worth a place in the border."""
        return True

    def _key_hints(self) -> KeyHints:
        """Keys without a tooltip are never shown there."""
        hints: dict[str, str] = {}
        for binding in (each for each in available(self) if each.tooltip and self.is_apt(each)):
            hint = f"{self.app.get_key_display(binding)} {binding.description}"
            if len("  ".join([*hints, hint])) <= self.outer_size.width - 6:
                hints[hint] = binding.key
        return hints

    def render_line(self, y: int) -> Strip:
        line, highlighted = self._rows[y] if y < len(self._rows) else _BLANK
        return _strip(tuple(line), self.app.theme, highlighted, self._drawn_for.width)


@lru_cache(maxsize=128)
def _strip(line: tuple[Span, ...], theme: str, highlighted: bool, width: int) -> Strip:
    """Kept, since most rows that the Log repaints have only moved up."""
    styles = themes.styles(theme, highlighted)
    runs = joined(line)
    # Padding in the last run's own style saves a change of colour on a slow link.
    last = runs[-1][1] if runs else ""
    strip = Strip([Segment(text, styles[tone]) for text, tone in runs])
    return strip.adjust_cell_length(width, styles[last]).simplify()


def pane_key(key: str, action: str, word: str, tooltip: str) -> Binding:
    """A pane's own key. Its border shows `word`, and F1 the tooltip."""
    return Binding(key, action, word, show=False, tooltip=tooltip)


def available(node: DOMNode) -> list[Binding]:
    """The bindings that a widget's own class declares, and that its seat may use now."""
    bindings = (binding for binding in type(node).BINDINGS if isinstance(binding, Binding))
    return [binding for binding in bindings if node.check_action(*parse(binding.action)[1:])]


def gutter(line: Line, marked: bool = False) -> Line:
    """A pane's row, after the column that holds the cursor."""
    # In the row's own tone, a blank costs no change of colour on a slow link.
    return [("›", "accent") if marked else (" ", line[0][1] if line else ""), *line]
