"""A character's whole sheet, and what is known of them. Choosing a skill on it starts a check."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.widget import Widget

from session_tui.campaign import reports
from session_tui.campaign.view import View
from session_tui.client import Client
from session_tui.common.prose import Line, Tone, toned
from session_tui.common.text import quoted
from session_tui.memory import mentions
from session_tui.rules.characters import Character, SheetRow
from session_tui.tui.dialogs.character_form import CharacterForm
from session_tui.tui.dialogs.dialog import Dialog
from session_tui.tui.dialogs.picker import Picker
from session_tui.tui.dialogs.reader import Page, paragraphs
from session_tui.tui.typesetting import spread
from session_tui.tui.widgets.canvas import Propose
from session_tui.tui.widgets.listing import Listing


class Skills(Listing[SheetRow]):
    BINDINGS = [Binding("enter", "choose")]

    class Chosen(Message):
        pass

    def row(self, item: SheetRow, width: int) -> Line:
        name = "  " * item.depth + (("└ " if item.depth else "") + item.skill).lstrip()
        level = "–" if item.level is None else str(item.level)
        tone: Tone = "dim" if item.level is None else ""
        return spread(
            [(name, tone)], [(f"{item.remark}  ", "dim"), (f"{level:>2}", "strong")], min(width, 46)
        )

    def action_choose(self) -> None:
        self.post_message(self.Chosen())


class Sheet(Dialog[None]):
    AUTO_FOCUS = "Skills"
    BINDINGS = [Binding("q", "close"), Binding("e", "edit"), Binding("a", "advance")]

    def __init__(
        self, owner: Widget, client: Client, view: View, who: Character, *, read_only: bool = False
    ) -> None:
        """Lines are sent to `owner`, on the screen below."""
        kind = [
            "NPC" if who.npc else "",
            "◆ prepared" if who.prepared else "◆ secret" if who.secret else "",
            who.home and f"from {who.home}",
        ]
        super().__init__(" · ".join(filter(None, [who.name, *kind])))
        self.owner, self.client, self.view, self.who = owner, client, view, who
        self._edits = view.referee and not read_only
        verbs = view.rules.tables.verbs.items()
        self._advances = {name: verb for name, verb in verbs if verb.kind == "advance"}
        self._rolls = not read_only and client.seat.who in (None, who.id)
        # The notes are today's, so a sheet from the past goes without them.
        self._known = [] if read_only else list(mentions.of_character(client.log, view, who))
        self.KEYS = {
            **({"Enter checks": ""} if self._rolls else {}),
            **({"e edits": "e"} if self._edits else {}),
            **({"a advances": "a"} if self._edits and self._advances else {}),
            **({"Tab notes": ""} if self._known else {}),
            "q closes": "q",
        }
        self._skills = Skills()

    def body(self) -> ComposeResult:
        sheets, who = self.view.rules.sheets, self.who
        known = self.view.referee or not who.npc
        profile = sheets.profile(who) if known else ["An NPC's sheet is the referee's."]
        conditions = toned(reports.conditions(self.view, who), "star")
        lines = [
            *toned(profile),
            *conditions,
            *toned(reports.pending(self.view, who), "accent"),
            [],
        ]
        page = Page(paragraphs(lines), margin=10)
        page.can_focus = False
        yield page
        scores = [
            SheetRow(score.title(), n, remark="alone", is_score=True)
            for score, n in sheets.given_scores(who).items()
        ]
        self._skills.items = [*sheets.rows(who), *scores] if known else []
        screen_width, screen_height = self.app.size
        width, notes = max(8, min(screen_width, 78) - 4), paragraphs([[], *self._known])
        room = screen_height - len(paragraphs(lines)(width)) - 2
        for_notes = min(len(notes(width)), room // 2) if self._known else 0
        rows = max(1, min(len(self._skills.items), max(4, room - for_notes)))
        self._skills.styles.height = rows
        yield self._skills
        if self._known:
            yield Page(notes, margin=screen_height - room + rows)

    def on_skills_chosen(self) -> None:
        if self._rolls and (row := self._skills.current):
            self._propose(f"check {quoted(self.who.name)} {quoted(row.skill)} ")

    def _propose(self, line: str) -> None:
        self.owner.post_message(Propose(line))
        self.close(None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "advance":
            return self._edits and bool(self._advances)
        return self._edits or action != "edit"

    def action_edit(self) -> None:
        self.app.switch_screen(CharacterForm(self.owner, self.client, self.who))

    def action_advance(self) -> None:
        row, choices = self._skills.current, {}
        for name, verb in self._advances.items():
            line = f"{name} {quoted(self.who.name)} "
            if row and verb.usage.startswith("WHO SKILL") and not row.is_score:
                choices[f"{name} {row.skill}"] = line + quoted(row.skill)
            choices[f"{name}: {verb.help}"] = line
        Picker("Advance", choices).open(self.app, self._propose)
