"""T5 characters: the UPP, and skills with their knowledges."""

import re

from msgspec.structs import replace

from session_tui.common import names
from session_tui.common.refusal import Refusal
from session_tui.common.text import excerpt, key
from session_tui.rules.characters import Character, SheetRow
from session_tui.rules.sheets import Sheets
from session_tui.rules.systems.t5 import advancement
from session_tui.rules.systems.t5.tables import T5Tables
from session_tui.rules.systems.t5.tree import Tree
from session_tui.rules.value import EHEX, ehex, number


class T5Sheets(Sheets):
    def __init__(self, tables: T5Tables) -> None:
        super().__init__(tables)
        self.tables = tables
        self.tree = Tree(tables)
        self.listed = self.tree.names
        self.families = list(tables.families)
        self.fields = {"upp": "UPP", "hobby": "Hobby"}
        self.columns = list(self.fields)

    def with_profile(self, who: Character, word: str) -> Character | None:
        # `Gunner` is six eHex digits too, so a bare UPP has a numeral or only the letters A to F.
        if len(word) == len(self.characteristics) and re.search(r"[0-9]|^[A-Fa-f]+$", word):
            return self.with_field(who, "upp", word)
        return None

    def with_field(self, who: Character, field: str, value: str) -> Character:
        if field == "hobby":
            hobby = self.skill(who, value) if value else ""
            if hobby:
                advancement.allow_hobby(self.tree, hobby)
            skills = {hobby: 0, **who.skills} if hobby else who.skills
            return replace(who, hobby=hobby, skills=skills)
        digits = [digit for digit in map(ehex, value) if digit is not None]
        if not len(digits) == len(value) == len(self.characteristics):
            wanted = "six eHex digits (0-9 and A-Z without I or O), such as 777A98"
            raise Refusal(f"'{excerpt(value)}' is not a UPP, which has {wanted}.", word=value)
        return replace(who, scores=dict(zip(self.characteristics, digits, strict=True)))

    def field_value(self, who: Character, field: str) -> str:
        if field == "hobby":
            return who.hobby
        return "".join(EHEX[score] for score in who.scores.values())

    def highest_score(self) -> int:
        return len(EHEX) - 1

    def flat_level(self, word: str) -> int:
        return number(word, "An extra's level", 0, self.tables.caps.skill)

    def cap(self, skill: str) -> int:
        return self.tree.cap(skill)

    def pool_sizes(self, who: Character) -> dict[str, int]:
        return {pool: who.scores[pool] for pool in self.tables.pools}

    def current(self, who: Character, score: str) -> int:
        return max(0, who.scores[score] - who.wounds.get(score, 0))

    def glance(self, who: Character) -> str:
        hurt = [f"{pool.name.title()} {pool}" for pool in self.pools(who) if pool.now < pool.full]
        return " ".join([*hurt, self.field_value(who, "upp")])

    def profile(self, who: Character) -> list[str]:
        shown = {**who.scores, **{pool.name: pool for pool in self.pools(who)}}
        scores = (f"{name.title()} {score}" for name, score in shown.items())
        lines = [" · ".join([f"UPP {self.field_value(who, 'upp')}", *scores])]
        return lines if who.flat is None else [*lines, f"Level {who.flat} in every other skill"]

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
                name, who.skills.get(name), int(name != skill), "hobby" if name == who.hobby else ""
            )
            for skill in sorted(under, key=key)
            for name in (skill, *sorted(under[skill]))
        ]

    def extras(self, who: Character) -> list[str]:
        return [name for name in who.skills if self.tree.is_specialised(name)]

    def specialised(self, who: Character, word: str) -> str:
        """The held specialised knowledge that `using=` names."""
        held = {name: name for name in self.extras(who)}
        return names.choose(word, held, f"specialised knowledge on {who.name}'s sheet called")

    def advanced(self, verb: str, who: Character, words: list[str]) -> tuple[Character, str]:
        return advancement.VERBS[verb](self, self.tree, who, words)
