"""An entry as plain data, which the JSON and CSV formats share."""

from datetime import datetime
from typing import Any

from session_tui.campaign.answers import free_dice_fields, roll_fields
from session_tui.campaign.events import (
    Arrived,
    Called,
    Checked,
    Damage,
    DiceRolled,
    Event,
    FightChanged,
    Move,
    Note,
    Posted,
    Progress,
    Tagged,
    TaskStatus,
    ThreadChanged,
    Ticked,
    TurnBegan,
    Undone,
    WentAway,
    Whispered,
)
from session_tui.campaign.narration import Record
from session_tui.common.prose import plain
from session_tui.rules.notation import Notation
from session_tui.rules.rolls import Item, Roll
from session_tui.rules.traveller import calendar
from session_tui.store.log import Log


def moment(at: float) -> str:
    return datetime.fromtimestamp(at).astimezone().isoformat(timespec="seconds")


def _kind(event: Event) -> str:
    match event:
        case Undone():
            return event.verb
        case (
            Note()
            | Whispered()
            | Called()
            | DiceRolled()
            | Checked()
            | Progress()
            | FightChanged()
            | TurnBegan()
            | Tagged()
            | WentAway()
            | Ticked()
            | Posted()
            | ThreadChanged()
        ):
            return str(event.__struct_config__.tag)
        case _:
            return "event"


def heading(log: Log, record: Record) -> dict[str, Any]:
    entry, event = record.entry, record.entry.event
    return {
        "number": record.number,
        "session": log.session_of(entry.n).number,
        "real_time": moment(entry.at),
        "game_date": calendar.date(entry.clock),
        "game_time": calendar.clock(entry.clock),
        "seat": entry.seat_name,
        "kind": _kind(event),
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
        case Whispered(speaker, hearer, text):
            fields |= {"from": speaker.name if speaker else "referee", "whisper": text}
            fields["to"] = hearer.name if hearer else "referee"
        case Called():
            fields |= {"names": [who.name for who in event.who], "skill": event.skill}
            fields |= {"words": event.words, "blind": event.blind, "withdrawn": event.withdrawn}
        case DiceRolled():
            fields |= {
                name: getattr(event, name) for name in ("expression", "label", "sides", "typed")
            }
            fields |= free_dice_fields(event)
        case Checked():
            fields |= {"aided": event.aided or None, "winner": event.winner, "unable": event.unable}
            fields["attack"] = event.damage and _attack(event.damage)
        case Progress():
            fields |= {"task": _task(event.task), "idle": event.idle}
        case FightChanged():
            fields |= {
                "action": event.action,
                "round": event.round if event.action == "end" else None,
            }
            fields["initiative"] = [
                {"name": who.name, "total": each.total, **_dice(each.roll)}
                for each in event.rolls
                for who in each.who
            ]
        case TurnBegan():
            fields |= {"name": event.who.name, "round": event.round}
        case Tagged(who, tag):
            fields |= {"name": who.name, "tag": tag.name, "modifier": tag.modifier}
            fields |= {"length": event.length or None, "ends": event.ends}
        case WentAway():
            fields |= {"name": event.who.name, "away": not event.back}
        case Ticked(bar):
            fields |= {"action": event.action, "by": event.by}
            fields["clock"] = {
                name: getattr(bar, name) for name in ("name", "filled", "size", "status", "hidden")
            }
        case Posted():
            fields |= {"moves": list(map(_move, event.moves)), "reason": event.reason}
            fields |= _dice(event.roll)
        case ThreadChanged(thread):
            due = None if thread.due is None else calendar.date(thread.due)
            fields |= {"action": event.action, "thread": thread.text, "due": due}
        case Arrived():
            fields |= {"world": event.world.name, "seconds": event.seconds}
            fields |= {"parsecs": event.parsecs, **_dice(event.roll)}
    if isinstance(event, Checked | Progress):
        fields["rolls"] = [roll(each, log.notation) for each in event.rolls]
        fields |= {"tiebreak": event.tiebreak, "seconds": event.seconds}
        fields[log.notation.variation_field] = event.variation
    return fields


def _attack(damage: Damage) -> dict[str, object]:
    hits = damage.dealt is not None
    fields = {"at": damage.to.name, "damage": damage.dealt, "condition": damage.condition or None}
    return {**fields, **_dice(damage.roll if hits else None)}


def _move(move: Move) -> dict[str, object]:
    account = move.account
    where = {"stock": account.name} if account.is_stock else {"purse": account.name or "party"}
    return {**where, "amount": move.amount, "balance": move.balance}


def _dice(thrown: DiceRolled | None) -> dict[str, object]:
    return {name: thrown and getattr(thrown, name) for name in ("expression", "dice", "typed")}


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
        {
            "label": item.label,
            "value": item.value,
            "lasts": item.source if item.source in ("scene", "task") else None,
            "by_player": item.source == "player",
        }
        for item in items
    ]


def _task(task: TaskStatus) -> dict[str, object]:
    shown = ("name", "target", "round", "under_way", "totals", "status", "winner", "decided_by")
    chances = task.chances and dict(zip(task.totals, task.chances, strict=True))
    return {name: getattr(task, name) for name in shown} | {"chances": chances}
