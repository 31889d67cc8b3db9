"""`round`: rolling for one side, one task, or all that are due."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from session_tui.campaign import clock, reports
from session_tui.campaign.odds import RollOdds, odds_of
from session_tui.campaign.reports import Fields
from session_tui.campaign.view import View
from session_tui.commands import rolling, task_steps
from session_tui.commands.context import Context
from session_tui.commands.parse import options, rollers
from session_tui.commands.parse.parser import Parser
from session_tui.commands.parse.rollers import Roller
from session_tui.commands.registry import Group, verb
from session_tui.commands.rolling import Rolling
from session_tui.common import names
from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal
from session_tui.common.text import quoted
from session_tui.rules.rolls import Attempt, Roll
from session_tui.rules.tasks import Side, Task
from session_tui.rules.terms import DICE, VARIATION, find, value_of


@verb(
    "round",
    "[TASK [WHO]] [WORDS]",
    "Roll the next round: of all tasks, of one, or for one side",
    Group.TASKS,
    players=True,
)
class Round(Rolling, frozen=True):
    task: int = 0
    """The task that the line named, if it named one."""
    one_side: bool = False

    @classmethod
    def parse(cls, parser: Parser) -> "Round":
        task, side = _read_task_and_side(parser)
        if not (side or parser.seat.referee):
            own = next(iter(parser.view.awaiting(parser.seat.who)), task)
            guess = [f"round {quoted(own.name)} {quoted(parser.seat.name)}"] if own else []
            raise Refusal("Name the task and yourself: round TASK WHO.", lines=guess)
        if not (due := [task] if task else parser.view.due()):
            raise Refusal("No task is running. Start one with: task NAME WHO SKILL …")
        sides = [(each, s) for each in due for s in ([side] if side else each.waiting)]
        who = parser.roller = parser.view.state.characters.get(side.id) if side else None
        matters = rollers.matters(parser, who, side.skill, "round") if who and side else None
        terms = (
            options.together(options.read_terms(parser, "round", matters)) if parser or side else ()
        )
        rollers.limit_players_modifiers(parser, terms)
        if side and side.veiled and find(terms, DICE) and not parser.seat.referee:
            raise Refusal("An NPC has a part in this roll, so the app rolls it.", word="dice")
        if parser.secret and any(not each.secret for each in due):
            public = next(each for each in due if not each.secret)
            raise Refusal(f"Players can see {public.name}; reveal its helper first.", word="with")
        rolls = tuple(Roller(s.id, s.skill, task=each.id) for each, s in sides)
        return cls(rolls, terms, task.id if task else 0, side is not None)

    def words(self, view: View) -> Iterator[str]:
        yield from [quoted(view.name(self.task))] if self.task else []
        yield from [quoted(view.name(self.rollers[0].who))] if self.one_side else []
        yield from rolling.term_words(view, self.terms)

    def secrecy(self, context: Context) -> Iterable[bool]:
        return [context.state.tasks[roller.task].secret for roller in self.rollers]

    def odds(self, context: Context) -> list[RollOdds]:
        """One who rolls for two tasks at once has their aid on the first."""
        rolls, view = [], context.truth
        for roller in self.rollers:
            task = view.state.tasks[roller.task]
            side = next(side for side in task.sides if side.id == roller.who)
            attempt = view.side_attempt(task, side, (*self.terms, *roller.terms))
            rolls += odds_of(context.rules, [rolling.check_helpers(attempt)])
            held = (*context.view.scene(side.id), *task.terms)
            context.notice(*reports.withdrawn_notices(context.view, held))
            if attempt.pending:
                state = view.state.with_pending(side.id, context.rules.unspent(attempt))
                view = View(context.rules, view.notation, state, referee=True)
        return rolls

    def run(self, context: Context) -> Fields:
        odds = self.odds(context)
        made = zip(self.rollers, odds, self.roll(context, odds), strict=True)
        played = [
            self._play(
                context, context.state.tasks[task], [(o.attempt, roll) for _, o, roll in its]
            )
            for task, its in groupby(made, lambda each: each[0].task)
        ]
        return played[0] if self.task else {"tasks": played}

    def _play(self, context: Context, task: Task, made: Sequence[tuple[Attempt, Roll]]) -> Fields:
        state, rules, rolls = context.state, context.rules, tuple(roll for _, roll in made)
        for attempt, roll in made:
            side = next(side for side in task.sides if side.id == attempt.who.id)
            total = max(0, side.total + rules.gain(roll))
            task = task.with_sides(replace(side, total=total, rolled=True))
            if not task.secret:
                state = state.with_pending(side.id, rules.unspent(attempt))
        if (typed := value_of(self.terms, VARIATION)) is not None:
            task = replace(task, variation=typed)
        if task.waiting:
            return task_steps.record(context, task, state, "round", rolls=rolls)
        variation, seconds = None, task.every
        if duration := rolls[0].plan.duration:
            variation, seconds = rolling.time_taken(
                context, duration, task.variation, secret=task.secret
            )
        task = task.with_sides(*(replace(side, rolled=False) for side in task.sides))
        task = replace(task, round=task.round + 1, time=task.time + seconds, variation=None)
        if not task.secret and task.time > state.clock:
            state = clock.move(state, task.time, with_tasks=False)
        task = task_steps.decide(context, task)
        return task_steps.record(
            context, task, state, "round", rolls=rolls, variation=variation, seconds=seconds
        )


def _read_task_and_side(parser: Parser) -> tuple[Task | None, Side | None]:
    """A character's name alone will do, if they are in just one running task."""
    view, word = parser.view, parser.peek().text
    tasks = {task.name: task.id for task in view.tasks}
    parser.expect(task.name for task in view.tasks if task.live)
    if not parser or (options.starts_term(parser) and not names.exact(word, tasks)):
        return None, None
    theirs = [
        task
        for task in view.tasks
        if task.status == "running" and names.matching(word, {s.name: s.id for s in task.sides})
    ]
    by_side = len(theirs) == 1 and not names.matching(word, tasks)
    task = parser.involve(theirs[0]) if by_side else parser.task()
    if task.status == "paused":
        raise Refusal(f"{task.name} is paused. The referee can: resume {quoted(task.name)}")
    task_steps.refuse_if_over(task)
    return task, _read_side(parser, task)


def _read_side(parser: Parser, task: Task) -> Side | None:
    word, sides = parser.peek().text, {side.name: side for side in task.sides}
    parser.expect(side.name for side in task.waiting)
    if not parser or options.is_option(parser.peek()):
        return None
    other = names.matching(word, parser.rules.options, inner=False) or parser.rules.instead_of(word)
    if (other or not word[0].isalpha() or options.starts_term(parser)) and not names.matching(
        word, sides
    ):
        return None
    side = parser.choose("Who?", sides, f"side of {task.name} called")
    parser.own_only(side.id)
    if side.rolled:
        waiting = listed((other.name for other in task.waiting), "and")
        raise Refusal(f"{side.name} has rolled this round. Still to roll: {waiting}.")
    return side
