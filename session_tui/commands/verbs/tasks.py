"""Starting, re-pricing and stopping extended tasks."""

from collections.abc import Iterable

from msgspec.structs import replace

from session_tui.campaign.answers import Fields
from session_tui.campaign.state import State
from session_tui.campaign.view import View
from session_tui.commands import rolling, task_steps
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.parse import options, rollers
from session_tui.commands.parse.parser import Parser
from session_tui.commands.parse.rollers import Roller
from session_tui.commands.registry import Group, verb
from session_tui.common import names
from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import key, parts, quoted
from session_tui.rules.notation import signed
from session_tui.rules.tasks import Task
from session_tui.rules.terms import Terms, value_of

FINISHED_KEPT = 30
"""Older finished tasks leave the table, and live on in the log."""


@verb(
    "task",
    "NAME WHO SKILL [vs WHO SKILL] WORDS",
    "Start an extended task or a race",
    Group.TASKS,
    secret=True,
    prepared=True,
)
class StartTask(Command, frozen=True):
    name: str
    rollers: tuple[Roller, ...]
    terms: Terms = ()

    @classmethod
    def parse(cls, parser: Parser) -> "StartTask":
        name = _read_name(parser)
        rollers.has_rival(parser)
        return cls(name, *rollers.read_sides(parser, "task"))

    def words(self, view: View) -> Iterable[str]:
        return [quoted(self.name), *rolling.side_words(view, self.rollers, self.terms)]

    def run(self, context: Context) -> Fields:
        state, identity = context.make_room(self.name).with_new_id()
        sides = tuple(task_steps.new_side(context.truth, r, self.terms) for r in self.rollers)
        limit = value_of(self.terms, "limit") or None
        terms = tuple(term for term in self.terms if term.slot != "limit")
        task = Task(identity, self.name, sides, 0, 0, 0, identity, self.secret, terms, limit=limit)
        if context.truth.price(task).target is None:
            ways = context.rules.lengths
            raise Unfinished(f"How long is {self.name}? Give {listed(ways)}.", add=ways[0])
        return begin(
            context, replace(task, status="prepared" if self.prepared else "running"), state
        )


def begin(context: Context, task: Task, state: State) -> Fields:
    """Prices a task and records it. One that is only prepared keeps its length, for its start."""
    view = context.truth_at(state)
    task = replace(task_steps.price(view, task), time=state.clock)
    if not task.prepared:
        task = replace(task, terms=task_steps.lasting(context.rules, task.terms))
    for side in task.sides:
        task_steps.check_head_start(side, task)
    details, aside = _announcement(view, task)
    state = _without_oldest_finished(state, secret=task.secret)
    return task_steps.record(context, task, state, "start", details=details, aside=aside)


def _read_name(parser: Parser) -> str:
    """One word, or the plain words that stand before a character's whole name."""
    first, cast = parser.take("What is the task called?"), parser.view.cast_ids
    whole = {part for name in cast for part in parts(name)}
    more = 0
    while (word := parser.peek(more)).text.isalpha() and not (word.quoted or first.quoted):
        if key(word.text) in whole or word.is_keyword(*options.VERSUS):
            break
        more += 1
    following = parser.peek(more)
    if (
        names.matching(parser.peek().text, cast)
        or not names.matching(following.text, cast)
        or following.is_keyword(*options.VERSUS)
    ):
        more = 0
    text = " ".join([first.text, *(parser.take("").text for _ in range(more))])
    return parser.new_name(first._replace(text=text if first.quoted else text.rstrip(":")))


def _announcement(view: View, task: Task) -> tuple[str, str]:
    """What all are told of a new task, and what only the referee is."""
    sides, asides = [], []
    for side in task.sides:
        own = rolling.term_words(view, side.terms)
        asides += [" ".join([side.name, *own])] if side.veiled and own else []
        start = [f"from {side.total}"] if side.total else []
        sides.append(" ".join([side.name, side.skill, *([] if side.veiled else own), *start]))
    rating = view.rules.rating(task)
    if (why := ", ".join(signed(task.steps[1:]))) and task.sides[0].veiled:
        asides.append(why)
    elif why:
        rating += f" ({why})"
    limit = f" · at most {task.limit} rounds" if task.limit else ""
    return f"{' vs '.join(sides)} · {rating} · target {task.target}{limit}", "; ".join(asides)


def _without_oldest_finished(state: State, *, secret: bool) -> State:
    ended = [task for task in state.tasks.values() if not task.live and task.secret == secret]
    ended.sort(key=lambda task: task.place)
    return state.without(*ended[:-FINISHED_KEPT])


@verb("abandon", "TASK", "End a task without a result", Group.TASKS)
@verb("resume", "TASK", "Take up a paused task", Group.TASKS)
@verb("pause", "TASK", "Leave a task out of the rounds for now", Group.TASKS)
@verb("reprice", "TASK", "Price a task afresh under today's scene", Group.TASKS)
class SteerTask(Command, frozen=True):
    """The verbs that take a live task and nothing else."""

    task: int

    @classmethod
    def parse(cls, parser: Parser) -> "SteerTask":
        task_steps.refuse_if_over(task := parser.task())
        return cls(task.id)

    def words(self, view: View) -> Iterable[str]:
        return [quoted(view.name(self.task))]

    def run(self, context: Context) -> Fields:
        state, task = context.state, context.state.tasks[self.task]
        match self.verb, task.status:
            case ("pause", "paused") | ("resume", "running"):
                raise Refusal(f"{task.name} is {task.status} already.")
            case "pause", _:
                return task_steps.record(context, replace(task, status="paused"), state, "pause")
            case "resume", _:
                task = replace(task, status="running", time=max(task.time, state.clock))
                return task_steps.record(context, task, state, "resume")
            case "abandon", _:
                return task_steps.record(
                    context, replace(task, status="abandoned"), state, "abandon"
                )
        if task.goal is None:
            raise Refusal(f"{task.name} has nothing to re-price: the scene counts in each round.")
        priced = task_steps.decide(context, task_steps.price(context.truth, task))
        details = task_steps.new_price(context.rules, task, priced)
        return task_steps.record(context, priced, state, "reprice", details=details)
