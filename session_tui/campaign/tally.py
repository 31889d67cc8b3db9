"""The rolls of some entries, summed up. Tallies can be added together in any order."""

from collections.abc import Iterable
from operator import add
from typing import Literal

from msgspec import Struct

from session_tui.campaign.entries import Entry
from session_tui.campaign.events import Checked, rolls_of
from session_tui.campaign.throws import throws_of
from session_tui.rules.notation import Notation
from session_tui.rules.rolls import Roll

LARGEST_DIE = 100
CERTAIN = 10**8

Origin = Literal["rolled", "typed"]


class Moment(Struct, frozen=True, array_like=True, gc=False):
    """A roll that may be someone's best or worst."""

    merit: tuple[int, int]
    """That of its grade, and then its margin."""
    n: int
    clock: int
    roll: Roll


class Luck(Struct, array_like=True, gc=False):
    """One character's rolls."""

    name: str
    first: int
    last: int
    """The entries of their first and latest rolls. The name is from the latest."""
    rolls: int = 0
    graded: int = 0
    foretold: int = 0
    """The rolls whose odds and outcome the seat knows."""
    successes: int = 0
    expected: int = 0
    """In parts of `CERTAIN`: a sum of floats would depend on where the journal's files end."""
    attacks: int = 0
    hits: int = 0
    damage: int = 0
    best: Moment | None = None
    worst: Moment | None = None

    def seen(self, name: str, n: int) -> None:
        self.first = min(self.first, n)
        if n >= self.last:
            self.name, self.last = name, n

    def consider(self, moment: Moment) -> None:
        """Of equally good or bad rolls, the earliest is kept."""
        best, worst = self.best, self.worst
        if best is None or (moment.merit, best.n) > (best.merit, moment.n):
            self.best = moment
        if worst is None or (moment.merit, moment.n) < (worst.merit, worst.n):
            self.worst = moment

    def add(self, other: "Luck") -> None:
        self.seen(other.name, other.first)
        self.seen(other.name, other.last)
        self.rolls += other.rolls
        self.graded += other.graded
        self.foretold += other.foretold
        self.successes += other.successes
        self.expected += other.expected
        self.attacks += other.attacks
        self.hits += other.hits
        self.damage += other.damage
        if other.best and other.worst:
            self.consider(other.best)
            self.consider(other.worst)


class Tally(Struct, array_like=True):
    """Who rolled what, and how the dice fell."""

    luck: dict[int, Luck] = {}
    faces: dict[Origin, dict[int, list[int]]] = {}
    """For each size of die, how often each face came up."""

    def add(self, other: "Tally") -> None:
        for who, luck in other.luck.items():
            self._luck_of(who, luck.first).add(luck)
        for origin, dice in other.faces.items():
            for sides, counts in dice.items():
                ours = self._counts_of(origin, sides)
                ours[:] = map(add, ours, counts)

    def count(self, entry: Entry, notation: Notation) -> None:
        """Takes in an entry, as the seat may see it."""
        event = entry.event
        for dice in (throw.roll for throw in throws_of(event) if throw.roll):
            self._count_faces(zip(dice.sides, dice.dice, strict=False), typed=dice.typed)
        for roll in rolls_of(event):
            self._count_roll(roll, entry, notation)
            self._count_faces(((roll.plan.sides, face) for face in roll.dice), typed=roll.typed)
        if isinstance(event, Checked) and event.damage:
            luck = self.luck[event.rolls[0].plan.id]
            luck.attacks += 1
            luck.hits += event.damage.dealt is not None
            luck.damage += event.damage.dealt or 0

    def _luck_of(self, who: int, n: int) -> Luck:
        if who not in self.luck:
            self.luck[who] = Luck("", n, n)
        return self.luck[who]

    def _count_roll(self, roll: Roll, entry: Entry, notation: Notation) -> None:
        luck, event = self._luck_of(roll.plan.id, entry.n), entry.event
        luck.seen(roll.plan.who, entry.n)
        luck.rolls += 1
        luck.graded += bool(roll.grade)
        if roll.success is not None and roll.chance is not None:
            luck.foretold += 1
            luck.expected += round(roll.chance * CERTAIN)
            if isinstance(event, Checked) and event.form == "opposed":
                luck.successes += event.winner == roll.plan.who
            else:
                luck.successes += roll.success
        if roll.margin is not None:
            grade = notation.grades.get(roll.grade)
            merit = grade.merit if grade else 0, roll.margin
            luck.consider(Moment(merit, entry.n, entry.clock, roll))

    def _count_faces(self, dice: Iterable[tuple[int, int]], *, typed: bool) -> None:
        for sides, face in dice:
            if 1 < sides <= LARGEST_DIE:
                self._counts_of("typed" if typed else "rolled", sides)[face - 1] += 1

    def _counts_of(self, origin: Origin, sides: int) -> list[int]:
        return self.faces.setdefault(origin, {}).setdefault(sides, [0] * sides)
