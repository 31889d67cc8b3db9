"""Starting, re-pricing and stopping extended tasks."""

from collections.abc import Sequence

from msgspec.structs import replace

from session_tui.campaign import reports
from session_tui.campaign.entries import Progress, TaskStatus, rolls_of
from session_tui.campaign.reports import Fields
from session_tui.campaign.state import State
from session_tui.campaign.view import View
from session_tui.commands import rolling
from session_tui.commands.context import Context
from session_tui.commands.parse import rollers
from session_tui.commands.parse.words import Words
from session_tui.commands.registry import verb
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.rules.system import signed
from session_tui.rules.tasks import Decider, Side, Task, repriced, settled, within_limit
from session_tui.rules.terms import Terms, find, value_of

GROUP = "Tasks"
FINISHED_KEPT = 30
"""Older finished tasks leave the table, and live on in the log."""


@verb(
    "task",
    "NAME WHO SKILL [vs WHO SKILL] WORDS",
    "Start an extended task or a race",
    GROUP,
    secret=True,
)
def start(context: Context, words: Words) -> Fields:
    name = context.new_name(words.take("What is the task called?"))
    entrants, terms = rollers.read_rollers(context, words.split("vs"), "task")
    state, identity = context.make_room(context.state, name).with_new_id()
    sides = tuple(
        veiled(
            context, Side(who.id, who.name, skill, kept(context, own), value_of(own, "start") or 0)
        )
        for who, skill, own in entrants
    )
    task = Task(identity, name, sides, 0, state.clock, 0, identity, context.secret, terms)
    for entrant in entrants:
        attempt = context.truth.attempt(
            "round", entrant.who, entrant.skill, (*terms, *entrant.terms)
        )
        context.rules.plan(replace(rollers.unaided_by_self(attempt), dc=0))
    price = context.truth.price(task)
    if price.target is None:
        raise Unfinished(f"How long is {name}? Give {context.rules.lengths}.")
    task = replace(
        task,
        terms=kept(context, terms),
        target=within_limit(price.target),
        every=price.every,
        difficulty=price.difficulty,
        dc=price.dc,
        steps=price.steps,
        limit=value_of(terms, "limit") or None,
    )
    if any(side.total >= task.target for side in sides):
        raise Refusal(f"A head start must be below the target of {task.target}.", word="start")
    text, aside = _announced(context, task)
    return record(context, task, _tidied(state, task), text=text, aside=aside, begins=True)


def _announced(context: Context, task: Task) -> tuple[str, str]:
    """What all are told, and what only the referee is."""
    who = " vs ".join(_introduced(context, side) for side in task.sides)
    why, hidden = ", ".join(signed(task.steps[1:])), task.sides[0].veiled
    rating = reports.rating(task) + (f" ({why})" if why and not hidden else "")
    limit = f" · at most {task.limit} rounds" if task.limit else ""
    asides = [f"{s.name} {_spelt(context, s.terms)}" for s in task.sides if s.veiled and s.terms]
    asides += [why] if why and hidden else []
    return f"begins: {who} · {rating} · target {task.target}{limit}", "; ".join(asides)


def kept(context: Context, terms: Terms) -> Terms:
    """Without the words that only size a task."""
    once = {word for word, option in context.rules.options.items() if option.once}
    return tuple(term for term in terms if term.word not in once)


def veiled(context: Context, side: Side) -> Side:
    team = (context.state.characters[side.id], *context.truth.helpers(side.terms))
    return replace(side, veiled=any(who.npc for who in team))


def _spelt(context: Context, terms: Terms) -> str:
    return " ".join(reports.spelt(context.truth, term) for term in terms)


def _introduced(context: Context, side: Side) -> str:
    own = "" if side.veiled else _spelt(context, side.terms)
    return " ".join(
        filter(None, [side.name, side.skill, own, f"from {side.total}" if side.total else ""])
    )


def _tidied(state: State, new: Task) -> State:
    ended = [task for task in state.tasks.values() if not task.live and task.secret == new.secret]
    ended.sort(key=lambda task: task.place)
    return state.without_tasks(*ended[:-FINISHED_KEPT])


def involved(view: View, task: Task) -> list[int]:
    """The ids of a task's rollers and their helpers."""
    helpers = [who.id for side in task.sides for who in view.helpers(side.terms)]
    return [*(side.id for side in task.sides), *helpers]


@verb("reprice", "TASK", "Price a task afresh under today's scene", GROUP)
def reprice(context: Context, words: Words) -> Fields:
    task = live_task(context, words)
    if task.dc is None:
        raise Refusal(f"{task.name} has no DC to re-price; the scene counts in each of its rounds.")
    priced = priced_again(context, task)
    return record(
        context, concluded(context, priced), context.state, text=f"is {repricing(task, priced)}"
    )


def priced_again(context: Context, task: Task, sizing: Terms = ()) -> Task:
    price = context.truth.price(replace(task, terms=(*task.terms, *sizing)))
    target = repriced(task, price.dc) if price.target is None else within_limit(price.target)
    return replace(
        task,
        target=target,
        dc=price.dc,
        steps=price.steps,
        difficulty=price.difficulty,
        every=price.every,
    )


def repricing(old: Task, new: Task) -> str:
    return f"re-priced at {reports.rating(new)}: target {old.target} → {new.target}"


@verb("pause", "TASK", "Leave a task out of the rounds for now", GROUP)
def pause(context: Context, words: Words) -> Fields:
    if (task := live_task(context, words)).status == "paused":
        raise Refusal(f"{task.name} is paused already.")
    return record(context, replace(task, status="paused"), context.state, text="is paused")


@verb("resume", "TASK", "Take up a paused task", GROUP)
def resume(context: Context, words: Words) -> Fields:
    if (task := live_task(context, words)).status == "running":
        raise Refusal(f"{task.name} is running already.")
    task = replace(task, status="running", time=max(task.time, context.state.clock))
    return record(context, task, context.state, text="resumes")


@verb("abandon", "TASK", "End a task without a result", GROUP)
def abandon(context: Context, words: Words) -> Fields:
    task = replace(live_task(context, words), status="abandoned")
    return record(context, task, context.state, text="is given up")


def live_task(context: Context, words: Words) -> Task:
    task = context.task(words.take("Which task?"))
    words.finish()
    refuse_if_over(task)
    return task


def refuse_if_over(task: Task) -> None:
    if not task.live:
        raise Refusal(f"{task.name} is over: {reports.stage(task)}.")


def concluded(context: Context, task: Task) -> Task:
    """The task with its outcome, if it has one. Nobody wins while a round is under way."""
    if task.under_way:
        return task

    def edge(side: Side) -> int:
        return context.rules.plan(context.truth.side_attempt(task, side)).edge

    def break_tie(tied: Sequence[Side]) -> tuple[Side, Decider]:
        if (how := find(task.terms, "tiebreak")) and how.value == "roll":
            return tied[rolling.roll_off(context, range(len(tied)), secret=task.secret)], "roll"
        return tied[rolling.tie_die(context, len(tied), secret=task.secret) - 1], "coin"

    return settled(task, edge, break_tie)


def record(context: Context, task: Task, state: State, **told: object) -> Fields:
    """Saves a task with its standing, and gives its fields as the seat may see them."""
    before, state = context.state.tasks.get(task.id), state.with_tasks(task)
    view = View(context.rules, context.view.notation, state, referee=True)
    outlook = None if context.step.trial else view.forecast(task)
    standing = TaskStatus.of(task, outlook and outlook.chances)
    ends = not task.live and (before is None or before.live or before.winner != task.winner)
    event = replace(Progress(standing, tiebreak=tuple(context.tiebreak), ends=ends), **told)
    context.tiebreak = []
    rolls = rolls_of(context.record(event, state, secret=task.secret))
    context.subject = task.id
    if context.step.trial:
        return {}
    seen = context.view.state.tasks[task.id]
    if seen.live and not context.view.forecast(seen):
        context.notice(reports.prospect(context.view, seen, None))
    rolled = [reports.roll_fields(roll, context.view.notation) for roll in rolls]
    return reports.task_fields(context.view, seen) | ({"rolls": rolled} if rolled else {})


def mention_stale_prices(context: Context) -> None:
    for task in context.view.tasks:
        context.notice(reports.stale_notice(context.view, task))
