"""The table on the screen: four panes and the prompt, kept up with what every seat does."""

from contextlib import suppress

from msgspec.structs import replace
from textual import on
from textual.app import ComposeResult
from textual.message import Message
from textual.widget import Widget

from session_tui.campaign.view import View
from session_tui.client import Client
from session_tui.client.watcher import Watcher
from session_tui.common.prose import Line
from session_tui.common.refusal import Refusal
from session_tui.tui import notices, unseen
from session_tui.tui.base_screen import BaseScreen
from session_tui.tui.faults import surviving
from session_tui.tui.hints import hint
from session_tui.tui.hosting import hosting_reminder, presence_line
from session_tui.tui.layout import Claim, Panes, set_height
from session_tui.tui.panes.alert_bar import AlertBar
from session_tui.tui.panes.character import CharacterPane
from session_tui.tui.panes.log import LogPane
from session_tui.tui.panes.modifiers import ModifiersPane
from session_tui.tui.panes.party import PartyPane
from session_tui.tui.panes.tasks import TasksPane
from session_tui.tui.previously import Previously
from session_tui.tui.short_names import short_names
from session_tui.tui.widgets.bars import KeyBar
from session_tui.tui.widgets.message_line import MessageLine
from session_tui.tui.widgets.prompt import Prompt

_BUILDER_ROWS = (11, 5, 3)
"""What the compact builder would like, what it needs for a whole sum, and its least."""

_Steps = list[tuple[Widget | None, int]]
"""Claims, some of them for a pane that the seat may lack."""


class TableScreen(BaseScreen):
    """Lays out the panes, and shows the table and the draft in them. `PlayScreen` acts on it."""

    message: MessageLine
    AUTO_FOCUS = "#prompt"

    class Outdated(Message):
        """Another process has changed the campaign."""

    def __init__(self, client: Client, *, confined: bool = False, looking: bool = False) -> None:
        """`looking` is the referee seeing through a player's eyes, without acting."""
        super().__init__(client, confined=confined)
        self.looking = looking
        if confined:
            client.confine()
        if confined and not client.seat.referee:
            client.limit_pace()
        self.message = MessageLine(client, looking=looking)
        self.prompt = Prompt(client, self._show_draft)
        self.party, self.tasks = PartyPane(client), TasksPane(client)
        self.modifiers = ModifiersPane(client, lambda: self.prompt.value)
        self.log_pane = LogPane(client.log, corrects=client.seat.referee)
        self.character = None if client.seat.referee else CharacterPane(client)
        self.alerts = AlertBar(client, silent=looking)
        self.key_bar = KeyBar("ctrl+p", "ctrl+n", "f1")
        self._watcher = Watcher(
            client.folder,
            client.history.journal.changed,
            lambda: self.post_message(self.Outdated()),
        )
        self._shown_up_to = client.log.last
        self._panes_show: object = None
        self._drafting = False
        """Whether the line being typed has come to have odds, which need a row in the builder."""
        self._unseen = unseen.UnseenChanges(client.view)

    def compose(self) -> ComposeResult:
        yield self.status
        yield Panes(self._left_panes, [self.tasks, self.log_pane])
        yield self.alerts
        yield self.prompt
        yield self.message
        yield self.key_bar

    @property
    def _left_panes(self) -> list[Widget]:
        return [*([self.character] if self.character else []), self.party, self.modifiers]

    @property
    def pane_rows(self) -> int:
        return super().pane_rows - len(self.alerts.laid_out())

    @property
    def focus_chain(self) -> list[Widget]:
        """Tab goes from the prompt to a player's skills, and to the builder, which both roll."""
        order: list[object] = [self.prompt, self.character, self.modifiers]
        order += [self.tasks, self.party, self.log_pane]
        return sorted(super().focus_chain, key=order.index)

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

    def fit_panes(self) -> None:
        set_height(self.alerts, len(self.alerts.laid_out()))
        super().fit_panes()

    def _share(self, panes: list[Widget]) -> None:
        with surviving(self):
            rows = self.share_column(panes, self._claims())
            self.party.show(self.client.view, [rows[self.party]] * 3)

    def _claims(self) -> list[Claim]:
        """The rows that each pane would like, the most pressing first."""
        view, focused, most = self.client.view, self.focused, self.pane_rows
        own, party, builder = self.character, self.party, self.modifiers
        tasks, log = self.tasks, self.log_pane
        wants: dict[Widget | None, int] = {
            own: own.rows_wanted if own else 0,
            party: party.rows_wanted(view),
            builder: len(builder.items) + _BUILDER_ROWS[1],
            tasks: len(tasks.items) or (3 if view.referee else 1),
            log: most,
        }
        order, sides = most if view.state.fight else 0, tasks.rows_for_running
        skills = min(5, own.rows_for_skills) if own else 0
        glimpses: _Steps = [(log, 2), (focused, 4), (own, 3), (party, 1), (tasks, 1), (builder, 1)]
        in_use: _Steps = [(builder, 2 if self._drafting else 0), (log, 3), (focused, most)]
        happening: _Steps = [(tasks, min(sides, 4)), (party, min(order, 6)), (tasks, sides)]
        happening += [(own, skills), (party, order)]
        rest: _Steps = [(builder, 2), (own, 5), (party, 4), (tasks, 3), (log, 5), (own, 7)]
        rest += [(builder, 3), (party, 8), (tasks, 7), (builder, 4), (log, 8), (own, 12)]
        rest += [(party, most), (tasks, most), (builder, 8), (own, most)]
        steps = [*glimpses, *in_use, *happening, *rest]
        return [(pane, min(rows, wants[pane])) for pane, rows in steps if pane and pane in wants]

    def fit_stacked(self) -> None:
        self._share([*self._left_panes, self.tasks, self.log_pane])

    def fit_side_by_side(self) -> None:
        self.fit(self.tasks, len(self.tasks.items) or 4, 0.55)
        if self.character:
            self._share(self._left_panes)
        else:
            self._fit_referees_party()

    def _fit_referees_party(self) -> None:
        """The party has first call on the left column, until the builder has the focus."""
        shared = self.pane_rows - 4
        ample, enough, least = (shared - rows for rows in _BUILDER_ROWS)
        if self.focused is self.modifiers:
            ample = enough = least = shared // 3
        elif self.party.has_class("zoomed"):
            ample = enough = least = shared + 2
        with surviving(self):
            self.party.show(self.client.view, (ample, enough, least))
        self.fit(self.party, min(max(len(self.party.items), ample), least))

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
        if self._drafting != (drafting := bool(preview and (preview.odds or self._drafting))):
            self._drafting = drafting
            self.fit_panes()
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
        before = self._as_shown()
        self.client.catch_up()
        if headline := self._show_latest():
            self.message.announce(headline)
        elif before != self._as_shown() and not self.prompt.value:
            self.message.hint()
        elif before[-1] != self._as_shown()[-1]:
            self._show_draft()

    def _as_shown(self) -> tuple[object, ...]:
        played = self.client.history.snapshot.state.played  # Each public entry changes it.
        return played, self.client.view.state, self.client.rules, str(self.client.rules_mistake)
