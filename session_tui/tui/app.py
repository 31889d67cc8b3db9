"""The app: one seat at one campaign."""

from enum import Enum

from textual.binding import Binding
from textual.screen import Screen

from session_tui.client import Client
from session_tui.client.campaigns import Campaigns
from session_tui.tui import themes
from session_tui.tui.base_app import BaseApp
from session_tui.tui.play import PlayScreen


class Exit(Enum):
    SWITCH = "switch"
    """To the list of campaigns."""


class SessionApp(BaseApp[Exit]):
    """Opens on the play screen or the review screen, and has the menu of all actions."""

    BINDINGS = [
        Binding("ctrl+p", "command_palette", "menu", tooltip="Menu of all actions", priority=True),
        Binding("ctrl+q", "quit", "quit", tooltip="Quit; all is saved", priority=True),
    ]

    def __init__(
        self,
        client: Client,
        campaigns: Campaigns,
        *,
        confined: bool = False,
        reviewing: bool = False,
    ) -> None:
        """A confined seat has no way to the machine's files or its other campaigns."""
        super().__init__(campaigns)
        self.client = client
        self.confined = confined
        self.reviewing = reviewing

    def get_default_screen(self) -> Screen[None]:
        if not self.reviewing:
            return PlayScreen(self.client, confined=self.confined)
        from session_tui.tui.review.screen import ReviewScreen

        return ReviewScreen(self.client, confined=self.confined)

    def action_command_palette(self) -> None:
        from session_tui.tui.palette import Actions, open_palette

        unbound: Actions = {"Switch between the dark and the light theme": self.switch_theme}
        if not self.confined:
            unbound["Open another campaign"] = lambda: self.exit(Exit.SWITCH)
        if not self.screen.is_modal:
            open_palette(self, unbound)

    def switch_theme(self) -> None:
        self.theme = (themes.LIGHT if self.current_theme.dark else themes.DARK).name
        if not self.confined:
            self.campaigns.remember(theme=self.theme)
