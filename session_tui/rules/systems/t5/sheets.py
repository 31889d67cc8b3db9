"""T5 characters: the UPP, and skills with their knowledges."""

from msgspec.structs import replace

from session_tui.common.text import key
from session_tui.rules.characters import Character, Pool, SheetRow
from session_tui.rules.sheets import Sheets
from session_tui.rules.systems.t5 import advancement
from session_tui.rules.systems.t5.advancement import HOBBY
from session_tui.rules.systems.t5.tables import T5Tables
from session_tui.rules.systems.t5.tree import Tree
from session_tui.rules.traveller import upp, wounds
from session_tui.rules.value import number


class T5Sheets(Sheets):
    def __init__(self, tables: T5Tables) -> None:
        super().__init__(tables)
        self.tables = tables
        self.tree = Tree(tables)
        self.listed = self.tree.names
        self.families = list(tables.families)
        self.fields = {"upp": "UPP", "hobby": "Hobby"}
        self.columns = list(self.fields)

    def field_of(self, word: str) -> str | None:
        return "upp" if upp.looks_like_one(word) else None

    def with_field(self, who: Character, field: str, value: str) -> Character:
        if field == "upp":
            return replace(
                who, scores=dict(zip(self.characteristics, upp.read(value), strict=True))
            )
        if not value:
            return who.with_traits(HOBBY, [])
        return advancement.with_hobby(self.tree, who, self.skill(who, value))

    def field_value(self, who: Character, field: str) -> str:
        return upp.write(who.scores.values()) if field == "upp" else advancement.hobby_of(who)

    def without(self, who: Character, skill: str) -> Character:
        who = super().without(who, skill)
        return who.with_traits(HOBBY, []) if skill == advancement.hobby_of(who) else who

    def highest_score(self) -> int:
        return upp.HIGHEST

    def flat_level(self, word: str) -> int:
        return number(word, "An extra's level", 0, self.tables.caps.skill)

    def cap(self, skill: str) -> int:
        return self.tree.cap(skill)

    def pool_sizes(self, who: Character) -> dict[str, int]:
        return {pool: who.scores[pool] for pool in self.tables.pools}

    def bonus(self, who: Character, score: str) -> int:
        return self.current(who, score)

    def wound_order(self, who: Character) -> list[Pool]:
        return wounds.order(self.pools(who))

    def condition(self, who: Character) -> str:
        return "down" if who.wounds and wounds.is_down(self.pools(who)) else ""

    def glance(self, who: Character) -> str:
        hurt = [f"{pool.name.title()} {pool}" for pool in self.pools(who) if pool.now < pool.full]
        return " ".join([*hurt, self.field_value(who, "upp")])

    def profile(self, who: Character) -> list[str]:
        given = self.given_scores(who)
        pools = {p.name: p for p in self.pools(who) if p.name in given or p.now < p.full}
        scores = (f"{name.title()} {score}" for name, score in {**given, **pools}.items())
        upp = [f"UPP {self.field_value(who, 'upp')}"] if given or not who.npc else []
        lines = [" · ".join([*upp, *scores])]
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
