"""The shape of `data/rules/cepheus.toml` and `mongoose.toml`."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from session_tui.common.text import key
from session_tui.rules.tables import Count, Name, Section, Small, Tables, unknown_among
from session_tui.rules.traveller import calendar, upp

Seconds = Annotated[int, Meta(ge=1, le=calendar.YEAR)]


class Skill(Section, frozen=True):
    characteristic: str = ""
    """The one that counts unless a line names another. A speciality has its parent's."""
    parent: str = ""
    """For a speciality, the skill that it belongs to."""
    open: bool = False
    """Whether any subject can be a speciality of it."""


class ScoreModifier(Section, frozen=True):
    """The exceptions to score // 3 - 2."""

    at_zero: Small
    most: Small


class Band(Section, frozen=True):
    """A run of Effects, which ends where the next band begins."""

    least: Small
    aid: Small


class Pace(Section, frozen=True):
    modifier: Small
    rows: Annotated[int, Meta(ge=-10, le=10)]


class TwoD6Tables(Tables, frozen=True):
    target: Count
    """What every check must meet, its difficulty being a modifier; 0 if that is the target."""
    level: Count
    exceptional: Annotated[int, Meta(ge=1, le=100)]
    unskilled: Annotated[int, Meta(ge=-100, le=0)]
    highest_level: Count
    boons: bool
    score_modifier: ScoreModifier
    difficulties: dict[Name, Small]
    law: dict[Name, Count]
    """Each difficulty, with the lowest law level that gives it."""
    effects: Annotated[dict[Name, Band], Meta(min_length=1)]
    paces: dict[Name, Pace]
    time: Annotated[dict[Name, Seconds], Meta(min_length=1)]
    skills: dict[Name, Skill]
    other_names: dict[Name, Name]

    @property
    def bands(self) -> list[Band]:
        return sorted(self.effects.values(), key=lambda band: band.least)

    @property
    def time_rows(self) -> list[str]:
        """From the quickest."""
        return sorted(self.time, key=self.time.__getitem__)

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        if self.usual_score > upp.HIGHEST:
            yield f"usual_score: expected at most {upp.HIGHEST}, the highest digit of a UPP"
        difficulties = [*self.difficulties]
        usual = [self.usual_difficulty]
        yield from unknown_among("usual_difficulty", usual, difficulties, "a difficulty")
        yield from unknown_among("law", [*self.law], difficulties, "a difficulty")
        if self.law and min(self.law.values()):
            yield "law: expected a difficulty for law level 0"
        if len({band.least for band in self.bands}) < len(self.bands):
            yield "effects: expected each band to begin at an Effect of its own"
        yield from self._skill_faults()

    def _skill_faults(self) -> Iterator[str]:
        skills = [*self.skills]
        parents = {key(name): key(skill.parent) for name, skill in self.skills.items()}
        for name, skill in self.skills.items():
            if "(" in name:
                yield f'skills.{name}: expected the speciality\'s name alone, with parent = "…"'
            if skill.parent:
                yield from unknown_among(f"skills.{name}.parent", [skill.parent], skills, "a skill")
            if score := skill.characteristic:
                path = f"skills.{name}.characteristic"
                yield from unknown_among(path, [score], self.characteristics, "a score")
            above = key(name)
            for _ in range(3):
                above = parents.get(above, "")
            if above:
                yield f"skills.{name}.parent: expected at most two parents, one above the other"
