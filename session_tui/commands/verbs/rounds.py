"""`round`: rolling for one side, one task, or all that are due."""

from collections.abc import Sequence

from msgspec.structs import replace

from session_tui.campaign.odds import RollOdds, prospects
from session_tui.campaign.reports import Fields
from session_tui.campaign.view import View
from session_tui.commands import rolling
from session_tui.commands.context import Context
from session_tui.commands.parse import options, rollers
from session_tui.commands.parse.words import Words
from session_tui.commands.registry import verb
from session_tui.commands.verbs import tasks
from session_tui.common import names
from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal
from session_tui.common.text import quoted
from session_tui.rules.rolls import Roll
from session_tui.rules.tasks import Side, Task
from session_tui.rules.terms import Terms, value_of

Due = list[tuple[Task, list[Side]]]


@verb(
    "round",
    "[TASK [WHO]] [WORDS]",
    "Roll the next round: of all tasks, of one, or for one side",
    tasks.GROUP,
    players=True,
)
def round_(context: Context, words: Words) -> Fields:
    first = words.peek()
    bare = first is None or options.is_option(first)
    due = _all_due(context) if bare else _named(context, words)
    terms = options.read_terms(context, words, "round")
    foreseen = _foreseen(context, due, terms)
    secret = [task.secret for task, sides in due for _ in sides]
    thrown = iter(zip(foreseen, rolling.throw(context, foreseen, terms, secret), strict=True))
    flux = value_of(foreseen[0].attempt.terms, "flux")
    played = [_played(context, task, [next(thrown) for _ in sides], flux) for task, sides in due]
    return {"tasks": played} if bare else played[0]


def _all_due(context: Context) -> Due:
    """Those with the shortest round. Secret tasks have no say in which public ones that is."""
    if not context.seat.referee:
        raise Refusal(f"Name the task and yourself: round TASK {quoted(context.seat.name)}")
    running = [task for task in context.view.tasks if task.status == "running"]
    if not running:
        raise Refusal("No task is running. Start one with: task NAME WHO SKILL …")
    shortest = min(task.every for task in [t for t in running if not t.secret] or running)
    return [(task, task.waiting) for task in running if task.every <= shortest]


def _named(context: Context, words: Words) -> Due:
    task = context.state.tasks[context.task(words.take("Which task?")).id]
    if task.status == "paused":
        raise Refusal(f"{task.name} is paused. The referee can: resume {quoted(task.name)}")
    tasks.refuse_if_over(task)
    side = _side(context, task, words)
    if side is None:
        if not context.seat.referee:
            raise Refusal(f"Name yourself: round {quoted(task.name)} {quoted(context.seat.name)}")
        return [(task, task.waiting)]
    context.own(side.id)
    if side.rolled:
        waiting = listed((other.name for other in task.waiting), "and")
        raise Refusal(f"{side.name} has rolled this round. Still to roll: {waiting}.")
    return [(task, [side])]


def _side(context: Context, task: Task, words: Words) -> Side | None:
    if not (word := words.peek()) or options.is_option(word):
        return None
    sides = {side.name: at for at, side in enumerate(task.sides)}
    vocabulary = {name: name for name in context.rules.options}
    other = names.matching(word.text, vocabulary, inner=False) or context.rules.instead_of(
        word.text
    )
    if other and not names.matching(word.text, sides):
        return None
    return task.sides[names.choose(words.take("Who?").text, sides, f"side of {task.name} called")]


def _foreseen(context: Context, due: Due, terms: Terms) -> list[RollOdds]:
    """One who rolls for two tasks at once has their aid on the first."""
    foreseen, state = [], context.state
    for task, sides in due:
        for side in sides:
            view = View(context.rules, context.view.notation, state, referee=True)
            own = rollers.recalled(context, side.id, terms, "round")
            attempt = rollers.unaided_by_self(view.side_attempt(task, side, own))
            if not task.secret and any(helper.secret for helper in attempt.helpers):
                raise Refusal(f"Players can see {task.name}; reveal its helper first.", word="with")
            foreseen += prospects(context.rules, [attempt])
            if not task.secret:
                state = state.with_boons(side.id, context.rules.unspent(attempt))
    return foreseen


def _played(
    context: Context, task: Task, thrown: Sequence[tuple[RollOdds, Roll]], flux: int | None
) -> Fields:
    state, rolls = context.state, tuple(roll for _, roll in thrown)
    if not task.secret:
        for prospect, roll in thrown:
            state = state.with_boons(roll.plan.id, context.rules.unspent(prospect.attempt))
    gains = {roll.plan.id: context.rules.gain(roll) for roll in rolls}
    sides = tuple(
        replace(side, total=max(0, side.total + gains[side.id]), rolled=True)
        if side.id in gains
        else side
        for side in task.sides
    )
    task = replace(task, sides=sides, flux=task.flux if flux is None else flux)
    if task.waiting:
        return tasks.record(context, task, state, rolls=rolls)
    flux, seconds = None, task.every
    if duration := rolls[0].plan.duration:
        flux = rolling.flux(context, duration, task.flux, secret=task.secret)
        seconds = duration.seconds(flux or 0)
    sides = tuple(replace(side, rolled=False) for side in sides)
    task = replace(task, sides=sides, round=task.round + 1, time=task.time + seconds, flux=None)
    if not task.secret:
        state = replace(state, clock=max(state.clock, task.time))
    task = tasks.concluded(context, task)
    return tasks.record(context, task, state, rolls=rolls, flux=flux, seconds=seconds)
