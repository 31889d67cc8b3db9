"""The prompt: one line, with history, completion and its mistake underlined."""

import re
from collections.abc import Callable

from rich.highlighter import Highlighter
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.message import Message

from session_tui.client import Client, is_command
from session_tui.client.completion import complete
from session_tui.tui.widgets.fields import Field

REMEMBERED = 100


class _Mistake(Highlighter):
    word = ""

    def highlight(self, text: Text) -> None:
        pattern = rf"(?<![^\s=,\"]){re.escape(self.word)}"
        if self.word and (found := [*re.finditer(pattern, text.plain, re.IGNORECASE)]):
            text.stylize("bold underline red", *found[-1].span())


class Prompt(Field):
    """Where command lines are typed. It holds the draft that the builder edits too."""

    BINDINGS = [
        Binding("up", "recall(-1)", "Earlier line", show=False),
        Binding("down", "recall(1)", "Later line", show=False),
        Binding("tab", "complete", "Complete the word, or go to the panes", show=False),
    ]

    class Pasted(Message):
        """Several lines at once."""

        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    def __init__(self, client: Client, edited: Callable[[], None]) -> None:
        super().__init__(placeholder="type a command, or help", id="prompt", edited=edited)
        self.client = client
        self.highlighter = self._mistake = _Mistake()
        self.history = client.log.typed_lines(client.seat.who, REMEMBERED)
        self._recalled = 0
        self._unsent = ""
        self._cycle: list[str] = []

    def underline(self, word: str) -> None:
        if word != self._mistake.word:
            self._mistake.word = word
            self.refresh()

    def remember(self, line: str) -> None:
        if self.history[-1:] != [line]:
            self.history = [*self.history[-REMEMBERED:], line]
        self._recalled = 0

    def action_recall(self, by: int) -> None:
        if not self._recalled:
            self._unsent = self.value
        self._recalled = max(-len(self.history), min(0, self._recalled + by))
        self.put(self.history[self._recalled] if self._recalled else self._unsent)

    def start_afresh(self) -> None:
        self._recalled = 0
        self.clear()

    def action_complete(self) -> None:
        """Takes the first offer; pressed again, the next. Between words, it leaves the prompt."""
        if self.value in self._cycle:
            self.put(self._cycle[(self._cycle.index(self.value) + 1) % len(self._cycle)])
            return
        completion = complete(self.client, self.value)
        if not (completion.word and completion.offers and self.cursor_at_end):
            self.screen.focus_next()
            return
        lines = [completion.line(offer) for offer in completion.offers]
        self._cycle = lines if lines[1:] else []
        self.put(lines[0])

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        lines = [line for line in re.split(r"\r\n?|\n", event.text) if is_command(line)]
        if lines[1:]:
            self.post_message(self.Pasted(event.text))
        elif lines:
            self.replace(lines[0], *self.selection)
