"""What stands in the way of a correction, beyond a value that a later line has changed."""

from collections.abc import Iterator

from session_tui.campaign.entries import Entry
from session_tui.campaign.events import (
    Posted,
    Progress,
    ThreadChanged,
    rolls_of,
    subjects,
)
from session_tui.campaign.merging import Conflict
from session_tui.campaign.state import THING_FIELDS, State, Thing
from session_tui.common.text import key


def first_to_use(old: State, new: State, later: Iterator[Entry]) -> Entry | None:
    """The first later entry that used a character, a task, a call or some aid that is to go."""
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
    unasked = old.calls.keys() - new.calls.keys()
    if not (gone or hidden or taken or recast or unasked):
        return None
    for entry in later:
        used = _ids_in(entry)
        rolled_for = used & recast and rolls_of(entry.event)
        if used & gone or rolled_for or (entry.public and used & hidden):
            return entry
        if unasked & entry.change.calls.keys():
            return entry
        for who in taken.keys() & entry.change.pending.keys():
            left = entry.change.pending[who] or ()
            if any(each.for_helpers or each not in left for each in taken[who]):
                return entry
    return None


def _ids_in(entry: Entry) -> set[int | None]:
    ids = {*subjects(entry.event), entry.seat, *entry.change.pending}
    for roll in rolls_of(entry.event):
        ids |= {roll.plan.id, *roll.plan.helpers}
    if isinstance(entry.event, Progress) and (task := entry.change.tasks.get(entry.event.task.id)):
        ids |= set(task.team)
    for call in filter(None, entry.change.calls.values()):
        ids |= call.cast
    return ids


def is_outdated(entry: Entry, now: State, corrected: State) -> bool:
    """Whether a later event set a balance that would change, or fell on a date yet to come."""
    match event := entry.event:
        case Posted(moves=[move], outright=True):
            public = now.holdings.of(move.account) != corrected.holdings.of(move.account)
            return public or (entry.secret and now.secret_holdings != corrected.secret_holdings)
        case Posted(due=int(due)):
            return corrected.clock < due <= now.clock
        case ThreadChanged(action="due"):
            return corrected.clock < event.last_date <= now.clock
    return False


def check(state: State, before: State) -> None:
    """Raises a conflict where a correction would leave a table that no line could have made."""
    for task in state.tasks.values():
        revived = task.live and not (task.id in before.tasks and before.tasks[task.id].live)
        for identity in task.team:
            if revived and identity not in state.characters:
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
