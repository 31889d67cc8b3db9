"""A roll's three stages: what is attempted, how it is planned, and how it fell."""

from typing import Literal, NamedTuple, TypeAlias

from session_tui.rules.characters import Character, Pending
from session_tui.rules.terms import MODIFIER, Lasting, Terms
from session_tui.rules.traveller import calendar
from session_tui.rules.traveller.worlds import World
from session_tui.rules.value import Value

Spectacular: TypeAlias = Literal["success", "failure", "interesting"]


class Attempt(Value, frozen=True):
    """All that the rules may consider. `skill` can also name a characteristic."""

    form: str
    """check, party, opposed, round, or one of the system's own verbs."""
    who: Character
    skill: str
    terms: Terms = ()
    """The scene's, then the task's, then the line's."""
    boons: tuple[Pending, ...] = ()
    helpers: tuple[Character, ...] = ()
    world: World | None = None
    dc: int | None = None
    """What a task was priced at."""
    steps: tuple["Item", ...] = ()
    aided: "Attempt | None" = None


class Item(Value, frozen=True, array_like=True):
    """One labelled part of a sum."""

    label: str
    value: int
    lasts: Lasting = ""


def flat_modifiers(terms: Terms) -> list[Item]:
    return [Item(t.value, int(t.word), t.lasts) for t in terms if t.slot == MODIFIER]


def total(items: tuple[Item, ...] | list[Item]) -> int:
    return sum(item.value for item in items)


class Duration(Value, frozen=True):
    base: int
    per_flux: int = 0

    def seconds(self, flux: int) -> int:
        return max(0, self.base + self.per_flux * flux)

    def __str__(self) -> str:
        ends = dict.fromkeys(calendar.span(self.seconds(flux)) for flux in (-5, 5))
        return "–".join(ends)


class Plan(Value, frozen=True):
    """A roll before any die falls."""

    id: int
    who: str
    skill: str
    form: str = "check"
    count: int = 0
    sides: int = 0
    fixed: int = 0
    """What the die counts as, when none is rolled."""
    difficulty: str = ""
    steps: tuple[Item, ...] = ()
    """The parts of the difficulty."""
    modifiers: tuple[Item, ...] = ()
    goal: int | None = None
    """The number to meet."""
    edge: int = 0
    """What breaks a tie."""
    hidden: int = 0
    """How many of the dice only the referee sees."""
    duration: Duration | None = None
    veiled: bool = False
    """Whether it draws on an NPC's sheet."""


class Roll(Value, frozen=True):
    """A judged roll. In a player's copy, what they may not know is None."""

    plan: Plan
    dice: tuple[int, ...] = ()
    typed: bool = False
    total: int | None = None
    success: bool | None = None
    margin: int | None = None
    spectacular: Spectacular | None = None
    chance: float | None = None
    """The odds of success beforehand."""
    bonus: int | None = None
    apparent_total: int | None = None
    apparent_success: bool | None = None


class Odds(NamedTuple):
    success: float
    spectacular_success: float = 0.0
    spectacular_failure: float = 0.0
    interesting: float = 0.0


class Outcome(NamedTuple):
    """One total that a plan can give."""

    total: int
    chance: float
    success: bool


class Contest(NamedTuple):
    """An opposed check, judged. `tied` are the sides that only another roll can part."""

    rolls: list[Roll]
    winner: int | None
    tied: tuple[int, ...] = ()
