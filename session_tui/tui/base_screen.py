"""What the two main screens share: the frame of panes, its sizes, and zooming."""

from textual import events
from textual.screen import Screen
from textual.widget import Widget

from session_tui.client import Client
from session_tui.tui.faults import Survivor
from session_tui.tui.widgets.bars import MessageBar, StatusBar
from session_tui.tui.widgets.canvas import Canvas


class BaseScreen(Survivor, Screen[None]):
    """One seat's panes, between a status bar and a line for messages."""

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
        height = max(3, min(rows + 2, int(self.pane_rows * share)))
        wanted = None if pane.has_class("zoomed") else height
        if wanted != (pane.styles.inline.height and pane.styles.inline.height.value):
            pane.styles.height = wanted

    def fit_panes(self) -> None:
        raise NotImplementedError

    def on_resize(self, event: events.Resize) -> None:
        self.fit_panes()

    def action_zoom(self) -> None:
        """The focused pane, or from the prompt the log."""
        focused = self.focused
        pane = focused if isinstance(focused, Canvas) else self.query_one("#log")
        zoomed = None if self.has_class("zooming") else pane
        self.set_class(zoomed is not None, "zooming")
        for widget in self.query(".pane, .column"):
            widget.set_class(zoomed is not None and widget in (zoomed, zoomed.parent), "zoomed")
        self.fit_panes()
