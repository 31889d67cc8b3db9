"""T20 characters: abilities, ranks, feats, masteries and two pools."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from session_tui.common import names
from session_tui.common.patterns import lazy_pattern
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.skill_lists import QUOTED, guarded, pieces, unquoted
from session_tui.common.text import excerpt, key
from session_tui.rules.characters import Character, SheetRow, Trait
from session_tui.rules.rolls import Item, total
from session_tui.rules.sheets import HIGHEST_SCORE, Sheets
from session_tui.rules.systems.t20.tables import Skill, T20Tables
from session_tui.rules.traveller.worlds import World, reading
from session_tui.rules.value import level, number

FEAT, MASTERY = "feat", "mastery"
"""The kinds of trait."""
_FEAT = lazy_pattern(rf"({QUOTED}|[^()]+?)\s*\(({QUOTED}|[^()]+)\)\s*([+-][0-9]+)?")


def modifier(score: int) -> int:
    return (score - 10) // 2


class T20Sheets(Sheets):
    lists = ("feats",)

    def __init__(self, tables: T20Tables) -> None:
        super().__init__(tables)
        self.tables = tables
        self.listed = {name: name for name in tables.skills}
        self.listed |= {a: name for name, skill in tables.skills.items() for a in skill.aliases}
        self.families = list(tables.families)
        self.fields = {
            **{pool: pool.title() for pool in tables.pools},
            "tl": "TL",
            "feats": "Feats",
        }
        self.columns = [*self.characteristics, *tables.pools, "tl"]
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
        yield from (
            Item(feat.name, feat.value) for feat in who.traits_of(FEAT) if feat.skill == skill
        )

    def _synergies(self, who: Character, skill: str) -> Iterator[Item]:
        for source, helped in self.tables.synergies.items():
            name = names.exact(skill, helped)
            held = name and names.exact(source, who.skills)
            if name and held and who.skills[held] >= self.tables.synergy_ranks:
                yield Item(f"{held} synergy", helped[name])

    def field(self, word: str) -> str:
        """The pools may be named as the Party pane labels them."""
        return {"st": "stamina", "lb": "lifeblood"}.get(word.lower()) or super().field(word)

    def with_field(self, who: Character, field: str, value: str) -> Character:
        if field == "tl":
            levels = dict.fromkeys(level(tl.strip(), "tl=") for tl in value.split(",") if value)
            return who.with_traits(MASTERY, (Trait(MASTERY, value=tl) for tl in levels))
        if field == "feats":
            for piece in pieces(value):
                if not (feat := _FEAT.fullmatch(piece)):
                    advice = "Write it as: Skill Focus (Driving) +2"
                    raise Refusal(f"The feat '{excerpt(piece)}' names no skill. {advice}")
                who, _ = self._with_feat(who, unquoted(feat[1]), unquoted(feat[2]), feat[3])
            return who if value else who.with_traits(FEAT, [])
        return replace(who, pools={**who.pools, field: number(value, f"{field}=", 0, 9999)})

    def field_value(self, who: Character, field: str) -> str:
        if field == "tl":
            return ",".join(str(mastery.value) for mastery in who.traits_of(MASTERY))
        if field == "feats":
            feats = who.traits_of(FEAT)
            return "; ".join(f"{guarded(f.name)} ({guarded(f.skill)}) {f.value:+}" for f in feats)
        return str(who.pools.get(field, ""))

    def with_home(self, who: Character, home: World) -> Character:
        mastery = Trait(MASTERY, value=reading(home, "tech", "tl"))
        masteries = dict.fromkeys([*who.traits_of(MASTERY), mastery])
        return super().with_home(who, home).with_traits(MASTERY, masteries)

    def with_hindsight(self, then: Character, now: Character) -> Character:
        """`gear` needs a mastery, so one that was first given after the roll counts for it."""
        return then.with_traits(MASTERY, then.traits_of(MASTERY) or now.traits_of(MASTERY))

    def bonus(self, who: Character, score: str) -> int:
        return total(list(self.own_modifiers(who, score)))

    def cap(self, skill: str) -> int:
        return HIGHEST_SCORE

    def pool_sizes(self, who: Character) -> dict[str, int]:
        pools = self.tables.pools.items()
        return {pool: who.pools.get(pool, who.scores[score]) for pool, score in pools}

    def glance(self, who: Character) -> str:
        stamina, lifeblood = self.pools(who)
        return f"St {stamina!s:>2} Lb {lifeblood!s:>2}"

    def profile(self, who: Character) -> list[str]:
        scores = (
            f"{name.title()} {n} ({modifier(n):+})" for name, n in self.given_scores(who).items()
        )
        facts = [f"{pool.name.title()} {pool}" for pool in self.pools(who)]
        if masteries := self.field_value(who, "tl"):
            facts.append(f"TL {masteries.replace(',', ', ')}")
        if who.flat is not None:
            facts.append(f"{who.flat:+} on every other roll")
        return [" · ".join(scores), " · ".join(facts), *map(_written, who.traits_of(FEAT))]

    def rows(self, who: Character) -> list[SheetRow]:
        return [
            SheetRow(skill, ranks, remark=f"d20{total([*self.own_modifiers(who, skill)]):+}")
            for skill, ranks in sorted(who.skills.items(), key=lambda held: key(held[0]))
        ]

    def advance(self, verb: str, who: Character, words: list[str]) -> tuple[Character, str]:
        bonus = words.pop() if words and re.fullmatch(r"[+\-−]?[0-9]+", words[-1]) else None
        if len(words) < 2:
            raise Unfinished("A feat needs a name and a skill, as in: Skill Focus Driving")
        whole = (at for at in range(1, len(words)) if self.spelling(who, " ".join(words[at:])))
        at = next(whole, len(words) - 1)
        if stray := next((word for word in words[1:at] if not word.isalpha()), None):
            raise Refusal(f"'{excerpt(stray)}' is left over. The bonus comes last.", word=stray)
        return self._with_feat(who, " ".join(words[:at]), " ".join(words[at:]), bonus)

    def _with_feat(
        self, who: Character, name: str, skill: str, given: str | None
    ) -> tuple[Character, str]:
        name = names.exact(name, self.tables.feats) or names.checked(name, "feat")
        skill = self.skill(who, skill)
        if given:
            bonus = number(given, "A feat's bonus", -HIGHEST_SCORE, HIGHEST_SCORE)
        elif name in self.tables.feats:
            bonus = self.tables.feats[name]
        else:
            raise Unfinished(f"The feat '{name}' needs its bonus, such as +2.", add="+2")
        feat = Trait(FEAT, name, skill, bonus)
        others = [f for f in who.traits_of(FEAT) if (key(f.name), f.skill) != (key(name), skill)]
        if not bonus:
            return who.with_traits(FEAT, others), f"loses {name} ({skill})"
        return who.with_traits(FEAT, [*others, feat]), f"gains {_written(feat)}"


def _written(feat: Trait) -> str:
    return f"{feat.name} ({feat.skill}) {feat.value:+}"
