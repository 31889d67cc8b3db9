"""Reading and writing character sheets: the part that all systems share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from session_tui.common import names
from session_tui.common.patterns import lazy_pattern
from session_tui.common.prose import listed
from session_tui.common.refusal import Foreign, Refusal
from session_tui.common.text import excerpt, key, quoted
from session_tui.rules.characters import Character, Edit, Pool, SheetRow
from session_tui.rules.tables import Tables
from session_tui.rules.traveller.worlds import World
from session_tui.rules.value import level, number

HIGHEST_SCORE = 99
MOST_SKILLS = 200
SKILL_AND_LEVEL = lazy_pattern(r"(.*[^\s\-−–])\s*[-−–]\s*([0-9]+)")
_NOT_KEPT = {
    "init": "In a fight, give a total with: set WHO init=15",
    **dict.fromkeys(
        ("ac", "armor", "armour", "weapon", "damage"),
        "Keep it in a note that names them, which 'show' then gives.",
    ),
}


class Sheets(ABC):
    """A system's skills, scores and pools."""

    listed: Mapping[str, str]
    """Every name of a listed skill, old ones too, with the name it is stored under."""
    families: Sequence[str]
    """Prefixes such as `K/` that any subject may follow."""
    fields: Mapping[str, str]
    """What `word=value` may set besides the scores, each with a label."""
    lists: Sequence[str] = ()
    """The fields that add each of several items to the sheet."""
    columns: Sequence[str]
    """The scores and the other fields: between them they hold the rest of a sheet, skills aside."""

    def __init__(self, tables: Tables) -> None:
        self.characteristics = tables.characteristics
        self.usual_score = tables.usual_score
        self._foreign = tables.foreign
        self._aliases = tables.aliases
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

    def is_listed(self, skill: str) -> bool:
        """Whether the rules know a skill, and do not merely keep it."""
        return bool(self.spelling(Character(0, ""), skill))

    def speciality(self, parent: str, subject: str, listed: str) -> str | None:
        """The name for a file's `Parent (Subject)`, in a system that keeps both parts.

        `listed` is the skill that the subject alone would be taken for, if any.
        """
        return None

    def rollable(self, who: Character) -> dict[str, str]:
        """Every name that a check can use, held skills first, with the name that it stands for."""
        scores = {score: score for score in self.characteristics}
        return {**{held: held for held in who.skills}, **self.listed, **scores}

    def skill(self, who: Character, word: str, *, scores: bool = False) -> str:
        """The skill, or with `scores` also the characteristic, that a prefix stands for."""
        known = self.rollable(who) if scores else {**{s: s for s in who.skills}, **self.listed}
        if scores:
            word = word if names.exact(word, known) else self.short(word)
        if "/" in word and not names.matching(word, known) and (new := self.spelling(who, word)):
            return new
        if (theirs := names.exact(word, self._aliases)) and not names.matching(word, known):
            ours = self._aliases[theirs]
            raise Refusal(
                f"No skill '{word}'. Here it is {ours}.", word=word, instead=[quoted(ours)]
            )
        return names.choose(word, known, "skill", who.skills)

    def edited(self, who: Character, word: str) -> tuple[Character, str]:
        """The character after one word of `add` or `set`, and a notice if one is due."""
        edit = self.read(who, word)
        return self.apply(who, edit), self.notice(who, edit)

    def read(self, who: Character, word: str) -> Edit:
        """What one word of `add` or `set` means."""
        field, equals, value = word.partition("=")
        if equals and "/" not in field:
            return Edit("field", self.field(field), value)
        if re.fullmatch(r"[+\-−][0-9]+", word):
            if not who.npc:
                raise Refusal(f"'{word}' is for extras: npc NAME {word}", word=word)
            return Edit("flat", value=f"{self.flat_level(word):+}")
        if held := SKILL_AND_LEVEL.fullmatch(word):
            skill = self.spelling(who, held[1]) or self._unlisted(held[1], held[2])
            return Edit("skill", skill, str(number(held[2], skill, 0, self.cap(skill))))
        if shaped := self.field_of(word):
            return Edit("field", shaped, word.upper())
        if raised := re.fullmatch(r"(.+)\+([0-9]+)", word):
            message = f"To raise it say {raised[1]}+={raised[2]}; a level is {raised[1]}-2."
            raise Refusal(message, word=word, instead=[f"{raised[1]}+={raised[2]}"])
        example = self.spelling(who, word) or next(iter(names.nearest(word, self.listed)), "")
        advice = f"A skill needs its level, as in {quoted(example or 'Pilot')}-2; a score is dex=9."
        instead = [f"{quoted(example)}-2"] if example else []
        raise Refusal(
            f"'{excerpt(word)}' does not go on a sheet. {advice}", word=word, instead=instead
        )

    def field(self, word: str) -> str:
        """The score or other field that the word before `=` stands for."""
        known = {field: field for field in (*self.characteristics, *self.fields)}
        if not names.matching(word, known) and (instead := self._foreign.get(word.lower())):
            raise Foreign(word, instead, word=word)
        if advice := _NOT_KEPT.get(word.lower()):
            raise Refusal(f"A sheet has no '{word}'. {advice}", word=word)
        return names.choose(self.short(word), known, "field", inner=False)

    def _unlisted(self, name: str, rank: str) -> str:
        if score := names.exact(self.short(name), self.characteristics):
            ways = [f"{score}-={rank}", f"{score}={rank}"]
            message = f"'{name}' is a characteristic, and not a skill: say {listed(ways)}."
            raise Refusal(message, word=f"{name}-{rank}", instead=ways)
        if re.fullmatch("(?=.*[0-9])[0-9A-F]{6}", name) and (instead := self._foreign.get("psi")):
            raise Foreign(f"{name}-{rank}", instead, word=f"{name}-{rank}")  # A UPP with Psi.
        return names.checked(name, "skill")

    def apply(self, who: Character, edit: Edit) -> Character:
        match edit.kind:
            case "field" if edit.name in self.characteristics:
                score = level(edit.value, f"{edit.name}=", self.highest_score())
                return replace(who, scores={**who.scores, edit.name: score})
            case "field":
                return self.with_field(who, edit.name, edit.value)
            case "flat":
                return replace(who, flat=int(edit.value))
            case "drop":
                return self.without(who, edit.name)
            case "skill":
                if len(skills := {**who.skills, edit.name: int(edit.value)}) > MOST_SKILLS:
                    raise Refusal(f"A sheet holds at most {MOST_SKILLS} skills.", word=edit.name)
                return replace(who, skills=skills)

    def notice(self, who: Character, edit: Edit) -> str:
        """What to say of an edit that is accepted but may be a slip."""
        if edit.kind != "skill" or self.spelling(who, edit.name):
            return ""
        return f"{edit.name} is not in the skill list{self.nearest(edit.name)}; kept as written."

    def without(self, who: Character, skill: str) -> Character:
        return replace(who, skills={held: n for held, n in who.skills.items() if held != skill})

    def nearest(self, unlisted: str) -> str:
        """A remark in brackets that names the listed skills most like this one, if any is."""
        close = [*names.matching(unlisted, self.listed)] or names.nearest(unlisted, self.listed)
        return f" (nearest: {listed(close[:3])})" if close else ""

    def label(self, column: str) -> str:
        return self.fields.get(column, column.title())

    def cell(self, who: Character, column: str) -> str:
        return str(who.scores[column]) if column in who.scores else self.field_value(who, column)

    def pools(self, who: Character) -> list[Pool]:
        sizes = self.pool_sizes(who).items()
        return [Pool(pool, max(0, full - who.wounds.get(pool, 0)), full) for pool, full in sizes]

    def given_scores(self, who: Character) -> dict[str, int]:
        """Without those that stand at the usual score for want of any other."""
        unusual = {name: score for name, score in who.scores.items() if score != self.usual_score}
        whole_sheet = 2 * len(unusual) > len(who.scores) or (unusual and not who.npc)
        return who.scores if whole_sheet else unusual

    def current(self, who: Character, score: str) -> int:
        """A score after wounds."""
        return max(0, who.scores[score] - who.wounds.get(score, 0))

    def wound(self, who: Character, damage: int, pool: str = "") -> Character:
        """Negative damage heals. With no pool named, what one cannot take runs on into the next."""
        pools = [each for each in self.wound_order(who) if pool in ("", each.name)]
        wounds = dict(who.wounds)
        for name, now, full in pools:
            taken = min(damage, now) if damage > 0 else max(damage, now - full)
            wounds[name], damage = full - now + taken, damage - taken
        return replace(who, wounds={name: lost for name, lost in wounds.items() if lost})

    def wound_order(self, who: Character) -> list[Pool]:
        return self.pools(who)

    def condition(self, who: Character) -> str:
        """`down`, or a worse word, for someone whose wounds have put them out of action."""
        emptied = who.wounds and any(pool.full and not pool.now for pool in self.pools(who))
        return "down" if emptied else ""

    @abstractmethod
    def bonus(self, who: Character, score: str) -> int:
        """What a score adds to a roll."""

    def highest_score(self) -> int:
        return HIGHEST_SCORE

    def flat_level(self, word: str) -> int:
        return number(word, "An extra's level", -HIGHEST_SCORE, HIGHEST_SCORE)

    def field_of(self, word: str) -> str | None:
        """The field that a word is the value of by its shape alone, as a UPP is."""
        return None

    def with_hindsight(self, then: Character, now: Character) -> Character:
        """A sheet for judging an old roll again: as it was, plus what had only been left out."""
        return then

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

    def advance(self, verb: str, who: Character, words: list[str]) -> tuple[Character, str]:
        """Carries out one of the system's `advance` verbs. Gives what was gained too."""
        raise NotImplementedError(verb)
