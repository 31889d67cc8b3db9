"""The rows of the Tasks pane: a task's heading, its sides and their helpers, clocks, and dates."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from rich.cells import cell_len

from session_tui.campaign import reports
from session_tui.campaign.calls import Call
from session_tui.campaign.money import credits
from session_tui.campaign.progress_clocks import ProgressClock
from session_tui.campaign.threads import Thread
from session_tui.campaign.view import View
from session_tui.common.prose import Line, Tone, percent
from session_tui.common.text import quoted
from session_tui.rules.tasks import Side, Task
from session_tui.rules.terms import helper_skills
from session_tui.rules.traveller import calendar
from session_tui.tui.alerts import call_words
from session_tui.tui.short_names import short_name
from session_tui.tui.typesetting import bar, clipped, fitted, spread, squeezed, width_of

_ROOMY = 56
_LONGEST_BAR = 60
_SOON = 8 * calendar.DAY
"""Longer than any jump, so that a date shows before the jump that would pass it."""
_MOST_DUE = 3


class TaskRow(NamedTuple):
    kind: Literal["heading", "side", "note", "stale", "due", "folded", "call"]
    thing: Task | ProgressClock | None = None
    side: int | None = None
    text: str = ""
    thread: Thread | None = None
    call: Call | None = None


def rows(view: View, *, unfolded: bool) -> Iterator[TaskRow]:
    """What is prepared shares one row, unless `unfolded`."""
    yield from _call_rows(view) if view.referee else ()
    ended = sorted((t for t in view.tasks if not t.live), key=lambda t: (t.time, t.place))
    for task in view.tasks:
        if (task.live and not task.prepared) or task in ended[-2:]:
            yield from _task_rows(view, task)
    yield from (TaskRow("heading", clock) for clock in view.clocks if not clock.prepared)
    yield from _due_rows(view)
    things: list[Task | ProgressClock] = [*view.tasks, *view.clocks]
    if prepared := [thing for thing in things if thing.prepared]:
        names = ", ".join(thing.name for thing in prepared)
        yield TaskRow("folded", text=f"{'▾' if unfolded else '▸'} Prepared: {names}")
        yield from (TaskRow("heading", thing) for thing in prepared if unfolded)


def _call_rows(view: View) -> Iterator[TaskRow]:
    """Each player who has yet to answer has one, for their oldest call."""
    for who in dict.fromkeys(call.who for call in view.calls):
        yield TaskRow("call", call=view.calls_of(who)[0])


def _due_rows(view: View) -> Iterator[TaskRow]:
    due = [t for t in view.threads if t.due is not None and t.due <= view.state.clock + _SOON]
    due = [thread for thread in due if not thread.paid]
    shown = due[: _MOST_DUE - 1] if due[_MOST_DUE:] else due
    yield from (TaskRow("due", thread=thread) for thread in shown)
    if len(shown) < len(due):
        yield TaskRow("due", text=f"▸ {len(due) - len(shown)} more overdue or due soon")


def _task_rows(view: View, task: Task) -> Iterator[TaskRow]:
    yield TaskRow("heading", task)
    for at, side in enumerate(task.sides):
        yield TaskRow("side", task, at)
        if task.live and (helpers := ", ".join(_helpers(view, task, side))):
            yield TaskRow("note", task, at, f"  └ with {helpers}")
    if (goal := view.stale_goal(task)) is not None:
        text = f" ! now {view.notation.goal(goal)}: reprice {quoted(task.name)}"
        yield TaskRow("stale", task, text=text)


def _helpers(view: View, task: Task, side: Side) -> Iterator[str]:
    terms = (*task.terms, *side.terms)
    skills = helper_skills(terms)
    for who in view.helpers(terms):
        remark = view.down.get(who.id) or ("away" if who.away else skills[who.id])
        yield f"{who.name} ({remark})" if remark else who.name


class Columns(NamedTuple):
    """Shared by all tasks, so that their bars line up."""

    name: int
    score: int

    @classmethod
    def of(cls, shown: Sequence[TaskRow]) -> "Columns":
        tasks = (row.thing for row in shown if row.side == 0 and isinstance(row.thing, Task))
        sides = [(side, task) for task in tasks for side in task.sides]
        name = max((cell_len(side.name) for side, _ in sides), default=0)
        return cls(
            name, max((len(f"{max(s.total, t.target)}/{t.target}") for s, t in sides), default=0)
        )


def draw(view: View, row: TaskRow, columns: Columns, width: int) -> Line:
    if row.call:
        return _call_row(view, row.call, width)
    if row.thread:
        return clipped(_due_row(view, row.thread), width)
    if row.text or row.thing is None:
        return clipped([(row.text, "star" if row.kind == "stale" else "dim")], width)
    if isinstance(row.thing, ProgressClock):
        return _clock_row(row.thing, width)
    if row.side is None:
        return _heading(view, row.thing, width)
    return _side_row(view, row.thing, row.side, columns, width)


def _call_row(view: View, call: Call, width: int) -> Line:
    name, count = view.name(call.who), len(view.calls_of(call.who))
    asked: Line = [
        ("◆ " * call.blind, "secret"),
        (short_name(view, name), "strong"),
        (f" {call_words(view, call)}", ""),
    ]
    return spread(asked, [(f"{count} to roll" if count > 1 else "to roll", "star")], width)


def _due_row(view: View, thread: Thread) -> Line:
    assert thread.due is not None
    late = reports.is_overdue(view, thread)
    when = "Overdue" if late else f"Due {reports.time_until(view, thread.due)}"
    return [
        (f"{when}: ", "bad" if late else "accent"),
        ("◆ " * thread.secret, "secret"),
        (thread.text, ""),
        (f" {credits(thread.amount, '+')}" if thread.amount else "", "dim"),
    ]


def _clock_row(clock: ProgressClock, width: int) -> Line:
    name = squeezed(f"◆ {clock.name}" if clock.secret else clock.name, width // 3)
    line: Line = [(f"{name} ", "secret" if clock.secret else "strong")]
    cells = max(1, min(clock.size, width // 3))
    if clock.filled is None:
        return clipped([*line, (f"{'·' * cells} {clock}", "dim")], width)
    filled, empty = bar(clock.filled, clock.size, cells, "■□")
    full = clock.status == "done"
    line += [(filled, "star" if full else "accent"), (empty, "dim"), (f" {clock}", "")]
    line += [(" ⚑ full" * full, "star"), (" ◆ hidden" * clock.hidden, "secret")]
    return clipped([*line, (" · prepared" * clock.prepared, "dim")], width)


def _heading(view: View, task: Task, width: int) -> Line:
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


def _side_row(view: View, task: Task, at: int, columns: Columns, width: int) -> Line:
    side, roomy = task.sides[at], width >= _ROOMY
    figures = f" {f'{side.total}/{task.target}':>{columns.score}}"
    plan = view.side_plan(task, side) if task.live and roomy else None
    figures += f" {view.notation.brief(plan) if plan else '':>6} " if roomy else ""
    outlook = view.forecast(task) if task.live and task.in_doubt else None
    chance = f"{'win ' if roomy else ''}{percent(outlook.chances[at]):>4}" if outlook else ""
    figures += f" {chance:>{8 if roomy else 4}}"
    state, tone = _state(view, task, side)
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
    if cell_len(name) > width:
        name = short_name(view, name)
    return fitted(squeezed(name, width), width)


def _state(view: View, task: Task, side: Side) -> tuple[str, Tone]:
    if task.status != "running":
        won = "⚑ done" if len(task.sides) == 1 else "⚑ wins"
        return (won, "star") if side.name == task.winner else ("", "")
    if side.id in view.down:
        return view.down[side.id], "bad"
    if side.rolled or (view.keeps_step(task) and task not in view.due_in_fight()):
        return "rolled", "dim"
    return "to roll", "star" if task.under_way else "dim"
