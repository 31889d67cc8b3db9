"""How a task is drawn: a heading, and a bar for each side."""

from typing import NamedTuple

from rich.cells import cell_len

from session_tui.campaign import reports
from session_tui.campaign.view import View
from session_tui.common.prose import Line, Tone, percent
from session_tui.rules.tasks import Task
from session_tui.tui.typesetting import bar, clipped, fitted, squeezed, width_of

_ROOMY = 56
_LONGEST_BAR = 60


class Columns(NamedTuple):
    """Shared by all tasks, so that their bars line up."""

    name: int
    score: int

    @classmethod
    def of(cls, tasks: list[Task]) -> "Columns":
        sides = [(side, task) for task in tasks for side in task.sides]
        name = max((cell_len(side.name) for side, _ in sides), default=0)
        return cls(
            name, max((len(f"{max(s.total, t.target)}/{t.target}") for s, t in sides), default=0)
        )


def heading(view: View, task: Task, width: int) -> Line:
    name: Line = [(f"◆ {task.name}", "secret")] if task.secret else [(task.name, "strong")]
    if not task.live:
        told = reports.stage(task)
        if task.winner and cell_len(told) + 4 > width:
            told = f"{task.name} · {task.winner}"
        mark = ("◆ " if task.secret else "") + ("⚑ " if task.winner else "")
        return clipped([(mark + told, "star" if task.winner else "dim")], width)
    rating, stage = view.rules.rating(task), reports.stage(task)
    prospect = reports.time_to_go(view, task, view.forecast(task))
    brief = prospect.replace("about ", "~").partition(":")[0]
    terse = rating if task.goal is None else view.notation.goal(task.goal)
    for facts in (
        (rating, stage, prospect),
        (rating, stage, brief),
        (terse, stage, brief),
        (stage, brief),
    ):
        rest: Line = [("".join(f" · {fact}" for fact in facts if fact), "dim")]
        if width_of([*name, *rest]) <= width:
            break
    (text, tone), room = name[0], max(12, width - width_of(rest))
    return clipped([(squeezed(text, room), tone), *rest], width)


def side_row(view: View, task: Task, at: int, columns: Columns, width: int) -> Line:
    side, roomy = task.sides[at], width >= _ROOMY
    figures = f" {f'{side.total}/{task.target}':>{columns.score}}"
    plan = view.side_plan(task, side) if task.live and roomy else None
    figures += f" {view.notation.brief(plan) if plan else '':>6} " if roomy else ""
    outlook = view.forecast(task) if task.live and task.in_doubt else None
    chance = f"{'win ' if roomy else ''}{percent(outlook.chances[at]):>4}" if outlook else ""
    figures += f" {chance:>{8 if roomy else 4}}"
    state, tone = _state(task, at)
    name_width = min(columns.name, max(6, (width - len(figures) - 9) * 2 // 5 + 2))
    done, rest = bar(
        side.total, task.target, max(4, min(_LONGEST_BAR, width - name_width - len(figures) - 10))
    )
    colour: Tone = ("accent", "good")[at % 2] if task.status == "running" else "dim"
    colour = "star" if side.name == task.winner else colour
    return [
        (f" {_short(view, side.name, name_width)} ", ""),
        (done, colour),
        (rest, "dim"),
        (figures, ""),
        (f" {state}", tone),
    ]


def _short(view: View, name: str, width: int) -> str:
    """A first name alone reads better than a name cut short, if nobody shares it."""
    first = name.split()[0]
    if cell_len(name) > width and sum(who.name.split()[0] == first for who in view.cast) == 1:
        name = first
    return fitted(squeezed(name, width), width)


def _state(task: Task, at: int) -> tuple[str, Tone]:
    side = task.sides[at]
    if task.status != "running":
        return (
            ("⚑ done" if len(task.sides) == 1 else "⚑ wins", "star")
            if side.name == task.winner
            else ("", "")
        )
    if side.rolled:
        return "rolled", "dim"
    return "to roll", "star" if task.under_way else "dim"
