"""Deciding what the line under the prompt says."""

from session_tui.prose import Line
from session_tui.table import Answer, Table
from session_tui.text import clean
from session_tui.tui import news
from session_tui.tui.bars import MessageBar


class Commentary(MessageBar):
    def __init__(self, table: Table, *, looking: bool) -> None:
        super().__init__()
        self._table, self._looking = table, looking

    def _next_step(self) -> Line:
        if self._looking:
            whose = f"{self._table.seat.name}'s player"
            return [(f" This is what {whose} sees. F4 goes back. ", "banner")]
        return news.next_step(self._table)

    def hint(self, line: Line | None = None) -> None:
        """One row, so that typing never moves the panes."""
        self.show(self._next_step() if line is None else line, most=1)

    def refusal(self, text: str) -> None:
        self.show([(f"✗ {clean(text)}", "bad")])

    def announce(self, moment: Line) -> None:
        """A player whose turn it is must still be told."""
        turn = self._next_step() if news.awaiting(self._table) else []
        self.hint([*moment, (" ", ""), *turn])

    def answer(self, answer: Answer, moment: Line | None, echo: str) -> None:
        """`answer.told` is shown too, so leave it out while the log is in sight."""
        if answer.said or answer.told:
            self.show(*filter(None, [moment]), *answer.said, *answer.told)
        elif moment:
            self.announce(moment)
        else:
            self.hint(
                [(f"› {clean(echo)}", "dim")] if echo and not news.awaiting(self._table) else None
            )
