"""Which of a roll's dice count, and the exact chance of each Effect."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product

from session_tui.rules.rolls import Plan, total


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
