"""Where the panes of the table stand, and how many rows each one gets."""

from textual.app import ComposeResult
from textual.widget import Widget

from session_tui.client import Client, Preview
from session_tui.tui.base_screen import BaseScreen
from session_tui.tui.faults import surviving
from session_tui.tui.layout import Claim, Panes, is_narrow, set_height
from session_tui.tui.panes.alert_bar import AlertBar
from session_tui.tui.panes.character import CharacterPane
from session_tui.tui.panes.log import LogPane
from session_tui.tui.panes.modifiers import ModifiersPane
from session_tui.tui.panes.party import PartyPane
from session_tui.tui.panes.tasks import TasksPane
from session_tui.tui.widgets.bars import KeyBar
from session_tui.tui.widgets.message_line import MessageLine
from session_tui.tui.widgets.prompt import Prompt

_BUILDER_ROWS = (11, 5, 3)
"""What the compact builder would like, what it needs for a whole sum, and its least."""

_Steps = list[tuple[Widget | None, int]]
"""Claims, some of them for a pane that the seat may lack."""


class TableLayout(BaseScreen):
    """Has the panes, the prompt and the bars, and sizes them. `TableScreen` fills them."""

    message: MessageLine
    AUTO_FOCUS = "#prompt"

    def __init__(self, client: Client, *, confined: bool, looking: bool) -> None:
        super().__init__(client, confined=confined)
        self.message = MessageLine(client, looking=looking)
        self.prompt = Prompt(client, self._show_draft)
        self.party, self.tasks = PartyPane(client), TasksPane(client)
        self.modifiers = ModifiersPane(client, lambda: self.prompt.value)
        self.log_pane = LogPane(client.log, corrects=client.seat.referee)
        self.character = None if client.seat.referee else CharacterPane(client)
        self.alerts = AlertBar(client, silent=looking)
        self.key_bar = KeyBar("ctrl+p", "ctrl+n", "f1")
        self._drafting = False
        """Whether the line being typed has come to have odds, which need a row in the builder."""

    def _show_draft(self) -> None:
        """Called whenever the prompt's line changes."""
        raise NotImplementedError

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
        order, sides = most if view.state.fight else 0, tasks.rows_needed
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

    def fit_draft(self, preview: Preview | None) -> None:
        """The builder keeps its row for odds until the prompt is empty, so panes move but once."""
        drafting = bool(preview and (preview.odds or self._drafting))
        if drafting != self._drafting:
            self._drafting = drafting
            if self.character or is_narrow(self):
                self.fit_panes()
