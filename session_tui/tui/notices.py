"""What is worth telling the table: what just happened, and what was corrected."""

from collections.abc import Iterable

from session_tui.campaign.events import Progress, Undone, rolls_of
from session_tui.campaign.narration import Record, ending
from session_tui.campaign.view import View
from session_tui.client import Client
from session_tui.common.prose import Line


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
