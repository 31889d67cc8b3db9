"""Textual's command palette, closable without Esc."""

from textual.binding import Binding
from textual.command import CommandPalette
from textual.widgets import Input

from session_tui.text import clean


class Palette(CommandPalette):
    BINDINGS = [Binding("ctrl+c", "escape", "Close", show=False, priority=True)]

    def on_mount(self) -> None:
        field = self.query_one(Input)
        field.cursor_blink = False
        field.placeholder = "Search for a command; ^C closes"
        unsafe = "".join(letter for letter in map(chr, range(0x2070)) if clean(letter) != letter)
        field.restrict = f"[^{unsafe}]*"
