"""T20's procedures: judging, odds, aid, and the pricing of tasks."""

from collections.abc import Callable, Sequence
from math import ceil

from msgspec.structs import replace

from session_tui.common import names
from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal
from session_tui.rules import aid, forecast
from session_tui.rules.characters import Pending
from session_tui.rules.rolls import (
    Attempt,
    Contest,
    Odds,
    Outcome,
    Plan,
    Roll,
    total,
)
from session_tui.rules.system import Chart, System, TieBreak
from session_tui.rules.systems.spectacular import FAILURE, SUCCESS
from session_tui.rules.systems.t20.charts import charts
from session_tui.rules.systems.t20.difficulty import Ladder, Rating
from session_tui.rules.systems.t20.options import options
from session_tui.rules.systems.t20.planning import DIE, Planner
from session_tui.rules.systems.t20.sheets import T20Sheets
from session_tui.rules.systems.t20.tables import T20Tables
from session_tui.rules.tables import load
from session_tui.rules.tasks import Price, Task
from session_tui.rules.terms import find, value_of
from session_tui.rules.traveller import calendar
from session_tui.rules.vocabulary import vocabulary


class T20(System):
    tables: T20Tables
    sheets: T20Sheets
    lengths = ("checks=4", "time=2m", "target=200")

    def __init__(self, name: str, ladder: str, house: str) -> None:
        self.tables = load(name, T20Tables, house)
        ladder = ladder or "bits"
        if ladder not in self.tables.ladders:
            raise Refusal(f"There is no '{ladder}' ladder. Choose {listed(self.tables.ladders)}.")
        self.ladder = Ladder(self.tables, self.tables.ladders[ladder])
        if not names.exact(self.tables.usual_difficulty, self.ladder.rungs):
            raise Refusal(f"usual_difficulty: expected {listed(self.ladder.rungs)}")
        self.sheets = T20Sheets(self.tables)
        self._planner = Planner(self.sheets, self.ladder)
        self.options = vocabulary(self.tables, options(self.tables, self.ladder.rungs))

    def instead_of(self, word: str) -> str | None:
        for rungs in self.tables.ladders.values():
            if (name := names.exact(word, rungs)) and name not in self.ladder.rungs:
                dc = rungs[name]
                near = min(self.ladder.rungs, key=lambda rung: abs(self.ladder.rungs[rung] - dc))
                return f"On this campaign's ladder say {near}, or dc={dc}."
        return super().instead_of(word)

    def notices(self, attempt: Attempt) -> list[str]:
        if attempt.form not in ("aid", "opposed"):
            return []
        shifting = {option.slot for option in self.options.values() if "scene" in option.uses}
        idle = [term.word for term in attempt.terms if term.slot in shifting and not term.source]
        return [f"Levels do not apply to this roll, so {word} has no effect." for word in idle]

    def rating(self, task: Task) -> str:
        if task.difficulty and not task.difficulty[-1].isdecimal():
            return f"{task.difficulty} {task.goal}"
        return f"{task.difficulty} DC {task.goal}".strip()

    def plan(self, attempt: Attempt) -> Plan:
        return self._planner.plan(attempt)

    def judge(self, plan: Plan, faces: Sequence[int]) -> Roll:
        roll = Roll(plan, tuple(faces), total=(plan.fixed or faces[0]) + total(plan.modifiers))
        if plan.goal is None or roll.total is None:
            return roll
        margin, rule = roll.total - plan.goal, self.tables.aid
        bonus = rule.bonus + margin // rule.step if margin >= 0 else 0
        return replace(
            roll,
            success=margin >= 0,
            margin=margin,
            grade=self._grade(margin),
            bonus=bonus if plan.form == "aid" else None,
        )

    def _grade(self, margin: int) -> str:
        if margin >= self.tables.spectacular.success:
            return SUCCESS.word
        return FAILURE.word if margin <= -self.tables.spectacular.failure else ""

    def _totals(self, plan: Plan) -> range:
        lowest = (plan.fixed or 1) + total(plan.modifiers)
        return range(lowest, lowest + (1 if plan.fixed else DIE))

    def outcomes(self, plan: Plan) -> list[Outcome]:
        totals = self._totals(plan)
        return [Outcome(t, 1 / len(totals), plan.goal is None or t >= plan.goal) for t in totals]

    def odds(self, plan: Plan) -> Odds:
        margins = [result - (plan.goal or 0) for result in self._totals(plan)]
        kinds = [self._grade(margin) for margin in margins]
        grades = {grade.word: kinds.count(grade.word) / len(kinds) for grade in (SUCCESS, FAILURE)}
        return Odds(sum(margin >= 0 for margin in margins) / len(margins), grades)

    def contest(self, rolls: Sequence[Roll], break_tie: TieBreak) -> Contest:
        scores = [(roll.total or 0, roll.plan.edge) for roll in rolls]
        winner = break_tie([side for side, score in enumerate(scores) if score == max(scores)])
        judged = []
        for side, roll in enumerate(rolls):
            margin = scores[side][0] - max(scores[:side] + scores[side + 1 :])[0]
            grade = self._grade(margin)
            judged.append(replace(roll, success=side == winner, margin=margin, grade=grade))
        return Contest(judged, winner)

    def contest_odds(self, plans: Sequence[Plan]) -> list[Odds]:
        spreads = [{o.total: o.chance for o in self.outcomes(plan)} for plan in plans]
        wins = forecast.shares(spreads, [plan.edge for plan in plans], [0.0] * len(plans))
        margins = self.tables.spectacular

        def rivals_at_most(me: int, bound: int) -> float:
            chance = 1.0
            for rival in spreads[:me] + spreads[me + 1 :]:
                chance *= sum(result <= bound for result in rival) / len(rival)
            return chance

        return [
            Odds(
                wins[me],
                {
                    SUCCESS.word: sum(
                        p * rivals_at_most(me, t - margins.success) for t, p in mine.items()
                    ),
                    FAILURE.word: sum(
                        p * (1 - rivals_at_most(me, t + margins.failure - 1))
                        for t, p in mine.items()
                    ),
                },
            )
            for me, mine in enumerate(spreads)
        ]

    def roll_off(self, die: Callable[[int], int], plan: Plan | None) -> int:
        return die(DIE)

    def unspent(self, attempt: Attempt) -> tuple[Pending, ...]:
        return aid.unspent(attempt)

    def earned(self, attempt: Attempt, roll: Roll) -> tuple[Pending, ...]:
        assert attempt.aided
        leads = attempt.form == "lead"
        value = int(bool(roll.success)) if leads else roll.bonus or 0
        left = Pending(attempt.form, value, attempt.who.id, attempt.who.name, for_helpers=leads)
        return (*attempt.aided.pending, left)

    def price(self, attempt: Attempt) -> Price:
        terms = attempt.terms
        rating = self.ladder.rate(attempt) if attempt.goal is None else Rating("", attempt.goal, ())
        length, time = find(terms, "every"), find(terms, "time")
        seconds = calendar.read_span(time.value) if time else 0
        every = calendar.read_span(length.value) if length else self._round_length(seconds)
        if not (length or time):
            every = attempt.every or every
        checks = value_of(terms, "checks") or ceil(seconds / every)
        target = value_of(terms, "target") or (rating.dc * checks if checks else None)
        return Price(rating.name, rating.dc, rating.steps, every, target)

    def _round_length(self, seconds: int) -> int:
        """A long job has longer rounds, so that it takes a few rolls and not thousands."""
        rule = self.tables.long_tasks
        if seconds <= rule.over:
            return self.tables.round_seconds
        fitting = (length for length in rule.rounds if seconds <= length * rule.most_checks)
        return min(fitting, default=max(rule.rounds))

    def gains(self, plan: Plan) -> forecast.Gains:
        return forecast.gains((max(0, o.total), o.chance) for o in self.outcomes(plan))

    def charts(self) -> list[Chart]:
        return charts(self.tables, self.ladder.rungs)
