"""Changing what a past line did, while later lines stand."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from session_tui.campaign import clock, wounds
from session_tui.campaign.entries import VOID, Entry
from session_tui.campaign.events import (
    ClockSet,
    TaskStatus,
)
from session_tui.campaign.merging import Conflict, Path, merge, value_at
from session_tui.campaign.state import Change, State
from session_tui.commands import conflicts, past, task_steps
from session_tui.commands.context import Context
from session_tui.common.refusal import Refusal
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
        if user := conflicts.first_to_use(old, new, later()):
            raise self._rests_on(user)
        try:
            state = merge(old, new, self.state).without_leftovers()
            state = state.with_characters(*self._wounded_afresh(old, new, state, later))
            conflicts.check(state, self.state)
        except Conflict as conflict:
            raise self._rests_on(self._culprit(conflict.path, later())) from None
        if _counts(state) != _counts(self.state):
            for entry in later():
                if conflicts.is_outdated(entry, self.state, state):
                    raise self._rests_on(entry)
        for identity in old.tasks.keys() & new.tasks.keys() & self.state.tasks.keys():
            was, will, now = (_course(table.tasks[identity]) for table in (old, new, self.state))
            if was not in (will, now):
                self._moved_on.add(identity)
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
                conflicts.check(state, context.state)
            except Conflict as conflict:
                raise self._rests_on(self._culprit(conflict.path, self._later())) from None
            self.state = state
            statuses.append(task_steps.status_of(context, task, state))
        return tuple(statuses)

    def _culprit(self, path: Path, later: Iterator[Entry]) -> Entry | None:
        """The first later entry that changed a place in the state."""
        empty = Change()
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
    """`now` with the game sessions of `new`, when it is the latest line that is corrected.

    Lines undone by number may have left their sessions, which go too.
    """
    numbers = old.sessions.keys() | new.sessions.keys()
    if changed := [n for n in numbers if old.sessions.get(n) != new.sessions.get(n)]:
        kept = {n: session for n, session in now.sessions.items() if n < min(changed)}
        back = {n: session for n, session in new.sessions.items() if n >= min(changed)}
        now = replace(now, sessions=kept | back)
    return now if old.played == new.played else replace(now, played=new.played)


def _sets_clock_outright(entry: Entry) -> bool:
    return isinstance(entry.event, ClockSet) and entry.event.outright


def _counts(state: State) -> object:
    """The clock and the balances, which later lines may have taken as given."""
    return state.clock, state.holdings, state.secret_holdings


def _course(task: Task) -> object:
    """All that decides whether a task has ended, and how."""
    sides = [(side.total, side.rolled) for side in task.sides]
    return sides, task.target, task.round, task.limit, task.status
