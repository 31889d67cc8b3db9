"""Applying the difference between two past states to the table as it is now.

Undo, redo and amend all come down to this. `old` is the table as some line left it, `new` is what
it should have left instead, and `now` holds whatever later lines have done since.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from session_tui.campaign import clock
from session_tui.campaign.fights import Combatant, Fight
from session_tui.campaign.money import Holdings
from session_tui.campaign.progress_clocks import ProgressClock
from session_tui.campaign.state import SceneTerm, State, Thing
from session_tui.rules.characters import Character, Pending, Tag, Trait
from session_tui.rules.tasks import Side, Task
from session_tui.rules.terms import Term, merged

T = TypeVar("T")

Path = tuple[Any, ...]
"""A place in the state: names of fields, keys of dictionaries, and last perhaps an item."""


class Conflict(Exception):
    """A later line has built on the value that was to change."""

    def __init__(self, path: Path) -> None:
        self.path = path


class _Rounds(NamedTuple):
    """How far a task has got: the rounds finished, and who has rolled in the next."""

    finished: int
    rolled: frozenset[int]

    @classmethod
    def of(cls, task: Task) -> "_Rounds":
        return cls(task.round, frozenset(slot for slot, s in task.slots.items() if s.rolled))

    def rolls(self, side: int) -> int:
        return self.finished + (side in self.rolled)


def merge(old: State, new: State, now: State) -> State:
    """The state `now`, changed as `old` was changed into `new`. It may raise a `Conflict`.

    Tasks that have gone on since are left for the caller to settle.
    """
    state: State = _struct(old, new, now, (), skip=("clock", "serial"))
    if shift := new.clock - old.clock:
        later = [t for t in state.tasks.values() if t.live and t.id not in old.tasks | new.tasks]
        state = state.with_tasks(*(replace(task, time=task.time + shift) for task in later))
        times = [task.time for task in state.tasks.values() if task.live and not task.secret]
        state = clock.move(state, max([now.clock + shift, *times]), with_tasks=False)
    if state.world and state.world.key and state.world.key not in state.visited:
        state = replace(state, visited=state.visited | {state.world.key: state.world})
    return state.with_names()


def value_at(state: State, path: Path) -> object:
    """What a state holds at a place. For an item of a tuple, whether it is there."""
    value: Any = state
    for step in path:
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, Struct):
            value = getattr(value, step)
        else:
            value = step in (value or ())
    return value


def _value(old: Any, new: Any, now: Any, path: Path) -> Any:
    """Merges a value of any kind. None stands for a key that is not in its dictionary."""
    if old is new or old == new:
        return now
    if now == old:
        return new
    if isinstance(old, Task) and isinstance(new, Task):
        return _task(old, new, now, path)
    if isinstance(old, Character) and isinstance(new, Character) and now:
        return _character(old, new, now, path)
    if isinstance(old, ProgressClock) and isinstance(new, ProgressClock) and now:
        return _clock(old, new, now, path)
    if isinstance(old, Holdings):
        stocks = _sums(old.stocks, new.stocks, now.stocks)
        return Holdings(_sums(old.purses, new.purses, now.purses), stocks)
    if isinstance(old, Fight) and isinstance(new, Fight):
        return _fight(old, new, now, path)
    if isinstance(old, Fight) and now and replace(now, rolled=old.rolled) == old:
        return None
    if isinstance(old, Thing) and new is None:
        return None  # The caller has made sure that no later line used it.
    if isinstance(old, dict):
        keys = dict.fromkeys([*now, *new, *old])
        values = ((k, _value(old.get(k), new.get(k), now.get(k), (*path, k))) for k in keys)
        return {key: value for key, value in values if value not in (None, ())}
    if isinstance(old or new, tuple):
        return _items(old or (), new or (), now or (), path)
    if now == new:
        return now
    raise Conflict(path)


def _struct(old: Struct, new: Struct, now: Any, path: Path, skip: tuple[str, ...] = ()) -> Any:
    values = {
        field: _value(getattr(old, field), getattr(new, field), getattr(now, field), (*path, field))
        for field in old.__struct_fields__
        if field not in skip
    }
    return replace(now, **values)


def _items(old: Sequence[T], new: Sequence[T], now: Sequence[T], path: Path) -> tuple[T, ...]:
    """Merges a tuple, such as the scene's words, whose items each come and go on their own."""
    items = list(now)
    for gone in (Counter(old) - Counter(new)).elements():
        if gone in items:
            items.remove(gone)
        elif not isinstance(gone, Pending):  # The caller has made sure that no roll spent it.
            raise Conflict((*path, gone))
    added = [
        i
        for i in (Counter(new) - Counter(old)).elements()
        if not (isinstance(i, Pending) and i in items)
    ]
    for since in items:
        if since not in old and any(_take_one_place(since, item) for item in added):
            raise Conflict((*path, since))
    return (*items, *added)


def _take_one_place(one: object, other: object) -> bool:
    """Whether two items cannot both be held, as two tags of one name cannot."""
    match one, other:
        case SceneTerm(), SceneTerm():
            return one.who == other.who and _take_one_place(one.term, other.term)
        case Term(), Term():
            return len(merged((one,), (other,))) == 1
        case Pending(), Pending():
            return (one.kind, one.name) == (other.kind, other.name)
        case Tag(), Tag():
            return one.name == other.name
        case Combatant(), Combatant():
            return one.id == other.id
        case Trait(), Trait():
            return bool(one.name) and replace(one, value=other.value) == other
    return one == other


def _amount(old: int, new: int, now: int) -> int:
    return max(0, now + new - old)


def _character(old: Character, new: Character, now: Character, path: Path) -> Character:
    pools = dict.fromkeys([*now.wounds, *new.wounds])
    lost = {p: _amount(*(who.wounds.get(p, 0) for who in (old, new, now))) for p in pools}
    who: Character = _struct(old, new, now, path, skip=("wounds",))
    return replace(who, wounds={pool: wounds for pool, wounds in lost.items() if wounds})


def _clock(old: ProgressClock, new: ProgressClock, now: ProgressClock, path: Path) -> ProgressClock:
    """Merges a progress clock.

    A later tick that met an end of the bar was cut short, and so rests on the earlier ones.
    """
    clock: ProgressClock = _struct(old, new, now, path, skip=("filled",))
    filled = (now.filled or 0) + (new.filled or 0) - (old.filled or 0)
    cut_short = old.filled not in (new.filled, now.filled) and now.filled in (0, now.size)
    if cut_short or not 0 <= filled <= clock.size:
        raise Conflict((*path, "filled"))
    return replace(clock, filled=filled)


def _sums(old: dict[T, int], new: dict[T, int], now: dict[T, int]) -> dict[T, int]:
    sums = {k: now.get(k, 0) + new.get(k, 0) - old.get(k, 0) for k in now | new | old}
    listed = (now.keys() - (old.keys() - new.keys())) | (new.keys() - old.keys())
    return {k: amount for k, amount in sums.items() if amount or k in listed}


def _fight(old: Fight, new: Fight, now: Fight | None, path: Path) -> Fight | None:
    """Merges a fight. A task's roll can be taken back at any time, but only the latest turn."""
    if now is None:
        if replace(old, rolled=new.rolled) != new:
            raise Conflict(path)
        return None
    if (old.turns, old.acted) != (new.turns, new.acted):
        if (now.turns, now.acted) != (old.turns, old.acted):
            raise Conflict((*path, "turns"))
        now = replace(now, turns=new.turns, acted=new.acted)
    since = {task: n for task, n in now.rolled.items() if old.rolled.get(task) != n}
    order = _value(old.order, new.order, now.order, (*path, "order"))
    return replace(now, order=(), rolled=new.rolled | since).with_combatants(order)


def _task(old: Task, new: Task, now: Task | None, path: Path) -> Task | None:
    if now is None:
        if replace(old, time=new.time) != new:
            raise Conflict(path)
        return None
    time = now.time + new.time - old.time
    if replace(now, time=old.time) == old:
        return replace(new, time=time)
    outcome = ("status", "winner", "decided_by")
    skip = ("sides", "time", "round", "variation", *outcome)
    task: Task = replace(_struct(old, new, now, path, skip), time=time)
    task = replace(task, sides=_sides(old, new, now, (*path, "sides")))
    if _stop(old) != _stop(new):
        task = replace(task, status=_value(_stop(old), _stop(new), _stop(now), (*path, "status")))
    return _with_rounds(task, _Rounds.of(old), _Rounds.of(new), _Rounds.of(now), path)


def _sides(old: Task, new: Task, now: Task, path: Path) -> tuple[Side, ...]:
    """Merges a task's sides.

    Where the line changed who rolls, the caller has made sure that nobody has rolled since.
    """
    was, will, sides = old.slots, new.slots, now.slots
    if old.line_up != new.line_up:
        if now.line_up != old.line_up:
            raise Conflict(path)
        sides = {n: replace(side, rolled=sides.get(n, side).rolled) for n, side in will.items()}
        totals = {n: now.slots[n].total + will[n].total - was[n].total for n in was.keys() & will}
        return tuple(replace(s, total=max(0, totals.get(n, s.total))) for n, s in sides.items())
    if any(was[n] != will[n] for n in was.keys() - sides.keys()):
        raise Conflict(path)
    return tuple(_side(was[n], will[n], s, path) if n in was else s for n, s in sides.items())


def _side(old: Side, new: Side, now: Side, path: Path) -> Side:
    terms = _value(old.terms, new.terms, now.terms, path)
    veiled = new.veiled if new.veiled != old.veiled else now.veiled
    return replace(now, terms=terms, total=_amount(old.total, new.total, now.total), veiled=veiled)


def _stop(task: Task) -> str:
    """The part of a task's status that the referee chose, and that does not follow from totals."""
    return task.status if task.status in ("prepared", "paused", "abandoned") else "running"


def _with_rounds(task: Task, old: _Rounds, new: _Rounds, now: _Rounds, path: Path) -> Task:
    """Merges how far a task has got.

    A side whose roll is taken back may roll again, unless the next round has begun.
    """
    if old == new:
        return task
    sides = frozenset(task.slots)
    taken_back = {side for side in sides if new.rolls(side) < old.rolls(side)}
    if now == old:
        now = new
    elif not taken_back:
        raise Conflict((*path, "sides"))
    elif taken_back == sides:
        now = now._replace(finished=now.finished - 1)
    elif now.finished == new.finished:
        now = now._replace(rolled=now.rolled - taken_back)
    elif now == (new.finished + 1, frozenset()):
        now = _Rounds(new.finished, sides - taken_back)
        task = replace(task, time=task.time - task.every)
    task = task.with_sides(*(replace(s, rolled=n in now.rolled) for n, s in task.slots.items()))
    return replace(task, round=now.finished)
