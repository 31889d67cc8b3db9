"""One entry, opened to all that went into it."""

from collections.abc import Iterator

from textual.widget import Widget

from session_tui.campaign.events import Checked, Progress, rolls_of
from session_tui.campaign.narration import Record
from session_tui.client import Log
from session_tui.common.prose import Line, percent, toned
from session_tui.review.sessions import real_time
from session_tui.rules.notation import Notation
from session_tui.rules.rolls import Roll
from session_tui.rules.traveller import calendar
from session_tui.tui.corrections import CORRECTIONS, proposal
from session_tui.tui.dialogs.reader import Reader


class Breakdown(Reader):
    """All that went into an entry, with keys for the referee to correct it."""

    BINDINGS = [*CORRECTIONS]

    def __init__(self, log: Log, record: Record, owner: Widget | None) -> None:
        """Corrections are sent to `owner`, on the screen below; without one there are none."""
        super().__init__(f"Entry {record.number}", list(_lines(log, record)))
        self._record, self._owner = record, owner
        if owner:
            self.KEYS = {"a amend": "a", "u undo": "u", "v reveal": "v", **self.KEYS}

    def action_correct(self, verb: str) -> None:
        if self._owner:
            self.close(None)
            self._owner.post_message(proposal(verb, self._record))


def _fact(label: str, text: str) -> Line:
    return [(f"  {label:<10}", "dim"), (text, "")]


def _lines(log: Log, record: Record) -> Iterator[Line]:
    entry, event = record.entry, record.entry.event
    yield from log.lines(record)
    for roll in rolls_of(event):
        yield []
        yield from _roll(roll, log.notation)
    yield []
    if (
        isinstance(event, Progress)
        and (chances := event.task.chances)
        and event.task.winner is None
    ):
        sides = zip(event.task.totals, chances, strict=True)
        yield _fact("To win", ", ".join(f"{name} {percent(chance)}" for name, chance in sides))
    if isinstance(event, Checked | Progress) and event.seconds is not None:
        yield _fact("Took", calendar.span(event.seconds))
    yield _fact("Game time", calendar.stamp(entry.clock))
    yield _fact(
        "Played",
        f"{real_time(entry.at, '%Y-%m-%d %H:%M:%S')}, session {log.session_of(entry.n).number}",
    )
    yield _fact("Seat", entry.seat_name)
    if entry.line:
        yield _fact("Line", entry.line)


def _roll(roll: Roll, notation: Notation) -> Iterator[Line]:
    plan = roll.plan
    yield [(plan.who, "strong"), (f" · {plan.skill} · ", ""), notation.verdict(roll)]
    if roll.dice:
        how = "typed" if roll.typed else "rolled by the app"
        yield _fact("Dice", f"{' '.join(map(str, roll.dice))} (d{plan.sides}, {how})")
    for figure, reasons in notation.working(plan) if plan.sides else ():
        yield [(f"  {figure}", "accent")]
        yield from toned(f"    {reason}" for reason in reasons)
    if roll.total is not None:
        margin = "" if roll.margin is None else f", {notation.margin_name} {roll.margin:+}"
        yield _fact("Total", f"{roll.total}{margin}")
    if roll.chance is not None:
        yield _fact("Odds were", percent(roll.chance))
