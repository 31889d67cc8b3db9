"""F1: the keys, the commands, and the rule tables in play."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import groupby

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

KEY_LINES = {
    "step('round')": "round",
    "step('task')": "round",
    "step('turn')": "next",
    "step('call')": "roll",
    "step('wait')": "roll",
    "end_turn": "next",
    "again": "again",
    "line('undo')": "undo",
    "line('redo')": "redo",
    "new_task": "form task",
    "new_character": "form character",
    "ledger": "cr",
    "threads": "threads",
    "line('help')": "help",
    "zoom": "zoom",
    "line('review')": "review",
    "look_as_player": "peek",
    "command_palette": "menu",
    "quit": "quit",
}
"""For the action of each key that works anywhere, the line that does the same."""


def chart_rows(charts: Iterable[Chart], width: int) -> list[Line]:
    rows: list[Line] = []
    for chart in charts:
        column = min(max((cell_len(left) for left, _ in chart.rows), default=0), width * 2 // 5) + 2
        rows += wrapped([(chart.title, "accent")], width)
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
    DEFAULT_CSS = """
    HelpDialog > #box { width: 100; height: 100%; }
    HelpDialog.-narrow Tab { padding: 0 1 0 0; }
    """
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
        self._pages = {
            "Keys": list(_keys(play, client)),
            "Commands": list(_commands(client)),
            "Words": [word_chart(rules, seat)],
            "Rules": rules.charts(),
            "Panes": list(_panes(play, client)),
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
    referees = [
        ("A character", examples["add"]),
        ("A task", examples["task"]),
        ("A fight", "npc Goon +3 x6, then fight"),
        ("Money and promises", "cr +5000 advance, due +3d Bring Tesk the core"),
        ("Players", "ask Kara Spot, tell Kara He lies"),
    ]
    players = [("A whisper", "tell referee I pocket it")]
    start = [*(referees if client.seat.referee else players), ("A check", examples["check"])]
    start.append(("Looking back", "recap, find WORDS, show NAME"))
    yield Chart("To start, type (the start of a word will do)", start)
    keys = [*_key_rows(play, KEY_LINES), ("tab", "Next pane"), *_key_rows(play.app, KEY_LINES)]
    yield Chart("Anywhere: a key, or its command", keys)


def _commands(client: Client) -> Iterator[Chart]:
    """The names alone come first, on one screen."""
    groups = groupby(client.verbs(), lambda verb: verb.group.value)
    index = [(group, " ".join(verb.name for verb in verbs)) for group, verbs in groups]
    yield Chart("'help NAME' explains one, and all follow below", index)
    yield from command_charts(client.verbs())


def _panes(play: Widget, client: Client) -> Iterator[Chart]:
    for title in ("Prompt", "Character", "Modifiers", "Tasks", "Party", "Log"):
        yield from (Chart(title, _key_rows(pane, {})) for pane in play.query(f"#{title.lower()}"))
    graded = client.view.notation.graded
    marks = [("[x]", "for one roll"), ("[∞]", "lasts for the scene"), ("★", graded)]
    marks += [("▶", "whose turn it is"), ("▸", "folded: Enter unfolds it"), ("↕", "it scrolls")]
    hidden = "hidden from players" if client.seat.referee else "for you and the referee alone"
    yield Chart("Marks", [*marks, ("◆", hidden)])


def _key_rows(node: DOMNode, lines: Mapping[str, str]) -> list[tuple[str, str]]:
    return [
        (
            f"{node.app.get_key_display(each):3} {lines.get(each.action, '')}".rstrip(),
            each.tooltip or each.description,
        )
        for each in available(node)
    ]
