"""The review's chart, which follows the cursor."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from session_tui.campaign.entries import Entry
from session_tui.campaign.events import Posted
from session_tui.campaign.view import View
from session_tui.client import Log
from session_tui.common.prose import Line
from session_tui.memory import ledger
from session_tui.review.races import race_until
from session_tui.tui.widgets.canvas import Canvas
from session_tui.tui.widgets.chart import balance_chart, race_chart
from session_tui.tui.widgets.lazy_listing import BATCH

Plotter = Callable[[int, int], list[Line]]
"""Draws a chart for a width and a height."""


class ChartPane(Canvas, can_focus=True):
    """The chart that suits the entry under review."""

    def __init__(self) -> None:
        super().__init__("Race", id="race")
        self.heading = "Race"
        self.plotter: Plotter | None = None

    def follow(self, log: Log, view: View, entry: Entry, task: int | None) -> None:
        """Shows the balance for a line of the ledger, and for any other entry the task's race."""
        if isinstance(entry.event, Posted):
            accounts = (move.account for move in entry.event.moves)
            account = min(accounts, key=lambda each: (each.npc, each.purse))
            if view.referee or not account.npc:
                lines = list(islice(ledger.lines(log, view, account, entry.n), BATCH))
                self._show(str(account), partial(balance_chart, account, lines))
                return
        race = race_until(log, task, entry.n) if task else None
        self._show("Race", partial(race_chart, race) if race else None)

    def _show(self, heading: str, plotter: Plotter | None) -> None:
        self.heading, self.plotter = heading, plotter
        self.retitle(heading)
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        return self.plotter(width - 1, height) if self.plotter else [[(" No task here.", "dim")]]
