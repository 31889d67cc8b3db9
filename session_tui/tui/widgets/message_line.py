"""Deciding what the line under the prompt says."""

from session_tui.client import Answer, Client
from session_tui.common.prose import Line
from session_tui.common.text import clean
from session_tui.tui.layout import is_narrow
from session_tui.tui.next_step import advice, reminder
from session_tui.tui.widgets.bars import MessageBar


class MessageLine(MessageBar):
    """Chooses among a hint, a refusal, an answer and a headline."""

    def __init__(self, client: Client, *, looking: bool) -> None:
        super().__init__()
        self._client, self._looking = client, looking

    @property
    def _reminder(self) -> Line:
        return reminder(self._client.view, self._client.seat.who)

    def _next_step(self) -> Line:
        if self._looking:
            whose = f"{self._client.seat.name}'s player"
            return [(f" This is what {whose} sees. F4 or Enter goes back. ", "banner")]
        return self._reminder or advice(self._client.view, brief=is_narrow(self))

    def hint(self, line: Line | None = None) -> None:
        """One row, so that typing never moves the panes. Broken house rules are shown instead."""
        if mistake := self._client.rules_mistake:
            self.refusal(str(mistake))
        else:
            self.show(self._next_step() if line is None else line, most=1)

    def announce(self, headline: Line) -> None:
        """Shows a headline, and after it whose turn it is."""
        self.hint([*headline, (" ", ""), *self._reminder])

    def answer(self, answer: Answer, headline: Line | None, echo: str) -> None:
        """`answer.told` is shown too, so leave it out while the log is in sight."""
        if answer.said or answer.told:
            self.show(*filter(None, [headline]), *answer.said, *answer.told)
        elif headline:
            self.announce(headline)
        elif echo and not self._reminder:
            self.hint([(f"› {clean(echo)}", "dim")])
        else:
            self.hint()
