"""A race, drawn in text: the totals and the chance to win, round by round."""

from collections.abc import Sequence
from itertools import cycle, islice, pairwise
from string import ascii_uppercase

from session_tui.common.prose import Line, Span, Tone
from session_tui.review.races import Race
from session_tui.tui.typesetting import clipped, fitted
from session_tui.tui.widgets.canvas import Canvas

_TONES: tuple[Tone, ...] = ("accent", "good", "star", "secret", "bad", "")
_BRAILLE = 0x2800
_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))


class RacePane(Canvas, can_focus=True):
    def __init__(self) -> None:
        super().__init__("Race", id="race")
        self.race: Race | None = None

    def draw(self, width: int, height: int) -> list[Line]:
        if self.race is None:
            return [[(" No task here.", "dim")]]
        return chart(self.race, width - 1, height)


def chart(race: Race, width: int, height: int) -> list[Line]:
    """Each line ends in a letter, so that colour is not needed."""
    task, sides = race.latest, race.series()
    letters = [side.name[0].upper() for side in sides]
    if len(set(letters)) < len(letters) or not all(map(str.isascii, letters)):
        letters = list(islice(cycle(f"123456789{ascii_uppercase}"), len(sides)))
    legend: Line = [(f" {task.name}", "strong")]
    for at, side in enumerate(sides):
        legend.append((f"  {letters[at]} {side.name}", _TONES[at % len(_TONES)]))
    top = race.top
    shares = [[None if total is None else total / top for total in side.totals] for side in sides]
    plots = [("total", str(top), shares)]
    if race.has_chances:
        plots.append(("chance to win", "100%", [side.chances for side in sides]))
    size = width // len(plots), max(2, height - 2)
    drawn = [_plot(race.rounds, letters, *plot, *size) for plot in plots]
    return [
        clipped(legend, width),
        *([span for row in rows for span in row] for rows in zip(*drawn, strict=True)),
    ]


def _plot(
    rounds: Sequence[int],
    letters: Sequence[str],
    title: str,
    top: str,
    shares: Sequence[Sequence[float | None]],
    width: int,
    height: int,
) -> list[Line]:
    margin = len(top) + 2
    columns = max(2, width - margin - 1)
    grid = _lines(rounds, letters, shares, columns, height)
    labels = [top, *[""] * (height - 2), "0"]
    rows: list[Line] = [
        [(f"{label:>{margin - 1}}{'┤' if label else '│'}", "dim"), *row, (" ", "dim")]
        for label, row in zip(labels, grid, strict=True)
    ]
    first, last = (
        f"{' ' * margin}{rounds[0]}",
        f"round {rounds[-1]} " if columns > 24 else f"{rounds[-1]} ",
    )
    middle = fitted(
        title.center(max(0, width - len(first) - len(last))), width - len(first) - len(last)
    )
    return [*rows, [(first + middle + last, "dim")]]


def _lines(
    rounds: Sequence[int],
    letters: Sequence[str],
    shares: Sequence[Sequence[float | None]],
    columns: int,
    height: int,
) -> list[list[Span]]:
    """In braille, which has two dots across and four down in each cell."""
    grid: list[list[Span]] = [[(" ", "dim")] * columns for _ in range(height)]
    span = max(1, rounds[-1] - rounds[0])
    xs = [round((n - rounds[0]) * (2 * columns - 3) / span) for n in rounds]
    ends = []
    for at, values in enumerate(shares):
        tone = _TONES[at % len(_TONES)]
        known = [(x, value) for x, value in zip(xs, values, strict=True) if value is not None]
        if not (points := [(x, (1 - value) * (4 * height - 1)) for x, value in known]):
            continue
        for (x0, y0), (x1, y1) in pairwise([points[0], *points]):
            steps = max(1, x1 - x0, round(abs(y1 - y0)))
            for step in range(steps + 1):
                x, y = round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps)
                dots = max(ord(grid[y // 4][x // 2][0]), _BRAILLE) | _DOTS[y % 4][x % 2]
                grid[y // 4][x // 2] = chr(dots), tone
        ends.append((points[-1][1], points[-1][0] // 2 + 1, letters[at], tone))
    free = {column: list(range(height)) for _, column, _, _ in ends}
    for y_end, column, letter, tone in sorted(ends):
        if rows := free[column]:
            rows.remove(row := min(rows, key=lambda row: abs(row - y_end // 4)))
            grid[row][column] = letter, tone
    return grid
