"""The exact chances of two kept dice, and of a contest whose ties are rolled again."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from typing import TypeAlias

from session_tui.rules.rolls import Plan, total

Standing: TypeAlias = tuple[int, int]
"""What decides a contest: the Effect, and then the characteristic."""
Spread: TypeAlias = tuple[tuple[Standing, float], ...]
Group: TypeAlias = tuple[int, ...]
"""Sides that are still level, each as the number of its spread."""

_NEGLIGIBLE = 1e-14
"""Ties that are less likely than this are not followed. It takes many sides to make one."""


def kept(faces: Sequence[int], keep: int) -> list[int]:
    """The places of the faces that count: the highest `keep`, the lowest `-keep`, or all."""
    ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=keep > 0)
    return sorted(ranked[: abs(keep) or None])


def pips(faces: Sequence[int], keep: int) -> int:
    return sum(faces[at] for at in kept(faces, keep))


@cache
def _pips_chances(count: int, sides: int, keep: int) -> dict[int, float]:
    ways = Counter(pips(faces, keep) for faces in product(range(1, sides + 1), repeat=count))
    return {result: ways[result] / sides**count for result in sorted(ways)}


def effects(plan: Plan) -> dict[int, float]:
    """The chance of each Effect, from the lowest."""
    shift = total(plan.modifiers) - (plan.goal or 0)
    chances = _pips_chances(plan.count, plan.sides, plan.keep)
    return {result + shift: chance for result, chance in chances.items()}


def wins(plans: Sequence[Plan]) -> list[float]:
    """Each side's chance to win an opposed check."""
    return _wins(
        tuple(tuple(((e, plan.edge), p) for e, p in effects(plan).items()) for plan in plans)
    )


@lru_cache(maxsize=16)
def _wins(sides: tuple[Spread, ...]) -> list[float]:
    """Follows who is still level, from all sides down to one. Equal sides are followed as one."""
    spreads = list(dict.fromkeys(sides))
    reached: dict[Group, float] = defaultdict(float)
    reached[tuple(sorted(map(spreads.index, sides)))] = 1.0
    for size in range(len(sides), 1, -1):
        for group in [group for group in reached if len(group) == size]:
            leaders = _leaders(group, spreads, min(_NEGLIGIBLE / reached[group], 0.001))
            leaders.pop(group, None)
            parted = sum(leaders.values())
            for fewer, chance in leaders.items():
                reached[fewer] += reached[group] * chance / parted
    return [reached[(spreads.index(side),)] / sides.count(side) for side in sides]


@lru_cache(maxsize=1024)
def _against(spread: Spread, best: Standing) -> tuple[float, float]:
    """The chances of falling behind that standing, and of equalling it."""
    return sum(p for standing, p in spread if standing < best), dict(spread).get(best, 0.0)


def _leaders(group: Group, spreads: Sequence[Spread], least: float) -> dict[Group, float]:
    """The chance that just these sides share the best standing after one roll."""
    leaders: dict[Group, float] = defaultdict(float)
    for best in {standing for side in group for standing, _ in spreads[side]}:
        level: dict[Group, float] = {(): 1.0}
        for side in group:
            behind, equal = _against(spreads[side], best)
            so_far, level = level, defaultdict(float)
            for those, chance in so_far.items():
                for now, p in ((those, behind), ((*those, side), equal)):
                    if chance * p > least:
                        level[now] += chance * p
        for those, chance in level.items():
            leaders[those] += chance
    leaders.pop((), None)
    return leaders
