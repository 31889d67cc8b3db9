"""Characters, tasks, fights and threads as they stand, in words."""

import re
from collections.abc import Iterator, Sequence

from session_tui.campaign.events import TaskStatus
from session_tui.campaign.money import Account, credits
from session_tui.campaign.narration import ending, thread_terms
from session_tui.campaign.threads import Thread
from session_tui.campaign.view import View
from session_tui.common.prose import Line, counted, percent, toned
from session_tui.common.refusal import Refusal
from session_tui.common.text import quoted
from session_tui.rules.characters import Character, Tag
from session_tui.rules.forecast import HORIZON, Forecast
from session_tui.rules.tasks import Task
from session_tui.rules.terms import Term, Terms, helper_skills
from session_tui.rules.traveller import calendar


def thread_line(view: View, thread: Thread) -> Line:
    terms = list(thread_terms(thread))
    line: Line = [("◆ " if thread.secret else "", "secret"), (thread.text, "")]
    line.append((f" ({', '.join(terms)})" if terms else "", "dim"))
    if thread.due is None:
        return line
    if thread.paid:
        return [*line, (" paid", "good")]
    return [
        *line,
        (f" {time_until(view, thread.due)}", "bad" if is_overdue(view, thread) else "accent"),
    ]


def is_overdue(view: View, thread: Thread) -> bool:
    return thread.due is not None and thread.due <= view.state.clock and not thread.paid


def time_until(view: View, due: int) -> str:
    """`in 3 days`, `in 2h`, or `overdue`."""
    if (left := due - view.state.clock) <= 0:
        return "overdue"
    days = due // calendar.DAY - view.state.clock // calendar.DAY
    return f"in {counted(days, 'day') if left >= calendar.DAY else calendar.span(left)}"


def fight_lines(view: View) -> Iterator[Line]:
    assert view.state.fight
    yield [(f"Fight, round {view.state.fight.turns[0].round}", "strong")]
    for who, combatant in view.order:
        mark, states = "▶" if who is view.turn else " ", "; ".join(conditions(view, who))
        line: Line = [(f"{mark} {combatant.initiative:>3} {who.name}", "")]
        line.append((" ◆" if who.secret else "", "secret"))
        yield [*line, (f" · {states}" if states else "", "dim")]


def conditions(view: View, who: Character) -> list[str]:
    """Whatever is the matter with someone: being down or away, and their tags."""
    tags = (", ".join(filter(None, [str(tag), time_left(view, tag)])) for tag in who.tags)
    return list(filter(None, [view.down.get(who.id), "away" if who.away else "", *tags]))


def time_left(view: View, tag: Tag) -> str:
    if tag.round and (fight := view.state.fight):
        return counted(max(1, tag.round - fight.round), "round")
    return "" if tag.ends is None else calendar.span(max(0, tag.ends - view.state.clock))


def pending(view: View, who: Character) -> list[str]:
    """What will bear on this character's next roll, and on nobody else's."""
    own = [
        f"{in_force(view, item.term)} (scene)" for item in view.state.scene if item.who == who.id
    ]
    return [*map(view.notation.pending, view.state.pending.get(who.id, ())), *own]


def spelt(view: View, term: Term) -> str:
    """A term as it would be typed."""
    if helpers := view.helpers((term,)):
        skills = helper_skills((term,))
        named = (f"{re.sub('[,:]', '', who.name)}:{skills[who.id]}".rstrip(":") for who in helpers)
        return f"{term.word}={quoted(','.join(named))}"
    return str(term)


def in_force(view: View, term: Term) -> str:
    """A term that the scene holds, marked if it no longer counts."""
    return f"{term} (withdrawn)" if view.is_withdrawn(term) else str(term)


def withdrawn_notices(view: View, terms: Terms) -> Iterator[str]:
    for term in filter(view.is_withdrawn, terms):
        yield f"'{term.word}' is no longer in the house rules, so it does not count. Drop it."


def absence_notices(view: View, ids: Sequence[int]) -> Iterator[str]:
    for who in filter(None, map(view.state.characters.get, ids)):
        if state := view.down.get(who.id, "away" if who.away else ""):
            yield f"{who.name} is {state}."


def sheet(view: View, who: Character) -> Iterator[Line]:
    secrecy = "prepared" if who.prepared else "secret" if who.secret else ""
    facts = ["NPC" if who.npc else "", secrecy, who.home, *conditions(view, who)]
    kind = " · ".join(filter(None, facts))
    yield [(who.name, "strong"), (f" · {kind}" if kind else "", "dim")]
    if who.npc and not view.referee:
        return
    yield from toned(filter(None, view.rules.sheets.profile(who)))
    if balance := view.balance(Account(who.id)):
        yield [(credits(balance), "bad" if balance < 0 else "")]
    for row in view.rules.sheets.rows(who):
        level = "" if row.level is None else f"-{row.level}"
        remark = f" ({row.remark})" if row.remark else ""
        yield [(f"{'  ' * (row.depth + 1)}{row.skill}{level}", ""), (remark, "dim")]
    yield from toned(pending(view, who), "accent")


def stage(task: Task) -> str:
    """`round 4 of 6`, `paused`, or how it ended."""
    if not task.live:
        return ending(TaskStatus.of(task))
    if task.prepared:
        return "prepared"
    limit = f" of {task.limit}" if task.limit else ""
    paused = "paused in " if task.status == "paused" else ""
    return f"{paused}round {task.round + 1}{limit}"


def time_to_go(view: View, task: Task, outlook: Forecast | None) -> str:
    """How long a live task has to go."""
    if not task.live or (task.veiled and not view.referee):
        return ""
    if outlook is None:
        return _why_no_forecast(view, task)
    if outlook.rounds is None:
        return "cannot end"
    return f"about {outlook.rounds:.{0 if outlook.rounds >= 9.95 else 1}f} to go"


def _why_no_forecast(view: View, task: Task) -> str:
    try:
        for side in task.sides:
            view.rules.plan(view.side_attempt(task, side))
    except Refusal as refusal:
        return f"no forecast: {refusal}"
    return f"no forecast: over {HORIZON} rounds to go"


def stale_notice(view: View, task: Task) -> str:
    if (goal := view.stale_goal(task)) is None:
        return ""
    advice = f"To move its target: reprice {quoted(task.name)}"
    return f"{task.name} would now be {view.notation.goal(goal)}, not {task.goal}. {advice}"


def task_lines(view: View, task: Task) -> Iterator[Line]:
    outlook = view.forecast(task)
    facts = filter(None, [view.rules.rating(task), stage(task), time_to_go(view, task, outlook)])
    yield [(task.name, "strong"), ("".join(f" · {fact}" for fact in facts), "")]
    for number, side in enumerate(task.sides):
        more = f" · {percent(outlook.chances[number])} to win" if task.live and outlook else ""
        more += " · to roll" if task.live and task.under_way and not side.rolled else ""
        yield [(f"  {side.name} {side.total}/{task.target}", ""), (more, "dim")]
    if notice := stale_notice(view, task):
        yield [(notice, "accent")]
    yield from toned(withdrawn_notices(view, task.terms), "accent")


def round_line(task: Task, name: str) -> str:
    """The line that rolls one side's round of a task."""
    return f"round {quoted(task.name)} {quoted(name)}"
