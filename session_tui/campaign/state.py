"""The table as it stands, and the changes that lead from one state to the next."""

from collections.abc import Mapping
from typing import Any

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from session_tui.rules.characters import Character, Pending
from session_tui.rules.tasks import Task
from session_tui.rules.terms import Term
from session_tui.rules.traveller import calendar
from session_tui.rules.traveller.worlds import World
from session_tui.rules.value import Value


class SceneTerm(Value, frozen=True):
    term: Term
    who: int | None = None
    """None for everyone."""


class Session(Value, frozen=True):
    """A game session. It holds the entries from `first` up to the next session's first."""

    number: int
    first: int
    at: float
    clock: int
    title: str = ""
    secret: bool = False
    """So far it holds only the referee's preparations."""
    begun: bool = False
    """Started by hand or by play, and not just by bookkeeping."""
    ended: bool = False


class State(Value, frozen=True):
    characters: dict[int, Character] = {}
    boons: dict[int, tuple[Pending, ...]] = {}
    tasks: dict[int, Task] = {}
    sessions: dict[int, Session] = {}
    sectors: dict[str, str] = {}
    """Each imported sector's name, with the file that holds its worlds."""
    scene: tuple[SceneTerm, ...] = ()
    world: World | None = None
    clock: int = calendar.START
    played: float = 0.0
    """The real time of the latest public entry."""
    serial: int = 0
    """The highest id yet given. Undo never lowers it, so no id is ever reused."""

    @property
    def session(self) -> Session | None:
        return self.sessions.get(len(self.sessions))

    def with_characters(self, *characters: Character) -> "State":
        return replace(self, characters=self.characters | {who.id: who for who in characters})

    def with_tasks(self, *tasks: Task) -> "State":
        return replace(self, tasks=self.tasks | {task.id: task for task in tasks})

    def without_tasks(self, *tasks: Task) -> "State":
        return replace(self, tasks=_patched(self.tasks, dict.fromkeys(task.id for task in tasks)))

    def with_new_id(self) -> tuple["State", int]:
        return replace(self, serial=self.serial + 1), self.serial + 1

    def with_session(self, session: Session) -> "State":
        return replace(self, sessions=self.sessions | {session.number: session})

    def with_boons(self, who: int, boons: tuple[Pending, ...]) -> "State":
        return replace(self, boons=_patched(self.boons, {who: boons or None}))

    def with_clock(self, clock: int) -> "State":
        """Every live task comes along."""
        live = (replace(task, time=clock) for task in self.tasks.values() if task.live)
        return replace(self.with_tasks(*live), clock=clock)


class Change(Value, frozen=True):
    """New values for what differs; None removes a key. It replays without rules or dice."""

    characters: dict[int, Character | None] = {}
    boons: dict[int, tuple[Pending, ...] | None] = {}
    tasks: dict[int, Task | None] = {}
    sessions: dict[int, Session | None] = {}
    sectors: dict[str, str | None] = {}
    scene: tuple[SceneTerm, ...] | UnsetType = UNSET
    world: World | UnsetType | None = UNSET
    clock: int | UnsetType = UNSET
    played: float | UnsetType = UNSET
    serial: int | UnsetType = UNSET


_KEYED = ("characters", "boons", "tasks", "sessions", "sectors")
_WHOLE = ("scene", "world", "clock", "played", "serial")


def difference(old: State, new: State) -> Change:
    changed: dict[str, Any] = {}
    for field in _KEYED:
        before, after = getattr(old, field), getattr(new, field)
        if before is not after and before != after:
            changed[field] = dict.fromkeys(before.keys() - after.keys())
            changed[field] |= {k: v for k, v in after.items() if before.get(k) != v}
    changed |= {f: getattr(new, f) for f in _WHOLE if getattr(old, f) != getattr(new, f)}
    return Change(**changed)


def applied(state: State, change: Change) -> State:
    changed = {f: _patched(getattr(state, f), keys) for f in _KEYED if (keys := getattr(change, f))}
    changed |= {f: value for f in _WHOLE if (value := getattr(change, f)) is not UNSET}
    return replace(state, **changed)


def _patched(values: Mapping[Any, Any], patch: Mapping[Any, Any]) -> dict[Any, Any]:
    result = {**values, **patch}
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
    return result
