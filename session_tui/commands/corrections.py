"""Changing what a past line did, while later lines stand."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from session_tui.campaign import clock
from session_tui.campaign.entries import VOID, Entry
from session_tui.campaign.events import (
    ClockSet,
    Event,
    Posted,
    Progress,
    TaskStatus,
    ThreadChanged,
    rolls_of,
    subjects,
)
from session_tui.campaign.merging import Conflict, Path, merge, value_at
from session_tui.campaign.state import THING_FIELDS, State, Thing, difference
from session_tui.commands import past, task_steps, wounds
from session_tui.commands.context import Context
from session_tui.common.refusal import Refusal
from session_tui.common.text import key
from session_tui.rules.characters import Character
from session_tui.rules.tasks import Task


class Correction:
    """Takes the table as it is now through the differences that an undo or an amendment makes."""

    def __init__(
        self, context: Context, lines: Iterable[Entry], *, only_players_since: bool = False
    ) -> None:
        """`lines` are the entries being corrected. The flag saves looking through the journal."""
        self._context, self._history = context, context.history
        self._own = {entry.n for entry in lines}
        self._only_players_since = only_players_since
        self.state = context.state
        self._moved_on: set[int] = set()

    def _later(self) -> Iterator[Entry]:
        first = min(self._own)
        if self._only_players_since and self._history.snapshot.last_by_player < first:
            return iter(())
        return (entry for entry in past.after(self._history, first) if entry.n not in self._own)

    def apply(self, old: State, new: State, *, since: int, with_sessions: bool = False) -> None:
        """Makes the table as if entry `since` had left `new` and not `old`.

        A game session that the line happened to open stays, if later lines belong to it.
        """

        def later() -> Iterator[Entry]:
            return (entry for entry in self._later() if entry.n > since)

        if next(later(), None):
            sessions = new.sessions if with_sessions else old.sessions
            new = replace(new, played=old.played, sessions=sessions)
        else:
            self.state = _with_sessions_of(old, new, self.state)
            new = replace(new, played=old.played, sessions=old.sessions)
        if new.clock != old.clock and any(_sets_clock_outright(entry) for entry in later()):
            new = clock.at_times_of(old, new)
        self._refuse_if_used(old, new, later())
        try:
            state = merge(old, new, self.state).without_leftovers()
            state = state.with_characters(*self._wounded_afresh(old, new, state, later))
            _check(state, self.state)
        except Conflict as conflict:
            raise self._rests_on(self._culprit(conflict.path, later())) from None
        shifts = (state.clock, state.holdings) != (self.state.clock, self.state.holdings)
        for entry in later() if shifts else ():
            if _is_outdated(entry.event, self.state, state):
                raise self._rests_on(entry)
        for task in state.tasks.values():
            was, will, now = (each.tasks.get(task.id) for each in (old, new, self.state))
            if (
                was
                and will
                and now
                and _course(was) != _course(will)
                and _course(now) != _course(was)
            ):
                self._moved_on.add(task.id)
        self.state = state

    def _wounded_afresh(
        self, old: State, new: State, merged: State, later: Callable[[], Iterator[Entry]]
    ) -> Iterator[Character]:
        """Later damage that ran on, or healing that was cut short, is dealt again in its order."""
        sheets = self._context.rules.sheets
        for who in merged.characters.values():
            was, will, now = (state.characters.get(who.id) for state in (old, new, self.state))
            if not (was and will and now) or was.wounds == will.wounds:
                continue
            was, will = replace(who, wounds=was.wounds), replace(who, wounds=will.wounds)
            for entry in later():
                stands = not entry.reveals and past.mark(self._history, entry) not in VOID
                if stands and (wound := wounds.in_event(entry.event)) and wound.who.id == who.id:
                    was, will = (wounds.applied(sheets, each, wound) for each in (was, will))
            if was.wounds == now.wounds:
                yield will
            elif len({*was.wounds, *will.wounds, *now.wounds}) > 1 or not now.wounds:
                raise Conflict(("characters", who.id, "wounds"))

    def settle(self) -> tuple[TaskStatus, ...]:
        """Decides the tasks that had gone on since, as after any edit. Gives where they stand."""
        context, statuses = self._context, []
        for identity in sorted(self._moved_on & self.state.tasks.keys()):
            view = context.truth_at(self.state)
            if (task := self.state.tasks[identity]).status != "abandoned":
                task = task_steps.decide(context, task, view)
            state = self.state.with_tasks(task)
            try:
                _check(state, context.state)
            except Conflict as conflict:
                raise self._rests_on(self._culprit(conflict.path, self._later())) from None
            self.state = state
            statuses.append(task_steps.status_of(context, task, state))
        return tuple(statuses)

    def _refuse_if_used(self, old: State, new: State, later: Iterator[Entry]) -> None:
        """A later line may have used a character, a task or some aid without changing it."""
        things, still = old.things, new.things
        gone = things.keys() - still.keys()
        hidden = {
            i for i, thing in still.items() if thing.secret and i in things and not things[i].secret
        }
        taken = {
            who: lost
            for who, pending in old.pending.items()
            if (lost := [each for each in pending if each not in new.pending.get(who, ())])
        }
        both = old.tasks.keys() & new.tasks.keys()
        recast = {i for i in both if old.tasks[i].line_up != new.tasks[i].line_up}
        for entry in later if gone or hidden or taken or recast else ():
            used = _ids_in(entry)
            if used & recast and rolls_of(entry.event):
                raise self._rests_on(entry)
            if used & gone or (entry.public and used & hidden):
                raise self._rests_on(entry)
            for who in taken.keys() & entry.change.pending.keys():
                left = entry.change.pending[who] or ()
                if any(each.for_helpers or each not in left for each in taken[who]):
                    raise self._rests_on(entry)

    def _culprit(self, path: Path, later: Iterator[Entry]) -> Entry | None:
        """The first later entry that changed a place in the state."""
        empty = difference(self.state, self.state)
        for entry in later:
            if getattr(entry.change, path[0]) != getattr(empty, path[0]):
                before, after = (self._history.state_at(n) for n in (entry.n - 1, entry.n))
                if value_at(before, path) != value_at(after, path):
                    return entry
        return None

    def _rests_on(self, entry: Entry | None) -> Refusal:
        if entry is None:
            return Refusal(
                "A later correction has changed what that line did. Take that back first."
            )
        while entry.follows:
            entry = self._history.journal[entry.n - 1]
        what = past.summary(self._history, entry)
        return Refusal(f"#{entry.n} rests on that line ({what}). First: undo #{entry.n}")


def _with_sessions_of(old: State, new: State, now: State) -> State:
    """For the latest line that stands. Lines undone by number may have left their sessions."""
    numbers = old.sessions.keys() | new.sessions.keys()
    if changed := [n for n in numbers if old.sessions.get(n) != new.sessions.get(n)]:
        kept = {n: session for n, session in now.sessions.items() if n < min(changed)}
        back = {n: session for n, session in new.sessions.items() if n >= min(changed)}
        now = replace(now, sessions=kept | back)
    return now if old.played == new.played else replace(now, played=new.played)


def _is_outdated(event: Event, now: State, corrected: State) -> bool:
    """Whether a later event set a balance that would change, or fell on a date yet to come."""
    match event:
        case Posted(moves=[move], outright=True):
            return now.holdings.of(move.account) != corrected.holdings.of(move.account)
        case Posted(due=int(due)):
            return corrected.clock < due <= now.clock
        case ThreadChanged(action="due"):
            return corrected.clock < event.last_date <= now.clock
    return False


def _sets_clock_outright(entry: Entry) -> bool:
    return isinstance(entry.event, ClockSet) and entry.event.outright


def _course(task: Task) -> object:
    """All that decides whether a task has ended, and how."""
    sides = [(side.total, side.rolled) for side in task.sides]
    return sides, task.target, task.round, task.limit, task.status


def _ids_in(entry: Entry) -> set[int | None]:
    ids = {*subjects(entry.event), entry.seat, *entry.change.pending}
    for roll in rolls_of(entry.event):
        ids |= {roll.plan.id, *roll.plan.helpers}
    if isinstance(entry.event, Progress) and (task := entry.change.tasks.get(entry.event.task.id)):
        ids |= set(task.team)
    return ids


def _check(state: State, before: State) -> None:
    """Raises a conflict where a correction would leave a table that no line could have made."""
    for task in state.tasks.values():
        revived = task.live and not (task.id in before.tasks and before.tasks[task.id].live)
        for identity in task.team if revived else ():
            if identity not in state.characters:
                raise Conflict(("characters", identity, "id"))
    for field in THING_FIELDS:
        for thing in getattr(state, field).values():
            if (old := getattr(before, field).get(thing.id)) is None or old.name != thing.name:
                _check_name(state, thing)
    for name in state.holdings.stocks | state.secret_holdings.stocks:
        public = state.holdings.stocks.get(name, 0)
        if min(public, public + state.secret_holdings.stocks.get(name, 0)) < 0:
            raise Conflict(("holdings" if public < 0 else "secret_holdings", "stocks", name))
    if state.sessions.keys() != set(range(1, len(state.sessions) + 1)):
        raise Conflict(("sessions", max(state.sessions)))


def _check_name(state: State, thing: Thing) -> None:
    for field in THING_FIELDS:
        for other in getattr(state, field).values():
            if other.id != thing.id and key(other.name) == key(thing.name):
                raise Conflict((field, other.id, "name"))
