"""The words by which a reader knows a label or a skill, in whichever edition it was written."""

import re
from collections.abc import Callable, Iterable, Mapping

from session_tui.common.text import fold, key

_SCORES = {
    "str": "str, strength",
    "dex": "dex, dexterity",
    "con": "con, constitution",
    "end": "end, endurance",
    "int": "int, intelligence, intellect",
    "wis": "wis, wisdom",
    "cha": "cha, chr, charisma",
    "edu": "edu, education",
    "soc": "soc, social, social standing, social status",
}
SCORES = frozenset(_SCORES)
BONUSES = ("total", "totalbonus", "skillmodifier", "bonus", "modifier", "mod")
"""The labels of a skill's whole bonus, the likeliest first."""
_LABELS = _SCORES | {
    "name": "name, character, character name, char, char name, pc, pc name, npc, npc name, "
    "full name, traveller",
    "first name": "first name, f name, first, given name, forename",
    "last name": "last name, l name, last, family name, surname",
    "upp": "upp, universal personality profile, upp string",
    "skills": "skills, skill, skill list, knowledges, skills and knowledges, expertise, "
    "skill levels, key skills, notable skills, final skills",
    "level": "level, levels, lvl, rank, ranks, value, score, rating, skill level",
    "speciality": "speciality, specialty, specialisation, specialization, spec",
    "wounds": "wounds",
    "home": "home, homeworld",
}
_MEANINGS = {key(label): meant for meant, all_ in _LABELS.items() for label in all_.split(", ")}
_SPECIALITY = re.compile(r"(.+?)\s*[(:/\[]\s*(.+?)[)\]]?")
_LONGEST_LABEL = 80


def words(text: str) -> list[str]:
    """The folded words of a text, without its numbers and punctuation."""
    return re.findall(r"[^\W\d_]+", re.sub(r"'s\b", "", fold(text)))


class Vocabulary:
    """All that the readers know of a campaign's rules, as plain words."""

    def __init__(
        self,
        fields: Mapping[str, str],
        skills: Mapping[str, str],
        foreign_skills: Iterable[str],
        speciality: Callable[[str, str, str], str | None],
    ) -> None:
        """`fields` and `skills` map each way to write one to its own name.

        A family of skills is named with its slash, as in `Location/`. For `speciality`, see
        the method of that name in `Sheets`.
        """
        self._speciality = speciality
        self._meanings = {key(label): field for label, field in fields.items()} | _MEANINGS
        self.fields = frozenset(fields.values()) - _LABELS.keys()
        self._skills = {key(name): ours for name, ours in skills.items() if ours[-1] != "/"}
        self._families = {key(name): ours for name, ours in skills.items() if ours[-1] == "/"}
        every = [*skills, *foreign_skills]
        self._any_rules = {key(name) for name in every if not name.endswith("/")}
        self._any_rules -= self._families.keys()
        self.skill_words = {word for name in every for word in words(name)}

    def meaning(self, label: str) -> str:
        """What a heading or a key stands for, such as `dex` for `Dexterity (DM)`; else nothing."""
        return self._meanings.get(key(re.sub(r"\(.*\)|[:*]", "", label[:_LONGEST_LABEL])), "")

    def skill(self, written: str) -> str | None:
        """The campaign's own name for a skill. Of `Driver: Grav`, the narrower part counts."""
        if len(written) > _LONGEST_LABEL:
            return None
        if ours := self._skills.get(key(written)):
            return ours
        if not (found := _SPECIALITY.fullmatch(written)):
            return None
        broad, narrow = found.groups()
        if family := self._families.get(key(broad)):
            return self._skills.get(key(family + narrow), family + narrow)
        parent, own = self._skills.get(key(broad), ""), self.skill(narrow) or ""
        if speciality := self._speciality(parent, narrow, own):
            return speciality
        tries = (broad + narrow, narrow + broad, narrow, broad)
        return next(filter(None, (self._skills.get(key(name)) for name in tries)), None)

    def several(self, written: str) -> list[str]:
        """Each skill in `Gunner (turret, screen)`, where the rules keep specialities."""
        if found := _SPECIALITY.fullmatch(written[:_LONGEST_LABEL]):
            subjects = [subject.strip() for subject in found[2].split(",")]
            parent = self._skills.get(key(found[1]), "")
            if subjects[1:] and all(self._speciality(parent, s, "") for s in subjects):
                return [f"{found[1]} ({subject})" for subject in subjects]
        return [written]

    def narrowed(self, ours: str, remark: str) -> str:
        """`Pilot (Small Craft)` for `Pilot-2 (Small Craft)`, but not for `Pilot-2 (rusty)`."""
        own = self._skills.get(key(remark), "")
        is_subject = own or (remark.istitle() and remark.replace(" ", "").isalpha())
        return (is_subject and self._speciality(ours, remark, own)) or ours

    def is_skill(self, written: str) -> bool:
        """Whether it is a skill under any rules."""
        broad = re.split(r"[(:]", written[:_LONGEST_LABEL])[0]
        return key(broad) in self._any_rules or self.skill(written) is not None

    def is_family(self, written: str) -> bool:
        """Whether it is a subject of a family of skills, as `World: Regina` is."""
        found = _SPECIALITY.fullmatch(written[:_LONGEST_LABEL])
        return found is not None and key(found[1]) in self._families
