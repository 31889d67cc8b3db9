"""What each line is in a stat block, a sheet or a note. `owners` decides whose it is."""

import re
from typing import Literal

from session_tui.imports import heads, markup, people, skill_lines, skills, trees
from session_tui.imports.markup import Roster, TextLine
from session_tui.imports.objects import ObjectReader
from session_tui.imports.owners import NOBODYS, Owners
from session_tui.imports.records import Reading
from session_tui.imports.spreadsheets import Columns
from session_tui.imports.vocabulary import Vocabulary, words

_LABEL = re.compile(r"([^:,]{1,40}?)\s*:\s*(.*)")
_STRUCK_OUT = "it is struck out."
_NEXT_LABEL = re.compile(r"\s(?:player(?:'s)? )?\w+:", re.IGNORECASE)


def read(lines: list[str], vocabulary: Vocabulary) -> Reading:
    reading = Reading("stat blocks")
    owners = Owners(reading)
    reader = _Reader(vocabulary, reading, owners)
    if found := trees.front_matter(lines):
        document, length = found
        reader.take_front_matter(document)
        lines = [""] * length + lines[length:]
    for line in markup.plain_lines(lines, vocabulary):
        if isinstance(line, Roster):
            reader.take_roster(line)
        else:
            reader.take(line)
    owners.finish()
    return reading


class _Reader:
    """Sorts lines into names, scores, skills and the rest, by their form and their section."""

    def __init__(self, vocabulary: Vocabulary, reading: Reading, owners: Owners) -> None:
        self._vocabulary, self._reading = vocabulary, reading
        self._owners, self._outline = owners, owners.outline
        self._section: Literal["", "skills", "other"] = ""
        self._under_heading = False
        """Whether the section outlasts a blank line."""
        self._previous = TextLine(0, "")
        """The last line that was not blank."""
        self._after_blank = True

    def take_front_matter(self, document: trees.Node) -> None:
        reader = ObjectReader(self._vocabulary, self._reading)
        record, rest = reader.record(document)
        for label, node in rest:
            self._owners.records += reader.search(node, label)
        if record.name or record.has_scores or record.skills:
            self._outline.front_matter = self._owners.begin(record)

    def take_roster(self, roster: Roster) -> None:
        found = Columns(*roster, self._vocabulary, self._reading).records(roster.body)
        self._owners.roster_lines |= {self._owners.begin(record).line for record in found}
        self._end_section()
        if len(roster.body) > 1 or not found:
            self._owners.in_hand = None

    def take(self, line: TextLine) -> None:
        if not line.text:
            self._after_blank = True
            return
        line = self._without_struck(line)
        if not (line.text or line.heading):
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
            self._reading.skip(line.number, line.text, "it is not among anybody's skills.")

    @property
    def _after_skills(self) -> bool:
        held = who.skills if (who := self._owners.in_hand) else []
        return bool(held) and held[-1].line == self._previous.number

    def _end_section(self) -> None:
        self._section, self._under_heading = "", False

    def _skip_stranger(self, line: TextLine, why: str) -> None:
        self._owners.skip_stranger(line, why)
        self._end_section()

    def _without_struck(self, line: TextLine) -> TextLine:
        """What is struck out is named. If it may be a person, the lines below it are theirs."""
        for struck in markup.STRUCK.finditer(line.text):
            is_person = not struck.start() and not self._mentions_skills(struck[1])
            if is_person or heads.find_upp(struck[1]):
                self._skip_stranger(line._replace(text=struck[1]), _STRUCK_OUT)
            else:
                self._reading.skip(line.number, struck[1], _STRUCK_OUT)
        return line._replace(text=markup.STRUCK.sub("", line.text).strip(" ,"))

    def _mentions_skills(self, text: str) -> bool:
        return skill_lines.mentions_skills(text, self._vocabulary)

    def _take_heading(self, line: TextLine) -> None:
        owners, outline = self._owners, self._outline
        is_label = skill_lines.is_label(line.text, self._vocabulary)
        lists_skills = is_label or outline.is_within_skills(line)
        if lists_skills or people.is_section(line.text):
            owners.in_hand = outline.enter_section(line, owners.in_hand, lists_skills=lists_skills)
            self._section, self._under_heading = "skills" if lists_skills else "other", True
            return
        self._end_section()
        owners.in_hand = outline.enter(line)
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
        elif label and self._is_fact(label, value):
            self._take_fact(line, label, value)
        else:
            self._take_other(line)

    def _take_name(self, line: TextLine, value: str) -> None:
        head = heads.head(value, self._vocabulary)
        name = people.name(_NEXT_LABEL.split(head.before if head else value)[0])
        who = self._owners.take_name(name, line, follows=not self._after_blank)
        who.dead |= people.is_marked_dead(value)
        self._end_section()
        if head:
            self._take_head(line, head._replace(before=""))

    def _take_head(self, line: TextLine, head: heads.Head) -> None:
        name, earlier = people.name(head.before), self._owners.in_hand
        if len(words(name)) > 2 and not (people.is_name(name) or people.is_career(name)):
            self._skip_stranger(line, "it reads as a sentence, so no name is certain.")
            return
        if not (head.upp or head.scores):
            if earlier and self._section != "other" and self._owners.holder(line):
                earlier.fields = head.fields | earlier.fields
            return
        who = self._owners.take_scores(head, name if people.is_name(name) else "", line)
        # In a d20 block, a line such as `Stamina 24` may stand between the name and the scores.
        above = None if earlier or name else heads.head(self._previous.text, self._vocabulary)
        if above:
            who.fields = above.fields | who.fields
        self._under_heading &= who is earlier
        if not (self._under_heading and self._section == "skills"):
            self._section = ""
        if listed := skill_lines.after_scores(head.after, self._vocabulary):
            self._give(line, listed, labelled=bool(heads.SKILLS_LABEL.search(head.after)))
        elif heads.SKILLS_LABEL.search(head.after):
            self._section = "skills"

    def _open_skills(self, line: TextLine, label: str, value: str) -> None:
        """A second list is the same character's only if it is of another kind and comes at once."""
        who = self._owners.in_hand or self._outline.subject
        is_under_skills = self._under_heading and self._section == "skills"
        goes_on = is_under_skills or (
            self._after_skills and words(label) not in (["skills"], ["skill"])
        )
        self._owners.in_hand = None if who and who.skills and not goes_on else who
        self._section, self._under_heading = "skills", is_under_skills
        if value:
            self._give(line, skills.items(value.strip("[]")), labelled=True)

    def _take_list(self, line: TextLine) -> None:
        """A list without a label belongs to a character who has none, or goes on from theirs."""
        who = self._owners.in_hand
        if self._section == "other":
            self._owners.in_hand = who if line.bullet else None
            return
        goes_on = self._after_skills and not self._after_blank
        if who and who.skills and not (goes_on or self._section == "skills"):
            self._owners.in_hand = None
        listed = skills.items(line.text)
        if people.CAREER.search(line.text) and people.is_career(people.name(line.text)):
            listed = skill_lines.after_scores(line.text, self._vocabulary)
        self._give(line, listed, labelled=goes_on and self._previous.text.endswith(","))

    def _give(self, line: TextLine, listed: list[skills.ListItem], *, labelled: bool) -> None:
        expected = self._section == "skills"
        own = skill_lines.count_own(listed, self._vocabulary, labelled=labelled, expected=expected)
        self._owners.give(listed, own, line)
        if not self._owners.in_hand:
            self._end_section()

    def _is_fact(self, label: str, value: str) -> bool:
        if people.names_a_job_holder(label, value):
            return False
        if self._vocabulary.meaning(label) or people.is_sheet_label(label):
            return True
        in_a_sheet = re.match(r"[^\d,:]{1,25}:", self._previous.text) or self._outline.subject
        is_fact = people.may_be_a_fact(label, value) and not self._mentions_skills(value)
        return bool(in_a_sheet) and is_fact

    def _take_fact(self, line: TextLine, label: str, value: str) -> None:
        meaning, who = self._vocabulary.meaning(label), self._owners.in_hand
        if not (self._under_heading and self._section == "other"):
            self._section, self._under_heading = "" if value else "other", False
        self._owners.look_for_others(line._replace(text=value), is_prose=False)
        if not meaning and people.may_label_a_person(label, value):
            self._outline.cast_doubt(line)
        if found := heads.SKILLS_LABEL.search(value):
            self._open_skills(line, "skills", value[found.end() :])
        elif who and meaning == "home" and not who.home and self._owners.holder(line):
            who.home = heads.world(value)
        elif who and meaning in self._vocabulary.fields and value and self._owners.holder(line):
            who.fields.setdefault(meaning, value)
        elif who and words(label) == ["status"]:
            who.dead |= people.is_marked_dead(value)

    def _take_other(self, line: TextLine) -> None:
        """A line without scores or a list of skills may describe, or bring in somebody new."""
        text, who, follows = line.text, self._owners.in_hand, not self._after_blank
        is_item = line.bullet or (self._under_heading and follows and not self._previous.bullet)
        is_item &= not people.is_title(text)
        is_prose = people.is_sentence(text) or (self._under_heading and not line.bullet)
        self._owners.look_for_others(line, is_prose=is_prose)
        if people.is_section(text) and not re.search("[0-9]", text):
            self._under_heading &= self._section == "other"
            self._section = "other"
        elif self._mentions_skills(text):
            self._skip_stranger(line, NOBODYS)
        elif self._section == "skills" and line.bullet:
            if people.is_name(text) and len(text.split()) < 6:
                why = "it is neither a skill with a level nor a character."
                self._skip_stranger(line, why)
        elif self._section == "other" and is_item:
            return
        elif not (who and people.describes(text, who.name, follows=follows)):
            self._outline.offer(line, after_head=who is not None and who.line == line.number - 1)
            self._owners.in_hand = None
            self._end_section()
        elif who.skills and not self._under_heading:
            self._section = ""
