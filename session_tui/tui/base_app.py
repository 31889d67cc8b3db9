"""What the app and its lobby share: themes, styles, and manners towards the terminal."""

import asyncio
import gc
import signal
import threading
from pathlib import Path
from typing import TypeVar

from textual import events
from textual.app import App
from textual.geometry import Size

from session_tui.common.limits import LARGEST_WINDOW
from session_tui.store.campaigns import Campaigns
from session_tui.tui import themes
from session_tui.tui.typeahead import Typeahead

T = TypeVar("T")


class BaseApp(App[T]):
    CSS_PATH = Path(__file__).with_name("app.tcss")
    TITLE = "session-tui"

    def __init__(self, campaigns: Campaigns) -> None:
        super().__init__()
        self.campaigns = campaigns
        self._typeahead = Typeahead(self)
        self.animation_level = "none"
        for theme in themes.THEMES.values():
            self.register_theme(theme)
        self.theme = themes.THEMES.get(campaigns.preferences().theme, themes.DARK).name

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return dict(themes.DARK.variables)

    def on_ready(self) -> None:
        gc.freeze()
        gc.enable()
        if threading.current_thread() is threading.main_thread() and not self.is_headless:
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize):
            # A terminal can report any size that it likes, in band, past the host's own cap.
            event.size = event.virtual_size = Size(*map(min, event.size, LARGEST_WINDOW))
        if not self._typeahead.holds(event):
            await super().on_event(event)
