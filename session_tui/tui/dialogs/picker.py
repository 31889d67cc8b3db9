"""Choosing one of many, by typing a little of it."""

from collections.abc import Mapping

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from session_tui.common import names
from session_tui.common.text import fold
from session_tui.tui.dialogs.dialog import Dialog
from session_tui.tui.widgets.fields import Field


class Picker(Dialog[str]):
    DEFAULT_CSS = """
    Picker > #box { width: 56; }
    Picker OptionList { height: auto; max-height: 70vh; background: $background; }
    Picker OptionList > .option-list--option-highlighted { text-style: bold reverse; }
    """
    BINDINGS = [Binding("up", "move(-1)"), Binding("down,tab", "move(1)")]
    KEYS = {"↑↓ Enter picks": "enter", "^C closes": "ctrl+c"}

    def __init__(
        self, heading: str, choices: Mapping[str, str], current: str | None = None
    ) -> None:
        """`choices` maps what is shown to what the dialog closes with."""
        super().__init__(heading[:1].upper() + heading[1:])
        self._choices, self._current = choices, current
        self._shown: list[str] = []
        self._list = OptionList(compact=True)
        self._list.can_focus = False

    def body(self) -> ComposeResult:
        yield Field(placeholder="type to narrow the list")
        yield self._list

    def on_mount(self) -> None:
        self._narrow("")

    @on(Input.Changed)
    def _typed(self, event: Input.Changed) -> None:
        self._narrow(event.value)

    def _narrow(self, text: str) -> None:
        fitting = (c for c in self._choices if fold(text) in fold(c) or names.begins(text, c))
        self._shown = sorted(fitting, key=lambda choice: not names.begins(text, choice))
        self._list.set_options(Option(Content(choice)) for choice in self._shown)
        values = [self._choices[choice] for choice in self._shown]
        here = values.index(self._current) if self._current in values and not text else 0
        self._list.highlighted = here if values else None

    def action_move(self, by: int) -> None:
        if by > 0:
            self._list.action_cursor_down()
        else:
            self._list.action_cursor_up()

    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def _picked(self) -> None:
        if self._list.highlighted is not None:
            self.close(self._choices[self._shown[self._list.highlighted]])
