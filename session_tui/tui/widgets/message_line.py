"""Deciding what the line under the prompt says."""

from session_tui.client import Answer, Client
from session_tui.common.prose import Line
from session_tui.common.text import clean
from session_tui.tui import notices
from session_tui.tui.widgets.bars import MessageBar


class MessageLine(MessageBar):
    def __init__(self, client: Client, *, looking: bool) -> None:
        super().__init__()
        self._client, self._looking = client, looking

    def _next_step(self) -> Line:
        if self._looking:
            whose = f"{self._client.seat.name}'s player"
            return [(f" This is what {whose} sees. F4 goes back. ", "banner")]
        return notices.next_step(self._client)

    def hint(self, line: Line | None = None) -> None:
        """One row, so that typing never moves the panes."""
        self.show(self._next_step() if line is None else line, most=1)

    def refusal(self, text: str) -> None:
        self.show([(f"✗ {clean(text)}", "bad")])

    def announce(self, moment: Line) -> None:
        """A player whose turn it is must still be told."""
        turn = self._next_step() if notices.awaiting(self._client) else []
        self.hint([*moment, (" ", ""), *turn])

    def answer(self, answer: Answer, moment: Line | None, echo: str) -> None:
        """`answer.told` is shown too, so leave it out while the log is in sight."""
        if answer.said or answer.told:
            self.show(*filter(None, [moment]), *answer.said, *answer.told)
        elif moment:
            self.announce(moment)
        else:
            self.hint(
                [(f"› {clean(echo)}", "dim")]
                if echo and not notices.awaiting(self._client)
                else None
            )
