"""The Party pane: who is present and how they fare, and in a fight whose turn it is."""

from collections.abc import Sequence

from textual.binding import Binding

from session_tui.campaign import reports
from session_tui.campaign.view import View
from session_tui.client import Client
from session_tui.client.draft import Draft, spell_names
from session_tui.common.prose import Line
from session_tui.common.text import quoted
from session_tui.rules.characters import Character
from session_tui.tui.panes.party_rows import PartyPainter
from session_tui.tui.panes.roster import OUT_OF_ACTION, Density, PartyRow, party_rows
from session_tui.tui.widgets.canvas import Propose, Run, pane_key
from session_tui.tui.widgets.listing import Listing, row_at


def _sources(view: View) -> object:
    """All that the rows are made from. The clock counts only through what is left of conditions."""
    state = view.state
    conditions = [reports.conditions(view, who) for who in view.cast if who.tags]
    return state.characters, state.pending, state.scene, state.fight, conditions, view.rules


class PartyPane(Listing[PartyRow]):
    """The scene, then those who can act, in a fight by initiative, then a line for the rest."""

    BINDINGS = [
        pane_key("enter", "choose", "open", "Open the sheet, or unfold the row"),
        pane_key("s", "run('start')", "start", "Bring on someone prepared"),
        pane_key("v", "run('reveal')", "reveal", "Reveal a secret NPC"),
        pane_key("d", "propose('hurt')", "hurt", "Deal damage"),
        pane_key("h", "propose('heal')", "heal", "Heal damage"),
        pane_key("t", "propose('tag')", "tag", "Give a condition"),
        pane_key("u", "propose('untag')", "untag", "End a condition"),
        pane_key("x", "attack", "attack", "Attack them, with the builder's roller"),
        pane_key("f", "fight", "fight", "Start a fight, bring them into it, or end it"),
        pane_key("i", "initiative", "init", "Set their initiative"),
        pane_key("w", "run('away')", "away", "Send them away"),
        pane_key("b", "run('back')", "back", "Bring them back"),
        pane_key("a", "add", "add", "Add a character"),
        pane_key("e", "edit", "edit", "Edit the character"),
    ]

    def __init__(self, client: Client, *, read_only: bool = False) -> None:
        super().__init__("Party", id="party")
        self.client = client
        self.read_only = read_only
        self.view = client.view
        self._rooms: Sequence[int] = ()
        self._density = Density.WITH_SKILLS
        self._unfolded: set[str] = set()
        self._painter: PartyPainter | None = None
        self._shown: object = None
        self._counted: tuple[object, int] = None, 0

    def show(self, view: View, rooms: Sequence[int]) -> None:
        """`rooms` has the most rows that each `Density` but the last may take."""
        state, self.view, self._rooms = view.state, view, rooms
        if (shown := (_sources(view), rooms)) != self._shown:
            self._shown = shown
            self._list_rows()
        self.retitle(
            f"Party · fight, round {state.fight.turns[0].round}" if state.fight else "Party"
        )
        self.empty = [[("Nobody yet.", "dim")]]
        if view.referee and not self.read_only:
            self.empty = [[("Nobody yet. Press Ctrl+O for a form, or type:", "dim")]]
            self.empty.append([(view.rules.tables.examples["add"], "accent")])
        self.redraw()

    def rows_wanted(self, view: View) -> int:
        """Enough for a row each, or for the words on how to add someone."""
        if (sources := (_sources(view), set(self._unfolded))) != self._counted[0]:
            self._counted = sources, len(party_rows(view, Density.ONE_ROW_EACH, self._unfolded))
        return self._counted[1] or 4

    def _list_rows(self) -> None:
        """The cursor stays with its character when the rows move."""
        was = self.current
        could_fit = self.rows_wanted(self.view) <= max(self._rooms)
        for density in Density if could_fit else [Density.CROWDED]:
            rows = party_rows(self.view, density, self._unfolded)
            if density == Density.CROWDED or len(rows) <= self._rooms[density]:
                break
        self.items, self._density, self._painter = rows, density, None
        if was:
            same = (at for at, row in enumerate(rows) if (row.kind, row.ids) == (was.kind, was.ids))
            self.cursor = next(same, self.cursor)

    @property
    def _turn_row(self) -> int | None:
        turn = self.view.turn
        return next((at for at, row in enumerate(self.items) if turn and turn.id in row.ids), None)

    def draw(self, width: int, height: int) -> list[Line]:
        if not self.has_focus and (at := self._turn_row) is not None:
            self.cursor = at
        return super().draw(width, height)

    def pinned(self) -> Line:
        at, turn = self._turn_row, self.view.turn
        scrolled_off = at is not None and not self.top <= at < self.top + self._in_sight
        return [(f" ▶ {turn.name}", "star")] if turn and scrolled_off else []

    def row(self, item: PartyRow, width: int) -> Line:
        if not self._painter or self._painter.width != width:
            self._painter = PartyPainter.of(self.view, list(self.items), width)
        return self._painter.draw(item, unfolded=OUT_OF_ACTION in self._unfolded)

    def _chosen(self, verb: str = "") -> list[Character]:
        """Those under the cursor whom a verb makes sense for."""
        cast = self.current.cast if self.current else ()
        return [who for who in cast if _applies(verb, who, self.view)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        acts = action in ("run", "propose", "attack", "fight", "initiative", "add", "edit")
        return not acts or (self.view.referee and not self.read_only)

    def is_apt(self, binding: Binding) -> bool:
        return binding.action in ("add", "fight") or bool(self._chosen(binding.description))

    def action_choose(self) -> None:
        from session_tui.tui.dialogs.sheet import Sheet

        if not (row := self.current) or not row.cast:
            return
        who = row.cast[0]
        if row.kind == "folded" or row.cast[1:]:
            self._unfolded ^= {OUT_OF_ACTION if row.kind == "folded" else who.group}
            self._list_rows()
            self.post_message(self.Resized())
            self.redraw()
        else:
            self.app.push_screen(Sheet(self, self.client, self.view, who, read_only=self.read_only))

    def on_blur(self) -> None:
        """Groups fold again once the keys have left, but not under a dialog."""
        if self._unfolded and self.screen.focused not in (self, None):
            self._unfolded.clear()
            self._list_rows()
            self.post_message(self.Resized())

    def action_add(self) -> None:
        self._open_form(None)

    def action_edit(self) -> None:
        cast = self._chosen()
        if cast[1:]:
            self.action_propose("set")
        elif cast:
            self._open_form(cast[0])

    def _open_form(self, who: Character | None) -> None:
        from session_tui.tui.dialogs.character_form import CharacterForm

        self.app.push_screen(CharacterForm(self, self.client, who))

    def _line(self, verb: str, cast: Sequence[Character]) -> str:
        return f"{verb} {spell_names(self.view, cast)}"

    def action_propose(self, verb: str) -> None:
        if cast := self._chosen(verb):
            self.post_message(Propose(f"{self._line(verb, cast)} "))

    def action_run(self, verb: str) -> None:
        """The line was chosen by the cursor's row, so that row must not just have changed."""
        cursor, density, unfolded = self.cursor, self._density, set(self._unfolded)

        def aim(view: View) -> object:
            row = row_at(party_rows(view, density, unfolded), cursor)
            return [who.id for who in row.cast if _applies(verb, who, view)] if row else None

        cast = self._chosen(verb)
        if cast[1:] and self.current and self.current.kind == "folded":
            self.action_choose()
        elif cast:
            self.post_message(Run(self._line(verb, cast), aim=aim))

    def action_attack(self) -> None:
        if cast := self._chosen("attack"):
            check = Draft(self.client, "").line()
            self.post_message(Propose(f"{check} at {quoted(cast[0].name)} "))

    def action_fight(self) -> None:
        """Ending a fight waits for Enter."""
        if not self.view.state.fight:
            self.post_message(Run("fight", aim=lambda view: view.state.fight is None))
        elif self._chosen("fight"):
            self.action_run("fight")
        else:
            self.post_message(Propose("fight end"))

    def action_initiative(self) -> None:
        if cast := self._chosen("init"):
            self.post_message(Propose(f"{self._line('fight', cast)} init="))


def _applies(verb: str, who: Character, view: View) -> bool:
    fight = view.state.fight
    return {
        "start": who.prepared,
        "reveal": who.secret and not who.prepared,
        "untag": bool(who.tags),
        "heal": bool(who.wounds),
        "attack": who is not view.turn and not who.prepared,
        "fight": bool(fight and who.id not in fight.ids and view.can_act(who)),
        "init": bool(fight),
        "away": not who.away and not who.prepared,
        "back": who.away,
    }.get(verb, True)
