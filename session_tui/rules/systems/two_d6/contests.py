"""The exact chances of an opposed check, in which those who are level roll again.

Any set of sides may be the one left level. Each set takes its chance from the larger sets, whose
other sides fell behind. Those sums are built up one side at a time and shared among the sets, so
that the work doubles with each side, and does not treble.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import prod
from operator import add, mul
from typing import NamedTuple, TypeAlias

from session_tui.rules.rolls import Plan
from session_tui.rules.systems.two_d6.chances import effects

_Row: TypeAlias = list[float]
"""A chance for each Effect that could be the best of a roll; or several such rows, end to end."""


class _Side(NamedTuple):
    score: int
    effects: tuple[tuple[int, float], ...]

    def level_with(self, bests: Sequence[int]) -> _Row:
        chances = dict(self.effects)
        return [chances.get(best, 0.0) for best in bests]

    def behind(self, bests: Sequence[int], score: int) -> _Row:
        """Of losing to each Effect, when whoever has it has that characteristic score."""
        standings = [((effect, self.score), chance) for effect, chance in self.effects]
        return [sum(p for own, p in standings if own < (best, score)) for best in bests]


def wins(plans: Sequence[Plan]) -> list[float]:
    """Each side's chance to win."""
    return _wins(tuple(_Side(plan.edge, tuple(effects(plan).items())) for plan in plans))


@lru_cache(maxsize=16)
def _wins(sides: tuple[_Side, ...]) -> list[float]:
    """Only sides with the same score can be level, so each score is worked out on its own."""
    least = max(side.effects[0][0] for side in sides)
    won = [0.0] * len(sides)
    for score in {side.score for side in sides}:
        places = [
            at for at, s in enumerate(sides) if s.score == score and s.effects[-1][0] >= least
        ]
        others = [side for at, side in enumerate(sides) if at not in places]
        for at, chance in zip(places, _Ties([sides[at] for at in places], others).won, strict=True):
            won[at] = chance
    return won


class _Ties:
    """Follows sides of one score from the first roll, in which the others take part, to a win."""

    def __init__(self, sides: Sequence[_Side], others: Sequence[_Side]) -> None:
        self.won = [0.0] * len(sides)
        if not sides:
            return
        score = sides[0].score
        bests = sorted({effect for side in sides for effect, _ in side.effects})
        self._level = [side.level_with(bests) for side in sides]
        self._behind = [side.behind(bests, score) for side in sides]
        rivals = [[1.0] * len(bests), *(side.behind(bests, score) for side in others)]
        first: _Row = list(map(prod, zip(*rivals, strict=True)))
        for behind in reversed(self._behind):
            first += list(map(mul, first, behind * (len(first) // len(behind))))
        self._follow(0, (), [1.0] * len(bests), first)

    def _follow(self, side: int, members: tuple[int, ...], level: _Row, alone: _Row) -> _Row:
        """Works out the sets that have just these `members` among the sides before `side`.

        `level` is the chance that the members all roll an Effect. `alone` has a row for each set,
        from the largest: the chance, summed over the rolls worked out so far, that the set is in
        the roll and all others fall behind. The result is what these sets' own rolls add to that.
        """
        if side == len(self.won):
            reached = sum(map(mul, level, alone))
            if len(members) == 1:
                self.won[members[0]] = reached
            rolls = reached / (1 - sum(level)) if members[1:] else 0.0
            return [rolls] * len(level)
        half = len(alone) // 2
        with_side = list(map(mul, level, self._level[side]))
        larger = self._follow(side + 1, (*members, side), with_side, alone[:half])
        dropped = list(map(mul, larger, self._behind[side] * (half // len(level))))
        smaller = self._follow(side + 1, members, level, list(map(add, alone[half:], dropped)))
        return [*larger, *map(add, smaller, dropped)]
