"""The shape of `data/rules/t5.toml`."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from session_tui.rules.rolls import Duration
from session_tui.rules.tables import Count, Name, Section, Tables, unknown_among
from session_tui.rules.traveller import upp

MOST_DICE = 20
HIGHEST_FLUX = 5

Dice = Annotated[int, Meta(ge=1, le=MOST_DICE)]
Seconds = Annotated[int, Meta(ge=0, le=10**9)]


class TimeRow(Section, frozen=True):
    name: Name
    seconds: Seconds
    per_flux: Seconds = 0

    @property
    def duration(self) -> Duration:
        return Duration(self.seconds, self.per_flux, -HIGHEST_FLUX, HIGHEST_FLUX)


class Pace(Section, frozen=True):
    dice: Annotated[int, Meta(ge=-MOST_DICE, le=MOST_DICE)]
    rows: Annotated[int, Meta(ge=-10, le=10)]
    hidden: Count = 0


class Caps(Section, frozen=True):
    skill: Count
    knowledge: Count


class T5Tables(Tables, frozen=True):
    usual_time: Count
    jot_penalty: Count
    knowledge_first: Count
    caps: Caps
    difficulties: dict[Name, Dice]
    paces: dict[Name, Pace]
    time: dict[str, TimeRow]
    skills: dict[Name, Name]
    knowledges: dict[Name, list[Name]]
    families: dict[Name, Count]
    old_names: dict[Name, Name]
    defaults: dict[Name, bool]

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        if self.usual_score > upp.HIGHEST:
            yield f"usual_score: expected at most {upp.HIGHEST}, the highest digit of a UPP"
        skills = [*self.skills]
        every = [*skills, *self.knowledges]
        for name, parents in self.knowledges.items():
            yield from unknown_among(f"knowledges.{name}", parents, skills, "a skill")
        for name in self.defaults:
            yield from unknown_among(f"defaults.{name}", [name], every, "a skill or knowledge")
        for old, new in self.old_names.items():
            yield from unknown_among(f"old_names.{old}", [new], every, "a skill or knowledge")
        usual = [self.usual_difficulty]
        yield from unknown_among("usual_difficulty", usual, [*self.difficulties], "a difficulty")
        rows = [str(row) for row in range(len(self.time))]
        for row in self.time.keys() - rows:
            yield f"time.{row}: expected rows numbered from 0, without a gap"
        if str(self.usual_time) not in rows:
            yield f"usual_time: expected a row of the time chart, from 0 to {len(rows) - 1}"
