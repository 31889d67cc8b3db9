"""`round`: rolling for one side, one task, or all that are due."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from msgspec.structs import replace

from session_tui.campaign import clock, reports
from session_tui.campaign.answers import Fields
from session_tui.campaign.odds import RollOdds, odds_of
from session_tui.campaign.state import State
from session_tui.campaign.view import View
from session_tui.commands import rolling, task_steps
from session_tui.commands.context import Context
from session_tui.commands.dice_source import Faces
from session_tui.commands.parse import options, rollers
from session_tui.commands.parse.parser import Parser
from session_tui.commands.parse.rollers import Roller
from session_tui.commands.registry import Group, verb
from session_tui.commands.rolling import Rolling
from session_tui.common import names
from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal
from session_tui.common.text import quoted
from session_tui.rules.characters import Pending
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
    """The rolls of the next round, for one side, one task or all that are due."""

    task: int = 0
    """The task that the line named, if it named one."""
    one_side: bool = False

    @classmethod
    def parse(cls, parser: Parser) -> "Round":
        task, side = _read_task_and_side(parser)
        if not (side or parser.seat.referee):
            own = next(iter(parser.view.awaiting(parser.seat.who)), task)
            guess = [reports.round_line(own, parser.seat.name)] if own else []
            raise Refusal("Name the task and yourself: round TASK WHO.", lines=guess)
        if not (due := [task] if task else parser.view.due()):
            raise Refusal("No task is running. Start one with: task NAME WHO SKILL …")
        if not (rolls := rollers_of(parser.view, due, side)):
            down = listed((s.name for s in due[0].waiting), "and")
            advice = f"For another to take over: set {quoted(due[0].name)} swap WHO WHO"
            raise Refusal(f"Nobody can roll for {due[0].name} while {down} is down. {advice}")
        sole = side or (due[0].waiting[0] if len(due) == len(due[0].waiting) == 1 else None)
        who = parser.roller = parser.view.state.characters.get(sole.id) if sole else None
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
        return cls(rolls, terms, task.id if task else 0, side is not None)

    def words(self, view: View) -> Iterator[str]:
        if self.task:
            yield quoted(view.name(self.task))
        if self.one_side:
            yield quoted(view.name(self.rollers[0].helps or self.rollers[0].who))
        yield from rolling.term_words(view, self.terms)

    @property
    def _rolling(self) -> list[Roller]:
        return [roller for roller in self.rollers if not roller.idle]

    def secrecy(self, context: Context) -> Iterable[bool]:
        return [context.state.tasks[roller.task].secret for roller in self._rolling]

    def odds(self, context: Context) -> list[RollOdds]:
        return [odds for odds, _ in self._rolls(context)]

    def _rolls(
        self, context: Context, fallen: Sequence[Faces] = ()
    ) -> Iterator[tuple[RollOdds, Roll | None]]:
        """Each roll in turn, judged if its dice have fallen, so that a helper's bears on the next.

        One who rolls for two tasks at once has their aid on the first.
        """
        view, rules = context.truth, context.rules
        aid: tuple[Pending, ...] | None = None
        for roller, faces in zip_longest(self._rolling, fallen):
            task = view.state.tasks[roller.task]
            side = next(side for side in task.sides if side.id == (roller.helps or roller.who))
            attempt = view.side_attempt(task, side, (*self.terms, *roller.terms))
            attempt = rolling.check_helpers(replace(attempt, pending=aid or attempt.pending))
            if roller.helps:
                attempt = next(a for a in view.helper_attempts(attempt) if a.who.id == roller.who)
                attempt = replace(attempt, terms=(*attempt.terms, *roller.terms))
            (odds,) = odds_of(rules, [attempt])
            roll = rolling.judge(context, odds, faces) if faces else None
            yield odds, roll
            aid = rules.earned(attempt, roll) if roller.helps and roll else None
            held = (*context.view.scene(side.id), *task.terms)
            context.notice(*reports.withdrawn_notices(context.view, held))
            if self.one_side:
                context.notice(*reports.absence_notices(context.view, [side.id]))
            if attempt.pending and not task.secret:
                view = context.truth_at(view.state.with_pending(side.id, rules.unspent(attempt)))

    def run(self, context: Context) -> Fields:
        rolls = self.odds(context)
        made = list(self._rolls(context, self.roll(context, rolls)))
        typed = value_of(self.typed(context, rolls), VARIATION)
        played = []
        for task in dict.fromkeys(roller.task for roller in self.rollers):
            pairs = zip(self._rolling, made, strict=True)
            its = [(odds.attempt, roll) for r, (odds, roll) in pairs if r.task == task and roll]
            played.append(self._play(context, context.state.tasks[task], its, typed))
        only = {} if played[1:] else played[0]
        return only if self.task else {**only, "tasks": played}

    def _play(
        self, context: Context, task: Task, made: Sequence[tuple[Attempt, Roll]], typed: int | None
    ) -> Fields:
        """Records one task's part of the round. `typed` varies its length, if the line gave it."""
        state, rules, rolls = context.state, context.rules, tuple(roll for _, roll in made)
        sides = {side.id: side for side in task.sides}
        for attempt, roll in made:
            if attempt.aided is None:
                side = sides[attempt.who.id]
                total = max(0, side.total + context.view.notation.gain(roll))
                task = task.with_sides(replace(side, total=total, rolled=True))
                if not task.secret:
                    state = state.with_pending(side.id, rules.unspent(attempt))
        idle = [sides[r.who] for r in self.rollers if r.idle and r.task == task.id]
        task = task.with_sides(*(replace(side, rolled=True) for side in idle))
        details: dict[str, object] = {"rolls": rolls, "idle": tuple(side.name for side in idle)}
        if typed is not None and any(roll.plan.duration for roll in rolls):
            task = replace(task, variation=typed)
        if not task.waiting:
            task, state, timing = end_round(context, task, state, rolls)
            details |= timing
        return task_steps.record(context, task, state, "round", **details)


def rollers_of(view: View, tasks: Iterable[Task], named: Side | None = None) -> tuple[Roller, ...]:
    """Each side that has yet to roll, after its helpers. One that is down loses the round."""
    rolls: list[Roller] = []
    for task in tasks:
        able = [side for side in task.waiting if side is named or side.id not in view.down]
        sides = [named] if named else able
        for side in sides:
            for aid in view.helper_attempts(view.side_attempt(task, side)):
                rolls.append(Roller(aid.who.id, aid.skill, task=task.id, helps=side.id))
            rolls.append(Roller(side.id, side.skill, task=task.id))
        if sides == able and (able or task.under_way):
            down = (side for side in task.waiting if side not in able)
            rolls += (Roller(side.id, task=task.id, idle=True) for side in down)
    return tuple(rolls)


def end_round(
    context: Context, task: Task, state: State, rolls: Sequence[Roll]
) -> tuple[Task, State, dict[str, object]]:
    """Ends a task's round, and decides the task. Gives it, the table and the time taken.

    The round takes its own time, unless it is part of a fight's round.
    """
    variation, seconds = None, task.every
    if state.fight and context.truth.keeps_step(task):
        if task.variation is not None:
            raise Refusal(f"In a fight, a round of {task.name} lasts as long as the fight's.")
        rolled = state.fight.rolled | {task.id: state.fight.round}
        state = replace(state, fight=replace(state.fight, rolled=rolled))
    else:
        if rolls and (duration := rolls[-1].plan.duration):  # A helper's roll has none.
            variation, seconds = rolling.time_taken(
                context, duration, task.variation, secret=task.secret
            )
        task = replace(task, time=task.time + seconds)
        if not task.secret and task.time > state.clock:
            state = clock.move(state, task.time, with_tasks=False)
    task = task.with_sides(*(replace(side, rolled=False) for side in task.sides))
    task = task_steps.decide(context, replace(task, round=task.round + 1, variation=None))
    return task, state, {"variation": variation, "seconds": seconds}


def _read_task_and_side(parser: Parser) -> tuple[Task | None, Side | None]:
    """A character's name alone will do, if they are in just one running task."""
    view, word = parser.view, parser.peek().text
    tasks = {task.name: task.id for task in view.tasks}
    parser.expect(task.name for task in view.tasks if task.live and not task.prepared)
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
    is_term = other or not word[0].isalpha() or options.starts_term(parser)
    if is_term and not names.matching(word, sides):
        return None
    side = parser.choose("Who?", sides, f"side of {task.name} called")
    parser.own_only(side.id)
    if side.rolled:
        waiting = listed((other.name for other in task.waiting), "and")
        raise Refusal(f"{side.name} has rolled this round. Still to roll: {waiting}.")
    return side
