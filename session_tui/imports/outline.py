"""The headings and titles of a text, which tell who is named and whose a section is."""

import re
from dataclasses import dataclass, field

from session_tui.imports import people
from session_tui.imports.markup import TextLine
from session_tui.imports.records import Record
from session_tui.imports.vocabulary import words

_KINDS_OF_SKILL = {
    *words("academic background career combat general knowledge knowledges languages mental"),
    *words("other physical primary professional secondary social space starship technical"),
}


@dataclass
class _Chapter:
    """The text under a heading that is not a part of a sheet, and so may be a name."""

    level: int
    name: str = ""
    records: list[Record] = field(default_factory=list)
    doubt: int = 0
    """The number of a line since the last scores that may bring in somebody else."""
    doubt_level: int = 0
    """That of the section which holds the line, if the doubt ends with the section."""

    @property
    def subject(self) -> Record | None:
        return self.records[0] if len(self.records) == 1 else None

    @property
    def is_a_sheet(self) -> bool:
        return bool(self.subject and self.name and people.is_same(self.name, self.subject.name))


class Outline:
    """Where the reader is among a text's headings, and the name that awaits its scores."""

    def __init__(self) -> None:
        self.front_matter: Record | None = None
        self.unclaimed: dict[int, TextLine] = {}
        """The lines that look like a character, but have had no scores."""
        self._chapters = [_Chapter(0)]
        self._title: tuple[str, int] | None = None
        self._paragraphs_since_title = 0
        self._skills_level = self._section_level = 0

    @property
    def subject(self) -> Record | None:
        """The character for whom the chapter is named."""
        return self._chapters[-1].subject if self._chapters[-1].is_a_sheet else None

    @property
    def doubt(self) -> int:
        """The number of the line that makes it uncertain whose the next skills are, if any."""
        return self._chapters[-1].doubt

    def cast_doubt(self, line: TextLine, *, lasting: bool = False) -> None:
        """A passing mention of somebody ends with its section, but a `lasting` doubt does not."""
        chapter = self._chapters[-1]
        if not chapter.doubt:
            chapter.doubt, chapter.doubt_level = line.number, self._section_level
        if lasting:
            chapter.doubt_level = 0

    def settle(self) -> None:
        self._chapters[-1].doubt = 0

    def enter(self, heading: TextLine) -> Record | None:
        """Begins a chapter. Returns the character of the front matter, if it is theirs."""
        is_first = len(self._chapters) == 1
        while self._chapters[-1].level >= heading.heading:
            self._chapters.pop()
        name = people.name(heading.text)
        chapter = _Chapter(heading.heading, name if people.is_name(name) else "")
        self._chapters.append(chapter)
        self._title, self._skills_level, self._section_level = None, 0, 0
        if people.is_person(heading.text):
            self.unclaimed[heading.number] = heading
            self._title, self._paragraphs_since_title = (name, heading.number), 0
        known = self.front_matter
        if known and is_first and people.is_same(chapter.name, known.name):
            known.name = known.name or chapter.name
            chapter.records.append(known)
            return known
        return None

    def is_within_skills(self, heading: TextLine) -> bool:
        """Whether a heading only groups a list of skills, as `### Combat` does."""
        deeper = 0 < self._skills_level < heading.heading
        found = {*words(heading.text)}
        return deeper and ("skills" in found or found <= _KINDS_OF_SKILL)

    def enter_section(
        self, heading: TextLine, in_hand: Record | None, *, lists_skills: bool
    ) -> Record | None:
        """Begins a part of a sheet, and returns whose it is."""
        continues = self.is_within_skills(heading)
        if not continues:
            self._skills_level = heading.heading if lists_skills else 0
        while self._is_ended_by(heading):
            self._chapters.pop()
            in_hand, self._title = None, None
        chapter, self._section_level = self._chapters[-1], heading.heading
        if heading.heading <= chapter.doubt_level:
            self.settle()
        if not in_hand and (chapter.is_a_sheet or chapter.level or self.front_matter):
            is_deeper = chapter.level < heading.heading
            sure = chapter.is_a_sheet or not (self._title or chapter.name)
            in_hand = chapter.subject if is_deeper and sure else None
        return None if in_hand and in_hand.skills and lists_skills and not continues else in_hand

    def _is_ended_by(self, section: TextLine) -> bool:
        """A chapter at the section's own level ends too, if it is only an aside in a sheet."""
        *outer, last = self._chapters
        if last.level == section.heading:
            is_aside = not (last.is_a_sheet or people.is_only_a_name(last.name))
            return is_aside and bool(outer[-1].records)
        return last.level > section.heading

    def begin_paragraph(self) -> None:
        self._paragraphs_since_title += 1

    def offer(self, line: TextLine, *, after_head: bool) -> None:
        """Takes a line that may name somebody. A job below a name does not replace it.

        `after_head` is that the line before began a character, as in a list with one to a line.
        """
        name, chapter = people.name(line.text), self._chapters[-1]
        is_person = people.is_person(line.text)
        is_fact = ": " in line.text and bool(chapter.name) and not chapter.records
        is_name = people.is_name(name) and not people.is_career(name) and line.text[-1] != "."
        if not (is_person or (is_name and not is_fact)):
            if not is_fact and people.mentions_another(line.text, chapter.name):
                self.cast_doubt(line)
            return
        self.cast_doubt(line, lasting=is_person)
        if is_person or after_head or re.search(r" [0-9]{2}\b", line.text):
            self.unclaimed[line.number] = line
        if self._title and not self._paragraphs_since_title:
            if not (is_person or people.is_only_a_name(name)):
                return
            earlier, number = self._title
            if people.is_only_a_name(earlier):
                self.unclaimed.setdefault(number, TextLine(number, earlier))
        self._title, self._paragraphs_since_title = (name, line.number), 0

    def note_stranger(self, line: TextLine) -> None:
        self.cast_doubt(line, lasting=True)
        self._title = None

    def take_title(self, *, described: bool) -> str:
        """The name for scores that have none. `described` is that a rank or a job precedes them."""
        chapter = self._chapters[-1]
        heading = "" if chapter.records else chapter.name
        if not self._title or (
            heading and self._paragraphs_since_title and self._title[0] != heading
        ):
            return heading
        name, line = self._title
        if described and (self._paragraphs_since_title or " " not in name):
            return heading
        self.unclaimed.pop(line, None)
        return name

    def note(self, record: Record) -> None:
        self._chapters[-1].records.append(record)
        self.settle()
        if self._title and people.is_same(self._title[0], record.name):
            self.unclaimed.pop(self._title[1], None)
        self._title = None
