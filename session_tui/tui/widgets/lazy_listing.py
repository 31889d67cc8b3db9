"""A listing of things from the log, which reads older ones only as the cursor nears them."""

from collections.abc import Iterator
from itertools import islice
from typing import TypeVar

from session_tui.common.refusal import Refusal
from session_tui.tui.widgets.listing import Listing

T = TypeVar("T")
BATCH = 40


class LazyListing(Listing[T]):
    """Takes its items from an iterator, a batch at a time."""

    def __init__(self) -> None:
        super().__init__()
        self._rest: Iterator[T] | None = None

    def begin(self, source: Iterator[T]) -> None:
        self.items, self._rest, self.cursor = (), source, 0
        self._read_more()

    def _read_more(self) -> None:
        items = list(self.items)
        try:
            items.extend(islice(self._rest or (), BATCH))
        except Refusal as damage:
            self.notify(str(damage), severity="error", markup=False)
        if len(items) < len(self.items) + BATCH:
            self._rest = None
        self.items = items
        self.redraw()

    def moved(self) -> None:
        if self._rest and self.cursor >= len(self.items) - BATCH // 4:
            self._read_more()

    @property
    def more(self) -> str:
        return "▾ earlier" if self._rest else super().more
