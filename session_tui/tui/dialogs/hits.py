"""What `find` found. Choosing a hit opens it in review."""

from collections.abc import Callable
from itertools import chain

from textual.app import ComposeResult
from textual.binding import Binding

from session_tui.campaign.narration import Record
from session_tui.client import Client, Log
from session_tui.common.prose import Line
from session_tui.memory import search
from session_tui.rules.traveller import calendar
from session_tui.tui.dialogs.dialog import Dialog
from session_tui.tui.typesetting import clipped, wrapped
from session_tui.tui.widgets.canvas import gutter
from session_tui.tui.widgets.lazy_listing import LazyListing

_DETAIL_ROWS = 4


class HitList(LazyListing[Record]):
    """A row for each hit, and below them the whole of the one under the cursor."""

    BINDINGS = [Binding("enter", "choose")]

    def __init__(self, log: Log, review: Callable[[int], object]) -> None:
        super().__init__()
        self._log, self._review = log, review
        self.empty = [[("Nothing found.", "dim")]]

    def row(self, item: Record, width: int) -> Line:
        place = f"#{item.number} {calendar.date(item.entry.clock)} "
        return clipped([(place, "dim"), *self._log.lines(item)[0]], width)

    def draw(self, width: int, height: int) -> list[Line]:
        rows = super().draw(width, max(1, height - _DETAIL_ROWS - 1))
        if not self.current:
            return rows
        lines = self._log.lines(self.current)
        detail = (row for line in lines for row in wrapped(line, width - 2, 0, _DETAIL_ROWS))
        return [*rows, [("─" * width, "dim")], *map(gutter, detail)]

    def action_choose(self) -> None:
        if self.current:
            self._review(self.current.entry.n)


class Hits(Dialog[None]):
    """Latest first. It stays under the review, so that leaving that comes back to the list."""

    DEFAULT_CSS = "Hits > #box { width: 100; }"
    BINDINGS = [Binding("q", "close")]
    KEYS = {"Enter opens in review": "enter", "q closes": "q"}

    def __init__(self, client: Client, words: str, review: Callable[[int], object]) -> None:
        """Refuses a bad filter. `review` is given the chosen entry's place in the journal."""
        super().__init__(f"Find {words}")
        found = search.hits(log := client.log, search.parse(client, words), backwards=True)
        self._records = log.records(chain.from_iterable(found))
        self._list = HitList(log, review)

    def body(self) -> ComposeResult:
        self._list.begin(self._records)
        rows = len(self._list.items) + _DETAIL_ROWS + 1 if self._list.items else 1
        self._list.styles.height = max(1, min(rows, self.app.size.height - 2))
        yield self._list
