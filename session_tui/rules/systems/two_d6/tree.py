"""Which specialities belong to which skills, and the level that a character has in each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from session_tui.common import names
from session_tui.common.patterns import lazy_pattern
from session_tui.common.text import key
from session_tui.rules.characters import Character
from session_tui.rules.systems.two_d6.tables import Skill, TwoD6Tables

JOT = "Jack-of-all-Trades"
_BRACKETED = lazy_pattern(r"([^()]+?)\s*\(\s*([^()]*[^()\s])\s*\)")
_SLASHED = lazy_pattern(r"([^()/]+)/([^()]+)")
_NO_SUBJECT = ("any", "all", "cascade", "cascadeskill")
"""What rulebooks put in the bracket to mean the parent itself."""


class Level(NamedTuple):
    """What a sheet gives a check."""

    value: int
    source: str
    """The held skill that gives it."""
    sibling: bool = False


class Tree:
    """A speciality is named with its nearest parent, as in `Pilot (Small Craft)`."""

    def __init__(self, tables: TwoD6Tables) -> None:
        own = {key(name): name for name in tables.skills}
        whole = {
            name: f"{own[key(skill.parent)]} ({name})" if skill.parent else name
            for name, skill in tables.skills.items()
        }
        self._rules = {whole[name]: skill for name, skill in tables.skills.items()}
        self._whole = {key(name): ours for name, ours in whole.items()}
        self.names = {name: name for name in self._rules}
        """Every way to write a listed skill, with the name that it is stored under."""
        self.names |= {
            name: ours for name, ours in whole.items() if name.lower() not in tables.spelt_out
        }
        self.names |= {re.sub("[()]", "", name): name for name in self._rules}
        for other, name in tables.other_names.items():
            if (ours := self._whole.get(key(name))) and key(other) not in self._whole:
                self.names[other] = ours
        self._stored = {key(name): ours for name, ours in self.names.items()}

    def spelling(self, name: str) -> str | None:
        """How a name is stored, if it is listed or has a listed skill before its bracket."""
        if ours := self._stored.get(key(name)):
            return ours
        found = _BRACKETED.fullmatch(name) or _SLASHED.fullmatch(name)
        if not found or not (parent := self._stored.get(key(found[1]))) or not key(found[2]):
            return None
        if key(found[2]) in _NO_SUBJECT:
            return parent
        ours = self._stored.get(key(found[2])) or self._whole.get(key(found[2]))
        if ours and parent in self.ancestors(ours):
            return ours
        own = {self.short(name): name for name in self.specialities(parent)}
        if len(begun := names.matching(found[2], own, inner=False)) == 1 and key(found[2])[2:]:
            return next(iter(begun))
        subject = names.checked(found[2], "speciality")
        return f"{self.short(parent)} ({subject.title() if subject.islower() else subject})"

    def is_listed(self, skill: str) -> bool:
        """Whether the list has it, or leaves its parent open to any subject."""
        return skill in self._rules or self.is_open(self.parent(skill))

    def is_open(self, skill: str) -> bool:
        return self._rules.get(skill, Skill()).open

    def short(self, skill: str) -> str:
        """A speciality's name alone; any other skill's as it is."""
        found = _BRACKETED.fullmatch(skill)
        return found[2] if found and self.parent(skill) else skill

    def parent(self, skill: str) -> str:
        found = _BRACKETED.fullmatch(skill)
        return self._whole.get(key(found[1]), "") if found else ""

    def ancestors(self, skill: str) -> Iterator[str]:
        """From the nearest."""
        while skill := self.parent(skill):
            yield skill

    def specialities(self, skill: str) -> list[str]:
        return [name for name in self._rules if skill and self.parent(name) == skill]

    def characteristic(self, skill: str) -> str:
        """The one that usually counts, if any does."""
        rules = (self._rules.get(name) for name in (skill, *self.ancestors(skill)))
        return next((key(r.characteristic) for r in rules if r and r.characteristic), "")

    def for_characteristic(self, skill: str, score: str) -> str:
        """`Athletics (Strength)` for Athletics with Str, where one speciality stands for it."""
        own = [s for s in self.specialities(skill) if key(self._rules[s].characteristic) == score]
        return own[0] if len(own) == 1 else skill

    def level(self, who: Character, skill: str) -> Level | None:
        """The best of the skill, a parent of it and a speciality of it; or else a sibling's 0."""
        above = [*self.ancestors(skill)]
        below = [held for held in who.skills if skill in self.ancestors(held)]
        if serving := [name for name in (skill, *below, *above) if name in who.skills]:
            best = max(serving, key=who.skills.__getitem__)
            return Level(who.skills[best], best)
        siblings = (held for held in who.skills if above and self.parent(held) == above[0])
        return next((Level(0, held, sibling=True) for held in siblings), None)
