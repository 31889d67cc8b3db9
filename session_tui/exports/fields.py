"""An entry as plain data, which the JSON and CSV formats share."""

from datetime import datetime
from typing import Any

from session_tui.campaign.entries import (
    Checked,
    Message,
    Note,
    Progress,
    Retraced,
    TaskStatus,
    Thrown,
)
from session_tui.campaign.narration import Record
from session_tui.campaign.reports import roll_fields
from session_tui.common.prose import plain
from session_tui.rules.rolls import Item, Roll
from session_tui.rules.system import Notation
from session_tui.rules.traveller import calendar
from session_tui.store.log import Log

_KINDS = {Message: "event", Note: "note", Thrown: "roll", Checked: "check", Progress: "task"}


def moment(at: float) -> str:
    return datetime.fromtimestamp(at).astimezone().isoformat(timespec="seconds")


def heading(log: Log, record: Record) -> dict[str, Any]:
    entry, event = record.entry, record.entry.event
    return {
        "number": record.number,
        "session": log.session_of(entry.n).number,
        "real_time": moment(entry.at),
        "game_date": calendar.date(entry.clock),
        "game_time": calendar.clock(entry.clock),
        "seat": entry.seat_name,
        "kind": event.verb if isinstance(event, Retraced) else _KINDS[type(event)],
        "secret": entry.secret,
        "mark": record.mark or None,
        "repeats": "reveal" if entry.reveals else "amend" if entry.amends else None,
        "remark": entry.remark,
    }


def everything(log: Log, record: Record) -> dict[str, Any]:
    fields = heading(log, record) | {"text": "\n".join(map(plain, log.lines(record)))}
    if log.referee:
        fields["line"] = record.entry.line
    match event := record.entry.event:
        case Note():
            fields["note"] = event.text
        case Thrown():
            fields |= {name: getattr(event, name) for name in event.__struct_fields__}
        case Checked():
            fields |= {"aided": event.aided or None, "winner": event.winner, "unable": event.unable}
        case Progress():
            fields["task"] = _standing(event.task)
    if isinstance(event, Checked | Progress):
        fields["rolls"] = [roll(each, log.notation) for each in event.rolls]
        fields |= {"tiebreak": event.tiebreak, "flux": event.flux, "seconds": event.seconds}
    return fields


def roll(made: Roll, notation: Notation) -> dict[str, Any]:
    plan = made.plan
    return roll_fields(made, notation) | {
        "form": plan.form,
        "sides": plan.sides or None,
        "taken": plan.fixed or None,
        "difficulty": plan.difficulty,
        "difficulty_steps": _items(plan.steps),
        "modifiers": _items(plan.modifiers),
        "chance": made.chance,
    }


def _items(items: tuple[Item, ...]) -> list[dict[str, object]]:
    return [
        {"label": item.label, "value": item.value, "lasts": item.lasts or None} for item in items
    ]


def _standing(task: TaskStatus) -> dict[str, object]:
    shown = ("name", "target", "round", "under_way", "totals", "status", "winner", "decided_by")
    chances = task.chances and dict(zip(task.totals, task.chances, strict=True))
    return {name: getattr(task, name) for name in shown} | {"chances": chances}
