"""Extended tasks and races: what they are made of, and how they end."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from session_tui.common.refusal import Refusal
from session_tui.rules.rolls import Item
from session_tui.rules.terms import HIGHEST_TARGET, Terms, helper_skills
from session_tui.rules.value import Value

MOST_SIDES = 12

Status: TypeAlias = Literal["prepared", "running", "paused", "done", "expired", "abandoned"]
Decider: TypeAlias = Literal["first", "total", "modifier", "coin", "roll"]


class Side(Value, frozen=True, array_like=True):
    """One roller in a task, with their total so far."""

    id: int
    name: str
    skill: str
    terms: Terms = ()
    total: int = 0
    rolled: bool = False
    veiled: bool = False
    """Whether an NPC rolls for it or helps."""
    slot: int = 0
    """Tells it from the other sides, whoever rolls for it. It is 0 until the sides change."""


class Task(Value, frozen=True, array_like=True):
    """An extended task, or with several sides a race: rounds of rolls towards a target."""

    id: int
    name: str
    sides: tuple[Side, ...]
    target: int
    time: int
    """The task's own clock."""
    every: int
    """The usual length of a round, in seconds."""
    place: int = 0
    secret: bool = False
    terms: Terms = ()
    difficulty: str = ""
    goal: int | None = None
    """The number that each round's roll is to meet, if the system fixes one at the start."""
    steps: tuple[Item, ...] = ()
    """The parts of that number."""
    round: int = 0
    limit: int | None = None
    variation: int | None = None
    """Typed for the round under way."""
    status: Status = "running"
    winner: str | None = None
    decided_by: Decider | None = None

    @property
    def live(self) -> bool:
        return self.status in ("prepared", "running", "paused")

    @property
    def veiled(self) -> bool:
        return any(side.veiled for side in self.sides)

    @property
    def public_steps(self) -> tuple[Item, ...]:
        """The parts of the goal draw on the first side's sheet, which may be an NPC's."""
        return () if self.sides[0].veiled else self.steps

    @property
    def in_doubt(self) -> bool:
        """Whether a side can fail to win: it has a rival, or the rounds can run out."""
        return bool(self.sides[1:] or self.limit)

    @property
    def under_way(self) -> bool:
        """Whether a side has rolled in the current round."""
        return any(side.rolled for side in self.sides)

    @property
    def slots(self) -> dict[int, Side]:
        """The sides by a number that outlasts a change of roller: at first, their position."""
        return {side.slot or position: side for position, side in enumerate(self.sides, 1)}

    @property
    def line_up(self) -> list[tuple[int, int, str]]:
        """Who rolls for each side, and with which skill."""
        return [(slot, side.id, side.skill) for slot, side in self.slots.items()]

    @property
    def prepared(self) -> bool:
        return self.status == "prepared"

    @property
    def team(self) -> list[int]:
        """The ids of its rollers and their helpers."""
        helpers = (identity for side in self.sides for identity in helper_skills(side.terms))
        return [*(side.id for side in self.sides), *helpers]

    def with_sides(self, *sides: Side) -> "Task":
        new = {side.id: side for side in sides}
        return replace(self, sides=tuple(new.get(side.id, side) for side in self.sides))

    @property
    def waiting(self) -> list[Side]:
        return [side for side in self.sides if not side.rolled]


class Price(NamedTuple):
    """What a system makes of a task's words. `target` is None where they give none."""

    difficulty: str
    goal: int | None
    steps: tuple[Item, ...]
    every: int
    target: int | None


def checked_target(target: int) -> int:
    if target > HIGHEST_TARGET:
        raise Refusal(f"That makes a target of {target:,}; the limit is {HIGHEST_TARGET:,}.")
    if target < 1:
        raise Refusal(
            "At that difficulty the target would be 0. Give one with target=N.", add="target=100"
        )
    return target


def scaled_target(task: Task, goal: int | None) -> int:
    """The target in proportion to a new goal, rounded up."""
    if not task.goal or goal is None:
        return task.target
    return checked_target(ceil(task.target * goal / task.goal))


def settle(
    task: Task,
    edge: Callable[[Side], int],
    break_tie: Callable[[Sequence[Side]], tuple[Side, Decider]],
) -> Task:
    """Decides a task between rounds: it is won, expired, or still open."""
    leaders = [side for side in task.sides if side.total >= task.target]
    if not leaders:
        out_of_time = task.limit is not None and task.round >= task.limit
        status: Status = "expired" if out_of_time else task.status if task.live else "running"
        return replace(task, status=status, winner=None, decided_by=None)
    decider: Decider = "first"
    if len(leaders) > 1:
        leaders, decider = _best(leaders, lambda side: side.total), "total"
    if len(leaders) > 1:
        leaders, decider = _best(leaders, edge), "modifier"
    winner = leaders[0]
    if len(leaders) > 1:
        if task.winner in [side.name for side in leaders] and task.decided_by in ("coin", "roll"):
            return task
        winner, decider = break_tie(leaders)
    return replace(task, status="done", winner=winner.name, decided_by=decider)


def _best(sides: list[Side], score: Callable[[Side], int]) -> list[Side]:
    top = max(map(score, sides))
    return [side for side in sides if score(side) == top]
