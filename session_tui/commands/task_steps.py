"""What the verbs for tasks share: pricing a task, deciding it, and recording it."""

from collections.abc import Sequence

from msgspec.structs import replace

from session_tui.campaign import answers, reports
from session_tui.campaign.answers import Fields
from session_tui.campaign.events import (
    Progress,
    TaskAction,
    TaskStatus,
    rolls_of,
)
from session_tui.campaign.state import State
from session_tui.campaign.view import View
from session_tui.commands import rolling
from session_tui.commands.context import Context
from session_tui.commands.parse.rollers import Roller
from session_tui.common.refusal import Refusal
from session_tui.rules import tasks
from session_tui.rules.rolls import Attempt, Roll
from session_tui.rules.system import System
from session_tui.rules.tasks import Decider, Side, Task, checked_target, scaled_target
from session_tui.rules.terms import Terms, find, value_of


def lasting(rules: System, terms: Terms) -> Terms:
    """Without the words that only size a task."""
    once = {word for word, option in rules.options.items() if option.once}
    return tuple(term for term in terms if term.word not in once)


def new_side(view: View, roller: Roller, shared: Terms) -> Side:
    who, start = view.state.characters[roller.who], value_of(roller.terms, "start")
    attempt = view.attempt("round", who, roller.skill, (*shared, *roller.terms))
    refuse_if_unable(view, replace(attempt, goal=0))
    side = Side(who.id, who.name, roller.skill, lasting(view.rules, roller.terms), start or 0)
    return with_veil(view, side)


def refuse_if_unable(view: View, attempt: Attempt) -> None:
    """Refuses a side whose roll, or one of whose helpers' rolls, the rules would not allow."""
    rolling.check_helpers(attempt)
    for each in (attempt, *view.helper_attempts(attempt)):
        view.rules.plan(each)


def check_head_start(side: Side, task: Task) -> None:
    if side.total >= task.target:
        raise Refusal(f"A head start must be below the target of {task.target}.", word="start")


def with_veil(view: View, side: Side) -> Side:
    """The side, marked if an NPC rolls for it or helps."""
    team = (view.state.characters[side.id], *view.helpers(side.terms))
    return replace(side, veiled=any(who.npc for who in team))


def price(view: View, task: Task, sizing: Terms = ()) -> Task:
    """The task priced under today's scene. Unless `sizing` gives a target, that keeps in step."""
    new = view.price(replace(task, terms=(*task.terms, *sizing)))
    target = scaled_target(task, new.goal) if new.target is None else checked_target(new.target)
    return replace(
        task,
        target=target,
        goal=new.goal,
        steps=new.steps,
        difficulty=new.difficulty,
        every=new.every,
    )


def new_price(rules: System, old: Task, new: Task) -> str:
    return f"{rules.rating(new)}, target {old.target} → {new.target}"


def decide(context: Context, task: Task, view: View | None = None) -> Task:
    """The task with its outcome, if it has one. Nobody wins while a round is under way."""
    truth = view or context.truth
    if task.prepared:
        return task
    if task.under_way:
        return task if task.live else replace(task, status="running", winner=None, decided_by=None)

    def edge(side: Side) -> int:
        return context.rules.plan(truth.side_attempt(task, side)).edge

    def break_tie(tied: Sequence[Side]) -> tuple[Side, Decider]:
        if (how := find(task.terms, "tiebreak")) and how.value == "roll":
            return tied[rolling.roll_off(context, range(len(tied)), secret=task.secret)], "roll"
        return tied[rolling.tie_die(context, len(tied), secret=task.secret) - 1], "coin"

    return tasks.settle(task, edge, break_tie)


def status_of(context: Context, task: Task, state: State) -> TaskStatus:
    """With its forecast, unless the line is only being tried."""
    outlook = None if context.transaction.trial else context.truth_at(state).forecast(task)
    return TaskStatus.of(task, outlook and outlook.chances)


def record(
    context: Context, task: Task, state: State, action: TaskAction, **details: object
) -> Fields:
    """Records what happened to a task, and gives its fields as the seat may see them."""
    before, state = context.state.tasks.get(task.id), state.with_tasks(task)
    ends = not task.live and (before is None or before.live or before.winner != task.winner)
    event = Progress(
        status_of(context, task, state), action, tiebreak=tuple(context.tiebreak), ends=ends
    )
    context.tiebreak = []
    seen = context.record(replace(event, **details), state, secret=task.secret)
    return answer(context, task.id, rolls_of(seen))


def answer(context: Context, identity: int, rolls: Sequence[Roll]) -> Fields:
    context.subject, view = identity, context.view
    if context.transaction.trial or not (task := view.state.tasks.get(identity)):
        return {}
    if task.live and not view.forecast(task):
        context.notice(reports.time_to_go(view, task, None))
    rolled = [answers.roll_fields(roll, view.notation) for roll in rolls]
    return answers.task_fields(view, task) | ({"rolls": rolled} if rolled else {})


def refuse_if_over(task: Task) -> None:
    if not task.live:
        raise Refusal(f"{task.name} is over: {reports.stage(task)}.")


def mention_stale_prices(context: Context) -> None:
    context.notice(*(reports.stale_notice(context.view, task) for task in context.view.tasks))
