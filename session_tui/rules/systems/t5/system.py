"""T5's procedures: judging by the faces, exact odds, and tasks counted in successes."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from math import prod

from msgspec.structs import replace

from session_tui.rules import forecast
from session_tui.rules.characters import Pending
from session_tui.rules.rolls import Attempt, Contest, Odds, Outcome, Plan, Roll, total
from session_tui.rules.system import Chart, System, TieBreak, refuse_variant
from session_tui.rules.systems.spectacular import FAILURE, INTERESTING, SUCCESS
from session_tui.rules.systems.t5.charts import charts
from session_tui.rules.systems.t5.options import options
from session_tui.rules.systems.t5.planning import Planner
from session_tui.rules.systems.t5.sheets import T5Sheets
from session_tui.rules.systems.t5.tables import MOST_DICE, T5Tables
from session_tui.rules.tables import load
from session_tui.rules.tasks import Price, Task
from session_tui.rules.terms import DIFFICULTY, Term, value_of
from session_tui.rules.traveller import paces, successes
from session_tui.rules.value import number
from session_tui.rules.vocabulary import vocabulary

_HIDDEN_FACE = 3
_GRADES = {
    frozenset({1}): SUCCESS.word,
    frozenset({6}): FAILURE.word,
    frozenset({1, 6}): INTERESTING.word,
}
"""By the faces that came up."""


@cache
def _ways(count: int) -> tuple[int, ...]:
    """In how many ways the dice make each total, from all ones up."""
    if not count:
        return (1,)
    fewer = _ways(count - 1)
    return tuple(sum(fewer[max(0, i - 5) : i + 1]) for i in range(len(fewer) + 5))


def _succeeds(plan: Plan, result: int) -> bool:
    """All ones succeed and all sixes fail, whatever the target."""
    return result == plan.count or (result <= (plan.goal or 0) and result != 6 * plan.count)


class T5(System):
    tables: T5Tables
    sheets: T5Sheets
    lengths = successes.LENGTHS

    def __init__(self, name: str, variant: str, house: str) -> None:
        self.tables = load(name, T5Tables, house)
        refuse_variant(self.tables, variant)
        self.sheets = T5Sheets(self.tables)
        self.options = vocabulary(self.tables, options(self.tables, self.sheets.tree))
        self._planner = Planner(self.sheets)

    def special_term(self, word: str) -> Term | None:
        if dice := re.fullmatch(r"([0-9]+)[dD]6?", word):
            return Term(DIFFICULTY, f"{number(dice[1], 'The number of dice', 1, MOST_DICE)}D")
        return None

    def rating(self, task: Task) -> str:
        return paces.with_pace(task.difficulty, task.terms, self.tables.paces)

    def variation(self, die: Callable[[int], int]) -> int:
        return die(6) - die(6)

    def comparisons(self, attempt: Attempt) -> list[dict[str, Plan]]:
        ways = paces.at_each_pace(attempt.terms)
        return [] if attempt.form == "round" else [self.plans_with(attempt, ways)]

    def plan(self, attempt: Attempt) -> Plan:
        return self._planner.plan(attempt)

    def judge(self, plan: Plan, faces: Sequence[int]) -> Roll:
        result, goal = sum(faces), plan.goal or 0
        roll = Roll(
            plan,
            tuple(faces),
            total=result,
            success=_succeeds(plan, result),
            margin=goal - result,
            grade=_GRADES.get(frozenset(faces), ""),
        )
        if not plan.hidden:
            return roll
        apparent = sum(faces[: -plan.hidden]) + _HIDDEN_FACE * plan.hidden
        return replace(roll, apparent_total=apparent, apparent_success=apparent <= goal)

    def outcomes(self, plan: Plan) -> list[Outcome]:
        return [
            Outcome(result, ways / 6**plan.count, _succeeds(plan, result))
            for result, ways in enumerate(_ways(plan.count), plan.count)
        ]

    def odds(self, plan: Plan) -> Odds:
        results = enumerate(_ways(plan.count), plan.count)
        good = sum(ways for result, ways in results if _succeeds(plan, result))
        grades = {SUCCESS.word: 1, FAILURE.word: 1, INTERESTING.word: 2**plan.count - 2}
        throws = 6**plan.count
        return Odds(good / throws, {word: ways / throws for word, ways in grades.items()})

    def contest(self, rolls: Sequence[Roll], break_tie: TieBreak) -> Contest:
        lowest = min((roll.total or 0 for roll in rolls if roll.success), default=None)
        best = [side for side, roll in enumerate(rolls) if roll.success and roll.total == lowest]
        return Contest(list(rolls), best[0] if len(best) == 1 else None)

    def contest_odds(self, plans: Sequence[Plan]) -> list[Odds]:
        made = [[outcome for outcome in self.outcomes(plan) if outcome.success] for plan in plans]

        def win(me: int, mine: Outcome) -> float:
            rivals = made[:me] + made[me + 1 :]
            beaten = (1 - sum(o.chance for o in rival if o.total <= mine.total) for rival in rivals)
            return mine.chance * prod(beaten)

        return [
            self.odds(plan)._replace(success=sum(win(me, mine) for mine in made[me]))
            for me, plan in enumerate(plans)
        ]

    def roll_off(self, die: Callable[[int], int], plan: Plan | None) -> int:
        return -(die(6) + die(6))

    def unspent(self, attempt: Attempt) -> tuple[Pending, ...]:
        used = self._planner.practice(attempt)
        return tuple(each for each in attempt.pending if each != used)

    def earned(self, attempt: Attempt, roll: Roll) -> tuple[Pending, ...]:
        dice, skill = total(self._planner.rated(attempt)), attempt.skill
        if not roll.success or any(b.name == skill and b.value >= dice for b in attempt.pending):
            return attempt.pending
        practised = Pending("practice", dice, name=skill)
        return (*(each for each in attempt.pending if each.name != skill), practised)

    def price(self, attempt: Attempt) -> Price:
        base = self._planner.rated(attempt)[0]
        duration, name = self._planner.duration(attempt), f"{base.label} {base.value}D".strip()
        every = duration.base if duration else 0
        return Price(name, None, (), every, value_of(attempt.terms, "target"))

    def gains(self, plan: Plan) -> forecast.Gains:
        outcomes = self.outcomes(plan)
        merits = {outcomes[0].total: SUCCESS.merit, outcomes[-1].total: FAILURE.merit}
        return forecast.gains(
            (successes.gain(o.success, merits.get(o.total, 0)), o.chance) for o in outcomes
        )

    def charts(self) -> list[Chart]:
        return charts(self.tables, self.sheets.tree)
