"""Characters, as every system stores them."""

from typing import NamedTuple

from session_tui.rules.value import Value


class Feat(Value, frozen=True):
    name: str
    skill: str
    bonus: int

    def __str__(self) -> str:
        return f"{self.name} ({self.skill}) {self.bonus:+}"


class Character(Value, frozen=True):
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
    feats: tuple[Feat, ...] = ()
    masteries: tuple[int, ...] = ()
    home: str = ""
    hobby: str = ""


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


class Pending(Value, frozen=True):
    """What an earlier roll left for a character's next one: aid, leadership or practice."""

    kind: str
    label: str
    value: int = 0
    helper: int = 0
    skill: str = ""
