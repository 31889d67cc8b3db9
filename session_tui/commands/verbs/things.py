"""`show`, `set` and `remove`, which take characters, tasks and clocks alike."""

from collections.abc import Iterable, Sequence

from session_tui.campaign import answers, reports
from session_tui.campaign.answers import Fields
from session_tui.campaign.events import Edited, Left, Message, Named
from session_tui.campaign.progress_clocks import ProgressClock
from session_tui.campaign.state import Thing
from session_tui.campaign.view import View
from session_tui.commands import turns
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.parse import lists
from session_tui.commands.parse.parser import Parser
from session_tui.commands.parse.sheet_words import NAME
from session_tui.commands.registry import Group, verb
from session_tui.commands.verbs import characters, fights, worlds
from session_tui.commands.verbs.characters import SheetEdit
from session_tui.commands.verbs.progress_clocks import ClockEdit
from session_tui.commands.verbs.side_edits import SideEdit
from session_tui.commands.verbs.task_edits import TaskEdit, TaskEditReader
from session_tui.common import names
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import quoted
from session_tui.memory import mentions
from session_tui.rules.characters import Character
from session_tui.rules.tasks import Task
from session_tui.rules.traveller.worlds import World


def read_things(parser: Parser) -> lists.Listed:
    return lists.read(parser, "Which character or task?", down=True, away=True, anything=True)


class NamingCommand(Command, frozen=True):
    """A command that takes one name or several, and nothing else."""

    subjects: tuple[int, ...] = ()

    @classmethod
    def parse(cls, parser: Parser) -> Command:
        return cls(read_things(parser).ids)

    def words(self, view: View) -> Iterable[str]:
        return [lists.spell(view, self.subjects)]


@verb(
    "set",
    "NAME WORDS",
    "Edit a character, a task or a clock; drop WORD removes one",
    Group.CHARACTERS,
)
class Set(NamingCommand, frozen=True):
    sheet: SheetEdit = SheetEdit()
    task: TaskEdit | None = None
    sides: SideEdit | None = None
    bar: ClockEdit | None = None

    @classmethod
    def parse(cls, parser: Parser) -> Command:
        named = read_things(parser)
        match named.things:
            case [Task() as task] if sides := SideEdit.parse(parser, task):
                return cls(named.ids, sides=sides)
            case [Task() as task]:
                return cls(named.ids, task=TaskEditReader(parser, task).read())
            case [ProgressClock() as clock]:
                return cls(named.ids, bar=ClockEdit.parse(parser, clock))
        if named.things != (cast := named.characters):
            raise Refusal("A task or a clock is edited on a line of its own.")
        if fights.gives_initiative(parser):
            turns.fight_of(parser.view)
            return fights.FightCommand.for_those(parser, cast)
        start, sheets = parser.at, []
        for who in cast:
            parser.at = start
            sheets.append(SheetEdit.parse(parser, who, new=False))
        if sheets[0] == SheetEdit():
            raise Unfinished(f"What changes for {cast[0].name}?")
        if cast[1:] and (len(set(sheets)) > 1 or any(e.name == NAME for e in sheets[0].edits)):
            raise Refusal("That would not be the same for each of them. Set one at a time.")
        return cls(named.ids, sheets[0])

    def words(self, view: View) -> Iterable[str]:
        edit = self.task or self.sides or self.bar
        return [*super().words(view), *(edit.words(view) if edit else self.sheet.words())]

    def run(self, context: Context) -> Fields:
        if edit := self.task or self.sides:
            return edit.run(context, context.state.tasks[self.subjects[0]])
        if self.bar:
            return self.bar.run(context, context.state.clocks[self.subjects[0]])
        for old in (context.state.characters[identity] for identity in self.subjects):
            who, words = self.sheet.apply(context, old), " ".join(self.sheet.words())
            event = Edited(Named.of(who), words, "" if who.name == old.name else old.name)
            state = context.make_room(who.name).with_characters(who).with_names()
            context.record(event, state, secret=who.secret)
        return characters.answer(context, self.subjects)


@verb(
    "show",
    "NAME",
    "Look at a character, a task, a clock or a world",
    Group.CHARACTERS,
    players=True,
)
class Show(NamingCommand, frozen=True):
    world: World | None = None

    @classmethod
    def parse(cls, parser: Parser) -> "Show":
        view, text = parser.view, " ".join(word.text for word in parser.words)
        visited = {world.name: world for world in view.state.visited.values()}
        parser.expect(visited)
        if parser.seat.who and parser.accept("me"):
            return cls((parser.seat.who,))
        known = lists.known(view, anything=True)
        is_other = names.matching(parser.peek().text, known)
        if (names.exact(text, visited) and not names.exact(text, known)) or (
            names.matching(text, visited) and not is_other
        ):
            parser.at = len(parser.words)
            return cls(world=names.choose(text, visited, "world"))
        return cls(read_things(parser).ids)

    def words(self, view: View) -> Iterable[str]:
        return [quoted(self.world.name)] if self.world else super().words(view)

    @property
    def only_reads(self) -> bool:
        return True

    def run(self, context: Context) -> Fields:
        view, log = context.view, context.log
        if self.world:
            context.said += mentions.of_world(log, view, self.world)
            return worlds.fields(self.world)
        context.subject, each = self.subjects[0], []
        for thing in (view.things[identity] for identity in self.subjects):
            if isinstance(thing, Task):
                context.said += reports.task_lines(view, thing)
                each.append(answers.task_fields(view, thing))
            elif isinstance(thing, ProgressClock):
                context.said.append([(thing.name, "strong"), (f" {thing}", "")])
                each.append(answers.clock_fields(thing))
            else:
                context.said += reports.sheet(view, thing)
                if len(self.subjects) == 1:
                    context.said += mentions.of_character(log, view, thing)
                each.append(answers.character_fields(view, thing))
        return {"names": [fields["name"] for fields in each], "each": each} if each[1:] else each[0]


@verb("remove", "NAME", "Remove characters, a clock, or a task that has ended", Group.CHARACTERS)
class Remove(NamingCommand, frozen=True):
    def run(self, context: Context) -> Fields:
        things = [context.truth.things[identity] for identity in self.subjects]
        for task in context.truth.tasks:
            _refuse_if_needed(task, things)
        for thing in things:
            if not isinstance(thing, Character):
                event = Message(f"{thing.name} is put away", who=thing.id)
                context.record(event, context.state.without(thing), secret=thing.secret)
        for secret in (False, True):
            if cast := [t for t in things if isinstance(t, Character) and t.secret == secret]:
                first, *others = map(Named.of, cast)
                context.record(
                    Left(first, tuple(others)), context.state.without(*cast), secret=secret
                )
        return {"names": [thing.name for thing in things]}


def _refuse_if_needed(task: Task, going: Sequence[Thing]) -> None:
    if not task.live or (task.prepared and task in going):
        return
    advice = f"First: {'remove' if task.prepared else 'abandon'} {quoted(task.name)}"
    if task in going:
        raise Refusal(f"{task.name} has not ended. {advice}")
    if needed := next((thing for thing in going if thing.id in task.team), None):
        if task.sides[1:] and any(side.id == needed.id for side in task.sides):
            advice += f", or: set {quoted(task.name)} drop {quoted(needed.name)}"
        raise Refusal(f"{needed.name} is part of {task.name}. {advice}")
