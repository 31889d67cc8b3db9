"""Reading and writing character sheets: the part that all systems share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from session_tui.common import names
from session_tui.common.prose import listed
from session_tui.common.refusal import Foreign, Refusal
from session_tui.common.text import excerpt, key
from session_tui.rules.characters import Character, Pool, SheetRow
from session_tui.rules.tables import Tables
from session_tui.rules.traveller.worlds import World
from session_tui.rules.value import level, number

HIGHEST_SCORE = 99
MOST_SKILLS = 200
SKILL_AND_LEVEL = re.compile(r"(.*[^\s\-−–])\s*[-−–]\s*([0-9]+)")


class Sheets(ABC):
    """A system's skills, scores and pools."""

    listed: Mapping[str, str]
    """Every name of a listed skill, old ones too, with the name it is stored under."""
    families: Sequence[str]
    """Prefixes such as `K/` that any subject may follow."""
    fields: Mapping[str, str]
    """What `word=value` may set besides the scores, each with a label."""
    feats: Mapping[str, int] = {}
    """Those whose bonus need not be given."""
    columns: Sequence[str]
    """The scores and fields that between them hold a whole sheet, skills aside."""

    def __init__(self, tables: Tables) -> None:
        self.characteristics = tables.characteristics
        self.usual_score = tables.usual_score
        self._foreign = tables.foreign
        self._spelt_out = tables.spelt_out

    def blank(self, identity: int, name: str) -> Character:
        scores = dict.fromkeys(self.characteristics, self.usual_score)
        return Character(identity, name, place=identity, scores=scores)

    def short(self, word: str) -> str:
        """`dex` for `Dexterity`; any other word as it is."""
        return self._spelt_out.get(word.lower(), word)

    def spelling(self, who: Character, name: str) -> str | None:
        """How a whole skill name is stored, if it is held, listed or in a family."""
        if held := names.exact(name, who.skills):
            return held
        if known := names.exact(name, self.listed):
            return self.listed[known]
        prefix, slash, subject = name.partition("/")
        if slash and key(subject) and (family := names.exact(prefix, self.families)):
            subject = names.checked(subject, "skill")
            return f"{family}/{subject[0].upper()}{subject[1:]}"
        return None

    def skill(self, who: Character, word: str, *, scores: bool = False) -> str:
        """The skill, or with `scores` also the characteristic, that a prefix stands for."""
        known = {**{held: held for held in who.skills}, **self.listed}
        if scores:
            known |= {score: score for score in self.characteristics}
            word = word if names.exact(word, known) else self.short(word)
        if "/" in word and not names.matching(word, known) and (new := self.spelling(who, word)):
            return new
        return names.choose(word, known, "skill", who.skills)

    def edited(self, who: Character, word: str) -> tuple[Character, str]:
        """The character after one word of `add` or `set`, and a notice if one is due."""
        field, equals, value = word.partition("=")
        if equals and "/" not in field:
            return self._with_field(who, self.short(field), value), ""
        if re.fullmatch(r"[+\-−][0-9]+", word):
            if not who.npc:
                raise Refusal(f"'{word}' is for extras: npc NAME {word}", word=word)
            return replace(who, flat=self.flat_level(word)), ""
        if skill := SKILL_AND_LEVEL.fullmatch(word):
            return self._with_skill(who, skill[1], skill[2])
        if profiled := self.with_profile(who, word):
            return profiled, ""
        fields = [f"{field}=" for field in (*self.characteristics, *self.fields)]
        skills = [f"{skill}-" for skill in dict.fromkeys(self.listed.values())]
        example = self.spelling(who, word) or next(iter(names.nearest(word, self.listed)), "Pilot")
        advice = f"A skill needs its level, as in {example}-2; a score is dex=9."
        message = f"'{excerpt(word)}' does not go on a sheet. {advice}"
        raise Refusal(message, word=word, offers=[*skills, *fields])

    def without(self, who: Character, word: str) -> Character:
        dropped = names.choose(word, {held: held for held in who.skills}, "held skill")
        skills = {skill: rank for skill, rank in who.skills.items() if skill != dropped}
        return replace(who, skills=skills, hobby="" if who.hobby == dropped else who.hobby)

    def _with_field(self, who: Character, word: str, value: str) -> Character:
        known = {field: field for field in (*self.characteristics, *self.fields)}
        if not names.matching(word, known) and (instead := self._foreign.get(word.lower())):
            raise Foreign(word, instead, word=word)
        field = names.choose(word, known, "field", inner=False)
        if field in self.characteristics:
            score = level(value, f"{field}=", self.highest_score())
            return replace(who, scores={**who.scores, field: score})
        return self.with_field(who, field, value)

    def _with_skill(self, who: Character, name: str, rank: str) -> tuple[Character, str]:
        skill, notice = self.spelling(who, name), ""
        if skill is None:
            skill = names.checked(name, "skill")
            if names.exact(skill, self.characteristics):
                raise Refusal(f"'{skill}' is a characteristic: say {key(skill)}={rank}.", word=name)
            notice = f"{skill} is not in the skill list{self.nearest(skill)}; kept as written."
        skills = {**who.skills, skill: number(rank, skill, 0, self.cap(skill))}
        if len(skills) > MOST_SKILLS:
            raise Refusal(f"A sheet holds at most {MOST_SKILLS} skills.", word=name)
        return replace(who, skills=skills), notice

    def nearest(self, unlisted: str) -> str:
        """A remark in brackets that names the listed skills most like this one, if any is."""
        close = [*names.matching(unlisted, self.listed)] or names.nearest(unlisted, self.listed)
        return f" (nearest: {listed(close[:3])})" if close else ""

    def label(self, column: str) -> str:
        return self.fields.get(column, column.title())

    def cell(self, who: Character, column: str) -> str:
        return str(who.scores[column]) if column in who.scores else self.field_value(who, column)

    def pools(self, who: Character) -> list[Pool]:
        """The first takes damage unless another is named."""
        sizes = self.pool_sizes(who).items()
        return [Pool(pool, max(0, full - who.wounds.get(pool, 0)), full) for pool, full in sizes]

    def wounded(self, who: Character, pool: Pool, damage: int) -> Character:
        """Negative damage heals. A pool stays between empty and full."""
        lost = min(pool.full, max(0, pool.full - pool.now + damage))
        wounds = {name: n for name, n in {**who.wounds, pool.name: lost}.items() if n}
        return replace(who, wounds=wounds)

    def highest_score(self) -> int:
        return HIGHEST_SCORE

    def flat_level(self, word: str) -> int:
        return number(word, "An extra's level", -HIGHEST_SCORE, HIGHEST_SCORE)

    def with_profile(self, who: Character, word: str) -> Character | None:
        """The character with all scores taken from one word, where the system has such a word."""
        return None

    def extras(self, who: Character) -> list[str]:
        """The held skills that can be added to a check on another."""
        return []

    def with_home(self, who: Character, home: World) -> Character:
        return replace(who, home=home.name or home.hex)

    @abstractmethod
    def with_field(self, who: Character, field: str, value: str) -> Character: ...

    @abstractmethod
    def field_value(self, who: Character, field: str) -> str:
        """What `with_field` would take to give this character's value; empty if it is unset."""

    @abstractmethod
    def cap(self, skill: str) -> int: ...

    @abstractmethod
    def pool_sizes(self, who: Character) -> dict[str, int]: ...

    @abstractmethod
    def glance(self, who: Character) -> str:
        """The pools, as the Party pane shows them."""

    @abstractmethod
    def profile(self, who: Character) -> list[str]:
        """The lines of a sheet above its skills."""

    @abstractmethod
    def rows(self, who: Character) -> list[SheetRow]: ...

    @abstractmethod
    def advanced(self, verb: str, who: Character, words: list[str]) -> tuple[Character, str]:
        """The character after one of the system's `advance` verbs, and what was gained."""
