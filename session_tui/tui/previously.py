"""The end of the Log when a campaign is opened: the recap in brief, and where play stopped."""

from collections.abc import Iterator

from session_tui.campaign.view import View
from session_tui.client import Client
from session_tui.common.prose import Line, listed
from session_tui.tui.short_names import short_name
from session_tui.tui.typesetting import clipped, wrapped


class Previously:
    """Where play stopped is known at once. The recap has to be read, and so is added later."""

    def __init__(self, view: View) -> None:
        self._recap: list[Line] = [[("Previously", "accent")]]
        self._standing = " · ".join(_standing(view))

    def add_recap(self, client: Client) -> None:
        from session_tui.memory import recap, recap_brief

        self._recap = recap_brief.previously(recap.recap_of(client.history, client.view), 200)

    def rows(self, width: int, most: int) -> list[Line]:
        """Where rows are short, the recap gives way first, from its end."""
        room = max(1, most - min(2, len(self._recap)))
        standing = wrapped([(self._standing, "")], width, 0, room) if self._standing else []
        return [*(clipped(line, width) for line in self._recap[: most - len(standing)]), *standing]


def _standing(view: View) -> Iterator[str]:
    if view.turn:
        yield f"{short_name(view, view.turn.name)}'s turn"
    for task in (task for task in view.tasks if task.live and not task.prepared):
        totals = ":".join(str(side.total) for side in task.sides)
        waiting = listed((short_name(view, side.name) for side in task.waiting), "and")
        state = f", {waiting} to roll" * task.under_way if task.status == "running" else ", paused"
        yield f"{'◆ ' * task.secret}{task.name} {totals}/{task.target}{state}"
    for clock in view.clocks:
        if not clock.prepared and clock.filled is not None and clock.status != "done":
            yield f"{'◆ ' * (clock.secret or clock.hidden)}{clock.name} {clock}"
