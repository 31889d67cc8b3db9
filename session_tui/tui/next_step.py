"""What Ctrl+N does at a table, and how the line under an empty prompt says so."""

from typing import Literal, NamedTuple

from session_tui.campaign import reports
from session_tui.campaign.fights import Turn
from session_tui.campaign.view import View
from session_tui.common.prose import Line
from session_tui.common.text import key
from session_tui.rules.tasks import Task
from session_tui.tui.short_names import short_name


class Step(NamedTuple):
    """Two presses of Ctrl+N mean the same if their steps are equal."""

    kind: Literal["round", "task", "turn", "call", "wait"]
    line: str
    """Empty for a player who has nothing to roll."""
    moment: object = None
    """The rounds or the turn that the line would act on."""


def own_tasks(view: View, who: int | None) -> list[Task]:
    """The tasks that wait for a character's roll. In a fight, each waits once a round."""
    if who is None or who in view.down:
        return []
    due = view.due_in_fight(who)
    return [task for task in view.awaiting(who) if task in due or not view.keeps_step(task)]


def next_step(view: View, seat: int | None) -> Step:
    """`seat` is a player's character, or None for the referee."""
    fight, turn = view.state.fight, view.turn
    if seat is not None:
        return _players_step(view, seat)
    if not fight:
        return Step("round", "round", [(task.id, task.round) for task in view.due()])
    if turn and view.can_act(turn) and (tasks := view.due_in_fight(turn.id)):
        return round_step(view, tasks[0], turn.id)
    return Step("turn", "next", fight.turns[0])


def own_turn(view: View, who: int | None) -> Turn | None:
    """The turn under way, if it is this character's."""
    fight = view.state.fight
    return fight.turns[0] if fight and fight.turns[0].who == who else None


def _players_step(view: View, who: int) -> Step:
    """Never the end of their turn, which a press too many would throw away."""
    if calls := view.calls_of(who):
        return Step("call", "roll", calls[0])
    if tasks := own_tasks(view, who):
        return round_step(view, tasks[0], who)
    return Step("wait", "")


def task_waiting_for(view: View, who: int, skill: str) -> Task | None:
    """The task that waits for a player to roll a skill. A call for that skill comes first."""
    for task in () if is_asked_for(view, who, skill) else own_tasks(view, who):
        if any(side.id == who and key(side.skill) == key(skill) for side in task.sides):
            return task
    return None


def is_asked_for(view: View, who: int, skill: str) -> bool:
    return any(key(call.skill) == key(skill) for call in view.calls_of(who))


def round_step(view: View, task: Task, who: int) -> Step:
    line = reports.round_line(task, view.name(who))
    return Step("task", line, (task.id, task.round))


def reminder(view: View, seat: int | None) -> Line:
    """Whom the table waits for, other than this seat. Empty if there is nothing to say."""
    turn = _whose_turn(view, seat)
    if not (view.referee and view.calls):
        return turn
    names = dict.fromkeys(view.name(call.who) for call in view.calls)
    asked = ", ".join(short_name(view, name) for name in names)
    return [(f"Yet to roll: {asked}", "star"), (" · " if turn else "", "dim"), *turn]


def _whose_turn(view: View, seat: int | None) -> Line:
    turn = view.turn
    if not turn or turn.id == seat:
        return []
    line: Line = [(f"▶ {turn.name}'s turn", "star")]
    if view.referee:
        rolls = next_step(view, seat).kind == "task"
        does = f"rolls {view.due_in_fight(turn.id)[0].name}" if rolls else "passes it on"
        line.append((f" · Ctrl+N {does}", "dim"))
    return [*line, *((f" · {each}", "accent") for each in reports.conditions(view, turn))]


def advice(view: View, *, brief: bool) -> Line:
    """What could be done next, when nothing is waiting."""
    if not view.referee:
        waits = next_step(view, view.seat).line
        return [] if waits else [("To roll a skill, type it or tap it.", "dim")]
    if brief:
        return [("Type a line, or tap a pane.", "dim")]
    if not view.cast:
        return [(f"Start with a character: {view.rules.tables.examples['add']}", "dim")]
    if any(task.status == "running" for task in view.tasks):
        return [("Ctrl+N rolls the next round. Type a check, or press Tab to build one.", "dim")]
    return [("Type a check, or press Tab to build one. Ctrl+T starts a task or a race.", "dim")]
