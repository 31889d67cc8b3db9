"""Starting, re-pricing and stopping extended tasks."""

from collections.abc import Sequence

from msgspec.structs import replace

from session_tui.campaign import reports
from session_tui.campaign.entries import Progress, Standing, rolls_of
from session_tui.campaign.reports import Fields
from session_tui.campaign.state import State
from session_tui.campaign.view import View
from session_tui.commands import rollers, throws
from session_tui.commands.registry import verb
from session_tui.commands.turn import Turn
from session_tui.commands.words import Words
from session_tui.refusal import Refusal, Unfinished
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
def start(turn: Turn, words: Words) -> Fields:
    name = turn.new_name(words.take("What is the task called?"))
    entrants, terms = rollers.read_rollers(turn, words.split("vs"), "task")
    state, identity = turn.make_room(turn.state, name).with_new_id()
    sides = tuple(
        veiled(turn, Side(who.id, who.name, skill, kept(turn, own), value_of(own, "start") or 0))
        for who, skill, own in entrants
    )
    task = Task(identity, name, sides, 0, state.clock, 0, identity, turn.secret, terms)
    for entrant in entrants:
        attempt = turn.truth.attempt("round", entrant.who, entrant.skill, (*terms, *entrant.terms))
        turn.rules.plan(replace(rollers.unaided_by_self(attempt), dc=0))
    price = turn.truth.price(task)
    if price.target is None:
        raise Unfinished(f"How long is {name}? Give {turn.rules.lengths}.")
    task = replace(
        task,
        terms=kept(turn, terms),
        target=within_limit(price.target),
        every=price.every,
        difficulty=price.difficulty,
        dc=price.dc,
        steps=price.steps,
        limit=value_of(terms, "limit") or None,
    )
    if any(side.total >= task.target for side in sides):
        raise Refusal(f"A head start must be below the target of {task.target}.", word="start")
    text, aside = _announced(turn, task)
    return record(turn, task, _tidied(state, task), text=text, aside=aside, begins=True)


def _announced(turn: Turn, task: Task) -> tuple[str, str]:
    """What all are told, and what only the referee is."""
    who = " vs ".join(_introduced(turn, side) for side in task.sides)
    why, hidden = ", ".join(signed(task.steps[1:])), task.sides[0].veiled
    rating = reports.rating(task) + (f" ({why})" if why and not hidden else "")
    limit = f" · at most {task.limit} rounds" if task.limit else ""
    asides = [f"{s.name} {_spelt(turn, s.terms)}" for s in task.sides if s.veiled and s.terms]
    asides += [why] if why and hidden else []
    return f"begins: {who} · {rating} · target {task.target}{limit}", "; ".join(asides)


def kept(turn: Turn, terms: Terms) -> Terms:
    """Without the words that only size a task."""
    once = {word for word, option in turn.rules.options.items() if option.once}
    return tuple(term for term in terms if term.word not in once)


def veiled(turn: Turn, side: Side) -> Side:
    team = (turn.state.characters[side.id], *turn.truth.helpers(side.terms))
    return replace(side, veiled=any(who.npc for who in team))


def _spelt(turn: Turn, terms: Terms) -> str:
    return " ".join(reports.spelt(turn.truth, term) for term in terms)


def _introduced(turn: Turn, side: Side) -> str:
    own = "" if side.veiled else _spelt(turn, side.terms)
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
def reprice(turn: Turn, words: Words) -> Fields:
    task = live_task(turn, words)
    if task.dc is None:
        raise Refusal(f"{task.name} has no DC to re-price; the scene counts in each of its rounds.")
    priced = priced_again(turn, task)
    return record(turn, concluded(turn, priced), turn.state, text=f"is {repricing(task, priced)}")


def priced_again(turn: Turn, task: Task, sizing: Terms = ()) -> Task:
    price = turn.truth.price(replace(task, terms=(*task.terms, *sizing)))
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
def pause(turn: Turn, words: Words) -> Fields:
    if (task := live_task(turn, words)).status == "paused":
        raise Refusal(f"{task.name} is paused already.")
    return record(turn, replace(task, status="paused"), turn.state, text="is paused")


@verb("resume", "TASK", "Take up a paused task", GROUP)
def resume(turn: Turn, words: Words) -> Fields:
    if (task := live_task(turn, words)).status == "running":
        raise Refusal(f"{task.name} is running already.")
    task = replace(task, status="running", time=max(task.time, turn.state.clock))
    return record(turn, task, turn.state, text="resumes")


@verb("abandon", "TASK", "End a task without a result", GROUP)
def abandon(turn: Turn, words: Words) -> Fields:
    task = replace(live_task(turn, words), status="abandoned")
    return record(turn, task, turn.state, text="is given up")


def live_task(turn: Turn, words: Words) -> Task:
    task = turn.task(words.take("Which task?"))
    words.finish()
    refuse_if_over(task)
    return task


def refuse_if_over(task: Task) -> None:
    if not task.live:
        raise Refusal(f"{task.name} is over: {reports.stage(task)}.")


def concluded(turn: Turn, task: Task) -> Task:
    """The task with its outcome, if it has one. Nobody wins while a round is under way."""
    if task.under_way:
        return task

    def edge(side: Side) -> int:
        return turn.rules.plan(turn.truth.side_attempt(task, side)).edge

    def break_tie(tied: Sequence[Side]) -> tuple[Side, Decider]:
        if (how := find(task.terms, "tiebreak")) and how.value == "roll":
            return tied[throws.roll_off(turn, range(len(tied)), secret=task.secret)], "roll"
        return tied[throws.tie_die(turn, len(tied), secret=task.secret) - 1], "coin"

    return settled(task, edge, break_tie)


def record(turn: Turn, task: Task, state: State, **told: object) -> Fields:
    """Saves a task with its standing, and gives its fields as the seat may see them."""
    before, state = turn.state.tasks.get(task.id), state.with_tasks(task)
    view = View(turn.rules, turn.view.notation, state, referee=True)
    outlook = None if turn.step.trial else view.forecast(task)
    standing = Standing.of(task, outlook and outlook.chances)
    ends = not task.live and (before is None or before.live or before.winner != task.winner)
    event = replace(Progress(standing, tiebreak=tuple(turn.tiebreak), ends=ends), **told)
    turn.tiebreak = []
    rolls = rolls_of(turn.record(event, state, secret=task.secret))
    turn.subject = task.id
    if turn.step.trial:
        return {}
    seen = turn.view.state.tasks[task.id]
    if seen.live and not turn.view.forecast(seen):
        turn.notice(reports.prospect(turn.view, seen, None))
    rolled = [reports.roll_fields(roll, turn.view.notation) for roll in rolls]
    return reports.task_fields(turn.view, seen) | ({"rolls": rolled} if rolled else {})


def mention_stale_prices(turn: Turn) -> None:
    for task in turn.view.tasks:
        turn.notice(reports.stale_notice(turn.view, task))
