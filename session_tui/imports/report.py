"""What the referee is told of an import: who came in, then what was lost, then lesser things."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from session_tui.common.prose import Line, counted, listed, toned
from session_tui.common.refusal import Refusal
from session_tui.common.skill_lists import written_skills
from session_tui.imports.records import Reading

MOST_NOTICES = 40
MOST_LOSSES = 1000


class Arrival(NamedTuple):
    """A character as the import will set them."""

    name: str
    is_update: bool
    scores: dict[str, int]
    skills: dict[str, int]


@dataclass
class Report:
    reading: Reading
    npc: bool
    arrivals: list[Arrival] = field(default_factory=list)
    matched: dict[str, str] = field(default_factory=dict)
    """Skills of other editions, each with the one that it was taken for."""
    changed: list[str] = field(default_factory=list)
    """How levels came to differ from the file's figures."""
    unlisted: dict[str, str] = field(default_factory=dict)
    """Skills that were kept as written, each with a hint."""
    unused_scores: dict[str, None] = field(default_factory=dict)
    lacking: dict[str, list[str]] = field(default_factory=dict)
    """Scores that the file does not give, each with the new characters who lack them."""

    def before(self) -> list[Line]:
        """For a referee who has yet to agree to it. The losses come first, so as to be seen."""
        return [self._count(), *self._losses(), *map(_sheet, self.arrivals), *self._notices()]

    def after(self) -> list[Line]:
        lines = [self._count()]
        for label, is_update in (("Added", False), ("Updated", True)):
            if group := [who.name for who in self.arrivals if who.is_update == is_update]:
                lines.append([(f"{label}: {listed(group, 'and', MOST_NOTICES)}.", "")])
        return [*lines, *self._losses(), *self._notices()]

    def refusal(self) -> Refusal:
        """For a file of which nobody could be brought in."""
        losses = _cut([loss for _, loss in sorted(self.reading.losses)], MOST_NOTICES)
        return Refusal(" ".join(["The file holds no character that can be read.", *losses]))

    def _count(self) -> Line:
        count = counted(len(self.arrivals), "NPC" if self.npc else "character")
        return [(f"Read {count} from {self.reading.kind}.", "")]

    def _losses(self) -> list[Line]:
        in_order = sorted(self.reading.losses, key=lambda loss: loss[0])
        return toned(_cut([loss for _, loss in in_order], MOST_LOSSES), "bad")

    def _notices(self) -> list[Line]:
        lesser = _cut(list(dict.fromkeys(self.reading.notices)), MOST_NOTICES)
        return toned([*self._about_skills(), *self._about_scores(), *lesser], "accent")

    def _about_skills(self) -> Iterator[str]:
        if pairs := [f"{theirs} as {ours}" for theirs, ours in self.matched.items()]:
            yield f"Matched to the skill list: {listed(pairs, 'and', MOST_LOSSES)}."
        yield from _cut(self.changed, MOST_LOSSES)
        if hinted := [skill + hint for skill, hint in self.unlisted.items()]:
            every = listed(hinted, "and", MOST_NOTICES)
            yield f"Not in the skill list, and kept as written: {every}."

    def _about_scores(self) -> Iterator[str]:
        for scores, who in self.lacking.items():
            yield f"No {scores} was read for {listed(who, 'and', 5)}, so the usual score stands."
        if self.unused_scores:
            yield f"Left out the scores that no sheet has: {listed(self.unused_scores, 'and')}."


def _sheet(who: Arrival) -> Line:
    scores = " ".join(f"{score.title()} {value}" for score, value in who.scores.items())
    details = " · ".join(filter(None, [scores, written_skills(who.skills)]))
    return [(who.name, "strong"), (" (update)" * who.is_update, "accent"), (f"  {details}", "")]


def _cut(texts: list[str], most: int) -> list[str]:
    more = len(texts) - most
    return [*texts[:most], f"And {more:,} more like these."] if more > 0 else texts
