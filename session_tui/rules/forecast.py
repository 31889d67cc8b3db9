"""Who will win a task, and when.

Sides roll independently, so each one's totals are followed alone, round by round, and
only combined where they cross the target. Nothing is sampled.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, chain, count, islice, repeat
from math import prod
from operator import add, mul, sub
from typing import NamedTuple, TypeAlias

HORIZON = 200
"""A task expected to run for more rounds than this has no forecast."""
_NEGLIGIBLE = 1e-15

Gains: TypeAlias = tuple[tuple[int, int, float], ...]
"""What a round adds, in rising runs: lowest gain, highest gain, the chance of each."""
STANDSTILL: Gains = ((0, 0, 1.0),)


class Racer(NamedTuple):
    total: int
    edge: int
    opening: tuple[Gains, ...]
    """For the round under way or next, and any other that differs from the rest."""
    later: Gains


class Forecast(NamedTuple):
    chances: tuple[float, ...]
    rounds: float | None
    """Expected; None if the task may never end."""


def gains(outcomes: Iterable[tuple[int, float]]) -> Gains:
    chances: dict[int, float] = {}
    for gain, chance in outcomes:
        chances[gain] = chances.get(gain, 0.0) + chance
    runs: list[tuple[int, int, float]] = []
    for gain, chance in sorted(chances.items()):
        if runs and runs[-1][1:] == (gain - 1, chance):
            runs[-1] = (runs[-1][0], gain, chance)
        elif chance:
            runs.append((gain, gain, chance))
    return tuple(runs)


@lru_cache(maxsize=64)
def forecast(racers: tuple[Racer, ...], target: int, limit: int | None) -> Forecast | None:
    """`limit` counts the rounds that remain. None if the end lies past the horizon."""
    stuck = all(racer.later[-1][1] <= 0 for racer in racers)
    if not stuck and (limit or HORIZON + 1) > HORIZON and _out_of_reach(racers, target):
        return None
    courses = [_course(racer, target) for racer in racers]
    edges = [racer.edge for racer in racers]
    wins, rounds, going = [0.0] * len(racers), 0.0, 1.0
    for played in count(1):
        rounds += going
        if rounds > HORIZON + 1e-9:
            return None
        short, arrivals = zip(*map(next, courses), strict=True)
        if any(arrivals):
            wins = list(map(add, wins, shares(arrivals, edges, short)))
        going = prod(short)
        if going < 1e-12 or played == limit:
            break
        if stuck and played >= max(len(racer.opening) for racer in racers):
            left = None if limit is None else rounds + going * (limit - played)
            return None if left and left > HORIZON else _tidied(wins, left)
    scale = sum(wins) if going < 1e-12 else 1.0
    return _tidied((win / scale for win in wins), rounds)


def _tidied(wins: Iterable[float], rounds: float | None) -> Forecast:
    """Without the last digits, which hold only the error of floating point."""
    return Forecast(tuple(round(win, 13) for win in wins), rounds and round(rounds, 11))


def shares(
    totals: Sequence[Mapping[int, float]], edges: Sequence[int], out: Sequence[float]
) -> list[float]:
    """Each side's chance of the highest total, then the highest edge, then an even draw.

    `out` is the chance that a side makes none of its totals, and so loses to any.
    """
    wins, below = [0.0] * len(totals), list(out)
    for score in sorted(set().union(*totals)):
        level = [side.get(score, 0.0) for side in totals]
        for me, mine in enumerate(level):
            if not mine:
                continue
            draws = [mine]  # draws[k]: level with exactly k rivals, and ahead of the rest
            for rival, (behind, equal) in enumerate(zip(below, level, strict=True)):
                if rival == me:
                    continue
                if edges[rival] == edges[me]:
                    pairs = zip([*draws, 0.0], [0.0, *draws], strict=True)
                    draws = [same * behind + fewer * equal for same, fewer in pairs]
                else:
                    beaten = behind + equal if edges[rival] < edges[me] else behind
                    draws = [draw * beaten for draw in draws]
            wins[me] += sum(draw / sharers for sharers, draw in enumerate(draws, 1))
        below = list(map(add, below, level))
    return wins


def _out_of_reach(racers: Iterable[Racer], target: int) -> bool:
    for racer in racers:
        steps = islice(chain(racer.opening, repeat(racer.later)), HORIZON)
        if racer.total + sum(max(0, step[-1][1]) for step in steps) >= target:
            return False
    return True


def _course(racer: Racer, target: int) -> Iterator[tuple[float, dict[int, float]]]:
    """For each round: the chance of still being short, and of arriving with each total."""
    lowest, chances = racer.total, [1.0]
    steps = chain(racer.opening, repeat(racer.later))
    while chances:
        step = next(steps)
        lowest, chances = lowest + step[0][0], _spread(chances, step)
        if lowest < 0:
            lowest, chances = 0, [sum(chances[: 1 - lowest]), *chances[1 - lowest :]]
        cut = max(0, target - lowest)
        arrivals = {t: p for t, p in enumerate(chances[cut:], lowest + cut) if p > _NEGLIGIBLE}
        del chances[cut:]
        while chances and chances[-1] < _NEGLIGIBLE:
            chances.pop()
        skip = next((i for i, chance in enumerate(chances) if chance >= _NEGLIGIBLE), 0)
        lowest, chances = lowest + skip, chances[skip:]
        yield sum(chances), arrivals
    yield from repeat((0.0, {}))


def _spread(chances: list[float], step: Gains) -> list[float]:
    """The convolution; a run of equal chances is one sliding window over running sums."""
    first, last = step[0][0], step[-1][1]
    result: list[float] = []
    for low, high, chance in step:
        window: Iterable[float] = chances
        if width := high - low:
            sums = list(accumulate(chances))
            window = map(sub, sums + sums[-1:] * width, [0.0] * (width + 1) + sums)
        part = [*repeat(0.0, low - first), *map(mul, window, repeat(chance))]
        part += repeat(0.0, last - high)
        result = list(map(add, result, part)) if result else part
    return result
