"""What is worth telling the table: what just happened, whose turn it is, and last week."""

from collections.abc import Iterable, Iterator

from session_tui.campaign import reports
from session_tui.campaign.events import Note, Progress, Undone, rolls_of
from session_tui.campaign.narration import Record, ending
from session_tui.campaign.view import View
from session_tui.client import Client
from session_tui.common.prose import Line, listed
from session_tui.common.text import excerpt
from session_tui.review.sessions import real_time, title


def headline(records: Iterable[Record], view: View) -> Line | None:
    """The end of a task, or else a result with a grade."""
    endings, results = [], []
    for record in records:
        event, veil = record.entry.event, "◆ " if record.entry.secret else ""
        if record.mark:
            continue
        if isinstance(event, Progress) and event.ends and event.task.status != "abandoned":
            endings.append(f"{veil}⚑ {ending(event.task)}")
        endings += [f"{veil}⚑ {ending(task)}" for task in record.entry.settled if task.winner]
        results += [
            f"{veil}{view.notation.verdict(roll)[0]}: {roll.plan.who}, {roll.plan.skill}"
            for roll in rolls_of(event)
            if roll.grade
        ]
    if not (told := endings or results):
        return None
    more = f", and {len(told) - 1} more" if told[1:] else ""
    return [(f" {told[0]}{more} ", "banner")]


def correction(records: Iterable[Record], client: Client) -> Line | None:
    """For a player: that the referee has undone or amended a line of theirs."""
    for record in () if client.seat.referee else records:
        entry = record.entry
        if isinstance(entry.event, Undone):
            return [(f" The referee's {entry.event.verb}: {entry.event.summary} ", "banner")]
        amended = client.log.record(entry.amends) if entry.amends else None
        if amended and amended.entry.seat == client.seat.who:
            return [(f" The referee has amended your #{amended.number} ", "banner")]
    return None


def previously(client: Client) -> Iterator[Line]:
    """Where things stood, for the end of the log when a campaign is opened."""
    view, log = client.view, client.log
    recent = log.latest(30)
    if not recent:
        return
    session = log.session_of(recent[0].entry.n)
    yield [
        ("Previously", "accent"),
        (
            f" · {real_time(recent[0].entry.at, '%Y-%m-%d')} · {session.title or title(session)}",
            "dim",
        ),
    ]
    notes = (r.entry.event for r in recent if not r.mark and not r.entry.secret)
    if note := next((event for event in notes if isinstance(event, Note)), None):
        yield [(excerpt(note.text, 76), "")]
    if (fight := view.state.fight) and view.turn:
        yield [(f"A fight, round {fight.turns[0].round}: {view.turn.name}'s turn", "")]
    for task in [task for task in view.tasks if task.live and not task.prepared][-2:]:
        totals = ", ".join(f"{side.name} {side.total}" for side in task.sides)
        waiting = listed((side.name for side in task.waiting), "and")
        under_way = f"; {waiting} to roll" if task.under_way else ""
        yield [(f"{task.name}, {reports.stage(task)}: {totals} of {task.target}{under_way}", "")]
