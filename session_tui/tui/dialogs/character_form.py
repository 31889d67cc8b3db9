"""Adding or editing a character."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.widget import Widget

from session_tui.client import Client, Preview
from session_tui.common import names
from session_tui.common.prose import Line
from session_tui.common.refusal import Unfinished
from session_tui.common.skill_lists import skill_list, written_skills
from session_tui.common.text import quoted
from session_tui.rules.characters import Character
from session_tui.tui.dialogs.form import LineForm, Tick, row
from session_tui.tui.dialogs.reader import paragraphs
from session_tui.tui.widgets.fields import Field

_PER_ROW = 4


class CharacterForm(LineForm):
    SUBMIT = "Save"

    def __init__(self, owner: Widget, client: Client, who: Character | None) -> None:
        super().__init__(f"Edit {who.name}" if who else "New character", owner, client)
        self.who = who
        self.sheets = client.rules.sheets

    def _old(self, column: str) -> str:
        return self.sheets.cell(self.who, column) if self.who else ""

    def fields(self) -> ComposeResult:
        who, sheets = self.who, self.sheets
        yield row("Name", Field(who.name if who else "", id="name"))
        blank = sheets.blank(0, "")
        for at in range(0, len(sheets.columns), _PER_ROW):
            parts: list[str | Widget] = []
            for column in sheets.columns[at : at + _PER_ROW]:
                field = Field(self._old(column), sheets.cell(blank, column), id=column)
                parts += [sheets.label(column), field]
            yield row(*parts)
        example = ", ".join(
            word for word in self.client.rules.tables.examples["add"].split() if "-" in word
        )
        yield row(
            "Skills",
            Field(written_skills(who.skills) if who else "", f"such as {example}", id="skills"),
        )
        level = Field(
            "" if not who or who.flat is None else f"{who.flat:+}", "+5", id="flat", classes="short"
        )
        if who is None:
            yield row(
                "", Tick("NPC", id="npc"), Tick("secret", id="secret"), "any other skill", level
            )
        elif who.npc:
            yield row("", "any other skill", level)

    def lines(self) -> list[str]:
        if not (name := self.value("name")):
            raise Unfinished("Give a name. The rest is optional.")
        words = list(self._words())
        if self.who is None:
            npc = self.value("npc") or self.value("secret") or self.value("flat")
            verb = f"{self.value('secret')} npc".strip() if npc else "add"
            return [" ".join([verb, quoted(name), *words])]
        words += [f"name={quoted(name)}"] if name != self.who.name else []
        if not words:
            raise Unfinished("Nothing has changed yet.")
        return [" ".join(["set", quoted(self.who.name), *words])]

    def _words(self) -> Iterator[str]:
        old = self.who.skills if self.who else {}
        if self.query("#flat") and (flat := self.value("flat")):
            flat = flat if flat[0] in "+-" else f"+{flat}"
            yield from [flat] if not self.who or flat != f"{self.who.flat or 0:+}" else []
        for column in self.sheets.columns:
            if (value := self.value(column)) != self._old(column):
                yield f"{column}={quoted(value) if value else ''}"
        skills, rest = skill_list(self.value("skills"))
        if rest:
            raise Unfinished(f"'{rest[0]}' needs its level, as in {rest[0]}-1.")
        yield from (f"drop {quoted(skill)}" for skill in old if not names.exact(skill, skills))
        for skill, level in skills.items():
            if str(old.get(skill)) != level:
                yield quoted(f"{skill}-{level}")

    def outlook(self, preview: Preview, width: int) -> list[Line]:
        return paragraphs(preview.answer.said)(width)
