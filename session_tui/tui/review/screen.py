"""Reviewing: step through the log, and see the table as it stood at each entry."""

import re

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Input
from textual.worker import Worker

from session_tui.campaign.events import Progress, Ticked
from session_tui.campaign.narration import Record
from session_tui.campaign.view import View
from session_tui.client import Client
from session_tui.common.prose import counted
from session_tui.common.refusal import Refusal
from session_tui.review.sessions import real_time
from session_tui.rules.tasks import Task
from session_tui.tui.base_screen import MEMORY_KEYS, BaseScreen
from session_tui.tui.layout import Claim, Panes
from session_tui.tui.panes.log import LogPane
from session_tui.tui.panes.party import PartyPane
from session_tui.tui.panes.tasks import TasksPane
from session_tui.tui.review import searching
from session_tui.tui.review.chart_pane import ChartPane
from session_tui.tui.review.sessions import SessionsPane
from session_tui.tui.short_names import short_names
from session_tui.tui.widgets.bars import KeyBar, MessageBar
from session_tui.tui.widgets.fields import Field

_TALL = 30
"""With fewer rows than this, the chart opens over the panes instead of standing among them."""


class ReviewScreen(BaseScreen):
    """The log with a cursor and a search, and read-only panes that follow the cursor."""

    AUTO_FOCUS = "#log"
    BINDINGS = [
        Binding("slash", "search", "search", tooltip="Search the campaign"),
        Binding("f", "filter", "filter", tooltip="Add a filter to the search", id="filter"),
        Binding("left", "session(-1)", "Earlier session", show=False),
        Binding("right", "session(1)", "session", tooltip="Later session", key_display="←→"),
        Binding("c", "chart", "chart", tooltip="Chart of the race, or of the balance"),
        Binding("s", "statistics", "stats", tooltip="Statistics"),
        Binding("x", "export", "export", tooltip="Export"),
        Binding("f2", "zoom", "zoom", tooltip="Zoom a pane, or back", id="zoom"),
        *MEMORY_KEYS,
        Binding("q", "leave", "back", tooltip="Leave the review"),
        Binding("m", "app.command_palette", "Menu of all actions", show=False),
        Binding("ctrl+c", "clear", show=False, priority=True),
        Binding("f3,escape", "leave", show=False),
    ]

    def __init__(self, client: Client, *, confined: bool = False, at: int | None = None) -> None:
        """`at` is the entry to open at, in place of the latest."""
        super().__init__(client, confined=confined)
        self.message = MessageBar()
        self._opens_at = at
        self.sessions, self.chart = SessionsPane(client), ChartPane()
        self.party = PartyPane(client, read_only=True)
        self.tasks = TasksPane(client, read_only=True)
        self.log_pane = LogPane(client.log, self._show_entry)
        graded = client.view.notation.graded.lower()
        hint = f"/ searches: words, who:kara outcome:{graded}, or #120"
        self.search = Field(placeholder=hint, id="search", edited=self._typed)
        self._found = ""
        self._party_rows = 0
        self._searching: Worker[None] | None = None

    def compose(self) -> ComposeResult:
        yield self.status
        yield Panes([self.sessions, self.party], [self.tasks, self.chart, self.log_pane])
        yield self.search
        yield self.message
        yield KeyBar("q", "ctrl+p")

    def on_mount(self) -> None:
        self.fit_panes()
        self.log_pane.window.use_names(short_names(self.client.view))
        self.log_pane.empty = [("Nothing found.", "dim")]
        self.log_pane.go_to(self._opens_at, at_top=False)

    def moment(self) -> tuple[View, int | None]:
        record = self.log_pane.current
        return self.tasks.view, record.entry.n if record else None

    def _show_party(self, view: View, rows: int) -> None:
        self._party_rows = rows
        self.party.show(view, [rows] * 3)

    def fit_stacked(self) -> None:
        log, focused = self.log_pane, self.focused or self.log_pane
        claims: list[Claim] = [(log, 4), (self.sessions, 1), (self.party, 1), (self.tasks, 1)]
        claims += [(focused, self.pane_rows // 2), (self.tasks, 3), (self.party, 3), (log, 10)]
        claims += [(self.party, 6), (self.tasks, 6), (self.sessions, 4)]
        self.chart.styles.display = "none"
        rows = self.share_column([self.sessions, self.party, self.tasks, log], claims)
        self._show_party(self.party.view, rows[self.party])

    def fit_side_by_side(self) -> None:
        """Their sizes stay put, so that stepping through the log never makes the screen jump."""
        tall = self.app.size.height >= _TALL
        rows = self.pane_rows - 2 if self.party.has_class("zoomed") else self.pane_rows * 2 // 3 - 1
        self.fit(self.party, rows)
        self._show_party(self.party.view, rows)
        self.fit(self.tasks, 8, 0.25 if tall else 0.36)
        self.fit(self.chart, 14, 0.34)
        self.chart.styles.display = None if tall else "none"

    def _show_entry(self) -> None:
        try:
            record = self.log_pane.current
            view = self.client.view_at(record.entry.n) if record else self.client.view
            self.status.show(self.client.folder.name, view, [("Review", "accent")])
            self._show_party(view, self._party_rows)
            self.tasks.show(view)
            if record:
                self._show_place(record)
        except Refusal as damage:
            self.message.refusal(str(damage))

    def _show_place(self, record: Record) -> None:
        entry, log = record.entry, self.client.log
        tasks = [row.thing for row in self.tasks.items if isinstance(row.thing, Task)]
        tasks.sort(key=lambda task: (task.live, len(task.sides) > 1))
        task = tasks[-1].id if tasks else None
        if isinstance(entry.event, Progress):
            task = entry.event.task.id
        self.chart.follow(log, self.tasks.view, entry, task)
        self.tasks.bring_into_sight(entry.event.bar.id if isinstance(entry.event, Ticked) else task)
        self.sessions.mark(log.session_of(entry.n).number)
        place = f"Entry {record.number:,} · played {real_time(entry.at)} · ↑↓ steps"
        self.message.show([(self._found, "accent"), (place, "dim")], most=1)

    @on(SessionsPane.Chosen)
    def _session_chosen(self, message: SessionsPane.Chosen) -> None:
        self._open_session(message.session.number)

    def action_session(self, by: int) -> None:
        if session := self.sessions.session:
            self._open_session(session.number + by)

    def _open_session(self, number: int) -> None:
        self.search.clear()
        if sessions := self.client.log.sessions():
            session = sessions[max(1, min(number, len(sessions))) - 1]
            self.log_pane.go_to_first_from(self.client.log.span(session).start)

    def _typed(self) -> None:
        if self._searching:
            self._searching.cancel()
        text = self.search.value.strip()
        if text and not re.fullmatch(r"#[0-9]{0,9}", text):
            self._searching = self.run_worker(self._search)
            return
        self.log_pane.window.only, self._found = None, ""
        try:
            place = max(1, self.client.log.numbered(int(text[1:]))) if text[1:] else None
        except Refusal as damage:
            self.message.refusal(str(damage))
        else:
            self.log_pane.go_to(place or self.log_pane.cursor, at_top=False)

    async def _search(self) -> None:
        shown = False

        def show_first(found: list[int]) -> None:
            nonlocal shown
            shown = True
            self._show_hits(found, "Searching… ", found[0])

        try:
            found = await searching.find(self.client, self.search.value, show_first)
        except Refusal as refusal:
            self.message.refusal(str(refusal), most=1)
            return
        told = f"{counted(len(found), 'entry', 'entries')} found · "
        self._show_hits(found, told, found[0] if found and not shown else self.log_pane.cursor)

    def _show_hits(self, found: list[int], told: str, cursor: int | None) -> None:
        self.log_pane.window.only, self._found = found[::-1], told
        self.log_pane.go_to(cursor, at_top=False)
        if not found:
            self.message.show([(told.rstrip(" ·"), "accent")])

    @on(Input.Submitted)
    def _searched(self) -> None:
        self.log_pane.focus()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "export" or not self.confined

    def action_search(self) -> None:
        self.set_focus(self.search)

    def action_clear(self) -> None:
        self.search.clear()
        self.log_pane.focus()

    def action_filter(self) -> None:
        from session_tui.tui.review.filters import pick_filter

        def add(word: str) -> None:
            self.search.put(f"{self.search.value.strip()} {word}".lstrip())

        pick_filter(self.app, self.client.view, self.sessions.session, add)

    def action_chart(self) -> None:
        from session_tui.tui.dialogs.reader import Reader

        if plot := self.chart.plotter:
            height = min(20, self.app.size.height - 4)
            self.app.push_screen(Reader(self.chart.heading, lambda width: plot(width, height)))
        else:
            self.action_ledger()

    def action_statistics(self) -> None:
        from session_tui.tui.review.statistics import StatisticsReader

        if session := self.sessions.session:
            self.app.push_screen(StatisticsReader(self.client.log, session))

    def action_export(self) -> None:
        from session_tui.tui.dialogs.export_form import ExportForm

        session = self.sessions.session
        query = self.search.value if self.log_pane.window.only else ""
        self.app.push_screen(ExportForm(self.client, session.number if session else None, query))

    def action_leave(self) -> None:
        if len(self.app.screen_stack) > 1:
            self.app.pop_screen()
        else:
            self.app.exit()
