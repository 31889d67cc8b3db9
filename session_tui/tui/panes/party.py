"""The Party pane: who is at the table, how hurt, and what is pending for each."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.binding import Binding

from session_tui.campaign import reports
from session_tui.campaign.view import View
from session_tui.client import Client
from session_tui.common.prose import Line, Span, Tone
from session_tui.common.text import quoted
from session_tui.rules.characters import Character
from session_tui.tui.typesetting import clipped, spread, squeezed
from session_tui.tui.widgets.canvas import Propose, Run
from session_tui.tui.widgets.listing import Listing, row_at


class PartyRow(NamedTuple):
    who: Character | None
    pending: str = ""


class PartyPane(Listing[PartyRow]):
    """The scene, then each character with their damage and what is pending for them."""

    BINDINGS = [
        Binding("enter", "choose", "sheet", show=False, tooltip="Open the sheet"),
        Binding("a", "add", "add", show=False, tooltip="Add a character"),
        Binding("e", "edit", "edit", show=False, tooltip="Edit the character"),
        Binding("d", "propose('hurt')", "hurt", show=False, tooltip="Deal damage"),
        Binding("h", "propose('heal')", "heal", show=False, tooltip="Heal damage"),
        Binding("v", "reveal", "reveal", show=False, tooltip="Reveal a secret NPC"),
    ]

    def __init__(self, client: Client, *, read_only: bool = False) -> None:
        super().__init__("Party", id="party")
        self.client = client
        self.read_only = read_only
        self.view = client.view
        self._shown: tuple[object, ...] = ()

    def show(self, view: View) -> None:
        state, self.view = view.state, view
        if (shown := (state.characters, state.pending, state.scene)) != self._shown:
            self._shown, self.items = shown, list(self._list_rows(view))
        self.empty = [[("Nobody yet.", "dim")]]
        if view.referee and not self.read_only:
            self.empty = [[("Nobody yet. Press Ctrl+O for a form, or type:", "dim")]]
            self.empty.append([(view.rules.tables.examples["add"], "accent")])
        self.redraw()

    def _list_rows(self, view: View) -> Iterator[PartyRow]:
        if scene := view.scene(None):
            yield PartyRow(None, " ".join(reports.in_force(view, term) for term in scene))
        affected = {*view.state.pending, *(item.who for item in view.state.scene)}
        for who in view.cast:
            yield PartyRow(who)
            if who.id in affected:
                yield from (PartyRow(who, item) for item in reports.pending(view, who))

    def row(self, item: PartyRow, width: int) -> Line:
        who = item.who
        if who is None:
            return clipped([(f"∞ Scene: {item.pending}", "accent")], width)
        if item.pending:
            return clipped([(f"  {item.pending}", "accent")], width)
        figures, tone = self._figures(who)
        name = squeezed(
            ("◆ " if who.secret else "") + who.name, max(width // 3, width - len(figures) - 1)
        )
        look: Tone = "secret" if who.secret else "" if who.npc else "strong"
        return spread([(name, look)], [(figures, tone)], width)

    def _figures(self, who: Character) -> Span:
        if who.npc and not self.view.referee:
            return "NPC", "dim"
        if who.flat is not None and not who.wounds:
            return f"NPC {who.flat:+}", "dim"
        glance = self.view.rules.sheets.glance(who)
        return f"NPC {glance}" if who.npc else glance, "bad" if who.wounds else "dim"

    @property
    def _who(self) -> Character | None:
        return self.current.who if self.current else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("add", "edit", "propose", "reveal"):
            secrets = action != "reveal" or any(who.secret for who in self.view.cast)
            return self.view.referee and not self.read_only and secrets
        return True

    def action_choose(self) -> None:
        from session_tui.tui.dialogs.sheet import Sheet

        if who := self._who:
            self.app.push_screen(Sheet(self, self.client, self.view, who, read_only=self.read_only))

    def action_add(self) -> None:
        self._open_form(None)

    def action_edit(self) -> None:
        if self._who:
            self._open_form(self._who)

    def _open_form(self, who: Character | None) -> None:
        from session_tui.tui.dialogs.character_form import CharacterForm

        self.app.push_screen(CharacterForm(self, self.client, who))

    def action_propose(self, verb: str) -> None:
        if who := self._who:
            self.post_message(Propose(f"{verb} {quoted(who.name)} "))

    def action_reveal(self) -> None:
        cursor = self.cursor

        def aim(view: View) -> object:
            row = row_at(list(self._list_rows(view)), cursor)
            return row.who.id if row and row.who else None

        if who := self._who:
            self.post_message(Run(f"reveal {quoted(who.name)}", aim=aim))
