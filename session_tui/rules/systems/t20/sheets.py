"""T20 characters: abilities, ranks, feats, masteries and two pools."""

from collections.abc import Iterator

from msgspec.structs import replace

from session_tui.common import names
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import key
from session_tui.rules.characters import Character, Feat, SheetRow
from session_tui.rules.rolls import Item, total
from session_tui.rules.sheets import HIGHEST_SCORE, Sheets
from session_tui.rules.systems.t20.tables import Skill, T20Tables
from session_tui.rules.traveller.worlds import World, reading
from session_tui.rules.value import level, number


def modifier(score: int) -> int:
    return (score - 10) // 2


class T20Sheets(Sheets):
    def __init__(self, tables: T20Tables) -> None:
        super().__init__(tables)
        self.tables = tables
        self.listed = {name: name for name in tables.skills}
        self.listed |= {a: name for name, skill in tables.skills.items() for a in skill.aliases}
        self.feats = tables.feats
        self.families = list(tables.families)
        self.fields = {**{pool: pool.title() for pool in tables.pools}, "tl": "TL"}
        self.columns = [*self.characteristics, *self.fields]
        self._rules = {key(name): skill for name, skill in tables.skills.items()}

    def rule(self, skill: str) -> Skill | None:
        family, slash, _ = skill.partition("/")
        return self._rules.get(key(skill)) or (self.tables.families.get(family) if slash else None)

    def own_modifiers(self, who: Character, skill: str, ability: str = "") -> Iterator[Item]:
        """Ranks, ability, synergy and feats; for an extra, the one number that stands for them."""
        if who.flat is not None and skill not in who.skills:
            yield Item("extra", who.flat)
        elif skill in self.characteristics:
            yield Item(skill.title(), modifier(who.scores[skill]))
        else:
            yield Item("ranks", who.skills.get(skill, 0))
            if ability := ability or (key(rule.ability) if (rule := self.rule(skill)) else ""):
                yield Item(ability.title(), modifier(who.scores[ability]))
            yield from self._synergies(who, skill)
        yield from (Item(feat.name, feat.bonus) for feat in who.feats if feat.skill == skill)

    def _synergies(self, who: Character, skill: str) -> Iterator[Item]:
        for source, helped in self.tables.synergies.items():
            name = names.exact(skill, helped)
            held = name and names.exact(source, who.skills)
            if name and held and who.skills[held] >= self.tables.synergy_ranks:
                yield Item(f"{held} synergy", helped[name])

    def with_field(self, who: Character, field: str, value: str) -> Character:
        if field == "tl":
            levels = (level(tl.strip(), "tl=") for tl in value.split(",") if value)
            return replace(who, masteries=tuple(dict.fromkeys(levels)))
        return replace(who, pools={**who.pools, field: number(value, f"{field}=", 0, 9999)})

    def field_value(self, who: Character, field: str) -> str:
        return ",".join(map(str, who.masteries)) if field == "tl" else str(who.pools.get(field, ""))

    def with_home(self, who: Character, home: World) -> Character:
        masteries = dict.fromkeys([*who.masteries, reading(home, "tech", "tl")])
        return replace(super().with_home(who, home), masteries=tuple(masteries))

    def cap(self, skill: str) -> int:
        return HIGHEST_SCORE

    def pool_sizes(self, who: Character) -> dict[str, int]:
        pools = self.tables.pools.items()
        return {pool: who.pools.get(pool, who.scores[score]) for pool, score in pools}

    def glance(self, who: Character) -> str:
        stamina, lifeblood = self.pools(who)
        return f"St {stamina!s:>2} Lb {lifeblood!s:>2}"

    def profile(self, who: Character) -> list[str]:
        scores = (f"{name.title()} {n} ({modifier(n):+})" for name, n in who.scores.items())
        facts = [f"{pool.name.title()} {pool}" for pool in self.pools(who)]
        if who.masteries:
            facts.append(f"TL {', '.join(map(str, who.masteries))}")
        if who.flat is not None:
            facts.append(f"{who.flat:+} on every other roll")
        return [" · ".join(scores), " · ".join(facts), *map(str, who.feats)]

    def rows(self, who: Character) -> list[SheetRow]:
        return [
            SheetRow(skill, ranks, remark=f"d20{total([*self.own_modifiers(who, skill)]):+}")
            for skill, ranks in sorted(who.skills.items(), key=lambda held: key(held[0]))
        ]

    def advanced(self, verb: str, who: Character, words: list[str]) -> tuple[Character, str]:
        if len(words) < 2:
            raise Unfinished('A feat needs a name and a skill, as in "Skill Focus" Driving.')
        if len(words) > 3:
            raise Refusal(f"'{words[3]}' is left over. Quote a name with spaces.", word=words[3])
        name = names.exact(words[0], self.feats) or names.checked(words[0], "feat")
        skill = self.skill(who, words[1])
        if len(words) == 3:
            bonus = number(words[2], "A feat's bonus", -HIGHEST_SCORE, HIGHEST_SCORE)
        elif name in self.feats:
            bonus = self.feats[name]
        else:
            raise Unfinished(f"'{name}' needs its bonus, such as +2.")
        feat = Feat(name, skill, bonus)
        others = [f for f in who.feats if (key(f.name), f.skill) != (key(name), skill)]
        if not bonus:
            return replace(who, feats=tuple(others)), f"loses {name} ({skill})"
        return replace(who, feats=(*others, feat)), f"gains {feat}"
