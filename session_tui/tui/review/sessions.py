"""The list of game sessions. Only those in sight are summed up."""

from textual.binding import Binding
from textual.message import Message

from session_tui.campaign.state import Session
from session_tui.client import Client
from session_tui.common.prose import Line
from session_tui.common.refusal import Refusal
from session_tui.review.sessions import game_dates, real_time, summary
from session_tui.tui.typesetting import clipped, wrapped
from session_tui.tui.widgets.listing import Listing

_ROWS = 4


class SessionsPane(Listing[int]):
    """Each session takes four rows; the items are row numbers, the latest session's first."""

    BINDINGS = [
        Binding("up", f"move(-{_ROWS})", show=False),
        Binding("down", f"move({_ROWS})", show=False),
        Binding("enter", "app.focus('log')", "step through", show=False, tooltip="Step through it"),
    ]

    class Chosen(Message):
        def __init__(self, session: Session) -> None:
            super().__init__()
            self.session = session

    def __init__(self, client: Client) -> None:
        super().__init__("Sessions", id="sessions")
        self.client = client
        self.empty = [[("Nothing has been played yet.", "dim")]]
        self._facts: dict[int, tuple[str, str]] = {}
        self._read_up_to = -1
        self._read()

    def _read(self) -> None:
        """Reads the list of sessions, if the log has grown since it was last read."""
        if self._read_up_to != (log := self.client.log).last:
            self.sessions, self._facts, self._read_up_to = log.sessions(), {}, log.last
            self.items = range(_ROWS * len(self.sessions))

    @property
    def session(self) -> Session | None:
        return self.sessions[-1 - self.cursor // _ROWS] if self.sessions else None

    def mark(self, number: int) -> None:
        self._read()
        self.cursor = _ROWS * max(0, len(self.sessions) - number)
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        first = self.cursor - self.cursor % _ROWS
        self.cursor, self.top = first, max(self.top, first + _ROWS + 1 - height)
        rows = super().draw(width, height)
        self.highlighted = range(first - self.top, first - self.top + _ROWS)
        return rows

    def row(self, item: int, width: int) -> Line:
        session = self.sessions[-1 - item // _ROWS]
        if item % _ROWS == 0:
            here = "• " if session is self.session and not self.has_focus else ""
            return clipped([(here + session.heading, "strong")], width)
        dates, told = self._dates_and_summary(session)
        if item % _ROWS == 1:
            return clipped([(f" {real_time(session.at, '%Y-%m-%d')} · {dates}", "dim")], width)
        first, *rest = wrapped([(f" {told}", "")], width, indent=1, most=2)
        second = rest[0] if rest else []
        return first if item % _ROWS == 2 else second

    def _dates_and_summary(self, session: Session) -> tuple[str, str]:
        if session.number not in self._facts:
            log = self.client.log
            try:
                self._facts[session.number] = game_dates(log, session), summary(log, session)
            except Refusal as damage:
                self._facts[session.number] = "damaged", str(damage)
        return self._facts[session.number]

    def moved(self) -> None:
        if self.session:
            self.post_message(self.Chosen(self.session))
