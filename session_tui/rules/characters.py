"""Characters, as every system stores them."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec.structs import replace

from session_tui.common.text import quoted
from session_tui.rules.value import Value


class Trait(Value, frozen=True, array_like=True):
    """Something on a sheet that only its own rule system understands."""

    kind: str
    name: str = ""
    skill: str = ""
    value: int = 0


class Tag(Value, frozen=True):
    """A condition, such as prone or stunned."""

    name: str
    modifier: int = 0
    """It counts on all their rolls."""
    ends: int | None = None
    """The moment on the game clock at which it is over."""
    round: int = 0
    """For a length in rounds that began in a fight: it ends in this round, at `turn`."""
    turn: int = 0

    def __str__(self) -> str:
        return f"{self.name} {self.modifier:+}" if self.modifier else self.name


class Character(Value, frozen=True, array_like=True):
    """A party member or an NPC, with their sheet and their wounds."""

    id: int
    name: str
    place: int = 0
    """Sorts the cast in the order in which players came to know it."""
    npc: bool = False
    secret: bool = False
    scores: dict[str, int] = {}
    skills: dict[str, int] = {}
    pools: dict[str, int] = {}
    """The sizes of those pools that do not follow a score."""
    wounds: dict[str, int] = {}
    flat: int | None = None
    """An extra's level in every skill that is not on the sheet."""
    home: str = ""
    traits: tuple[Trait, ...] = ()
    group: str = ""
    """`Goon`, for Goon1 to Goon6."""
    away: bool = False
    prepared: bool = False
    """Secret, and idle until started."""
    tags: tuple[Tag, ...] = ()

    def without_tag(self, tag: Tag) -> "Character":
        return replace(self, tags=tuple(other for other in self.tags if other != tag))

    def traits_of(self, kind: str) -> list[Trait]:
        return [trait for trait in self.traits if trait.kind == kind]

    def with_traits(self, kind: str, traits: Iterable[Trait]) -> "Character":
        """The character with these in place of all their traits of that kind."""
        others = (trait for trait in self.traits if trait.kind != kind)
        return replace(self, traits=tuple(sorted([*others, *traits], key=lambda t: t.kind)))


class Edit(Value, frozen=True):
    """One change to a sheet, as a word of `add`, `npc` or `set` gives it."""

    kind: Literal["field", "skill", "flat", "drop"]
    name: str = ""
    value: str = ""

    def __str__(self) -> str:
        match self.kind:
            case "field":
                return f"{self.name}={quoted(self.value)}"
            case "skill":
                return f"{quoted(self.name)}-{self.value}"
            case "flat":
                return self.value
            case "drop":
                return f"drop {quoted(self.name)}"


class Pool(NamedTuple):
    name: str
    now: int
    full: int

    def __str__(self) -> str:
        return str(self.now) if self.now == self.full else f"{self.now}/{self.full}"


class SheetRow(NamedTuple):
    """A line of the skill list. A parent that is not held has no level."""

    skill: str
    level: int | None
    depth: int = 0
    remark: str = ""
    is_score: bool = False


class Pending(Value, frozen=True, array_like=True):
    """What an earlier roll left for a character's next one: aid, leadership or practice."""

    kind: str
    value: int = 0
    helper: int = 0
    name: str = ""
    """The helper's name, or the skill's."""
    for_helpers: bool = False
    """Whether it bears on the rolls of those who then help."""
