"""A box over the table. It closes without Esc too, since a poor link can lose that key."""

from collections.abc import Callable
from typing import Any, TypeVar

from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen

from session_tui.tui.faults import Survivor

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
    KEYS = "^C closes"

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = heading

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = Content(self.heading)
            box.border_subtitle = Content(self.KEYS)
            yield from self.body()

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
