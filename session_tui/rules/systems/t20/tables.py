"""The shape of `data/rules/t20.toml`."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from session_tui.rules.tables import Count, Name, Section, Small, Tables, unknown_among
from session_tui.rules.traveller.calendar import YEAR

DC = Annotated[int, Meta(ge=0, le=1000)]
Positive = Annotated[int, Meta(ge=1, le=1000)]


class Skill(Section, frozen=True):
    ability: Name
    trained: bool = False
    aliases: list[Name] = []


class Margins(Section, frozen=True):
    success: Positive
    failure: Positive


class Aid(Section, frozen=True):
    dc: DC
    led_dc: DC
    bonus: Count
    step: Positive


class Technology(Section, frozen=True):
    per_level_above: Count
    levels_below: Positive
    by_hand: Count


class LongTasks(Section, frozen=True):
    over: Annotated[int, Meta(ge=0)]
    most_checks: Positive
    rounds: Annotated[list[Annotated[int, Meta(ge=1, le=YEAR)]], Meta(min_length=1)]


class T20Tables(Tables, frozen=True):
    level: Positive
    long_tasks: LongTasks
    synergy_ranks: Count
    law: Annotated[list[Small], Meta(min_length=1)]
    spectacular: Margins
    aid: Aid
    technology: Technology
    pools: dict[str, str]
    ladders: dict[Name, dict[Name, DC]]
    feats: dict[Name, Small]
    skills: dict[Name, Skill]
    families: dict[Name, Skill]
    synergies: dict[Name, dict[Name, Small]]

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        yield from unknown_among("ladders", [*self.ladders], ["bits", "official"], "a ladder")
        for section, skills in (("skills", self.skills), ("families", self.families)):
            for name, skill in skills.items():
                path = f"{section}.{name}.ability"
                yield from unknown_among(path, [skill.ability], self.characteristics, "an ability")
        for source, helped in self.synergies.items():
            named = [
                name for name in (source, *helped) if name.partition("/")[0] not in self.families
            ]
            yield from unknown_among(f"synergies.{source}", named, [*self.skills], "a skill")
