"""What every reader yields: characters as a file describes them, and what it could not read."""

from dataclasses import dataclass, field
from typing import NamedTuple

from session_tui.common.refusal import Refusal
from session_tui.common.text import excerpt, key
from session_tui.imports import upp
from session_tui.rules.traveller.upp import PSI

MOST_CHARACTERS = 1000
TOO_MANY = f"A file may hold at most {MOST_CHARACTERS:,} characters."


class WrittenSkill(NamedTuple):
    name: str
    level: str
    """Empty where only a bonus is given."""
    line: int
    literal: bool = False
    """The name stood in quotes, so it is never taken for another edition's."""
    bonus: str = ""
    """The figure with its sign, if it was written as one: `Pilot +8`, or `Swim -1`."""
    remark: str = ""
    """What stands in brackets after the level."""


@dataclass
class Record:
    """One character in the file's own words, before the rules have looked at them."""

    name: str
    line: int
    upp: str = ""
    scores: dict[str, str] = field(default_factory=dict)
    """By short name. Once the record is in a reading, they include those of its UPP."""
    fields: dict[str, str] = field(default_factory=dict)
    """Psi is among them, since only some sheets have it."""
    skills: list[WrittenSkill] = field(default_factory=list)
    wounds: dict[str, str] | None = None
    """By pool, or under "" if they run on. None where the file does not speak of them."""
    home: str = ""
    dead: bool = False

    @property
    def has_scores(self) -> bool:
        """Whether there are enough to tell a character from a stray number."""
        return bool(self.upp) or len(self.scores) >= 3


@dataclass
class Reading:
    """The characters of one file, with all that the referee should be told about it."""

    kind: str
    unit: str = "line"
    """What the numbers of its places count."""
    records: list[Record] = field(default_factory=list)
    losses: list[tuple[int, str]] = field(default_factory=list)
    """The characters and skills that were left out, each with its line."""
    notices: list[str] = field(default_factory=list)

    def add(self, record: Record) -> None:
        """Takes a finished record, unless the character is dead or their UPP is unsound."""
        if len(self.records) == MOST_CHARACTERS:
            raise Refusal(TOO_MANY)
        try:
            if record.dead:
                raise Refusal("marked as dead.")
            if record.upp:
                record.scores = upp.merged_scores(record.upp, record.scores)
            if psi := record.upp.partition("-")[2]:
                record.fields.setdefault(PSI, psi)
        except Refusal as refusal:
            self.skip(record.line, record.name, str(refusal))
        else:
            self.records.append(record)

    def skip(self, line: int, what: str, why: str) -> None:
        shown = f" ({excerpt(what, 60)})" if what else ""
        self.losses.append((line, f"Skipped {self.unit} {line}{shown}: {why}"))

    def skip_part(self, line: int, record: Record, part: str, why: str) -> None:
        whose = f" of {excerpt(record.name)}" if record.name else ""
        self.losses.append((line, f"Skipped '{excerpt(part)}'{whose} ({self.unit} {line}): {why}"))

    def name_the_nameless(self, file_name: str) -> None:
        """A generator may leave the name blank, and then the file's name serves."""
        for number, record in enumerate(self.records, 1):
            stem = file_name or f"Traveller {record.upp}".strip()
            record.name = record.name or (f"{stem} {number}" if self.records[1:] else stem)

    def drop_repeats(self) -> None:
        """Keeps the first of those who share a name."""
        firsts: dict[str, Record] = {}
        for record in self.records:
            if (first := firsts.setdefault(key(record.name), record)) is not record:
                self.skip(record.line, record.name, f"{self.unit} {first.line} has that name too.")
        self.records = list(firsts.values())
