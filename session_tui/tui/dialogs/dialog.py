"""A box over the table. It closes without Esc too, since a poor link can lose that key."""

from collections.abc import Callable
from typing import Any, TypeVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen

from session_tui.tui.faults import Survivor
from session_tui.tui.key_hints import KeyHints, border_label, press_tapped_key
from session_tui.tui.layout import WIDE

T = TypeVar("T")


class Dialog(Survivor, ModalScreen[T | None]):
    """A titled box around `body`. It closes with a result, or with None if cancelled."""

    DEFAULT_CSS = """
    Dialog { align: center middle; }
    Dialog > #box {
        width: 78;
        max-width: 100%;
        height: auto;
        max-height: 100%;
        padding: 0 1;
        background: $background;
        border: round $accent;
        border-title-style: bold;
        border-subtitle-color: $dim;
    }
    """
    SCOPED_CSS = False
    BINDINGS = [
        Binding("ctrl+c", "close", "Close", priority=True),
        Binding("escape", "close", "Close"),
    ]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]
    KEYS: KeyHints = {"^C closes": "ctrl+c"}
    """For the border. The last is the way out, and is shown however narrow the screen."""

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = heading

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = Content(self.heading)
            yield from self.body()

    def on_resize(self, event: events.Resize) -> None:
        """Hints that cannot be tapped give way first."""
        hints, room = dict(self.KEYS), min(event.size.width, WIDE - 2) - 6
        for spare in sorted([*hints][-2::-1], key=lambda text: bool(hints[text])):
            if len(" · ".join(hints)) > room:
                del hints[spare]
        for box in self.query("#box"):
            box.border_subtitle = border_label(hints, " · ")

    def on_click(self, event: events.Click) -> None:
        press_tapped_key(self, event)

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def open(self, app: App[Any], then: Callable[[T], object]) -> None:
        """`then` is called with the result, unless the dialog is cancelled."""

        def closed(result: T | None) -> None:
            if result is not None:
                then(result)

        app.push_screen(self, closed)

    def close(self, result: T | None) -> None:
        """Safe against a second key that was already on its way."""
        if self.is_active:
            self.dismiss(result)

    def action_close(self) -> None:
        self.close(None)
