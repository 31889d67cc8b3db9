"""Sending a terminal only what changed, in few bytes, since it may be at the end of a slow link.

Textual writes the whole of each region that was refreshed, with both colours for every segment.
Here a segment that the terminal already shows is left out, and the rest go out colour by colour.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, cast

from rich.cells import cell_len, get_character_cell_size
from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, Console
from rich.segment import ControlType, Segment
from rich.style import Style
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual.strip import Strip


class Look(NamedTuple):
    """A style as the terminal's codes. The colour of the text changes most, and so stands apart."""

    rest: str
    colour: str


class Stroke(NamedTuple):
    """Some text to write. Strokes sort into the order that is cheapest to send."""

    look: Look
    y: int
    x: int
    text: str


class Strokes(CompositorUpdate):
    """An update that Textual can write in place of one of its own."""

    def __init__(self, strokes: list[Stroke]) -> None:
        self._strokes = sorted(strokes)

    def render_segments(self, console: Console) -> str:
        codes: list[str] = []
        in_force, row, column = None, -1, -1
        for look, y, x, text in self._strokes:
            if in_force is None or look.rest != in_force.rest:
                codes.append(f"\x1b[{';'.join(filter(None, ('0', *look)))}m")
            elif look != in_force:
                codes.append(f"\x1b[{look.colour or 39}m")
            if y != row:
                codes.append(f"\x1b[{y + 1};{x + 1}H")
            elif x != column:
                codes.append(f"\x1b[{x + 1}G")
            codes.append(text)
            in_force, row, column = look, y, x + cell_len(text)
        return "".join([*codes, "\x1b[0m"])


class ShownCells:
    """What each cell of the terminal holds."""

    def __init__(self) -> None:
        self._rows: defaultdict[int, list[object]] = defaultdict(list)

    def changes(self, update: ChopsUpdate | LayoutUpdate, console: Console) -> Strokes | None:
        """An update of the whole screen is sent whole, so that it mends a garbled terminal."""
        if isinstance(update, LayoutUpdate):
            self._rows.clear()
        strokes = list(self._strokes(update, console))
        return Strokes(strokes) if strokes else None

    def _strokes(self, update: ChopsUpdate | LayoutUpdate, console: Console) -> Iterator[Stroke]:
        colours = COLOR_SYSTEMS[console.color_system or "truecolor"]
        x = y = 0
        segments = cast("Iterator[Segment]", update.__rich_console__(console, console.options))
        for text, style, control in segments:
            if control:
                _, x, y = cast("tuple[ControlType, int, int]", control[0])
            elif text and text != "\n":
                look, cells = _cells(text, style or Style.null(), colours)
                row, end = self._rows[y], x + len(cells)
                row += [None] * (end - len(row))
                if (old := row[x:end]) != cells:
                    row[x:end] = cells
                    start, stop = _needed(text, old, cells)
                    yield Stroke(look, y, x + start, text[start:stop])
                x = end


def _needed(text: str, old: list[object], new: list[object]) -> tuple[int, int]:
    """The part of a changed segment to send: all but the blanks at its ends that are there already.

    Its words stay together, for whoever hears them read out.
    """
    if not _is_plain(text):
        return 0, len(text)
    start, stop = 0, len(text)
    while text[start] == " " and old[start] == new[start]:
        start += 1
    while text[stop - 1] == " " and old[stop - 1] == new[stop - 1]:
        stop -= 1
    return start, stop


def _is_plain(text: str) -> bool:
    """Whether each character takes one cell."""
    return text.isascii() or all(get_character_cell_size(each) == 1 for each in set(text))


@lru_cache(maxsize=128)
def _cells(text: str, style: Style, colours: ColorSystem) -> tuple[Look, list[object]]:
    """For each cell, a value that is equal wherever the terminal would show the same."""
    look = _look(style, colours)
    if not _is_plain(text):
        return look, [(text, at, look) for at in range(cell_len(text))]
    shows_colour = style.reverse or style.underline or style.strike
    blank = look if shows_colour else _look(Style(bgcolor=style.bgcolor), colours).rest
    kinds = {each: blank if each == " " else (each, look) for each in set(text)}
    return look, [kinds[each] for each in text]


@lru_cache(maxsize=256)
def _look(style: Style, colours: ColorSystem) -> Look:
    rest, colour = style.without_color + Style(bgcolor=style.bgcolor), Style(color=style.color)
    return Look(Strip.render_ansi(rest, colours), Strip.render_ansi(colour, colours))
