"""The table on the screen: four panes and the prompt, kept up with what every seat does."""

from contextlib import suppress

from msgspec.structs import replace
from textual import on
from textual.message import Message

from session_tui.campaign.view import View
from session_tui.client import Client
from session_tui.client.watcher import Watcher
from session_tui.common.prose import Line
from session_tui.common.refusal import Refusal
from session_tui.tui import notices, unseen
from session_tui.tui.faults import surviving
from session_tui.tui.hints import hint
from session_tui.tui.hosting import hosting_reminder, presence_line
from session_tui.tui.previously import Previously
from session_tui.tui.short_names import short_names
from session_tui.tui.table_layout import TableLayout


class TableScreen(TableLayout):
    """Shows the table and the draft in the panes. `PlayScreen` acts on it."""

    class Outdated(Message):
        """Another process has changed the campaign."""

    def __init__(self, client: Client, *, confined: bool = False, looking: bool = False) -> None:
        """`looking` is the referee seeing through a player's eyes, without acting."""
        if confined:
            client.confine()
        if confined and not client.seat.referee:
            client.limit_pace()
        super().__init__(client, confined=confined, looking=looking)
        self.looking = looking
        self._watcher = Watcher(
            client.folder,
            client.history.journal.changed,
            lambda: self.post_message(self.Outdated()),
        )
        self._shown_up_to = client.log.last
        self._panes_show: object = None
        self._unseen = unseen.UnseenChanges(client.view)

    def on_mount(self) -> None:
        self.call_after_refresh(self.run_worker, self._watcher.run, "watcher")
        with surviving(self):
            if self.client.log.sessions():
                self.log_pane.epilogue = Previously(self.client.view)
                self.call_after_refresh(self._add_recap)
        with surviving(self), suppress(Refusal):
            self.alerts.whispers.recall()
            self.alerts.show()
        self._show_table()
        self._show_draft()
        if reminder := hosting_reminder(self.client):
            self.message.hint(reminder)

    def _add_recap(self) -> None:
        # The Log reports damage to the journal, when it comes to it.
        with surviving(self), suppress(Refusal):
            if self.log_pane.epilogue:
                self.log_pane.epilogue.add_recap(self.client)
                self.log_pane.redraw()

    def on_screen_resume(self) -> None:
        self._unseen.notice(self.client.view)

    def _show_table(self) -> None:
        view = self.client.view
        self.status.show(self.client.folder.name, view, self._seat())
        table = replace(view.state, played=0), view.down, view.rules
        if (shown := (table, len(self.alerts.laid_out()))) != self._panes_show:
            self._panes_show = shown
            self._show_panes(view)
        self.log_pane.redraw()
        while self.client.history.warnings:
            warning = self.client.history.warnings.pop()
            if view.referee:
                self.notify(warning, severity="warning", markup=False, timeout=20)

    def _show_panes(self, view: View) -> None:
        with surviving(self):
            self.tasks.show(view)
        if self.character:
            self.character.show(view)
        self.log_pane.window.use_names(short_names(view))
        self.fit_panes()
        self.key_bar.redraw()

    def _seat(self) -> Line:
        if not (seat := self.client.seat).referee:
            return [(f"{seat.name}'s {'view' if self.looking else 'seat'}", "accent")]
        return presence_line(self.client)

    def _show_draft(self, *, quietly: bool = False) -> None:
        """Brings the builder, and unless `quietly` the hint, into line with the prompt."""
        line = self.prompt.value
        preview = self.client.preview(line) if line.strip() else None
        self.modifiers.show(preview)
        self.fit_draft(preview)
        text, mistake = hint(self.client, line, preview) if preview else (None, "")
        self.prompt.underline(mistake)
        if not quietly:
            self.message.hint(text)

    def _show_latest(self, *, own: bool = False) -> Line | None:
        """Shows what is new, and gives its headline. The seat's `own` line rings no bell."""
        log = self.client.log
        fresh = list(log.records(range(max(self._shown_up_to, log.last - 50) + 1, log.last + 1)))
        self._shown_up_to = log.last
        if fresh:
            self.log_pane.epilogue = None
        if self.is_active:
            self._unseen.notice(self.client.view)
        with surviving(self):
            self.alerts.show(fresh, ring=not own)
        self._show_table()
        with surviving(self):
            self._show_draft(quietly=True)
        return notices.correction(fresh, self.client) or notices.headline(fresh, self.client.view)

    @on(Outdated)
    def _outdated(self) -> None:
        try:
            self._show_changes()
        except Refusal as refusal:
            self.message.refusal(str(refusal))

    def _show_changes(self) -> None:
        before, mistake = self._as_shown(), str(self.client.rules_mistake)
        self.client.catch_up()
        if headline := self._show_latest():
            self.message.announce(headline)
        elif before != self._as_shown() and not self.prompt.value:
            self.message.hint()
        elif mistake != str(self.client.rules_mistake):
            self._show_draft()

    def _as_shown(self) -> tuple[object, ...]:
        played = self.client.history.snapshot.state.played  # Each public entry changes it.
        return played, self.client.view.state, self.client.rules, str(self.client.rules_mistake)
