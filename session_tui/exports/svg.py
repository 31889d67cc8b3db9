"""A race as two small line charts: the totals, and the chance to win."""

from collections.abc import Sequence
from html import escape
from math import ceil

from session_tui.review.races import Race

_WIDTH, _HEIGHT, _LEFT, _TOP, _RIGHT, _BOTTOM = 340, 190, 42, 24, 12, 34
_COLOURS = ("#0b6fb8", "#c2570c", "#15803d", "#9333ea", "#be123c", "#52525b")
_DASHES = ("none", "7 3", "2 3", "9 3 2 3")
"""Dashes tell the sides apart on paper too."""


def figure(race: Race) -> str:
    if len(rounds := race.rounds) < 2:
        return ""
    task, sides = race.latest, race.series()
    marks = {0: "0", task.target: str(task.target)}
    charts = _chart("Total", rounds, [side.totals for side in sides], race.top, marks)
    if race.has_chances:
        marks = {0: "0%", 50: "50%", 100: "100%"}
        lines = [[None if c is None else 100 * c for c in side.chances] for side in sides]
        charts += _chart("Chance to win", rounds, lines, 100, marks)
    keys = "".join(
        f'<span class="key"><svg width="26" height="8" aria-hidden="true">'
        f'<path d="M0 4H26" {_stroke(n)}/></svg> {escape(side.name)} {side.last_total}</span>'
        for n, side in enumerate(sides)
    )
    return f"<figure><figcaption><b>{escape(task.name)}</b>{keys}</figcaption>{charts}</figure>\n"


def _stroke(side: int) -> str:
    colour, dashes = _COLOURS[side % len(_COLOURS)], _DASHES[side % len(_DASHES)]
    return f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"'


def _chart(
    title: str,
    rounds: Sequence[int],
    lines: Sequence[Sequence[float | None]],
    top: int,
    marks: dict[int, str],
) -> str:
    def x(number: int) -> float:
        share = (number - rounds[0]) / (rounds[-1] - rounds[0])
        return round(_LEFT + share * (_WIDTH - _LEFT - _RIGHT), 1)

    def y(value: float) -> float:
        return round(_HEIGHT - _BOTTOM - value / top * (_HEIGHT - _TOP - _BOTTOM), 1)

    parts = [f'<text x="{_LEFT}" y="12" class="title">{title}</text>']
    for value, label in marks.items():
        parts.append(f'<path class="grid" d="M{_LEFT} {y(value)}H{_WIDTH - _RIGHT}"/>')
        parts.append(f'<text x="{_LEFT - 5}" y="{y(value) + 4}" text-anchor="end">{label}</text>')
    for number in rounds[:: ceil(len(rounds) / 10)]:
        parts.append(
            f'<text x="{x(number)}" y="{_HEIGHT - 19}" text-anchor="middle">{number}</text>'
        )
    parts.append(
        f'<text x="{_WIDTH // 2 + 15}" y="{_HEIGHT - 4}" text-anchor="middle">round</text>'
    )
    for side, values in enumerate(lines):
        points = (f"{x(n)},{y(v)}" for n, v in zip(rounds, values, strict=True) if v is not None)
        parts.append(f'<polyline points="{" ".join(points)}" {_stroke(side)}/>')
    frame = (
        f'class="chart" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{title} by round"'
    )
    return f"<svg {frame}>{''.join(parts)}</svg>"
