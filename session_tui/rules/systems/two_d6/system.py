"""The 2D6 procedures: judging by Effect, exact odds, aid, and tasks counted in successes."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence

from session_tui.rules import aid, forecast
from session_tui.rules.characters import Pending
from session_tui.rules.rolls import Attempt, Contest, Odds, Outcome, Plan, Roll, total
from session_tui.rules.system import Chart, System, TieBreak, refuse_variant
from session_tui.rules.systems.two_d6 import chances, contests
from session_tui.rules.systems.two_d6.charts import band_labels, charts
from session_tui.rules.systems.two_d6.notation import FAILURE, SUCCESS
from session_tui.rules.systems.two_d6.options import BANE, BOON, options
from session_tui.rules.systems.two_d6.planning import DIE, Planner
from session_tui.rules.systems.two_d6.sheets import TwoD6Sheets
from session_tui.rules.systems.two_d6.tables import TwoD6Tables
from session_tui.rules.tables import load
from session_tui.rules.tasks import Price, Task
from session_tui.rules.terms import DIFFICULTY, Term, find, value_of
from session_tui.rules.traveller import calendar, paces, successes
from session_tui.rules.value import number
from session_tui.rules.vocabulary import vocabulary

_HIGHEST_TARGET = 99


class TwoD6(System):
    tables: TwoD6Tables
    sheets: TwoD6Sheets
    lengths = successes.LENGTHS
    time_die = DIE

    def __init__(self, name: str, variant: str, house: str) -> None:
        self.tables = load(name, TwoD6Tables, house)
        refuse_variant(self.tables, variant)
        self.sheets = TwoD6Sheets(self.tables)
        self.options = vocabulary(self.tables, options(self.tables))
        self._planner = Planner(self.sheets)
        self._bands = self.tables.bands
        self._band_labels = band_labels(self.tables)

    def special_term(self, word: str) -> Term | None:
        """A bare target, as in `10+`."""
        if target := re.fullmatch(r"([0-9]+)\+", word):
            return Term(DIFFICULTY, f"{number(target[1], 'A target', 2, _HIGHEST_TARGET)}+")
        return None

    def rating(self, task: Task) -> str:
        return paces.with_pace(task.difficulty, task.terms, self.tables.paces)

    def variation(self, die: Callable[[int], int]) -> int:
        return die(DIE)

    def comparisons(self, attempt: Attempt) -> list[dict[str, Plan]]:
        plain = tuple(term for term in attempt.terms if term.slot not in (BOON, BANE))
        luck = {BOON: (*plain, Term(BOON, BOON)), "plain": plain, BANE: (*plain, Term(BANE, BANE))}
        rows = [luck] if self.tables.boons else []
        rows += [] if attempt.form == "round" else [paces.at_each_pace(attempt.terms)]
        return [self.plans_with(attempt, row) for row in rows]

    def plan(self, attempt: Attempt) -> Plan:
        return self._planner.plan(attempt)

    def judge(self, plan: Plan, faces: Sequence[int]) -> Roll:
        result = chances.pips(faces, plan.keep) + total(plan.modifiers)
        effect = result - (plan.goal or 0)
        return Roll(
            plan,
            tuple(faces),
            total=result,
            success=effect >= 0,
            margin=effect,
            grade={1: SUCCESS.word, -1: FAILURE.word}.get(self._merit(effect), ""),
            bonus=self._bands[self._band(effect)].aid if plan.form == aid.AID else None,
        )

    def _merit(self, effect: int) -> int:
        return (effect >= self.tables.exceptional) - (effect <= -self.tables.exceptional)

    def _band(self, effect: int) -> int:
        return max(0, bisect_right(self._bands, effect, key=lambda band: band.least) - 1)

    def outcomes(self, plan: Plan) -> list[Outcome]:
        goal = plan.goal or 0
        return [Outcome(goal + e, chance, e >= 0) for e, chance in chances.effects(plan).items()]

    def odds(self, plan: Plan) -> Odds:
        effects = chances.effects(plan)

        def chance(measure: Callable[[int], int], wanted: int) -> float:
            return round(sum(p for e, p in effects.items() if measure(e) == wanted), 15)

        return Odds(
            chance(lambda effect: effect >= 0, True),
            {grade.word: chance(self._merit, grade.merit) for grade in (SUCCESS, FAILURE)},
            {label: chance(self._band, at) for at, label in enumerate(self._band_labels)},
        )

    def contest(self, rolls: Sequence[Roll], break_tie: TieBreak) -> Contest:
        """Each roll keeps its own Effect, so the winner may be the one who failed by less."""
        standings = [(roll.margin or 0, roll.plan.edge) for roll in rolls]
        best = [side for side, standing in enumerate(standings) if standing == max(standings)]
        return Contest(list(rolls), break_tie(best))

    def contest_odds(self, plans: Sequence[Plan]) -> list[Odds]:
        pairs = zip(plans, contests.wins(plans), strict=True)
        return [self.odds(plan)._replace(success=chance) for plan, chance in pairs]

    def roll_off(self, die: Callable[[int], int], plan: Plan | None) -> int:
        if plan is None:
            return die(DIE) + die(DIE)
        return self.judge(plan, [die(DIE) for _ in range(plan.count)]).margin or 0

    def unspent(self, attempt: Attempt) -> tuple[Pending, ...]:
        return aid.unspent(attempt)

    def earned(self, attempt: Attempt, roll: Roll) -> tuple[Pending, ...]:
        assert attempt.aided
        given = Pending(aid.AID, roll.bonus or 0, attempt.who.id, attempt.who.name)
        return (*attempt.aided.pending, given)

    def price(self, attempt: Attempt) -> Price:
        """A round that takes 1D of a row is usually 3.5 of them long."""
        terms, every = attempt.terms, self.tables.round_seconds
        if duration := self._planner.duration(terms):
            every = duration.step * (1 + DIE) // 2
        elif length := find(terms, paces.TIME):
            every = calendar.read_span(length.value)
        (target, *_), _ = self._planner.difficulty(attempt)
        name = target.label if self.tables.target else f"{target.label} {target.value}+".strip()
        if (law := find(terms, DIFFICULTY)) and law.word == "law" and not law.value:
            name = "by the world's law"  # It is read again in each round.
        return Price(name or f"{target.value}+", None, (), every, value_of(terms, "target"))

    def gains(self, plan: Plan) -> forecast.Gains:
        effects = chances.effects(plan).items()
        return forecast.gains((successes.gain(e >= 0, self._merit(e)), p) for e, p in effects)

    def charts(self) -> list[Chart]:
        return charts(self.tables, self.sheets.tree)
