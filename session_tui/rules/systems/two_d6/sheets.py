"""2D6 characters: the UPP, Psi if they have it, and skills with their specialities."""

import re

from msgspec.structs import replace

from session_tui.common import names
from session_tui.common.patterns import lazy_pattern
from session_tui.common.refusal import Refusal
from session_tui.common.text import key
from session_tui.rules.characters import Character, Edit, SheetRow
from session_tui.rules.systems.two_d6.tables import TwoD6Tables
from session_tui.rules.systems.two_d6.tree import Tree
from session_tui.rules.systems.upp_sheets import UppSheets
from session_tui.rules.traveller import upp
from session_tui.rules.traveller.upp import PSI
from session_tui.rules.value import EHEX, number

_WITH_PSI = lazy_pattern(rf"(\w{{{upp.LENGTH}}})-([0-9]{{2}}|[{EHEX}])", re.IGNORECASE)


class TwoD6Sheets(UppSheets):
    families = ()
    fields = {"upp": "UPP"}
    columns = ("upp", PSI)

    def __init__(self, tables: TwoD6Tables) -> None:
        super().__init__(tables)
        self.tables = tables
        self.tree = Tree(tables)
        self.listed = self.tree.names

    def blank(self, identity: int, name: str) -> Character:
        scores = dict.fromkeys(upp.SCORES, self.usual_score)
        return replace(super().blank(identity, name), scores=scores)

    def spelling(self, who: Character, name: str) -> str | None:
        if held := names.exact(name, who.skills):
            return held
        if ours := self.tree.spelling(name):
            return names.exact(ours, who.skills) or ours
        alone = [held for held in who.skills if key(self.tree.short(held)) == key(name)]
        return alone[0] if len(alone) == 1 and not self._score(name) else None

    def _score(self, word: str) -> str | None:
        """`Strength` is the score, although Athletics has a speciality of that name."""
        return names.exact(self.short(word), self.characteristics)

    def is_listed(self, skill: str) -> bool:
        return self.tree.is_listed(self.tree.spelling(skill) or skill)

    def rollable(self, who: Character) -> dict[str, str]:
        """A subject that no list has may be named alone too."""
        alone = {self.tree.short(held): held for held in who.skills}
        known = super().rollable(who)
        return known | {
            name: held
            for name, held in alone.items()
            if name not in known and self.spelling(who, name) == held
        }

    def speciality(self, parent: str, subject: str, listed: str) -> str | None:
        is_open = self.tree.is_open(parent)
        if listed == parent or not (is_open or self.tree.specialities(parent)):
            return None
        if self.tree.parent(listed) and not is_open:
            return listed
        return self.tree.spelling(f"{self.tree.short(parent)} ({subject})")

    def skill(self, who: Character, word: str, *, scores: bool = False) -> str:
        """A prefix that fits only a skill and its own specialities means that skill."""
        if scores and (score := self._score(word)):
            return score
        whole = self.spelling(who, word)
        if whole and (whole in who.skills or self.tree.is_listed(whole)):
            return whole
        known = self.rollable(who)
        if whole:
            raise names.unknown(word, list(known.values()), "skill", who.skills)
        fitting = names.matching(word, known, who.skills)
        for parent in names.matching(word, known) if len(fitting) > 1 else ():
            if all(parent in (skill, *self.tree.ancestors(skill)) for skill in fitting):
                return parent
        return super().skill(who, word, scores=scores)

    def read(self, who: Character, word: str) -> Edit:
        if _WITH_PSI.fullmatch(word) and self.field_of(word):
            return Edit("field", "upp", word.upper())
        edit = super().read(who, word)
        if edit.kind == "skill" and (parent := self.tree.parent(edit.name)) and "," in edit.name:
            subjects = self.tree.short(edit.name).split(",")
            each = " ".join(
                f"{self.tree.short(parent)} ({s.strip()})-{edit.value}" for s in subjects
            )
            raise Refusal(f"Give each speciality its own level: {each}", word=word, instead=[each])
        return edit

    def field_of(self, word: str) -> str | None:
        """Psi may follow a UPP, as in `777777-9`."""
        return super().field_of(found[1] if (found := _WITH_PSI.fullmatch(word)) else word)

    def apply(self, who: Character, edit: Edit) -> Character:
        if edit == Edit("field", PSI):
            return replace(who, scores={s: n for s, n in who.scores.items() if s != PSI})
        if edit.kind == "field" and (found := _WITH_PSI.fullmatch(edit.value)):
            who, edit = self.apply(who, Edit("field", PSI, found[2])), replace(edit, value=found[1])
        return super().apply(who, edit)

    def notice(self, who: Character, edit: Edit) -> str:
        parent = self.tree.parent(edit.name)
        if edit.kind != "skill" or not parent:
            return super().notice(who, edit)
        if self.tree.is_listed(edit.name) or edit.name in who.skills:
            return ""
        return f"{edit.name} is not in the skill list; kept as a speciality of {parent}."

    def given_scores(self, who: Character) -> dict[str, int]:
        psi = {PSI: who.scores[PSI]} if PSI in who.scores else {}
        return super().given_scores(who) | psi

    def current(self, who: Character, score: str) -> int:
        """Without a Psi score, an extra has the usual one, and anyone else 0."""
        if score in who.scores:
            return super().current(who, score)
        return 0 if who.flat is None else self.usual_score

    def bonus(self, who: Character, score: str) -> int:
        now, rule = self.current(who, score), self.tables.score_modifier
        return min(now // 3 - 2, rule.most) if now else rule.at_zero

    def condition(self, who: Character) -> str:
        is_dead = who.wounds and not any(pool.now for pool in self.pools(who))
        return "dead" if is_dead else super().condition(who)

    def flat_level(self, word: str) -> int:
        return number(word, "An extra's level", self.tables.unskilled, self.tables.highest_level)

    def cap(self, skill: str) -> int:
        return self.tables.highest_level

    def score_words(self, who: Character, score: str, figure: str) -> str:
        return f"{score.title()} {figure} ({self.bonus(who, score):+})"

    def rows(self, who: Character) -> list[SheetRow]:
        return [SheetRow(skill, who.skills[skill]) for skill in sorted(who.skills, key=key)]
