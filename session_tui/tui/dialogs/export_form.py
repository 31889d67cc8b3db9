"""Writing the log, a recap, the ledger or the party to a file."""

import asyncio
import re
from collections.abc import Iterator

from textual.app import ComposeResult

from session_tui import exports
from session_tui.client import Client
from session_tui.common.refusal import Refusal
from session_tui.exports import ledger, party, recap
from session_tui.exports.audience import wants_secrets
from session_tui.exports.saving import Exists, saving
from session_tui.memory import search
from session_tui.tui.dialogs.form import Form, Tick, menu, row
from session_tui.tui.widgets.fields import Field, local_path

_FORMATS = {
    "md": "Markdown: the story of the evening",
    "html": "HTML: one page, with race charts",
    "text": "Plain text",
    "csv": "CSV: a row for each roll",
    "json": "JSON: everything",
    "recap.md": "A session's recap, as Markdown",
    "recap.html": "A session's recap, as a page",
    "recap.text": "A session's recap, as plain text",
    "ledger.csv": "The whole ledger, as CSV",
    "party.csv": "The party's sheets, as CSV",
}
"""Each is a format of the log, or something else and then its format."""
_LATEST_SESSIONS = 30


class ExportForm(Form[None]):
    SUBMIT = "Export"

    def __init__(self, client: Client, session: int | None = None, query: str = "") -> None:
        super().__init__("Export")
        self.client, self._session, self._query = client, session, query

    def fields(self) -> ComposeResult:
        sessions = self.client.log.sessions()
        offered = [
            s
            for s in sessions
            if s.number > len(sessions) - _LATEST_SESSIONS or s.number == self._session
        ]
        scopes = [(session.heading, f"session:{session.number}") for session in reversed(offered)]
        scopes = [
            *([("What the search found", self._query)] if self._query else []),
            *scopes,
            ("The whole campaign", ""),
        ]
        chosen = self._query or f"session:{self._session}"
        readers = [("The players: no secrets", "players"), ("The referee: everything", "referee")]
        yield row("File", Field(id="path"))
        yield row("Format", menu(((label, form) for form, label in _FORMATS.items()), id="format"))
        yield row("What", menu(scopes, chosen, id="scope"))
        yield row("For", menu(readers, id="reader"))
        yield row("", Tick("replace the file", id="overwrite"))

    @property
    def _chosen_session(self) -> int | None:
        chosen = re.fullmatch(r"session:(\d+)", self.value("scope"))
        return int(chosen[1]) if chosen else None

    def _path(self) -> str:
        what, _, form = self.value("format").rpartition(".")
        if self._chosen_session and what in ("", "recap"):
            what = f"session {self._chosen_session} {what}".strip()
        ending = "txt" if form == "text" else form
        return self.value("path") or f"{self.client.folder.name} {what or 'log'}.{ending}"

    def changed(self) -> None:
        self.query_one("#path", Field).placeholder = self._path()
        self.tell([[(f"Writes {local_path(self._path()).absolute()}", "dim")]])

    def action_submit(self) -> None:
        self.run_worker(self._export(), exclusive=True)

    def _pieces(self) -> Iterator[str]:
        client = Client(self.client.folder)
        what, _, form = self.value("format").rpartition(".")
        if what == "party":
            return party.write(client.view)
        if self.value("reader") == "players":
            client.sit(Client.ONLOOKER)
        if what == "ledger":
            return ledger.write(client)
        if what == "recap":
            if not self._chosen_session:
                raise Refusal("A recap tells one session. Choose it under What.")
            return recap.write(form, client, self._chosen_session)
        query = search.parse(client, self.value("scope"))
        if not client.seat.referee and wants_secrets(client, query):
            raise Refusal("The players' version has no secrets. Export it for the referee.")
        return exports.written(form, client, search.records(client.log, query))

    async def _export(self) -> None:
        """In slices, so that the keys stay live. Closing the form cancels it cleanly."""
        path = local_path(self._path())
        try:
            with saving(path, overwrite=bool(self.value("overwrite"))) as file:
                for count, piece in enumerate(self._pieces()):
                    file.write(piece)
                    if count % 200 == 199:
                        self.tell([[(f"Writing… {count + 1:,} lines", "dim")]])
                        await asyncio.sleep(0.001)
        except Exists as exists:
            self.refuse(Refusal(f"{exists} Tick the box to replace it, or choose another name."))
        except Refusal as refusal:
            self.refuse(refusal)
        else:
            self.app.notify(f"Wrote {path.absolute()}", markup=False)
            self.close(None)
