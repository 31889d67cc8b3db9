"""Text fields that take in no control characters."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from rich.style import Style
from textual.geometry import Size
from textual.widgets import Input

from session_tui.common.text import clean
from session_tui.tui.faults import Survivor, surviving


class Field(Survivor, Input):
    """A line of text to edit. Its cursor does not blink, which would keep a link busy."""

    def __init__(
        self,
        value: str = "",
        placeholder: str = "",
        *,
        id: str | None = None,
        classes: str = "",
        edited: Callable[[], None] | None = None,
    ) -> None:
        """`edited` is called at once, where a message would paint its effect a frame late."""
        self._edited = edited
        self._kept_styles: dict[object, Style] = {}
        super().__init__(
            value, placeholder, id=id, classes=classes, compact=True, select_on_focus=False
        )
        self.cursor_blink = False
        if edited:
            self.disable_messages(self.Changed)

    def watch_value(self) -> None:
        if self._edited and self.is_mounted:
            with surviving(self):  # Or the cursor would not follow the edit.
                self._edited()

    def validate_virtual_size(self, size: Size) -> Size:
        """Each new size lays the whole screen out again, so text that fits keeps the same one."""
        return size.with_width(max(size.width, self.size.width))

    @property
    def rich_style(self) -> Style:
        return self._kept_style("", lambda: super(Field, self).rich_style)

    def get_component_rich_style(self, *names: str, **options: Any) -> Style:
        work_out = partial(super().get_component_rich_style, *names, **options)
        return self._kept_style((names, *options.items()), work_out)

    def _kept_style(self, key: object, work_out: Callable[[], Style]) -> Style:
        """Textual would work each style out again at every key, from all of the ancestors."""
        if key not in self._kept_styles:
            self._kept_styles[key] = work_out()
        return self._kept_styles[key]

    def notify_style_update(self) -> None:
        self._kept_styles.clear()
        super().notify_style_update()

    def replace(self, text: str, start: int, end: int) -> None:
        super().replace(clean(text), start, end)

    def put(self, text: str) -> None:
        self.value = clean(text)
        self.cursor_position = len(self.value)


def local_path(text: str) -> Path:
    """As typed, or as a terminal quotes a file that is dropped on it."""
    text = text.strip()
    text = text[1:-1] if text[:1] in "'\"" and text[-1:] == text[:1] else text.replace("\\ ", " ")
    return Path(os.path.expanduser(text))  # noqa: PTH111 - the Path method raises for `~nobody`
