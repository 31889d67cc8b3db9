"""The game clock. All that hangs on the passing of time belongs here."""

from msgspec.structs import replace

from session_tui.campaign.state import State
from session_tui.common.refusal import Refusal
from session_tui.rules.traveller import calendar


def move(state: State, moment: int, *, with_tasks: bool = True) -> State:
    """The table at another moment.

    Each live task keeps its own time, which comes along unless it is a round that moves the clock.
    """
    if not 0 <= moment < calendar.END:
        raise Refusal("That leaves the calendar, which runs from year 0 to 9999.")
    begun = (task for task in state.tasks.values() if task.live and not task.prepared)
    tasks = (replace(task, time=moment) for task in begun if with_tasks)
    return replace(state.with_tasks(*tasks), clock=moment)


def at_times_of(other: State, state: State) -> State:
    """The table with the clock, and the tasks' own times, as another table has them."""
    both = (task for task in state.tasks.values() if task.id in other.tasks)
    tasks = (replace(task, time=other.tasks[task.id].time) for task in both)
    return replace(state.with_tasks(*tasks), clock=other.clock)
