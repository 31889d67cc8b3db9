"""What a rule system provides."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from session_tui.common.refusal import Refusal
from session_tui.common.text import key
from session_tui.rules.characters import Character, Pending
from session_tui.rules.forecast import Gains
from session_tui.rules.rolls import Attempt, Contest, Initiative, Odds, Outcome, Plan, Roll
from session_tui.rules.sheets import Sheets
from session_tui.rules.tables import Tables
from session_tui.rules.tasks import Price, Task
from session_tui.rules.terms import Option, Term, Terms

TieBreak: TypeAlias = Callable[[Sequence[int]], int]
"""Picks the winner among the leading sides of a contest, who roll again if there are several."""


class Chart(NamedTuple):
    """One of the tables in play, for the help screen."""

    title: str
    rows: list[tuple[str, str]]


class System(ABC):
    """A system's procedures, over its tables. They plan, then judge, and never roll."""

    tables: Tables
    sheets: Sheets
    options: Mapping[str, Option]
    lengths: Sequence[str]
    """An example of each way to give a task's length."""
    time_die: int = 0
    """If one die varies a duration, its sides. `dice=` may then give its face after the rest."""

    def special_term(self, word: str) -> Term | None:
        """A word that no list of options could hold."""
        return None

    def instead_of(self, word: str) -> str | None:
        """What to say here in place of a word from other rules. `n+` is any bare target."""
        return self.tables.foreign.get(re.sub(r"^[0-9]+\+$", "n+", word))

    def rating(self, task: Task) -> str:
        """How hard a task is, in a few words."""
        return task.difficulty

    def variation(self, die: Callable[[int], int]) -> int:
        """Rolls what varies a duration. `die` gives a face of a die with so many sides."""
        return 0

    def initiative(self, who: Character) -> Initiative:
        rule = self.tables.initiative
        scores = [key(score) for score in rule.scores]
        modifier = max(self.sheets.bonus(who, score) for score in scores)
        return Initiative(rule.dice, modifier, self.sheets.current(who, scores[0]))

    def helpers_roll(self) -> str:
        """The verb that a standing helper rolls before each round; empty if they only add."""
        verbs = self.tables.verbs.items()
        return next((name for name, v in verbs if v.kind == "assist" and not v.skill), "")

    def comparisons(self, attempt: Attempt) -> list[dict[str, Plan]]:
        """Sets of other ways to make the same attempt, worth seeing side by side."""
        return []

    def plans_with(self, attempt: Attempt, ways: Mapping[str, Terms]) -> dict[str, Plan]:
        """The attempt with each of these sets of words, as far as the rules allow them."""
        plans = {}
        for name, terms in ways.items():
            with suppress(Refusal):
                plans[name] = self.plan(replace(attempt, terms=terms))
        return plans

    def notices(self, attempt: Attempt) -> list[str]:
        """Words that were accepted but have no effect."""
        return []

    @abstractmethod
    def plan(self, attempt: Attempt) -> Plan: ...

    @abstractmethod
    def judge(self, plan: Plan, faces: Sequence[int]) -> Roll: ...

    @abstractmethod
    def odds(self, plan: Plan) -> Odds: ...

    @abstractmethod
    def outcomes(self, plan: Plan) -> list[Outcome]: ...

    @abstractmethod
    def contest(self, rolls: Sequence[Roll], break_tie: TieBreak) -> Contest: ...

    @abstractmethod
    def contest_odds(self, plans: Sequence[Plan]) -> list[Odds]:
        """`success` is each side's chance to win."""

    @abstractmethod
    def roll_off(self, die: Callable[[int], int], plan: Plan | None) -> int:
        """One side's score in a tie-break; the highest wins. In a task there is no plan."""

    @abstractmethod
    def unspent(self, attempt: Attempt) -> tuple[Pending, ...]:
        """What stays pending for the roller after this attempt."""

    @abstractmethod
    def earned(self, attempt: Attempt, roll: Roll) -> tuple[Pending, ...]:
        """After an `assist` or `rehearse` verb, all that is pending for the one it serves."""

    def bonuses(self, plan: Plan) -> dict[int, float]:
        """The chance of each bonus that a helper's roll can give."""
        chances: dict[int, float] = {}
        for faces in product(range(1, plan.sides + 1), repeat=plan.count):
            bonus = self.judge(plan, faces).bonus or 0
            chances[bonus] = chances.get(bonus, 0.0) + 1 / plan.sides**plan.count
        return chances

    @abstractmethod
    def price(self, attempt: Attempt) -> Price:
        """A task, from its first side's attempt."""

    @abstractmethod
    def gains(self, plan: Plan) -> Gains: ...

    @abstractmethod
    def charts(self) -> list[Chart]: ...


def refuse_variant(tables: Tables, variant: str) -> None:
    """For a system that has only one form."""
    if variant:
        raise Refusal(f"{tables.title} has one set of difficulties; drop '{variant}'.")
