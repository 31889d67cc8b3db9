"""T5 characters: the UPP, and skills with their knowledges."""

from session_tui.common.text import key
from session_tui.rules.characters import Character, SheetRow
from session_tui.rules.systems.t5 import advancement
from session_tui.rules.systems.t5.advancement import HOBBY
from session_tui.rules.systems.t5.tables import T5Tables
from session_tui.rules.systems.t5.tree import Tree
from session_tui.rules.systems.upp_sheets import UppSheets
from session_tui.rules.value import number


class T5Sheets(UppSheets):
    def __init__(self, tables: T5Tables) -> None:
        super().__init__(tables)
        self.tables = tables
        self.tree = Tree(tables)
        self.listed = self.tree.names
        self.families = list(tables.families)
        self.fields = {"upp": "UPP", "hobby": "Hobby"}
        self.columns = list(self.fields)

    def with_field(self, who: Character, field: str, value: str) -> Character:
        if field == "upp":
            return super().with_field(who, field, value)
        if not value:
            return who.with_traits(HOBBY, [])
        return advancement.with_hobby(self.tree, who, self.skill(who, value))

    def field_value(self, who: Character, field: str) -> str:
        return super().field_value(who, field) if field == "upp" else advancement.hobby_of(who)

    def without(self, who: Character, skill: str) -> Character:
        who = super().without(who, skill)
        return who.with_traits(HOBBY, []) if skill == advancement.hobby_of(who) else who

    def flat_level(self, word: str) -> int:
        return number(word, "An extra's level", 0, self.tables.caps.skill)

    def cap(self, skill: str) -> int:
        return self.tree.cap(skill)

    def bonus(self, who: Character, score: str) -> int:
        return self.current(who, score)

    def rows(self, who: Character) -> list[SheetRow]:
        under: dict[str, list[str]] = {}
        for held in who.skills:
            parents = self.tree.parents(held)
            for parent in [p for p in parents if p in who.skills] or parents[:1]:
                under.setdefault(parent, []).append(held)
            if not parents:
                under.setdefault(held, [])
        return [
            SheetRow(
                name,
                who.skills.get(name),
                int(name != skill),
                "hobby" if name == advancement.hobby_of(who) else "",
            )
            for skill in sorted(under, key=key)
            for name in (skill, *sorted(under[skill]))
        ]

    def advance(self, verb: str, who: Character, words: list[str]) -> tuple[Character, str]:
        return advancement.VERBS[verb](self, self.tree, who, words)
