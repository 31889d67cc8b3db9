"""Adding characters, writing on their sheets, and advancing them."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from session_tui.campaign import answers
from session_tui.campaign.answers import Fields
from session_tui.campaign.events import (
    Advanced,
    Entered,
    Named,
)
from session_tui.campaign.view import View
from session_tui.commands import task_steps
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.parse import sheet_words
from session_tui.commands.parse.parser import Parser
from session_tui.commands.parse.sheet_words import HOME, NAME, ORIGIN
from session_tui.commands.parse.words import SIGNED, Word
from session_tui.commands.registry import Group, kind, verb
from session_tui.commands.verbs import worlds
from session_tui.common import names
from session_tui.common.patterns import lazy_pattern
from session_tui.common.refusal import Refusal
from session_tui.common.text import quoted
from session_tui.rules.characters import Character, Edit
from session_tui.rules.traveller.worlds import World
from session_tui.rules.value import Value, number

LARGEST_GROUP = 50
_COUNT = lazy_pattern("[x×*]([0-9]+)|([0-9]+)[x×]", re.IGNORECASE)


class SheetEdit(Value, frozen=True):
    """All that one line writes on a character's sheet."""

    edits: tuple[Edit, ...] = ()
    home: World | None = None

    @classmethod
    def parse(cls, parser: Parser, who: Character, *, new: bool) -> "SheetEdit":
        edits: list[Edit] = []
        home = None
        for edit in sheet_words.read_edits(parser, who, new=new):
            word = parser.words[parser.at - 1]
            other = next((e for e in edits if (e.kind, e.name) == (edit.kind, edit.name)), edit)
            if other != edit:
                raise Refusal(
                    f"'{other}' and '{edit}' cannot both hold. Keep one.",
                    word=word.text,
                    instead=[""],
                )
            if (edit.kind, edit.name) == ("field", HOME):
                head, tail = parser.line[: word.start], parser.line[word.end :]
                parser.expect(w.name for w in parser.known_worlds() if w.name and not edit.value)
                home = worlds.look_up(parser.known_worlds(), edit.value, f"{head}{HOME}=", tail)
            else:
                edits.append(edit)
        return cls(tuple(edits), home)

    def words(self) -> list[str]:
        home = [f"{HOME}={quoted(worlds.address(self.home))}"] if self.home else []
        return [*map(str, self.edits), *home]

    def apply(self, context: Context, who: Character) -> Character:
        sheets = context.rules.sheets
        for edit in self.edits:
            if edit.kind == "field" and edit.name in (NAME, ORIGIN):
                who = replace(who, **{"name" if edit.name == NAME else "home": edit.value})
            else:
                context.notice(sheets.notice(who, edit))
                who = sheets.apply(who, edit)
        return sheets.with_home(who, self.home) if self.home else who


@verb(
    "npc",
    "NAME [+N] [SCORES] [SKILL-N …] [x6]",
    "Add an NPC, or a group of them; +N serves for any skill",
    Group.CHARACTERS,
    secret=True,
    prepared=True,
    any_text=True,
)
@verb(
    "add",
    "NAME [SCORES] [SKILL-N …]",
    "Add a character to the party",
    Group.CHARACTERS,
    any_text=True,
)
class AddCharacter(Command, frozen=True):
    name: str
    sheet: SheetEdit = SheetEdit()
    count: int = 0
    """How many join the group of that name; 0 for one who is in no group."""

    @classmethod
    def parse(cls, parser: Parser) -> "AddCharacter":
        blank = replace(parser.rules.sheets.blank(0, ""), npc=parser.verb == "npc")
        count, word = _take_count(parser), sheet_words.read_name(parser, blank)
        name = (count and names.exact(word.text, parser.view.groups)) or parser.new_name(word)
        if count and name[-1].isdecimal():
            raise Refusal(f"A group's name cannot end in a digit, as {name} does.", word=name)
        command = cls(name, SheetEdit.parse(parser, replace(blank, name=name), new=True), count)
        if count:
            for member in command._names(parser.view):
                parser.new_name(Word(member, quoted=True))
        if not parser.secret and any(who.secret for who in parser.view.groups.get(name, ())):
            raise Refusal(
                f"Their numbers would show that some of {name} are secret. Use another name."
            )
        return command

    def _names(self, view: View) -> list[str]:
        """More of a group go on from its highest number."""
        members = view.groups.get(self.name, [])
        if len(members) + self.count > LARGEST_GROUP:
            raise Refusal(f"A group has at most {LARGEST_GROUP} members.")
        numbers = (who.name.removeprefix(self.name) for who in members)
        last = max((int(n) for n in numbers if n.isdecimal()), default=0)
        return [f"{self.name}{last + n}" for n in range(1, self.count + 1)] or [self.name]

    def words(self, view: View) -> Iterable[str]:
        return [quoted(self.name), *self.sheet.words(), f"x{self.count}" if self.count else ""]

    def run(self, context: Context) -> Fields:
        every, npc, cast = self._names(context.truth), self.verb == "npc", []
        state = context.make_room(*every)
        for name in every:
            state, identity = state.with_new_id()
            who = replace(context.rules.sheets.blank(identity, name), npc=npc, secret=self.secret)
            who = replace(who, prepared=self.prepared, group=self.name if self.count else "")
            cast.append(self.sheet.apply(context, who))
        first, *others = map(Named.of, cast)
        event = Entered(
            first, " ".join(self.sheet.words()) if npc else "", tuple(others), self.prepared
        )
        context.record(event, state.with_characters(*cast))
        return answer(context, [who.id for who in cast])


def _take_count(parser: Parser) -> int:
    """Takes `x6` from among the words that follow the name."""
    for word in parser.words[parser.at + 1 :]:
        if not word.quoted and (count := _COUNT.fullmatch(word.text)):
            if parser.verb != "npc":
                raise Refusal("Only NPCs come in groups.", word=parser.verb, instead=["npc"])
            parser.words.remove(word)
            return number(count[1] or count[2], "A group's size", 1, LARGEST_GROUP)
    return 0


@kind("advance", Group.CHARACTERS)
class Advance(Command, frozen=True):
    """One of a system's own verbs for improving a character, whose words only the system reads."""

    who: int
    given: tuple[str, ...] = ()

    @classmethod
    def parse(cls, parser: Parser) -> "Advance":
        who, given = parser.character(), []
        while parser:
            given.append(parser.take("").text)
        parser.expect(parser.rules.sheets.listed.values())
        parser.rules.sheets.advance(parser.verb, who, list(given))
        return cls(who.id, tuple(given))

    def words(self, view: View) -> Iterable[str]:
        given = (word if SIGNED.fullmatch(word) else quoted(word) for word in self.given)
        return [quoted(view.name(self.who)), *given]

    def run(self, context: Context) -> Fields:
        who = context.state.characters[self.who]
        who, gain = context.rules.sheets.advance(self.verb, who, list(self.given))
        context.record(Advanced(Named.of(who), gain), context.state.with_characters(who))
        return answer(context, [who.id])


def answer(context: Context, ids: Sequence[int]) -> Fields:
    """The fields of the characters whom a line has changed."""
    context.subject = ids[0]
    task_steps.mention_stale_prices(context)
    return answers.cast_fields(context.view, ids)
