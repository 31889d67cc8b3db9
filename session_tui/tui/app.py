"""The app: one seat at one campaign."""

from collections.abc import Iterable
from enum import Enum
from functools import partial

from textual.app import SystemCommand
from textual.binding import Binding
from textual.screen import Screen

from session_tui.commands import registry
from session_tui.store.shelf import Shelf
from session_tui.table import Table
from session_tui.tui import themes
from session_tui.tui.base import BaseApp
from session_tui.tui.canvas import Propose, available
from session_tui.tui.play import PlayScreen


class Exit(Enum):
    SWITCH = "switch"
    """To the list of campaigns."""


class SessionApp(BaseApp[Exit]):
    BINDINGS = [
        Binding("ctrl+p", "command_palette", "menu", tooltip="Menu of all actions", priority=True),
        Binding("ctrl+q", "quit", "quit", tooltip="Quit; all is saved", priority=True),
    ]

    def __init__(
        self,
        table: Table,
        shelf: Shelf,
        *,
        confined: bool = False,
        reviewing: bool = False,
    ) -> None:
        """A confined seat has no way to the machine's files or its other campaigns."""
        super().__init__(shelf)
        self.table = table
        self.confined = confined
        self.reviewing = reviewing

    def get_default_screen(self) -> Screen[None]:
        if not self.reviewing:
            return PlayScreen(self.table, confined=self.confined)
        from session_tui.tui.review.screen import ReviewScreen

        return ReviewScreen(self.table, confined=self.confined)

    def action_command_palette(self) -> None:
        from session_tui.tui.dialogs.palette import Palette

        if not self.screen.is_modal:
            self.push_screen(Palette(id="--command-palette"))

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        """None of Textual's own: its screenshot would write a file on the host."""
        for binding in available(screen):
            if binding.tooltip:
                run = partial(screen.run_action, binding.action)
                yield SystemCommand(binding.tooltip, self.get_key_display(binding), run)
        yield SystemCommand("Switch between the dark and the light theme", "", self._switch_theme)
        if not self.confined:
            yield SystemCommand("Open another campaign", "", partial(self.exit, Exit.SWITCH))
        if isinstance(screen, PlayScreen):
            for verb in registry.offered(screen.table.rules, screen.table.seat):
                if not (verb.local and screen.confined):
                    line = verb.name + (" " if verb.usage else "")
                    yield SystemCommand(
                        f"› {verb.name}", verb.help, partial(screen.post_message, Propose(line))
                    )

    def _switch_theme(self) -> None:
        self.theme = (themes.LIGHT if self.current_theme.dark else themes.DARK).name
        if not self.confined:
            self.shelf.remember(theme=self.theme)
