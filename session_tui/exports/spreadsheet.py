"""The log as CSV, with a row for each roll."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from session_tui.campaign.events import Checked, DiceRolled, Progress, rolls_of
from session_tui.campaign.narration import Record
from session_tui.campaign.throws import Throw, throws_of
from session_tui.client import Client
from session_tui.exports import fields
from session_tui.rules.notation import Notation, item_label
from session_tui.rules.rolls import Item, Roll
from session_tui.store.log import Log

COLUMNS = (
    *("number", "session", "real_time", "game_date", "game_time", "seat", "form", "task", "who"),
    *("skill", "dice", "typed", "modifiers", "difficulty", "difficulty_steps", "goal", "total"),
    *("margin", "outcome", "spectacular", "chance", "seconds", "secret", "mark", "repeats"),
    *("remark", "at"),
)

_FORMULA_START = re.compile(
    r'(?:^|(?<=[,;|\t\r\n]))(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20\ufe63\ufe66\ufe62\ufe6b\u2212])'
)
"""Where a cell may start, whatever the separator, before a plain, full-width or small sign."""


def inert(cell: object) -> object:
    """The cell, such that no spreadsheet runs it or any part of it as a formula.

    An apostrophe marks a whole cell as text. Elsewhere the guard is a zero-width space, which
    leaves the text looking the same, and which importing drops.
    """
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if not isinstance(cell, str):
        return cell
    mark = "'" if cell.lstrip("' ").startswith(("=", "+", "-", "@")) else ""
    return _FORMULA_START.sub("\u200b", mark + cell)


def csv_line(cells: Iterable[object]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC).writerow(map(inert, cells))
    return buffer.getvalue()


def write(client: Client, records: Iterable[Record]) -> Iterator[str]:
    yield ",".join(COLUMNS) + "\r\n"
    log = client.log
    for record in records:
        event = record.entry.event
        if rolls_of(event) or any(throws_of(event)):
            for row in _rows(log, record):
                yield csv_line(map(row.get, COLUMNS))


def _rows(log: Log, record: Record) -> Iterator[dict[str, object]]:
    event, shared = record.entry.event, fields.heading(log, record)
    if isinstance(event, Progress):
        shared["task"] = event.task.name
    if isinstance(event, Checked) and event.damage:
        shared["at"] = event.damage.to.name
    if isinstance(event, Checked | Progress):
        for roll in event.rolls:
            yield shared | {"seconds": event.seconds} | _cells(roll, log.notation)
    for throw in throws_of(event):
        yield shared | _throw_cells(throw, record.entry.seat_name)


def _throw_cells(throw: Throw, seat: str) -> dict[str, object]:
    cells: dict[str, object] = {"form": throw.form, "who": throw.who or seat, "total": throw.total}
    if roll := throw.roll:
        cells |= {
            "skill": f"{roll.expression} {roll.label}".strip(),
            "dice": " ".join(map(str, roll.dice)),
            "typed": roll.typed,
            **_against_target(roll),
        }
    return cells


def _against_target(roll: DiceRolled) -> dict[str, object]:
    if roll.target is None or roll.margin is None:
        return {}
    return {
        "goal": roll.target.number,
        "margin": roll.margin,
        "outcome": "success" if roll.margin >= 0 else "failure",
    }


def _cells(roll: Roll, notation: Notation) -> dict[str, object]:
    plan = roll.plan
    if roll.blind:
        outcome = "blind"
    elif roll.success is None:
        outcome = "seems a success" if roll.apparent_success else "seems a failure"
    else:
        outcome = "success" if roll.success else "failure"
    return {
        "form": plan.form,
        "who": plan.who,
        "skill": plan.skill,
        "dice": f"take {plan.fixed}" if plan.fixed else " ".join(map(str, roll.dice)),
        "typed": roll.typed,
        "modifiers": _items(plan.modifiers),
        "difficulty": plan.difficulty,
        "difficulty_steps": _items(plan.steps),
        "goal": plan.goal,
        "total": roll.total,
        "margin": roll.margin,
        "outcome": outcome,
        **notation.grade_fields(roll.grade),
        "chance": roll.chance,
    }


def _items(items: tuple[Item, ...]) -> str:
    return ", ".join(
        f"{item_label(item) if item.source == 'player' else item.label or 'plain'} {item.value:+}"
        for item in items
    )
