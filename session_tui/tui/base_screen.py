"""What the two main screens share: the frame of panes, zooming, the ledger and the threads."""

from collections import Counter
from collections.abc import Sequence

from textual import events, on
from textual.binding import Binding
from textual.screen import Screen
from textual.widget import Widget

from session_tui.campaign import reports
from session_tui.campaign.money import Account
from session_tui.campaign.view import View
from session_tui.client import Client
from session_tui.tui.faults import Survivor
from session_tui.tui.layout import Claim, is_narrow, set_height, shared_rows
from session_tui.tui.widgets.bars import MessageBar, StatusBar
from session_tui.tui.widgets.canvas import Canvas

MEMORY_KEYS = [
    Binding("ctrl+l", "ledger", "ledger", tooltip="Open the ledger", id="ledger"),
    Binding("ctrl+g", "threads", "threads", tooltip="List the open threads", id="threads"),
]


class BaseScreen(Survivor, Screen[None]):
    """One seat's panes, between a status bar and a line for messages."""

    BLANK = True
    message: MessageBar

    def __init__(self, client: Client, *, confined: bool = False) -> None:
        """A confined seat has no way to the machine's files."""
        super().__init__()
        self.client, self.confined = client, confined
        self.status = StatusBar()

    @property
    def pane_rows(self) -> int:
        """The height of the screen without its four bars."""
        return self.app.size.height - 4

    def fit(self, pane: Widget, rows: int, share: float = 1) -> None:
        """Gives a pane the rows that it wants, up to a share of the screen."""
        set_height(pane, max(3, min(rows + 2, int(self.pane_rows * share))))

    def share_column(self, panes: Sequence[Widget], claims: Sequence[Claim]) -> Counter[Widget]:
        """Sizes the panes of one column, and gives each one's rows. The last takes what is left."""
        borders = {p: 1 if is_narrow(self) and p is not self.focused else 2 for p in panes}
        room = self.pane_rows - sum(borders.values())
        given = shared_rows(room, ((pane, rows) for pane, rows in claims if pane in panes))
        for pane in panes:
            set_height(pane, None if pane is panes[-1] else given[pane] + borders[pane])
            if pane.has_class("zoomed"):
                given[pane] = self.pane_rows - 2
        return given

    def fit_stacked(self) -> None:
        raise NotImplementedError

    def fit_side_by_side(self) -> None:
        raise NotImplementedError

    def fit_panes(self) -> None:
        if is_narrow(self) != self.has_class("-narrow"):
            self.toggle_class("-narrow")
            for pane in self.query(".pane"):
                set_height(pane, None)
        if is_narrow(self):
            self.fit_stacked()
        else:
            self.fit_side_by_side()

    @on(events.Resize)
    @on(events.DescendantFocus)
    @on(Canvas.Resized)
    def _refit(self) -> None:
        self.fit_panes()

    def moment(self) -> tuple[View, int | None]:
        """The table that the screen shows, and for one of the past its last entry."""
        return self.client.view, None

    def action_ledger(self, account: Account | None = None) -> None:
        from session_tui.tui.dialogs.ledger import Ledger

        view, until = self.moment()
        self.app.push_screen(Ledger(self.client.log, view, account or Account(), until))

    def action_threads(self) -> None:
        from session_tui.tui.dialogs.reader import Reader

        view, _ = self.moment()
        lines = [reports.thread_line(view, thread) for thread in view.threads]
        self.app.push_screen(Reader("Threads", lines or [[("No thread is open.", "dim")]]))

    def action_zoom(self, name: str = "") -> None:
        """Zooms the pane named. With no name: the focused one, or else the log, or back."""
        focused = self.focused
        pane = focused if isinstance(focused, Canvas) else self.query_one(f"#{name or 'log'}")
        zoomed = None if self.has_class("zooming") and not name else pane
        self.set_class(zoomed is not None, "zooming")
        for widget in self.query(".pane, .column"):
            widget.set_class(zoomed is not None and widget in (zoomed, zoomed.parent), "zoomed")
        self.fit_panes()
