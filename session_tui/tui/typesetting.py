"""Fitting lines of text to a width, counted in terminal cells."""

import re
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len, chop_cells, set_cell_size

from session_tui.common.prose import Line, Span

_WORDS = re.compile(r" *(?:(?:vs DC|DC|[→✓✗★=]) )?(?:[+-]?Cr )?[^ ]+| +")


def width_of(line: Iterable[Span]) -> int:
    return sum(cell_len(text) for text, _ in line)


def joined(line: Iterable[Span]) -> Line:
    """With neighbouring spans of one tone made one."""
    runs = groupby(line, itemgetter(1))
    return [("".join(text for text, _ in run), tone) for tone, run in runs]


def fitted(text: str, width: int) -> str:
    """Padded or cut to exactly the width."""
    if cell_len(text) > width > 0:
        return set_cell_size(text, width - 1) + "…"
    return set_cell_size(text, max(0, width))


def squeezed(text: str, width: int) -> str:
    """Cut in the middle, since long names often differ only at the end."""
    if cell_len(text) <= width or width < 6:
        return fitted(text, width).rstrip()
    tail = set_cell_size(text[::-1], width // 3)[::-1].lstrip()
    return fitted(text, width - cell_len(tail)) + tail


def clipped(line: Line, width: int) -> Line:
    if width_of(line) <= width:
        return line
    kept: Line = []
    for text, tone in line:
        if cell_len(text) >= width:
            return [*kept, (fitted(text + " ", width), tone)]
        kept.append((text, tone))
        width -= cell_len(text)
    return kept


def spread(left: Line, right: Line, width: int) -> Line:
    """One part at each end. The left one gives way, down to a third of the width."""
    if not right:
        return clipped(left, width)
    right = clipped(right, max(width - width_of(left) - 1, width * 2 // 3))
    left = clipped(left, width - width_of(right) - 1)
    gap = " " * (width - width_of(left) - width_of(right))
    return [*left, (gap, left[-1][1] if left else right[0][1]), *right]


def wrapped(line: Line, width: int, indent: int = 0, most: int = 10_000) -> list[Line]:
    """Rows after the first are indented. A no-break space keeps words together."""
    if width_of(line) <= width:
        return [line]
    indent = min(indent, width // 2)
    rows: list[Line] = [[]]
    room = width
    for text, tone in line:
        for word in _WORDS.findall(text):
            for piece in chop_cells(word, max(2, width - indent)) if len(word) > 8 else [word]:
                if cell_len(piece) > room and rows[-1]:
                    if len(rows) == most:
                        rows[-1] = clipped([*rows[-1], (piece, tone)], width)
                        return rows
                    piece, room = piece.lstrip(" "), width - indent
                    rows.append([(" " * indent, tone)])
                rows[-1].append((piece, tone))
                room -= cell_len(piece)
    return rows


def unwrapped(rows: Iterable[Line]) -> list[Line]:
    """Paragraphs again, from rows of which all but each one's first are indented."""
    lines: list[Line] = []
    for row in rows:
        if lines and row and row[0][0].startswith(" "):
            (text, tone), *rest = row
            lines[-1] = [*lines[-1], (f" {text.lstrip()}", tone), *rest]
        else:
            lines.append(row)
    return lines


def flowed(head: Line, items: list[str], width: int) -> list[Line]:
    """A heading and a list that breaks only between its items."""
    kept = ", ".join(item.replace(" ", "\u00a0") for item in items)
    rows = wrapped([*head, (f" {kept}" if kept else "", "dim")], width, 2)
    return [[(text.replace("\u00a0", " "), tone) for text, tone in row] for row in rows]


def bar(done: int, target: int, width: int, marks: str = "━─") -> tuple[str, str]:
    """Full only at the target, and empty only at nothing."""
    cells = width if done >= target else min(width - 1, -(-done * width // target))
    return marks[0] * cells, marks[1] * (width - cells)
