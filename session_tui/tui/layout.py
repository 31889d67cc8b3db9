"""When the panes stack, and how those of one column share its rows."""

from collections import Counter
from collections.abc import Iterable

from textual.containers import Horizontal, Vertical
from textual.dom import DOMNode
from textual.widget import Widget

WIDE = 80
"""In fewer columns than this, the panes stack."""

Claim = tuple[Widget, int]
"""A pane, and how many rows it would like to have by now, without its border."""


class Column(Vertical):
    BLANK = True  # Its panes cover it, so Textual need not draw it.


class Panes(Horizontal):
    """Two columns of panes, side by side or stacked."""

    BLANK = True

    def __init__(self, left: Iterable[Widget], right: Iterable[Widget]) -> None:
        columns = Column(*left, classes="column left"), Column(*right, classes="column")
        super().__init__(*columns, id="panes")


def is_narrow(node: DOMNode) -> bool:
    return node.app.size.width < WIDE


def shared_rows(room: int, claims: Iterable[Claim]) -> Counter[Widget]:
    """Meets the claims in order, until the rows run out. A pane may claim more each time."""
    given: Counter[Widget] = Counter()
    for pane, rows in claims:
        given[pane] += max(0, min(rows - given[pane], room - given.total()))
    return given


def set_height(pane: Widget, height: int | None) -> None:
    """Only a new height is set, since setting one lays the screen out again."""
    wanted = None if pane.has_class("zoomed") else height
    if wanted != (pane.styles.inline.height and pane.styles.inline.height.value):
        pane.styles.height = wanted
