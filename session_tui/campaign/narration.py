"""Entries in words. Every pane, answer and export tells them through here."""

from collections.abc import Iterator
from typing import NamedTuple

from session_tui.campaign.entries import (
    VOID,
    Checked,
    Entry,
    Mark,
    Message,
    Note,
    Progress,
    Retraced,
    TaskStatus,
    Thrown,
)
from session_tui.common.prose import Line, Span, Tone, counted, listed
from session_tui.rules.rolls import Roll
from session_tui.rules.system import Notation
from session_tui.rules.traveller import calendar

_HOW = {
    "first": "",
    "total": " on the higher total",
    "modifier": " on the higher modifier",
    "coin": " on a coin flip",
    "roll": " on a tie-break roll",
}


class Record(NamedTuple):
    """An entry as one seat has it."""

    entry: Entry
    number: int
    mark: Mark = ""


def narrate(record: Record, notation: Notation) -> list[Line]:
    entry = record.entry
    lines = [line for line in _story(entry, notation) if line] or [[]]
    flags: Line = []
    if record.mark:
        flags.append((f"({record.mark}) ", "dim"))
    if entry.secret:
        flags.append(("◆ secret ", "secret"))
    if entry.reveals or entry.amends:
        flags.append(("revealed: " if entry.reveals else "amendment: ", "accent"))
    lines[0] = [*flags, *lines[0]]
    if entry.remark:
        lines[-1] = [*lines[-1], (f" # {entry.remark}", "dim")]
    if entry.seat is not None:
        lines[-1] = [*lines[-1], (f" (from {entry.seat_name}'s seat)", "dim")]
    if record.mark in VOID:
        return [[(text, tone if tone == "sum" else "dim") for text, tone in line] for line in lines]
    return lines


def _story(entry: Entry, notation: Notation) -> Iterator[Line]:
    match event := entry.event:
        case Message():
            yield _with_aside(event.text, event.aside)
        case Note():
            yield [("Note: ", "accent"), (event.text, "")]
        case Retraced():
            yield [(f"{event.verb.title()}: {event.text}", "dim")]
        case Thrown():
            dice = f"[{' '.join(map(str, event.dice))}]{' typed' * event.typed}"
            label = f"{event.label}: " if event.label else ""
            yield [(f"{label}{event.expression} {dice} = ", ""), (str(event.total), "strong")]
        case Checked():
            yield from _check(event, notation)
        case Progress():
            yield from _progress(event, notation)


def _with_aside(text: str, aside: str) -> Line:
    spans: Line = [(text, ""), (f" ◆ {aside}" if text else f"◆ {aside}", "secret")]
    return spans if aside else spans[:1]


def roll_line(roll: Roll, notation: Notation, doing: str = "") -> Line:
    plan = roll.plan
    (figures, tone), *rest = notation.sum(roll)
    if doing:
        what: Line = [(f" · {doing} · ", ""), (f"{plan.skill} {figures}", tone)]
    else:
        what = [(f" {plan.skill} ", ""), (figures, tone)]
    return [(plan.who, "strong"), *what, *rest, (" ", ""), notation.verdict(roll)]


def _check(check: Checked, notation: Notation) -> Iterator[Line]:
    doing = ""
    if check.form not in ("check", "party", "opposed"):
        doing = f"{check.form} for {check.aided}" if check.aided else check.form
    lines = [roll_line(roll, notation, doing) for roll in check.rolls]
    if bonus := check.rolls[0].bonus:
        lines[0].append((f" → {bonus:+}", "good"))
    if check.seconds is not None:
        lines[-1].append(_time(check.seconds, check.flux))
    yield from lines
    if check.unable:
        yield [(f"Cannot try: {listed(check.unable, 'and', most=1000)}", "dim")]
    if check.winner:
        how = _HOW["roll"] + _faces(check.tiebreak) if check.tiebreak else ""
        yield [(f"{check.winner} wins{how}", "accent")]
    elif check.form == "opposed":
        known = all(roll.success is not None for roll in check.rolls)
        yield [("No winner" if known else "The winner is uncertain", "accent")]


def _time(seconds: int, flux: int | None) -> Span:
    return f" · takes {calendar.span(seconds)}" + (
        "" if flux is None else f" (Flux {flux:+})"
    ), "dim"


def _faces(faces: tuple[int, ...]) -> str:
    return f" [{' '.join(map(str, faces))}]" if faces else ""


def _progress(progress: Progress, notation: Notation) -> Iterator[Line]:
    task = progress.task
    if progress.text or progress.aside:
        yield [(task.name, "strong"), (" ", ""), *_with_aside(progress.text, progress.aside)]
    lines = [
        [
            *roll_line(roll, notation, f"{task.name} r{task.round + task.under_way}"),
            (f" → {task.totals[roll.plan.who]}/{task.target}", "strong"),
        ]
        for roll in progress.rolls
    ]
    if lines and progress.flux is not None and progress.seconds is not None:
        lines[-1].append(_time(progress.seconds, progress.flux))
    yield from lines
    if progress.ends:
        tone: Tone = "star" if task.winner else "bad"
        yield [(f"⚑ {ending(task)}{_faces(progress.tiebreak * (task.decided_by == 'roll'))}", tone)]


def ending(task: TaskStatus) -> str:
    rounds = f"after {counted(task.round, 'round')}"
    if task.winner is None:
        return f"{task.name} {'expires' if task.status == 'expired' else 'is abandoned'} {rounds}"
    if len(task.totals) == 1:
        return f"{task.winner} completes {task.name} {rounds}"
    return f"{task.winner} wins {task.name}{_HOW[task.decided_by or 'first']} {rounds}"
