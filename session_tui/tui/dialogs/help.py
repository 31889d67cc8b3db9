"""F1: the keys, the commands, and the rule tables in play."""

from collections.abc import Iterable, Iterator
from functools import partial

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding
from textual.dom import DOMNode
from textual.widget import Widget
from textual.widgets import Tab, Tabs

from session_tui.client import Client, command_charts, word_chart
from session_tui.common.prose import Line
from session_tui.rules.system import Chart
from session_tui.tui.dialogs.dialog import Dialog
from session_tui.tui.dialogs.reader import Page
from session_tui.tui.typesetting import fitted, wrapped
from session_tui.tui.widgets.canvas import available


def chart_rows(charts: Iterable[Chart], width: int) -> list[Line]:
    rows: list[Line] = []
    for chart in charts:
        column = min(max((cell_len(left) for left, _ in chart.rows), default=0), width * 2 // 5) + 2
        rows.append([(chart.title, "accent")])
        for left, right in chart.rows:
            if cell_len(left) > column - 2:
                rows += wrapped([(f" {left}", "strong")], width, 3)
                left = ""
            rows += wrapped(
                [(fitted(f" {left}", column + 1), "strong"), (right, "")], width, column + 1
            )
        rows.append([])
    return rows[:-1]


class HelpDialog(Dialog[None]):
    DEFAULT_CSS = "HelpDialog > #box { width: 100; height: 100%; }"
    AUTO_FOCUS = "Page"
    BINDINGS = [
        Binding("f1,q,enter", "close"),
        Binding("left,shift+tab", "turn(-1)"),
        Binding("right,tab", "turn(1)"),
    ]
    KEYS = {"←→ pages": "right", "↑↓ scroll": "", "Enter closes": "enter"}

    def __init__(self, play: Widget, client: Client) -> None:
        super().__init__("Help")
        rules, seat = client.rules, client.seat
        verbs = client.verbs()
        self._pages = {
            "Keys": list(_keys(play, client)),
            "Commands": list(command_charts(verbs)),
            "Words": [word_chart(rules, seat)],
            "Rules": rules.charts(),
        }
        self._page = Page(partial(chart_rows, self._pages["Keys"]), margin=4)

    def body(self) -> ComposeResult:
        tabs = Tabs(*(Tab(name, id=name) for name in self._pages))
        tabs.can_focus = False
        yield tabs
        yield self._page

    def action_turn(self, by: int) -> None:
        tabs = self.query_one(Tabs)
        if by > 0:
            tabs.action_next_tab()
        else:
            tabs.action_previous_tab()

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        self._page.show(partial(chart_rows, self._pages[event.tab.id or "Keys"]))


def _keys(play: Widget, client: Client) -> Iterator[Chart]:
    examples = client.rules.tables.examples
    steps = [
        ("A character", examples["add"]),
        ("An opponent", "npc Alien +5"),
        ("A task", examples["task"]),
        ("A fight", "npc Goon +3 x6, then fight"),
        ("A condition", "tag prone, or tag Kara stunned -2 3r"),
        ("A clock", "clock Alarm 6, then tick"),
        ("Money", "cr +5000 advance, pay 100 berthing, stock Fuel +40"),
        ("A promise", "due +3d Bring Tesk the core, then done Tesk"),
    ]
    start = [*(steps if client.seat.referee else []), ("A check", examples["check"])]
    start.append(("Looking back", "recap, find WORDS, show NAME"))
    yield Chart("To start, type (the start of a word will do)", start)
    general = [("tab", "Next pane")]
    yield Chart("Anywhere", [*_key_rows(play, play), *general, *_key_rows(play, play.app)])
    for title in ("Prompt", "Modifiers", "Tasks", "Party", "Log"):
        yield Chart(title, _key_rows(play, play.query_one(f"#{title.lower()}")))
    graded = client.view.notation.graded
    marks = [("[x]", "for one roll"), ("[∞]", "lasts for the scene"), ("★", graded)]
    marks += [("▶", "whose turn it is"), ("▸", "folded: Enter unfolds it")]
    yield Chart(
        "Marks", [*marks, *([("◆", "for the referee alone")] if client.seat.referee else [])]
    )


def _key_rows(play: Widget, node: DOMNode) -> list[tuple[str, str]]:
    return [(play.app.get_key_display(b), b.tooltip or b.description) for b in available(node)]
