"""What the app and its lobby share: themes, styles, the handling of input, and of faults."""

import asyncio
import gc
import signal
import threading
from pathlib import Path
from typing import Any, TypeVar, cast

from rich.console import RenderableType
from textual import events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.geometry import Size
from textual.screen import Screen
from textual.worker import WorkerFailed

from session_tui.client.campaigns import Campaigns
from session_tui.common.limits import LARGEST_WINDOW
from session_tui.common.platforms import WINDOWS
from session_tui.tui import themes
from session_tui.tui.base_screen import BaseScreen
from session_tui.tui.faults import FaultLog, Survivor
from session_tui.tui.hosting import OwnHost
from session_tui.tui.painting import ShownCells
from session_tui.tui.typeahead import Typeahead

T = TypeVar("T")

_NARROWEST = 16
"""A narrower window shows the left of this many columns: Textual cannot wrap text to none."""


class BaseApp(Survivor, App[T]):
    """An app that takes keys in the order typed, and stays up after a fault."""

    CSS_PATH = Path(__file__).with_name("app.tcss")
    TITLE = "session-tui"

    def __init__(self, campaigns: Campaigns) -> None:
        super().__init__()
        self.campaigns = campaigns
        self.faults = FaultLog()
        self.own_host = OwnHost()
        self._fault_told = False
        self._typeahead = Typeahead(self)
        self._shown_cells = ShownCells()
        self.animation_level = "none"
        for theme in themes.THEMES.values():
            self.register_theme(theme)
        self.theme = themes.THEMES.get(campaigns.preferences().theme, themes.DARK).name
        self.stylesheet.set_variables(self.get_css_variables())
        self._first_theme_is_set = False

    def refresh_css(self, animate: bool = True) -> None:
        """Skips the refresh that the first theme asks for: the styles were parsed with it."""
        if self._first_theme_is_set:
            super().refresh_css(animate)
        self._first_theme_is_set = True

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return dict(themes.DARK.variables)

    def on_ready(self) -> None:
        gc.freeze()
        gc.enable()

    def on_mount(self) -> None:
        """From before the first frame, being terminated restores the terminal."""
        in_terminal = threading.current_thread() is threading.main_thread() and not self.is_headless
        if in_terminal and not WINDOWS:
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)

    async def on_unmount(self) -> None:
        await self.own_host.stop()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize):
            # A terminal can report any size that it likes, in band, past the host's own cap.
            width, height = map(min, event.size, LARGEST_WINDOW)
            event.size = event.virtual_size = Size(max(_NARROWEST, width), max(1, height))
        elif isinstance(event, events.Key | events.Paste | events.MouseDown):
            self._fault_told = False
        if not self._typeahead.holds(event):
            await super().on_event(event)

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Textual sends every frame here. One that it will drop must not be taken as shown."""
        is_written = self._running and not (self._batch_count or self.is_headless)
        if is_written and isinstance(renderable, ChopsUpdate | LayoutUpdate):
            changes = self._shown_cells.changes(renderable, self.console)
            renderable = cast("RenderableType | None", changes)
        super()._display(screen, renderable)

    def _handle_exception(self, error: Exception) -> None:
        """Textual sends every fault here. Only one that leaves no screen ends the app."""
        self.faults.add(error.error if isinstance(error, WorkerFailed) else error)
        if not (self.is_running and self.screen_stack):
            super()._handle_exception(error)
        elif not self._fault_told:
            self._fault_told = True  # Until the next key, since telling it may cause it again.
            self.call_later(self._tell_fault)

    def _tell_fault(self) -> None:
        text = f"A fault in the app. {self.faults.whereabouts}"
        if self.screen.is_modal and not self.screen.children:
            self.pop_screen()  # A dialog that could not be built.
        if isinstance(self.screen, BaseScreen):
            self.screen.message.refusal(text)
        elif not self._notifications:
            self.notify(text, severity="error", markup=False)
