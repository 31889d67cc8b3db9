"""The words that shape a roll: those a system offers, and those a line gave."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from session_tui.common.text import quoted
from session_tui.rules.characters import Character
from session_tui.rules.value import Value, level, number

MODIFIER = "modifier"
DIFFICULTY = "difficulty"
ABILITY = "ability"
DICE = "dice"
VARIATION = "variation"
"""The slot of a typed roll for how long a check takes."""
HELPERS = "with"
"""The slot of the word that names helpers. Its value is their ids, each perhaps with `:SKILL`."""
SKILL = "skill"
"""The slot of the word that gives a side another skill for one round."""
STACKING = (MODIFIER, "levels")
HIGHEST_TARGET = 100_000

Source: TypeAlias = Literal["", "scene", "task", "player", "tag"]
"""Where a word comes from, if not from the referee's line."""


class Term(Value, frozen=True, array_like=True):
    """One word as understood. Of several in one slot the last counts, unless they stack."""

    slot: str
    word: str
    value: str = ""
    source: Source = ""

    def __str__(self) -> str:
        joint = ":" if self.slot == MODIFIER else "="
        bare = self.value.lstrip("+-").isdecimal()
        value = self.value if bare else quoted(self.value)
        return f"{self.word}{joint}{value}" if self.value else self.word


Terms: TypeAlias = tuple[Term, ...]


def find(terms: Terms, slot: str) -> Term | None:
    return next((term for term in reversed(terms) if term.slot == slot), None)


def value_of(terms: Terms, slot: str) -> int | None:
    return int(term.value) if (term := find(terms, slot)) else None


def helper_skills(terms: Terms) -> dict[int, str]:
    """Each helper's id, with the skill that was named for them, if any."""
    helpers = term.value.split(",") if (term := find(terms, HELPERS)) else []
    return {int(who): skill for who, _, skill in (helper.partition(":") for helper in helpers)}


def without(terms: Terms, gone: Terms) -> Terms:
    return tuple(term for term in terms if term not in gone)


def from_source(terms: Terms, source: Source) -> Terms:
    return tuple(replace(term, source=source) for term in terms)


def merged(old: Terms, new: Terms) -> Terms:
    """Both, where a new term replaces one in its slot, or a modifier with its label."""
    taken = {_identity(term) for term in new} - {(MODIFIER, ""), ("levels", "")}
    return (*(term for term in old if _identity(term) not in taken), *new)


def _identity(term: Term) -> tuple[str, str]:
    return term.slot, term.value.casefold() if term.slot == MODIFIER else ""


class Option(NamedTuple):
    """A word that lines may carry, with all that the parser, builder and help need of it."""

    word: str
    slot: str
    label: str
    uses: frozenset[str]
    """The forms of line that take it: check, opposed, task, round, scene or a system's verb."""
    effect: str = ""
    read: Callable[[str], str] | None = None
    """Checks and normalises what follows `=`; None if the word takes no value."""
    bare: bool = True
    """Whether it may stand without a value."""
    brief: str = ""
    """Its effect as a figure, for the builder's rows."""
    steps: tuple[str, ...] = ()
    """The values that the builder steps through."""
    held: Callable[[Character], list[str]] | None = None
    """The same, where they are on the roller's sheet."""
    example: str = ""
    """A value to show to someone who gave none."""
    world: str = ""
    """The digit of the current world that stands in for a missing value."""
    personal: bool = False
    """Whether it belongs to the side that it follows."""
    referee: bool = False
    sure: bool = False
    """Whether it makes the roll surer, so that a player may use it only in a check."""
    once: bool = False
    """Whether it only sizes a task, which does not keep the word."""


def uses(*forms: str | Iterable[str]) -> frozenset[str]:
    return frozenset(f for form in forms for f in (form.split() if isinstance(form, str) else form))


def counting(
    word: str, label: str, forms: frozenset[str], low: int, high: int, example: int = 1
) -> Option:
    """An option that takes a whole number."""
    sign = "+" if low < 0 else ""

    def read(text: str) -> str:
        return f"{number(text, f'{word}=', low, high):{sign}}"

    return Option(word, word, label, forms, read=read, bare=False, example=read(str(example)))


def levels_option(forms: frozenset[str]) -> Option:
    steps = tuple(f"{shift:+}" for shift in range(-6, 7))
    return counting("levels", "levels", forms, -100, 100)._replace(
        steps=steps, effect="harder or easier by the referee's call", referee=True
    )


def untrained_option(forms: frozenset[str]) -> Option:
    effect = "allows a try without the skill"
    return Option("untrained", "untrained", "untrained", forms, effect, referee=True)


def digit_option(
    word: str, label: str, forms: frozenset[str], effect: str, digit: str, steps: int
) -> Option:
    """An option that takes an eHex digit, or else reads that digit of the current world."""

    def read(text: str) -> str:
        return str(level(text, f"{word}="))

    values = tuple(map(str, range(steps)))
    return Option(word, word, label, forms, effect, read, steps=values, world=digit)


def standing_helpers_option() -> Option:
    effect = "a helper who aids before each round"
    return Option("with", HELPERS, "helped by", uses("task"), effect, str, False, personal=True)


def every_option(read: Callable[[str], str]) -> Option:
    label = "length of a round"
    return Option("every", "every", label, uses("task"), read=read, bare=False, example="10m")


def sizing(word: str, label: str, example: int, slot: str = "target") -> Option:
    return counting(word, label, uses("task"), 1, HIGHEST_TARGET, example)._replace(
        slot=slot, once=True
    )
