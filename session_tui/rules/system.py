"""What a rule system provides. Nothing outside this package asks which one is in play."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from session_tui.common.prose import Line, Span
from session_tui.rules.characters import Pending
from session_tui.rules.forecast import Gains
from session_tui.rules.rolls import Attempt, Contest, Item, Odds, Outcome, Plan, Roll
from session_tui.rules.sheets import Sheets
from session_tui.rules.tables import Tables
from session_tui.rules.tasks import Price
from session_tui.rules.terms import Option, Term


class Chart(NamedTuple):
    """One of the tables in play, for the help screen."""

    title: str
    rows: list[tuple[str, str]]


class Notation(ABC):
    """How a system writes rolls down. It reads no table, so house rules cannot alter the past."""

    @abstractmethod
    def sum(self, roll: Roll) -> Line:
        """The dice, each modifier and the difficulty."""

    @abstractmethod
    def working(self, plan: Plan) -> list[tuple[str, list[str]]]:
        """Each figure of a plan, with the parts that make it up."""

    @abstractmethod
    def brief(self, plan: Plan) -> str:
        """A side's strength in a few characters."""

    @abstractmethod
    def fields(self, plan: Plan) -> dict[str, object]:
        """The system's own JSON fields."""

    @abstractmethod
    def veiled(self, roll: Roll) -> Roll:
        """What players may know of an NPC's roll."""

    def verdict(self, roll: Roll) -> Span:
        if roll.success is None:
            return ("? seems " + ("a success" if roll.apparent_success else "a failure"), "accent")
        word = "success" if roll.success else "failure"
        by = f" by {abs(roll.margin)}" if roll.margin and (roll.margin > 0) == roll.success else ""
        if roll.spectacular == "interesting":
            return (f"★ Spectacularly Interesting {word}{by}", "star")
        if roll.spectacular:
            return (f"★ Spectacular {word.title()}{by}", "star")
        return (f"✓ {word}{by}", "good") if roll.success else (f"✗ {word}{by}", "bad")


def signed(items: Iterable[Item]) -> list[str]:
    """`+2 Dex`, `-1 smoke (scene)`."""
    return [
        f"{item.value:+} {item.label}".strip() + (f" ({item.lasts})" if item.lasts else "")
        for item in items
    ]


class System(ABC):
    """A system's procedures, over its tables. They plan, then judge, and never roll."""

    tables: Tables
    sheets: Sheets
    options: Mapping[str, Option]
    ladders: Mapping[str, str] = {"": ""}
    """The sets of difficulty names that a campaign can choose from, each with a label."""
    lengths: str
    """How a task's length is given, for the message that asks for it."""

    def special_term(self, word: str) -> Term | None:
        """A word that no list of options could hold."""
        return None

    def instead_of(self, word: str) -> str | None:
        """What to say here in place of a word from other rules."""
        return self.tables.foreign.get(word)

    def alternatives(self, attempt: Attempt) -> dict[str, Plan]:
        """Other ways to make the same attempt, worth comparing before the roll."""
        return {}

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
    def contest(self, rolls: Sequence[Roll]) -> Contest: ...

    @abstractmethod
    def contest_odds(self, plans: Sequence[Plan]) -> list[Odds]:
        """`success` is each side's chance to win."""

    @abstractmethod
    def roll_off(self, die: Callable[[int], int]) -> int:
        """One side's score in a tie-break between equals; the highest wins."""

    @abstractmethod
    def unspent(self, attempt: Attempt) -> tuple[Pending, ...]:
        """The roller's boons that outlast this attempt."""

    @abstractmethod
    def earned(self, attempt: Attempt, roll: Roll) -> tuple[Pending, ...]:
        """After an `assist` or `rehearse` verb, all boons of the one whom it serves."""

    @abstractmethod
    def price(self, attempt: Attempt) -> Price:
        """A task, from its first side's attempt."""

    @abstractmethod
    def gain(self, roll: Roll) -> int:
        """What a round's roll adds to its side's total."""

    @abstractmethod
    def gains(self, plan: Plan) -> Gains: ...

    @abstractmethod
    def charts(self) -> list[Chart]: ...
