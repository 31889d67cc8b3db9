"""Whose the scores and skills in a text are, as its lines go by."""

from session_tui.common.refusal import Refusal
from session_tui.imports import heads, people, skills
from session_tui.imports.markup import TextLine
from session_tui.imports.outline import Outline
from session_tui.imports.records import MOST_CHARACTERS, TOO_MANY, Reading, Record

NOBODYS = "it is not certain whose skills these are."
_NO_SCORES = "it has no UPP or scores."


class Owners:
    """The characters of a text so far, and the one in hand, to whom the next lines belong."""

    def __init__(self, reading: Reading) -> None:
        self.in_hand: Record | None = None
        self.outline = Outline()
        self.records: list[Record] = []
        self.roster_lines: set[int] = set()
        """Rows of a table of characters, who need no scores to be told from prose."""
        self._reading = reading

    def begin(self, record: Record) -> Record:
        if len(self.records) > 2 * MOST_CHARACTERS:
            raise Refusal(TOO_MANY)
        self.records.append(record)
        self.outline.note(record)
        self.in_hand = record
        return record

    def take_name(self, name: str, line: TextLine, *, follows: bool) -> Record:
        """A `Name:` begins a character, unless the one in hand awaits it or has it already."""
        who = self.in_hand
        awaits_name = who and follows and not (who.name or who.skills)
        is_said_again = who and who is self.outline.front_matter and people.is_same(name, who.name)
        if not (who and (awaits_name or is_said_again)):
            who = self.begin(Record(name, line.number))
        who.name = name or who.name
        return who

    def take_scores(self, head: heads.Head, name: str, line: TextLine) -> Record:
        who = self._owner(head, name, line)
        if not who.has_scores:
            self.outline.settle()
        who.upp = head.upp or who.upp
        who.scores |= head.scores
        who.fields |= head.fields
        who.dead |= people.is_marked_dead(line.text)
        return who

    def _owner(self, head: heads.Head, name: str, line: TextLine) -> Record:
        """Scores go to the character in hand, if they lack them, or else begin a new one."""
        is_unnamed = people.is_career(name)
        if (who := self.in_hand) and not head.overlaps(who):
            if people.is_same(name, who.name) if who.has_scores else is_unnamed or who.name == name:
                return who
        elif who and not name and head.adds_nothing_to(who) and not who.skills:
            return who
        title = self.outline.take_title(described=bool(name)) if is_unnamed else ""
        return self.begin(Record(title or name, line.number))

    def look_for_others(self, line: TextLine, *, is_prose: bool) -> None:
        """A line about somebody else puts in doubt whose the next skills are."""
        whom = who.name if (who := self.in_hand or self.outline.subject) else ""
        if people.is_about_another(line.text, whom):
            self.outline.cast_doubt(line, lasting=True)
        elif is_prose and people.mentions_another(line.text, whom):
            self.outline.cast_doubt(line)

    def holder(self, line: TextLine) -> Record | None:
        """Whose a fact such as a homeworld is. One that is in doubt is named as skipped."""
        if self.in_hand and self.in_hand.has_scores and self.outline.doubt:
            self._reading.skip(line.number, line.text, self._doubt)
            return None
        return self.in_hand

    def give(self, listed: list[skills.ListItem], own: int, line: TextLine) -> None:
        """Gives away the first `own` items of a list. The rest may be somebody else's."""
        if self.outline.doubt:
            self.skip_stranger(line, self._doubt)
        elif not self.in_hand:
            self.skip_stranger(line, NOBODYS)
        else:
            skills.give(self.in_hand, listed[:own], line.number, self._reading)
            if rest := ", ".join(item.text for item in listed[own:]):
                self.skip_stranger(line._replace(text=rest), NOBODYS)

    @property
    def _doubt(self) -> str:
        return f"line {self.outline.doubt} may bring in somebody else, so its owner is not certain."

    def skip_stranger(self, line: TextLine, why: str) -> None:
        self._reading.skip(line.number, line.text, why)
        self.in_hand = None
        self.outline.note_stranger(line)

    def finish(self) -> None:
        """Puts each character in the reading, or names them as skipped."""
        any_named = any(record.name and record.has_scores for record in self.records)
        for line in self.outline.unclaimed.values():
            self._reading.skip(line.number, line.text, _NO_SCORES)
        for record in self.records:
            if not (record.has_scores or record.line in self.roster_lines):
                self._reading.skip(record.line, record.name, _NO_SCORES)
            elif any_named and not record.name:
                self._reading.skip(record.line, record.upp, "it has no name.")
            else:
                self._reading.add(record)
