"""The line above the panes, and the two under the prompt."""

from collections.abc import Iterator, Sequence

from session_tui.campaign.money import PARTY_PURSE, Account
from session_tui.campaign.view import View
from session_tui.common.prose import Line, Span
from session_tui.common.text import clean
from session_tui.rules.traveller import calendar
from session_tui.tui.layout import is_narrow
from session_tui.tui.typesetting import spread, width_of, wrapped
from session_tui.tui.widgets.canvas import Canvas, Tap, available

_MOST_ROWS = 3
_KEPT = 9
_GAP: Span = ("  ", "aside")


class StatusBar(Canvas):
    """The seat and the campaign at the left; the purse, stocks, world and date at the right."""

    def __init__(self) -> None:
        super().__init__(id="status")
        self._parts: list[tuple[float, Span]] = []
        """Each with its rank. On a narrow screen the lowest gives way first."""

    def show(self, name: str, view: View, seat: Line) -> None:
        session, world = view.state.session, view.state.world
        weekday, _, date = calendar.stamp(view.state.clock).rpartition(" ")[0].rpartition(" ")
        self._parts = [
            *((_KEPT if view.referee else 6.9, span) for span in seat),
            (5.9, (" · " if seat else "", "dim")),
            (5.9, (name, "strong")),
            (2, (f" · {view.rules.tables.title}", "dim")),
            (2, (f" · session {session.number}" if session else "", "dim")),
            (_KEPT, _GAP),
            *_holdings(view),
            (5, (f"{world.name or world}" if world else "", "dim")),
            (3, (str(world).removeprefix(world.name) if world and world.name else "", "dim")),
            (5, ("  " if world else "", "dim")),
            (1, (f"{weekday} " if weekday else "", "")),
            (_KEPT, (date, "")),
            (7, (f" {calendar.clock(view.state.clock)}", "")),
        ]
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        line: Line = []
        for lowest in sorted({rank for rank, _ in self._parts}):
            line = [span for rank, span in self._parts if rank >= lowest]
            if width_of(line) <= width:
                break
        gap = line.index(_GAP) if line else 0
        return [spread(line[:gap], line[gap + 1 :], width)]


def _holdings(view: View) -> Iterator[tuple[float, Span]]:
    """The purse once it has been used, and then the stocks, of which the last gives way first."""
    public, secret = view.state.holdings, view.state.secret_holdings
    if PARTY_PURSE in public.purses or PARTY_PURSE in secret.purses:
        balance = view.balance(purse := Account())
        text = purse.amount(balance) + " in debt" * (balance < 0)
        yield _KEPT, (text, "bad" if balance < 0 else "strong")
        yield _KEPT, (" ◆  " if secret.of(purse) else "  ", "secret")
    for at, stock in enumerate(view.stocks):
        rank, left = 5 + 3 / (at + 1), view.balance(stock)
        yield rank, (f"{stock} {stock.amount(left)}", "" if left else "bad")
        yield rank, (" ◆  " if secret.of(stock) else "  ", "secret")


class MessageBar(Canvas):
    """One row for hints; an answer or a refusal may take a few."""

    def __init__(self) -> None:
        super().__init__(id="message")
        self.lines: Sequence[Line] = ()
        self._most = 1

    def _wrapped(self, lines: Sequence[Line], most: int) -> list[Line]:
        width = max(8, self.app.size.width - 2)
        return [row for line in lines for row in wrapped(line, width, 2, most)]

    def _rows_for(self, most: int) -> int:
        """The same text takes twice the rows on a narrow screen."""
        return 2 * most if is_narrow(self) else most

    def fits(self, lines: Sequence[Line]) -> bool:
        return len(lines) <= _MOST_ROWS and len(self._wrapped(lines, 99)) <= _MOST_ROWS

    def show(self, *lines: Line, most: int = _MOST_ROWS) -> None:
        self.lines, self._most = lines, most
        most = self._rows_for(most)
        rows = max(1, min(most, len(self._wrapped(lines, most))))
        if self.styles.height is None or self.styles.height.value != rows:
            self.styles.height = rows
        self.redraw()

    def refusal(self, text: str, most: int = _MOST_ROWS) -> None:
        self.show([(f"✗ {clean(text)}", "bad")], most=most)

    def on_resize(self) -> None:
        self.show(*self.lines, most=self._most)

    def draw(self, width: int, height: int) -> list[Line]:
        return self._wrapped(self.lines, height)


class KeyBar(Canvas):
    """The screen's main keys, each of which can be clicked.

    Textual's Footer mounts a widget for each key, and again at each change of focus, which slows
    both the start and the keys.
    """

    def __init__(self, *essential: str) -> None:
        """Keys give way from the right: first those with an id, and last the `essential`."""
        super().__init__(id="keys")
        self._essential = essential
        self._ends: list[tuple[int, str]] = []

    def draw(self, width: int, height: int) -> list[Line]:
        shown = [b for node in (self.screen, self.app) for b in available(node) if b.show]
        labels = {b: (self.app.get_key_display(b), f" {b.description}  ") for b in shown}
        for spare in sorted(
            shown, key=lambda b: (b.key in self._essential, not b.id, -shown.index(b))
        ):
            if sum(len(key + text) for key, text in labels.values()) - 2 > width:
                del labels[spare]
        line: Line = []
        self._ends = []
        for binding, (display, text) in labels.items():
            line += [(display, "accent"), (text, "dim")]
            self._ends.append((width_of(line), binding.key))
        return [line]

    def tapped(self, tap: Tap) -> None:
        if key := next((key for end, key in self._ends if tap.x < end - 1), None):
            self.app.simulate_key(key)
