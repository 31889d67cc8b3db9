"""How an entry is laid out in the Log pane: outcomes stand out, and sums go below them."""

import re

from session_tui.common.prose import Line
from session_tui.tui.typesetting import spread, width_of, wrapped

MOST_ROWS = 14


def entry_rows(label: str, lines: list[Line], width: int, indent: int) -> list[Line]:
    rows: list[Line] = []
    for line in lines[:MOST_ROWS]:
        head = " " * min(indent, len(label)) if rows else label
        rows += _line_rows([(head, "dim"), *line], width, indent)
    if len(rows) > MOST_ROWS or lines[MOST_ROWS:]:
        rows[MOST_ROWS - 1 :] = [[(" " * indent + "… Enter opens the rest", "dim")]]
    return rows


def _line_rows(line: Line, width: int, indent: int) -> list[Line]:
    """A line that is too long has its outcome at the right, and its sum on the rows below."""
    at = next((at for at, (_, tone) in enumerate(line) if tone == "sum"), 0)
    if not at or width_of(line) <= width:
        return wrapped(line, width, indent, MOST_ROWS + 1)
    what: Line = [*line[: at - 1], (line[at - 1][0].rstrip(" ·"), line[at - 1][1])]
    asides = [span for span in line[at + 1 :] if span[1] in ("aside", "secret")]
    outcome = [span for span in line[at + 1 :] if span not in asides and span[0].strip()]
    below = wrapped([(" " * indent, "sum"), line[at], *asides], width, indent, MOST_ROWS + 1)
    without_margin: Line = [(re.sub(r" by \d+$", "", text), tone) for text, tone in outcome]
    for told in (outcome, without_margin):
        if width_of([*what, *told]) < width:
            return [spread(what, told, width), *below]
    return [*wrapped([*what, (" ", ""), *outcome], width, indent, MOST_ROWS), *below]
