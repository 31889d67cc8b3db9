"""Carrying an amended roll's effects past whatever has been entered since."""

from msgspec.structs import replace

from session_tui.campaign.state import State
from session_tui.common.refusal import Refusal
from session_tui.rules.tasks import Task

_INCIDENTAL = {"time", "status", "name", "secret", "place"}
"""What can happen to a task without bearing on how its last round went."""
_BUILT_ON = "What that roll changed has been edited since. Undo back to it, then amend."


def merged(old: State, new: State, now: State) -> State:
    """`old` is the table after the roll as it was, and `new` after the roll as amended."""
    state = replace(now, clock=now.clock + new.clock - old.clock)
    for who in old.boons.keys() | new.boons.keys():
        if old.boons.get(who) != new.boons.get(who):
            if now.boons.get(who) != old.boons.get(who):
                raise Refusal(_BUILT_ON)
            state = state.with_boons(who, new.boons.get(who, ()))
    for identity, amended in new.tasks.items():
        if amended != old.tasks.get(identity, amended):
            state = state.with_tasks(*_task(old.tasks[identity], amended, now.tasks.get(identity)))
    return state


def _task(old: Task, new: Task, now: Task | None) -> list[Task]:
    changes = {field: getattr(new, field) for field in _differing(old, new) - {"time"}}
    if now is None:
        if changes:
            raise Refusal(_BUILT_ON)
        return []
    if changes and (_differing(old, now) - _INCIDENTAL or now.live != old.live):
        raise Refusal(_BUILT_ON)
    return [replace(now, time=now.time + new.time - old.time, **changes)]


def _differing(one: Task, other: Task) -> set[str]:
    return {f for f in Task.__struct_fields__ if getattr(one, f) != getattr(other, f)}
