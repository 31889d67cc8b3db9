"""A player's own character: how they fare, and each skill with its odds, ready to roll."""

from math import ceil

from rich.cells import cell_len
from textual.binding import Binding

from session_tui.campaign.money import Account
from session_tui.campaign.view import View
from session_tui.client import Client
from session_tui.common.prose import Line, Span, percent
from session_tui.common.text import quoted
from session_tui.rules.characters import Character
from session_tui.rules.tasks import Task
from session_tui.tui.next_step import is_asked_for, round_step, task_waiting_for
from session_tui.tui.panes.party_rows import pool_bars
from session_tui.tui.panes.roster import notes_on
from session_tui.tui.typesetting import fitted, spread, squeezed, width_of, wrapped
from session_tui.tui.widgets.canvas import Run, Tap, gutter, pane_key
from session_tui.tui.widgets.listing import Listing

_COLUMNS = 2
_BAR_CELLS = 9


class CharacterPane(Listing[list[str]]):
    """Pools, purse and conditions, and under them rows of skills: the best first, then scores."""

    BINDINGS = [
        pane_key("enter", "choose", "roll", "Roll the skill, or the task beside it; so does a tap"),
        pane_key("space", "sheet", "sheet", "Open the whole sheet"),
        Binding("left", "column(0)", "Left", show=False),
        Binding("right", "column(1)", "Right", show=False),
    ]

    def __init__(self, client: Client) -> None:
        super().__init__(client.seat.name, id="character")
        self.client, self.view = client, client.view
        self._column = 0
        self._odds: dict[str, Span] = {}
        self._only_chosen: str | None = None
        """The skill that the last tap put the cursor on, without rolling it."""

    @property
    def _who(self) -> Character | None:
        return self.view.state.characters.get(self.client.seat.who or 0)

    @property
    def _skill(self) -> str | None:
        return self.current[: self._column + 1][-1] if self.current else None

    @property
    def rows_wanted(self) -> int:
        return self.heading_rows + len(self.items)

    @property
    def rows_for_skills(self) -> int:
        """Enough for all but the characteristics, with the row that says there is more."""
        return self.heading_rows + ceil(len(self._who.skills) / _COLUMNS) + 1 if self._who else 0

    @property
    def more(self) -> str:
        """Without a count, which would be of rows and not of skills."""
        return f"{'▾' if self.top + self._in_sight < len(self.items) else '▴'} more "

    def show(self, view: View) -> None:
        before, self.view = self.view, view
        if _odds_depend_on(before) != _odds_depend_on(view):
            self._odds = {}
        skills = _skills(who) if (who := self._who) else []
        self.items = [skills[at : at + _COLUMNS] for at in range(0, len(skills), _COLUMNS)]
        self.heading_rows = 1 + bool(notes_on(view, who)) if who else 0
        self.empty = [[("No longer in the party.", "dim")]]
        self.retitle(self.client.seat.name)
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        if not (who := self._who):
            return super().draw(width, height)
        conditions = wrapped([(notes_on(self.view, who), "star")], width - 2, most=1)
        heading = [self._pools_and_purse(who, width - 2), *conditions][: self.heading_rows]
        room = height - len(heading)
        rows = super().draw(width + 1, room) if room > 0 else []  # Its gutter is dropped below.
        self.highlighted = ()
        # Each skill has a place of its own for the cursor, in place of the row's.
        return [
            *map(gutter, heading),
            *(row[1:] for row in rows[: self._in_sight]),
            *rows[self._in_sight :],
        ]

    def _pools_and_purse(self, who: Character, width: int) -> Line:
        sheets, purse = self.view.rules.sheets, Account(who.id, who.name)
        balance = self.view.balance(purse)
        money: Line = [(purse.amount(balance), "bad" if balance < 0 else "")]
        pools: Line = [(sheets.glance(who), "strong")]
        bars = pool_bars(sheets.pools(who), _BAR_CELLS)
        return spread(
            bars + pools if width_of(bars + pools + money) < width else pools, money, width
        )

    def row(self, item: list[str], width: int) -> Line:
        line: Line = []
        room = (width + 1) // _COLUMNS - 1
        for skill in item:
            task, chosen = (
                self._waiting_task(self.view, skill),
                self.has_focus and skill == self._skill,
            )
            note = _task_note(task, skill, room) if task else self._chance(skill)
            name = self._label(skill, room - cell_len(note[0]) - 2)
            name = f"{'›' if chosen else ' '}{name} "
            line += [(name, "chosen" if chosen else ""), note, (" ", "accent")]
        return line[:-1]

    def _label(self, skill: str, width: int) -> str:
        name = skill if cell_len(skill) <= width else self.view.notation.short_skill(skill)
        return fitted(squeezed(name, width), width)

    def _waiting_task(self, view: View, skill: str) -> Task | None:
        return task_waiting_for(view, self.client.seat.who or 0, skill)

    def _line(self, skill: str) -> str:
        return f"check {quoted(self.client.seat.name)} {quoted(skill)}"

    def _chance(self, skill: str) -> Span:
        """The odds of the very line that would be run, so a call's terms count."""
        if skill not in self._odds:
            odds = self.client.preview(self._line(skill)).odds
            asked = is_asked_for(self.view, self.client.seat.who or 0, skill)
            chance = percent(odds[0].odds.success) if odds else "?" if asked else "–"
            self._odds[skill] = chance, "banner" if asked else "accent"
        return self._odds[skill]

    def action_column(self, column: int) -> None:
        self._column = column
        self.redraw()

    def tapped(self, tap: Tap) -> None:
        """A tap that brings the focus only chooses. However fast they come, taps roll once."""
        only_chosen, self._only_chosen = self._only_chosen, None
        column, at = tap.x * _COLUMNS // self.size.width, self.top + tap.y - self.heading_rows
        if not self.top <= at < min(len(self.items), self.top + self._in_sight):
            super().tapped(tap)
        elif column < len(self.items[at]):
            self.cursor = at
            self.action_column(column)
            if tap.gave_focus:
                self._only_chosen = self._skill
            elif tap.chain == 1 or self._skill == only_chosen:
                self.action_choose()

    def action_choose(self) -> None:
        """While a task waits for the skill, its round is rolled, and not a check."""
        if not (who := self._who) or not (skill := self._skill):
            return

        def aim(view: View) -> object:
            task = self._waiting_task(view, skill)
            return _places(view, who.id), task and (task.id, task.round)

        task = self._waiting_task(self.view, skill)
        line = round_step(self.view, task, who.id).line if task else self._line(skill)
        self.post_message(Run(line, aim=aim))

    def action_sheet(self) -> None:
        self.post_message(Run(f"show {quoted(self.client.seat.name)}"))


def _skills(who: Character) -> list[str]:
    best_first = sorted(who.skills, key=lambda skill: -who.skills[skill])
    return [*best_first, *(score.title() for score in who.scores)]


def _task_note(task: Task, skill: str, room: int) -> Span:
    """It stands in place of the skill's odds, and takes half of the room at need."""
    return f"→{fitted(task.name, max(room // 2, room - cell_len(skill) - 3)).rstrip()}", "banner"


def _odds_depend_on(view: View) -> object:
    """All of the table that bears on a player's own checks, which are slow to work out."""
    state, who = view.state, view.seat or 0
    own = state.characters.get(who), state.pending.get(who), view.calls_of(who)
    return view.rules, own, state.scene, state.world


def _places(view: View, who: int) -> object:
    """Equal at any two tables where each skill is in the same place on the screen."""
    character = view.state.characters.get(who)
    return character and (_skills(character), bool(notes_on(view, character)))
