"""Importing a party, a sector or an adventure, from a file or from pasted text."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from textual import events
from textual.app import App, ComposeResult
from textual.widgets import TextArea

from session_tui import imports
from session_tui.client import Answer, Client
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import clean
from session_tui.tui.dialogs.form import Form, Tick, row
from session_tui.tui.dialogs.reader import Page, paragraphs
from session_tui.tui.widgets.fields import Field, local_path


def _cleaned(text: str) -> str:
    """Line breaks and tabs are the structure of a table, so they stay."""
    return "\n".join("\t".join(map(clean, line.split("\t"))) for line in text.splitlines())


class PasteArea(TextArea):
    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        self.replace(_cleaned(event.text), *self.selection, maintain_selection_offset=False)


class Source(NamedTuple):
    """What is to be imported, with the name for whatever in it has none."""

    content: bytes
    name: str = ""


class ImportPreview(Form[Answer]):
    """Shows what was read, and changes nothing until the referee agrees."""

    AUTO_FOCUS = "#submit"
    KEYS = {
        "Enter imports": "",
        "Tab moves on": "",
        "PgDn scrolls": "pagedown",
        "^C cancels": "ctrl+c",
    }
    SUBMIT = "Import"

    def __init__(self, client: Client, source: Source, *, npc: bool = False) -> None:
        """Refuses a source of which nothing can be imported."""
        super().__init__(f"Import {source.name}".strip())
        self._propose = partial(imports.propose, client, *source)
        self._npc = npc
        self._proposal = self._propose(npc=npc)
        self._outlook = Page(paragraphs(self._proposal.summary), margin=7, id="outlook")
        self._outlook.can_focus = False

    def fields(self) -> ComposeResult:
        tick = Tick("Bring them in as NPCs", id="npc")
        tick.value, tick.display = self._npc, self._proposal.has_characters
        yield tick

    def changed(self) -> None:
        if (npc := bool(self.value("npc"))) != self._npc:
            self._npc = npc
            try:
                self.tell(self._propose(npc=npc).summary)
            except Refusal as refusal:
                self.refuse(refusal)

    def action_page(self, rows: int) -> None:
        self._outlook.action_scroll_by(rows)

    def submit(self) -> Answer | None:
        """Reads the source again, since the party may have changed while this was open."""
        return self._propose(npc=bool(self.value("npc"))).apply() if self.is_active else None


class ImportForm(Form[ImportPreview]):
    """Asks for a file or some text, and gives the preview of it."""

    DEFAULT_CSS = "ImportForm PasteArea { height: 9; margin-top: 1; }"
    SUBMIT = "Read"

    def __init__(self, client: Client, pasted: str = "", *, npc: bool = False) -> None:
        super().__init__("Import characters, a sector or an adventure")
        self.client, self._npc = client, npc
        hint = "Or paste rows, stat blocks, Markdown, JSON, YAML, a sector or an adventure."
        self._pasted = PasteArea(_cleaned(pasted), placeholder=hint, soft_wrap=False, compact=True)
        self._pasted.cursor_blink = False

    def fields(self) -> ComposeResult:
        hint = "a file of characters, a sector, or an adventure's lines"
        yield row("File", Field(placeholder=hint, id="path"))
        yield self._pasted

    def submit(self) -> ImportPreview:
        if path := self.value("path"):
            source = Source(*imports.load(local_path(path)))
        elif self._pasted.text.strip():
            source = Source(self._pasted.text.encode())
        else:
            raise Unfinished("Name a file, or paste some text.")
        return ImportPreview(self.client, source, npc=self._npc)


def begin_import(
    app: App[Any], client: Client, then: Callable[[Answer], object], words: str, pasted: str
) -> None:
    """`words` follow `import` at the prompt. Without a file, or readable text, the form opens."""
    path, flags = re.subn(r"^--npc(\s+|$)|\s+--npc$", "", words)
    npc = bool(flags)
    if path:
        ImportPreview(client, Source(*imports.load(local_path(path))), npc=npc).open(app, then)
        return
    form = ImportForm(client, pasted, npc=npc)
    if pasted:
        try:
            ImportPreview(client, Source(_cleaned(pasted).encode())).open(app, then)
            return
        except Refusal as refusal:
            form.refuse(refusal)
    form.open(app, lambda preview: preview.open(app, then))
