"""A roll's three stages: what is attempted, how it is planned, and how it fell."""

from collections.abc import Mapping
from typing import NamedTuple

from session_tui.common.refusal import Refusal
from session_tui.rules.characters import Character, Pending
from session_tui.rules.terms import MODIFIER, Source, Terms, find
from session_tui.rules.traveller import calendar
from session_tui.rules.traveller.worlds import World
from session_tui.rules.value import Value


class Attempt(Value, frozen=True):
    """All that the rules may consider. `skill` can also name a characteristic."""

    form: str
    """check, party, opposed, round, or one of the system's own verbs."""
    who: Character
    skill: str
    terms: Terms = ()
    """The scene's, then the task's, then the line's."""
    pending: tuple[Pending, ...] = ()
    helpers: tuple[Character, ...] = ()
    world: World | None = None
    goal: int | None = None
    """The number to meet, where a task has fixed it."""
    steps: tuple["Item", ...] = ()
    every: int = 0
    """The length that a task's rounds have had so far."""
    aided: "Attempt | None" = None


class Item(Value, frozen=True, array_like=True):
    """One labelled part of a sum."""

    label: str
    value: int
    source: Source = ""


def flat_modifiers(terms: Terms) -> list[Item]:
    return [Item(t.value, int(t.word), t.source) for t in terms if t.slot == MODIFIER]


def refuse_skill_words(attempt: Attempt, *slots: str) -> None:
    """For a characteristic that is checked alone, to which words in these slots cannot apply."""
    for slot in slots:
        if term := find(attempt.terms, slot):
            alone = f"{attempt.skill.title()} is checked alone"
            message = f"{alone}; drop '{term.word}' or name a skill."
            raise Refusal(message, word=term.word, instead=[""])


def total(items: tuple[Item, ...] | list[Item]) -> int:
    return sum(item.value for item in items)


class Duration(Value, frozen=True):
    """How long a check takes: a base, and a variation that the system rolls."""

    base: int
    step: int = 0
    """The seconds that each point of the variation adds."""
    lowest: int = 0
    highest: int = 0

    def seconds(self, variation: int) -> int:
        return max(0, self.base + self.step * variation)

    def __str__(self) -> str:
        ends = dict.fromkeys(calendar.span(self.seconds(n)) for n in (self.lowest, self.highest))
        return "–".join(ends)


class Plan(Value, frozen=True, array_like=True):
    """A roll before any die falls."""

    id: int
    who: str
    skill: str
    form: str = "check"
    count: int = 0
    sides: int = 0
    difficulty: str = ""
    steps: tuple[Item, ...] = ()
    """The parts of the difficulty."""
    modifiers: tuple[Item, ...] = ()
    goal: int | None = None
    """The number to meet."""
    edge: int = 0
    """What breaks a tie."""
    veiled: bool = False
    """Whether it draws on an NPC's sheet."""
    hidden: int = 0
    """How many of the dice only the referee sees."""
    duration: Duration | None = None
    fixed: int = 0
    """What the die counts as, when none is rolled."""
    keep: int = 0
    """How many of the highest dice count, or if negative of the lowest; 0 for all."""
    helpers: tuple[int, ...] = ()


class Roll(Value, frozen=True, array_like=True):
    """A judged roll. In a player's copy, what they may not know is None."""

    plan: Plan
    dice: tuple[int, ...] = ()
    total: int | None = None
    success: bool | None = None
    margin: int | None = None
    chance: float | None = None
    """The odds of success beforehand."""
    grade: str = ""
    """The word of one of the system's grades, if the result has one."""
    typed: bool = False
    pips: int | None = None
    """The dice's total, where only that was typed and the faces are unknown."""
    bonus: int | None = None
    apparent_total: int | None = None
    apparent_success: bool | None = None

    @property
    def blind(self) -> bool:
        """Whether this copy tells nothing of the result."""
        return self.success is None and self.apparent_success is None


class Initiative(NamedTuple):
    """How someone's place in a fight is rolled."""

    dice: str
    modifier: int
    tiebreak: int
    """Of equal totals, the higher of these goes first."""


class Grade(NamedTuple):
    """A kind of result that a system sets apart from plain success and failure."""

    word: str
    short: str
    merit: int
    """1 if it is better than any plain result, -1 if it is worse, else 0."""


class Odds(NamedTuple):
    success: float
    grades: Mapping[str, float] = {}
    """The chance of each grade, by its word."""
    bands: Mapping[str, float] = {}
    """The chance of each band of margins that the system tells apart, by its label."""


class Outcome(NamedTuple):
    """One total that a plan can give."""

    total: int
    chance: float
    success: bool


class Contest(NamedTuple):
    """An opposed check, judged."""

    rolls: list[Roll]
    winner: int | None
