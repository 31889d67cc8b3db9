"""Charts drawn in text: a race round by round, and a balance over game time."""

from collections.abc import Sequence
from itertools import cycle, islice, pairwise
from string import ascii_uppercase

from session_tui.campaign.money import Account
from session_tui.common.prose import Line, Span, Tone
from session_tui.memory.ledger import LedgerLine
from session_tui.review.races import Race
from session_tui.rules.traveller import calendar
from session_tui.tui.typesetting import clipped, fitted, spread

_TONES: tuple[Tone, ...] = ("accent", "good", "star", "secret", "bad", "")
_ROOM_FOR_TWO = 42
_BRAILLE = 0x2800
_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))


def balance_chart(
    account: Account, lines: Sequence[LedgerLine], width: int, height: int
) -> list[Line]:
    """`lines` are the latest first. A balance holds until the next line, so it goes in steps."""
    if not lines or height < 3:
        return []
    moments: list[int] = []
    balances: list[int] = []
    for line in reversed(lines):
        # A correction, or a clock that was set back, can date a line before the one it follows.
        moments += [max([line.moment, *moments[-1:]])] * 2
        balances += [line.balance - line.amount, line.balance]
    low, high = min(0, *balances), max(0, *balances)
    shares = [(balance - low) / max(1, high - low) for balance in balances]
    labels = [account.amount(high), *[""] * (height - 3), account.amount(low)]
    if low < 0 < high and not labels[zero := int(high * (height - 1) / (high - low))]:
        labels[zero] = account.amount(0)
    margin = max(map(len, labels)) + 2
    columns = max(2, width - margin - 1)
    grid = _curves(moments, "●", [shares], columns, height - 1)
    first, last = calendar.date(moments[0]), calendar.date(moments[-1])
    dates = spread([(" " * margin + first, "dim")], [(last, "dim")], width - 1)
    return [*_labelled(grid, labels, margin), dates]


def _labelled(grid: list[list[Span]], labels: Sequence[str], margin: int) -> list[Line]:
    return [
        [(f"{label:>{margin - 1}}{'┤' if label else '│'}", "dim"), *row, (" ", "dim")]
        for label, row in zip(labels, grid, strict=True)
    ]


def race_chart(race: Race, width: int, height: int) -> list[Line]:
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
    if race.has_chances and width >= _ROOM_FOR_TWO:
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
    grid = _curves(rounds, letters, shares, columns, height)
    rows = _labelled(grid, [top, *[""] * (height - 2), "0"], margin)
    first, last = (
        f"{' ' * margin}{rounds[0]}",
        f"round {rounds[-1]} " if columns > 24 else f"{rounds[-1]} ",
    )
    middle = fitted(
        title.center(max(0, width - len(first) - len(last))), width - len(first) - len(last)
    )
    return [*rows, [(first + middle + last, "dim")]]


def _curves(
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
