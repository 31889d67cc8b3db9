"""Importing a party or a sector, from a file or from pasted text."""

from textual import events
from textual.app import ComposeResult
from textual.widgets import TextArea

from session_tui import imports
from session_tui.client import Answer, Client
from session_tui.common.refusal import Unfinished
from session_tui.common.text import clean
from session_tui.tui.dialogs.form import Form, row
from session_tui.tui.widgets.fields import Field, local_path


def _cleaned(text: str) -> str:
    """Line breaks and tabs are the structure of a table, so they stay."""
    return "\n".join("\t".join(map(clean, line.split("\t"))) for line in text.splitlines())


class PasteArea(TextArea):
    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        self.replace(_cleaned(event.text), *self.selection, maintain_selection_offset=False)


class ImportForm(Form[Answer]):
    DEFAULT_CSS = "ImportForm PasteArea { height: 9; margin-top: 1; }"
    SUBMIT = "Import"

    def __init__(self, client: Client, pasted: str = "") -> None:
        super().__init__("Import characters or a sector")
        self.client = client
        hint = "Or paste here: rows of a spreadsheet, stat blocks, generator JSON or a sector."
        self._pasted = PasteArea(_cleaned(pasted), placeholder=hint, soft_wrap=False, compact=True)
        self._pasted.cursor_blink = False

    def fields(self) -> ComposeResult:
        yield row(
            "File", Field(placeholder="a CSV, TSV, xlsx, JSON, text or sector file", id="path")
        )
        yield self._pasted

    def submit(self) -> Answer:
        if path := self.value("path"):
            return imports.import_file(self.client, local_path(path))
        if not self._pasted.text.strip():
            raise Unfinished("Name a file, or paste some text.")
        return imports.import_content(self.client, self._pasted.text.encode(), "")
