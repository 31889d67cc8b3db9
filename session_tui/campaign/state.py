"""The table as it stands, and the changes that lead from one state to the next."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, compress
from operator import ne
from types import GenericAlias
from typing import TYPE_CHECKING, Any, TypeAlias, get_args, get_origin, get_type_hints

from msgspec import UNSET, UnsetType, defstruct
from msgspec.structs import astuple, replace

from session_tui.campaign.calls import Call
from session_tui.campaign.fights import Fight
from session_tui.campaign.money import Holdings
from session_tui.campaign.progress_clocks import ProgressClock
from session_tui.campaign.threads import Thread
from session_tui.rules.characters import Character, Pending
from session_tui.rules.tasks import Task
from session_tui.rules.terms import Term
from session_tui.rules.traveller import calendar
from session_tui.rules.traveller.worlds import World
from session_tui.rules.value import Value

Thing: TypeAlias = Character | Task | ProgressClock
"""What has a name at the table. No two share a name or an id."""
THING_FIELDS = ("characters", "tasks", "clocks")


class SceneTerm(Value, frozen=True):
    """A circumstance or modifier that lasts for the scene."""

    term: Term
    who: int | None = None
    """None for everyone."""


class Session(Value, frozen=True, array_like=True):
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

    @property
    def heading(self) -> str:
        return f"Session {self.number}" + (f": {self.title}" if self.title else "")


class State(Value, frozen=True):
    """Everything on the table at one moment.

    A new field is saved, undone and replayed with no more code. `visibility` must class it.
    """

    characters: dict[int, Character] = {}
    pending: dict[int, tuple[Pending, ...]] = {}
    tasks: dict[int, Task] = {}
    clocks: dict[int, ProgressClock] = {}
    fight: Fight | None = None
    calls: dict[int, Call] = {}
    threads: dict[int, Thread] = {}
    holdings: Holdings = Holdings()
    secret_holdings: Holdings = Holdings()
    """What secret lines have added. The true balance is the sum of the two."""
    visited: dict[str, World] = {}
    """By the key of their names."""
    sessions: dict[int, Session] = {}
    sectors: dict[str, str] = {}
    """Each imported sector's name, with the file that holds its worlds."""
    scene: tuple[SceneTerm, ...] = ()
    world: World | None = None
    clock: int = calendar.START
    """Only `clock.move` changes it."""
    played: float = 0.0
    """The real time of the latest public entry."""
    serial: int = 0
    """The highest id yet given. Undo never lowers it, so no id is ever reused."""

    @property
    def session(self) -> Session | None:
        return self.sessions.get(len(self.sessions))

    @property
    def things(self) -> dict[int, Thing]:
        return {**self.characters, **self.tasks, **self.clocks}

    def with_thread(self, thread: Thread) -> "State":
        return replace(self, threads=self.threads | {thread.id: thread})

    def without_thread(self, identity: int) -> "State":
        return replace(self, threads=_patched(self.threads, {identity: None}))

    def with_clock(self, clock: ProgressClock) -> "State":
        return replace(self, clocks=self.clocks | {clock.id: clock})

    def without(self, *things: Thing) -> "State":
        gone = dict.fromkeys(thing.id for thing in things)
        fields = {name: _patched(getattr(self, name), gone) for name in THING_FIELDS}
        return replace(self, **fields).without_leftovers()

    def with_characters(self, *characters: Character) -> "State":
        return replace(self, characters=self.characters | {who.id: who for who in characters})

    def with_names(self) -> "State":
        """Each side of a task takes the name that its character has now."""
        tasks = []
        for task in self.tasks.values():
            names = {s.name: self.characters.get(s.id, s).name for s in task.sides}
            if any(old != new for old, new in names.items()):
                sides = tuple(replace(side, name=names[side.name]) for side in task.sides)
                tasks.append(replace(task, sides=sides, winner=names.get(task.winner or "")))
        return self.with_tasks(*tasks)

    def without_leftovers(self) -> "State":
        """Without the scene words, the pending aid and the calls of those who have left."""
        scene = tuple(i for i in self.scene if i.who is None or i.who in self.characters)
        pending = {who: each for who, each in self.pending.items() if who in self.characters}
        calls = {i: call for i, call in self.calls.items() if call.cast <= self.characters.keys()}
        return replace(self, scene=scene, pending=pending, calls=calls)

    def with_call(self, call: Call) -> "State":
        return replace(self, calls=self.calls | {call.id: call})

    def without_calls(self, *ids: int) -> "State":
        return replace(self, calls=_patched(self.calls, dict.fromkeys(ids)))

    def with_tasks(self, *tasks: Task) -> "State":
        return replace(self, tasks=self.tasks | {task.id: task for task in tasks})

    def with_new_id(self) -> tuple["State", int]:
        return replace(self, serial=self.serial + 1), self.serial + 1

    def with_session(self, session: Session) -> "State":
        return replace(self, sessions=self.sessions | {session.number: session})

    def with_pending(self, who: int, pending: tuple[Pending, ...]) -> "State":
        return replace(self, pending=_patched(self.pending, {who: pending or None}))


_FIELDS = get_type_hints(State)
_KEYED = [field for field, kind in _FIELDS.items() if get_origin(kind) is dict]
_WHOLE = [field for field in _FIELDS if field not in _KEYED]


def _change_fields() -> list[tuple[str, Any, Any]]:
    fields: list[tuple[str, Any, Any]] = []
    for field in _KEYED:
        key, value = get_args(_FIELDS[field])
        fields.append((field, GenericAlias(dict, (key, value | None)), {}))
    return [*fields, *((field, _FIELDS[field] | UnsetType, UNSET) for field in _WHOLE)]


if TYPE_CHECKING:

    class Change(Value, frozen=True):
        """What an entry did to the state. It replays without rules or dice.

        It has the fields of `State`, each holding only what differs. None removes a key.
        """

        def __getattr__(self, field: str) -> Any: ...

else:
    Change = defstruct("Change", _change_fields(), bases=(Value,), module=__name__)

_CHANGE_FIELDS, _UNCHANGED = Change.__struct_fields__, astuple(Change())


def difference(old: State, new: State) -> Change:
    changed: dict[str, Any] = {}
    for field in _KEYED:
        before, after = getattr(old, field), getattr(new, field)
        if before is not after and before != after:
            changed[field] = dict.fromkeys(sorted(before.keys() - after.keys()))
            changed[field] |= {k: v for k, v in after.items() if before.get(k) != v}
    changed |= {f: getattr(new, f) for f in _WHOLE if getattr(old, f) != getattr(new, f)}
    return Change(**changed)


def _changed_fields(change: Change) -> Iterator[tuple[str, Any]]:
    held = astuple(change)
    return compress(zip(_CHANGE_FIELDS, held, strict=True), map(ne, held, _UNCHANGED))


def applied(state: State, change: Change) -> State:
    changed = {}
    for field, value in _changed_fields(change):
        changed[field] = _patched(getattr(state, field), value) if field in _KEYED else value
    return replace(state, **changed)


def combined(changes: Iterable[Change]) -> Change:
    """The one change that does what several do in turn."""
    fields: dict[str, Any] = {}
    for field, value in chain.from_iterable(map(_changed_fields, changes)):
        fields[field] = fields.get(field, {}) | value if field in _KEYED else value
    return Change(**fields)


def _patched(values: Mapping[Any, Any], patch: Mapping[Any, Any]) -> dict[Any, Any]:
    result = {**values, **patch}
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
    return result
