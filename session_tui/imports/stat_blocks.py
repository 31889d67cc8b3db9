"""Characters as people and generators write them out: stat blocks, sheets and notes."""

import re
from typing import Literal

from session_tui.common.refusal import Refusal
from session_tui.imports import heads, markup, people, skill_lines, skills, trees
from session_tui.imports.markup import Roster, TextLine
from session_tui.imports.objects import ObjectReader
from session_tui.imports.outline import Outline
from session_tui.imports.records import MOST_CHARACTERS, TOO_MANY, Reading, Record
from session_tui.imports.spreadsheets import Columns
from session_tui.imports.vocabulary import Vocabulary, words

_LABEL = re.compile(r"([^:,]{1,40}?)\s*:\s*(.*)")
_NOBODYS = "it is not certain whose skills these are."
_NO_SCORES = "it has no UPP or scores."


def read(lines: list[str], vocabulary: Vocabulary) -> Reading:
    reader = _Reader(vocabulary)
    if found := trees.front_matter(lines):
        document, length = found
        reader.take_front_matter(document)
        lines = [""] * length + lines[length:]
    for line in markup.plain_lines(lines, vocabulary):
        if isinstance(line, Roster):
            reader.take_roster(line)
        else:
            reader.take(line)
    return reader.finish()


class _Reader:
    """Keeps one character in hand, and lets go at any line that may bring in somebody else.

    Skills that come while nobody is in hand are named as skipped.
    """

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._reading = Reading("stat blocks")
        self._outline = Outline()
        self._records: list[Record] = []
        self._roster_lines: set[int] = set()
        """Rows of a table of characters, who need no scores to be told from prose."""
        self._who: Record | None = None
        self._section: Literal["", "skills", "other"] = ""
        self._under_heading = False
        """Whether the section outlasts a blank line."""
        self._previous = TextLine(0, "")
        """The last line that was not blank."""
        self._after_blank = True

    def take_front_matter(self, document: trees.Node) -> None:
        reader = ObjectReader(self._vocabulary, self._reading)
        record, rest = reader.record(document)
        self._records += [found for label, node in rest for found in reader.search(node, label)]
        if record.name or record.has_scores or record.skills:
            self._outline.front_matter = self._begin(record)

    def take_roster(self, roster: Roster) -> None:
        found = Columns(*roster, self._vocabulary, self._reading).records(roster.body)
        self._roster_lines |= {self._begin(record).line for record in found}
        if len(roster.body) > 1 or not found:
            self._let_go()

    def take(self, line: TextLine) -> None:
        if not line.text:
            self._after_blank = True
            return
        if self._after_blank:
            self._outline.begin_paragraph()
            awaits_list = self._section == "skills" and not self._after_skills
            if not (self._under_heading or awaits_list):
                self._section = ""
        losses = len(self._reading.losses)
        if line.heading:
            self._take_heading(line)
        else:
            self._take_text(line)
        self._previous, self._after_blank = line, False
        is_accounted_for = self._after_skills or len(self._reading.losses) > losses
        if not is_accounted_for and self._mentions_skills(line.text):
            self._skip(line, "it is not among anybody's skills.")

    def finish(self) -> Reading:
        any_named = any(record.name and record.has_scores for record in self._records)
        for line in self._outline.unclaimed.values():
            self._skip(line, _NO_SCORES)
        for record in self._records:
            if not (record.has_scores or record.line in self._roster_lines):
                self._reading.skip(record.line, record.name, _NO_SCORES)
            elif any_named and not record.name:
                self._reading.skip(record.line, record.upp, "it has no name.")
            else:
                self._reading.add(record)
        return self._reading

    @property
    def _after_skills(self) -> bool:
        held = self._who.skills if self._who else []
        return bool(held) and held[-1].line == self._previous.number

    def _begin(self, record: Record) -> Record:
        if len(self._records) > 2 * MOST_CHARACTERS:
            raise Refusal(TOO_MANY)
        self._records.append(record)
        self._outline.note(record)
        self._let_go()
        self._who = record
        return record

    def _let_go(self) -> None:
        self._who, self._section, self._under_heading = None, "", False

    def _skip(self, line: TextLine, why: str) -> None:
        self._reading.skip(line.number, line.text, why)

    def _skip_stranger(self, line: TextLine, why: str) -> None:
        self._skip(line, why)
        self._let_go()
        self._outline.note_stranger()
        self._outline.forget_title()

    def _mentions_skills(self, text: str) -> bool:
        return skill_lines.mentions_skills(text, self._vocabulary)

    def _take_heading(self, line: TextLine) -> None:
        is_label = skill_lines.is_label(line.text, self._vocabulary)
        lists_skills = is_label or self._outline.is_within_skills(line)
        if lists_skills or people.is_section(line.text):
            self._who = self._outline.enter_section(line, self._who, lists_skills=lists_skills)
            self._section, self._under_heading = "skills" if lists_skills else "other", True
            return
        self._let_go()
        self._who = self._outline.enter(line)
        if heads.head(line.text, self._vocabulary) or self._mentions_skills(line.text):
            self._take_text(line)

    def _take_text(self, line: TextLine) -> None:
        text, vocabulary = line.text, self._vocabulary
        labelled = _LABEL.fullmatch(text) or re.fullmatch(r"(?i)(skills)\W+(.*[0-9].*)", text)
        label, value = labelled.groups() if labelled else ("", "")
        if vocabulary.meaning(label) == "name":
            self._take_name(line, value)
        elif skill_lines.is_label(label, vocabulary):
            self._open_skills(line, label, value)
        elif head := heads.head(text, vocabulary):
            self._take_head(line, head)
        elif misprint := heads.misprinted_upp(text):
            self._skip_stranger(line, f"'{misprint}' is not a UPP, which has six eHex digits.")
        elif not label and skill_lines.is_label(text, vocabulary):
            self._open_skills(line, text, "")
        elif skill_lines.is_list(text, label, vocabulary, expected=self._section == "skills"):
            self._take_list(line)
        elif label and self._is_own_label(label, value):
            self._take_fact(line, label, value)
        else:
            self._take_other(line)

    def _take_name(self, line: TextLine, value: str) -> None:
        head = heads.head(value, self._vocabulary)
        name, who = people.name(head.before if head else value), self._who
        follows_scores = who and not (who.name or who.skills or self._after_blank)
        is_said_again = who and who is self._outline.front_matter and people.is_same(name, who.name)
        if not (who and (follows_scores or is_said_again)):
            who = self._begin(Record(name, line.number))
        who.name = name or who.name
        who.dead |= people.is_marked_dead(value)
        if head:
            self._take_head(line, head._replace(before=""))

    def _take_head(self, line: TextLine, head: heads.Head) -> None:
        name = people.name(head.before)
        if len(words(name)) > 2 and not (people.is_name(name) or people.is_career(name)):
            self._skip_stranger(line, "it reads as a sentence, so no name is certain.")
            return
        if not (head.upp or head.scores):
            if self._who and self._section != "other":
                self._who.fields = head.fields | self._who.fields
            return
        who = self._owner(line, head, name if people.is_name(name) else "")
        who.upp = head.upp or who.upp
        who.scores |= head.scores
        who.fields |= head.fields
        who.dead |= people.is_marked_dead(line.text)
        if not (self._under_heading and self._section == "skills"):
            self._section = ""
        if listed := skill_lines.after_scores(head.after, self._vocabulary):
            self._give(line, listed, labelled=bool(heads.SKILLS_LABEL.search(head.after)))
        elif heads.SKILLS_LABEL.search(head.after):
            self._section = "skills"

    def _owner(self, line: TextLine, head: heads.Head, name: str) -> Record:
        """Whose a line's scores are: the character in hand's, if they lack them, or a new one's."""
        is_unnamed = people.is_career(name)
        if (who := self._who) and not head.overlaps(who):
            if people.is_same(name, who.name) if who.has_scores else is_unnamed or who.name == name:
                return who
        elif who and not name and head.adds_nothing_to(who) and not who.skills:
            return who
        title = self._outline.take_title(described=bool(name)) if is_unnamed else ""
        # In a d20 block, a line such as `Stamina 24` may stand between the name and the scores.
        above = (
            None if self._who or not title else heads.head(self._previous.text, self._vocabulary)
        )
        return self._begin(Record(title or name, line.number, fields=above.fields if above else {}))

    def _open_skills(self, line: TextLine, label: str, value: str) -> None:
        """A second list is the same character's only if it is of another kind and comes at once."""
        who = self._who or self._outline.subject
        is_under_skills = self._under_heading and self._section == "skills"
        goes_on = self._after_skills and words(label) not in (["skills"], ["skill"])
        self._who = None if who and who.skills and not (goes_on or is_under_skills) else who
        self._section, self._under_heading = "skills", is_under_skills
        if value:
            self._give(line, skills.items(value.strip("[]")), labelled=True)

    def _take_list(self, line: TextLine) -> None:
        """A list without a label belongs to a character who has none, or goes on from theirs."""
        if self._section == "other":
            self._who = self._who if line.bullet else None
            return
        goes_on = self._after_skills and not self._after_blank
        if self._who and self._who.skills and not (goes_on or self._section == "skills"):
            self._who = None
        listed = skills.items(line.text)
        if people.CAREER.search(line.text) and people.is_career(people.name(line.text)):
            listed = skill_lines.after_scores(line.text, self._vocabulary)
        self._give(line, listed, labelled=goes_on and self._previous.text.endswith(","))

    def _give(self, line: TextLine, listed: list[skills.ListItem], *, labelled: bool) -> None:
        """Gives a list to the character in hand, as far as it is certainly theirs."""
        if not self._who:
            self._skip_stranger(line, _NOBODYS)
            return
        expected = self._section == "skills"
        own = skill_lines.count_own(listed, self._vocabulary, labelled=labelled, expected=expected)
        skills.give(self._who, listed[:own], line.number, self._reading)
        if rest := ", ".join(item.text for item in listed[own:]):
            self._skip_stranger(line._replace(text=rest), _NOBODYS)

    def _is_own_label(self, label: str, value: str) -> bool:
        if people.names_a_job_holder(label, value):
            return False
        if self._vocabulary.meaning(label) or people.is_sheet_label(label):
            return True
        in_a_sheet = re.match(r"[^\d,:]{1,25}:", self._previous.text) or self._outline.subject
        is_fact = people.may_be_a_fact(label, value) and not self._mentions_skills(value)
        return bool(in_a_sheet) and is_fact

    def _take_fact(self, line: TextLine, label: str, value: str) -> None:
        meaning, who = self._vocabulary.meaning(label), self._who
        if not (self._under_heading and self._section == "other"):
            self._section, self._under_heading = "" if value else "other", False
        if found := heads.SKILLS_LABEL.search(value):
            self._open_skills(line, "skills", value[found.end() :])
        elif who and meaning == "home":
            who.home = who.home or heads.world(value)
        elif who and meaning in self._vocabulary.fields and value:
            who.fields.setdefault(meaning, value)
        elif who and words(label) == ["status"]:
            who.dead |= people.is_marked_dead(value)

    def _take_other(self, line: TextLine) -> None:
        """A line without scores or a list of skills may describe, or bring in somebody new."""
        text, who, follows = line.text, self._who, not self._after_blank
        is_item = line.bullet or (self._under_heading and follows and not self._previous.bullet)
        is_item &= not people.is_title(text)
        if people.is_section(text) and not re.search("[0-9]", text):
            self._under_heading &= self._section == "other"
            self._section = "other"
        elif self._mentions_skills(text):
            self._skip_stranger(line, _NOBODYS)
        elif self._section == "skills" and line.bullet:
            if people.is_name(text) and len(text.split()) < 6:
                self._skip_stranger(line, "it is neither a skill with a level nor a character.")
        elif self._section == "other" and is_item:
            return
        elif not (who and people.describes(text, who.name, follows=follows)):
            self._outline.offer(line, after_head=who is not None and who.line == line.number - 1)
            self._let_go()
        elif who.skills and not self._under_heading:
            self._section = ""
