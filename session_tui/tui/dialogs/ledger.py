"""The ledger: each purse and stock, with a chart of its balance and its lines."""

from textual.app import ComposeResult
from textual.binding import Binding

from session_tui.campaign.money import Account
from session_tui.campaign.view import View
from session_tui.client import Log
from session_tui.common.prose import Line
from session_tui.memory import ledger
from session_tui.memory.ledger import LedgerLine
from session_tui.rules.traveller import calendar
from session_tui.tui.dialogs.dialog import Dialog
from session_tui.tui.typesetting import clipped, spread
from session_tui.tui.widgets.canvas import gutter
from session_tui.tui.widgets.chart import balance_chart
from session_tui.tui.widgets.lazy_listing import LazyListing

_ROOM_FOR_BALANCE = 50


class Statement(LazyListing[LedgerLine]):
    """One account's balance, its chart, and its lines from the latest back."""

    heading_rows = 1

    def __init__(self, log: Log, view: View, until: int | None) -> None:
        super().__init__()
        self._log, self._view, self._until = log, view, until
        self.account = Account()
        self._heading: Line = []
        self.empty = [[("No line yet.", "dim")]]

    def show(self, account: Account) -> None:
        self.account = account
        self._heading = next(ledger.statement(self._log, self._view, account))
        self.begin(ledger.lines(self._log, self._view, account, self._until))

    def row(self, item: LedgerLine, width: int) -> Line:
        amount, record = self.account.amount, item.record
        column = max(len(amount(line.amount, "+")) for line in self.items)
        left: Line = [
            (f"{calendar.date(item.moment)}  ", "dim"),
            (amount(item.amount, "+").rjust(column), "bad" if item.amount < 0 else "good"),
            ("  " + "◆ " * record.is_secret, "secret"),
            (item.reason, ""),
        ]
        balance: Line = [(amount(item.balance), "bad" if item.balance < 0 else "dim")]
        return spread(left, balance if width >= _ROOM_FOR_BALANCE else [], width)

    def draw(self, width: int, height: int) -> list[Line]:
        rows = super().draw(width, max(1, height * 3 // 5 - 1))
        head = [gutter(clipped(self._heading, width - 1)), *rows]
        self.highlighted = [y + self.heading_rows for y in self.highlighted]
        room = height - len(head) - 1
        return [*head, [], *balance_chart(self.account, self.items, width, room)]


class Ledger(Dialog[None]):
    """Turns through the accounts that the seat may see."""

    DEFAULT_CSS = """
    Ledger > #box { width: 90; height: 30; }
    Ledger Statement { height: 1fr; }
    """
    BINDINGS = [
        Binding("enter,q,ctrl+l", "close"),
        Binding("left,shift+tab", "turn(-1)"),
        Binding("right,tab", "turn(1)"),
    ]
    KEYS = {"←→ other accounts": "right", "↑↓ scroll": "", "Enter closes": "enter"}

    def __init__(self, log: Log, view: View, first: Account, until: int | None = None) -> None:
        """For a view of the past, `until` is its last entry."""
        super().__init__(f"Ledger · {calendar.date(view.state.clock)}")
        used = {*view.state.holdings.purses, *view.state.secret_holdings.purses, first.purse}
        known = view.state.characters.values() if view.referee else view.party
        owners = (who for who in known if who.id in used)
        self._accounts = [Account(), *view.stocks, *(Account(o.id, o.name, o.npc) for o in owners)]
        self._at = next((at for at, one in enumerate(self._accounts) if one.key == first.key), 0)
        self._statement = Statement(log, view, until)

    def body(self) -> ComposeResult:
        self.action_turn(0)
        yield self._statement

    def action_turn(self, by: int) -> None:
        self._at = (self._at + by) % len(self._accounts)
        self._statement.show(self._accounts[self._at])
