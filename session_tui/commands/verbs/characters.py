"""Adding, editing, showing, advancing and removing characters."""

from collections.abc import Iterable

from msgspec.structs import replace

from session_tui.campaign import reports
from session_tui.campaign.events import (
    Advanced,
    Edited,
    Entered,
    Event,
    Left,
    Message,
    Named,
)
from session_tui.campaign.reports import Fields
from session_tui.campaign.state import State
from session_tui.campaign.view import View
from session_tui.commands import task_steps
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.parse import options, sheet_words
from session_tui.commands.parse.parser import Parser
from session_tui.commands.parse.sheet_words import HOME, NAME, ORIGIN
from session_tui.commands.registry import Group, kind, verb
from session_tui.commands.verbs import worlds
from session_tui.commands.verbs.task_edits import TaskEdit, TaskEditReader
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import quoted
from session_tui.rules.characters import Character, Edit
from session_tui.rules.tasks import Task
from session_tui.rules.traveller.worlds import World
from session_tui.rules.value import Value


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
    "NAME [+N] [SCORES] [SKILL-N …]",
    "Add an NPC; +N serves for any skill",
    Group.CHARACTERS,
    secret=True,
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

    @classmethod
    def parse(cls, parser: Parser) -> "AddCharacter":
        blank = replace(parser.rules.sheets.blank(0, ""), npc=parser.verb == "npc")
        name = sheet_words.read_name(parser, blank)
        return cls(name, SheetEdit.parse(parser, replace(blank, name=name), new=True))

    def words(self, view: View) -> Iterable[str]:
        return [quoted(self.name), *self.sheet.words()]

    def run(self, context: Context) -> Fields:
        state, identity = context.make_room(self.name).with_new_id()
        blank = context.rules.sheets.blank(identity, self.name)
        who = self.sheet.apply(context, replace(blank, npc=self.verb == "npc", secret=self.secret))
        event = Entered(Named.of(who), " ".join(self.sheet.words()) if who.npc else "")
        return record(context, event, state, who)


@verb("set", "NAME WORDS", "Edit a character or a task; drop WORD removes one", Group.CHARACTERS)
class Set(Command, frozen=True):
    subject: int
    sheet: SheetEdit = SheetEdit()
    task: TaskEdit | None = None

    @classmethod
    def parse(cls, parser: Parser) -> "Set":
        thing = parser.character_or_task()
        if isinstance(thing, Task):
            return cls(thing.id, task=TaskEditReader(parser, thing).read())
        if (sheet := SheetEdit.parse(parser, thing, new=False)) == SheetEdit():
            raise Unfinished(f"What changes for {thing.name}?")
        return cls(thing.id, sheet)

    def words(self, view: View) -> Iterable[str]:
        words = self.task.words(view) if self.task else self.sheet.words()
        return [quoted(view.name(self.subject)), *words]

    def run(self, context: Context) -> Fields:
        if self.task:
            return self.task.run(context, context.state.tasks[self.subject])
        old = context.state.characters[self.subject]
        who = self.sheet.apply(context, old)
        event = Edited(
            Named.of(who), " ".join(self.sheet.words()), "" if who.name == old.name else old.name
        )
        return record(
            context, event, context.make_room(who.name).with_characters(who).with_names(), who
        )


class NamingCommand(Command, frozen=True):
    """A command that takes one character or task, and nothing else."""

    subject: int

    @classmethod
    def parse(cls, parser: Parser) -> "NamingCommand":
        return cls(parser.character_or_task().id)

    def words(self, view: View) -> Iterable[str]:
        return [quoted(view.name(self.subject))]


@verb("show", "NAME", "Look at a character or a task", Group.CHARACTERS, players=True)
class Show(NamingCommand, frozen=True):
    @property
    def only_reads(self) -> bool:
        return True

    def run(self, context: Context) -> Fields:
        view, context.subject = context.view, self.subject
        if task := view.state.tasks.get(self.subject):
            context.said += reports.task_lines(view, task)
            return reports.task_fields(view, task)
        context.said += reports.sheet(view, who := view.state.characters[self.subject])
        return reports.character_fields(view, who)


@verb("remove", "NAME", "Remove a character, or a task that has ended", Group.CHARACTERS)
class Remove(NamingCommand, frozen=True):
    def run(self, context: Context) -> None:
        state = context.state
        if task := state.tasks.get(self.subject):
            if task.live:
                raise Refusal(f"{task.name} has not ended. First: abandon {quoted(task.name)}")
            context.record(
                Message(f"{task.name} is put away", who=task.id), state.without_tasks(task)
            )
            return
        who = state.characters[self.subject]
        for task in context.truth.tasks:
            if task.live and who.id in task.team:
                raise Refusal(
                    f"{who.name} is part of {task.name}. First: abandon {quoted(task.name)}"
                )
        others = {
            identity: other for identity, other in state.characters.items() if other is not who
        }
        context.record(Left(Named.of(who)), replace(state, characters=others).without_leftovers())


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
        given = (word if options.SIGNED.fullmatch(word) else quoted(word) for word in self.given)
        return [quoted(view.name(self.who)), *given]

    def run(self, context: Context) -> Fields:
        who = context.state.characters[self.who]
        who, gain = context.rules.sheets.advance(self.verb, who, list(self.given))
        return record(context, Advanced(Named.of(who), gain), context.state, who)


def record(context: Context, event: Event, state: State, who: Character) -> Fields:
    """Records an event that leaves a character thus, and gives their fields."""
    context.record(event, state.with_characters(who))
    context.subject = who.id
    task_steps.mention_stale_prices(context)
    return reports.character_fields(context.view, who)
