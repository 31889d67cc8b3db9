"""Entries in words. Every pane, answer and export tells them through here."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never

from session_tui.campaign import events
from session_tui.campaign.entries import VOID, Entry, Mark
from session_tui.campaign.events import Checked, DiceRolled, Event, Progress, TaskAction, TaskStatus
from session_tui.common.prose import Line, Span, Tone, counted, listed
from session_tui.rules.notation import Notation, verdict
from session_tui.rules.rolls import Roll
from session_tui.rules.traveller import calendar

_DOES: dict[TaskAction, str] = {
    "start": "begins",
    "edit": "is edited",
    "reprice": "is re-priced",
    "pause": "is paused",
    "resume": "resumes",
    "abandon": "is given up",
    "reveal": "comes to light",
}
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
    lines = list(_lines(entry.event, notation))
    flags: Line = []
    if record.mark:
        flags.append((f"({record.mark}) ", "dim"))
    if entry.secret:
        flags.append(("◆ secret ", "secret"))
    if entry.reveals or entry.amends:
        flags.append(("revealed: " if entry.reveals else "amendment: ", "accent"))
    lines[0] = [*flags, *lines[0]]
    if entry.remark:
        lines[-1] = [*lines[-1], (f" # {entry.remark}", "aside")]
    if entry.seat is not None:
        lines[-1] = [*lines[-1], (f" (from {entry.seat_name}'s seat)", "aside")]
    lines += map(_settled, entry.settled)
    if record.mark in VOID:
        return [
            [(text, tone if tone in ("sum", "aside") else "dim") for text, tone in line]
            for line in lines
        ]
    return lines


def _lines(event: Event, notation: Notation) -> Iterator[Line]:
    match event:
        case Checked():
            yield from _check(event, notation)
        case Progress():
            yield from _progress(event, notation)
        case DiceRolled():
            yield _free_dice(event)
        case events.Note():
            yield [("Note: ", "accent"), (event.text, "")]
        case events.Message():
            yield _with_aside(event.text, event.aside)
        case events.Entered(who):
            does = "enters" if who.npc else "joins the party"
            yield _with_aside(f"{who.name} {does}", event.sheet)
        case events.Left(who):
            yield [(f"{who.name} leaves", "")]
        case events.Edited(who) if who.npc and event.old_name:
            yield _with_aside(f"{event.old_name} is now {who.name}", event.words)
        case events.Edited(who):
            yield _line(f"{event.old_name or who.name} is edited: {event.words}", who.npc)
        case events.Advanced(who):
            yield _line(f"{who.name} {event.gain}", who.npc)
        case events.Wounded(who):
            does = f"{'heals' if event.heals else 'takes'} {event.amount}"
            yield _line(f"{who.name} {does}: {event.pool} {event.now}/{event.full}", who.npc)
        case events.SceneChanged():
            words = " ".join(map(str, event.terms))
            text = {
                "set": f"Scene: {words}",
                "drop": f"Scene: no more {words}",
                "end": "The scene ends",
            }
            whose = f" for {event.who.name}" if event.who else ""
            yield _line(text[event.action] + whose, event.for_npcs)
        case events.Arrived():
            yield [(f"The world is {event.world.description}", "")]
        case events.ClockSet():
            yield [(f"The clock is set to {calendar.stamp(event.moment)}", "")]
        case events.SessionMarked():
            title = f": {event.title}" if event.title else ""
            yield [(f"Session {event.number} {'ends' if event.ends else 'starts'}{title}", "")]
        case events.Undone():
            yield [(f"{event.verb.title()}: {event.summary}", "dim")]
        case _:
            assert_never(event)


def _free_dice(roll: DiceRolled) -> Line:
    label = f"{roll.label}: " if roll.label else ""
    dice = _faces(roll.dice) + (" typed" if roll.typed else "")
    line: Line = [(f"{label}{roll.expression}{dice} = ", ""), (str(roll.total), "strong")]
    if roll.target is None:
        return line
    margin = roll.target.margin(roll.total)
    return [*line, (f" vs {roll.target} ", ""), verdict(margin >= 0, margin)]


def _line(text: str, for_referee: bool) -> Line:
    return _with_aside("", text) if for_referee else [(text, "")]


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
        lines[0].append((f" → {bonus:+}", "good" if bonus > 0 else "bad"))
    if check.seconds is not None:
        lines[-1].append(_time(check.seconds, check.variation, notation))
    yield from lines
    if check.unable:
        yield [(f"Cannot try: {listed(check.unable, 'and', most=1000)}", "dim")]
    if check.winner:
        how = _HOW["roll"] + _faces(check.tiebreak) if check.tiebreak else ""
        yield [(f"{check.winner} wins{how}", "accent")]
    elif check.form == "opposed":
        known = all(roll.success is not None for roll in check.rolls)
        yield [("No winner" if known else "The winner is uncertain", "accent")]


def _time(seconds: int, variation: int | None, notation: Notation) -> Span:
    why = "" if variation is None else f" ({notation.variation(variation)})"
    return f" · takes {calendar.span(seconds)}{why}", "aside"


def _faces(faces: tuple[int, ...]) -> str:
    return f" [{' '.join(map(str, faces))}]" if faces else ""


def _progress(progress: Progress, notation: Notation) -> Iterator[Line]:
    task = progress.task
    if progress.action != "round":
        does = _DOES[progress.action] + (f": {progress.details}" if progress.details else "")
        yield [(task.name, "strong"), (" ", ""), *_with_aside(does, progress.aside)]
    lines = [
        [
            *roll_line(roll, notation, f"{task.name} r{task.round + task.under_way}"),
            (f" → {task.totals[roll.plan.who]}/{task.target}", "strong"),
        ]
        for roll in progress.rolls
    ]
    if lines and progress.variation is not None and progress.seconds is not None:
        lines[-1].append(_time(progress.seconds, progress.variation, notation))
    yield from lines
    if progress.ends:
        tone: Tone = "star" if task.winner else "bad"
        faces = _faces(progress.tiebreak) if task.decided_by == "roll" else ""
        yield [(f"⚑ {ending(task)}{faces}", tone)]


def _settled(task: TaskStatus) -> Line:
    totals = ", ".join(f"{name} {total}/{task.target}" for name, total in task.totals.items())
    line: Line = [(f"{task.name} now stands at {totals}", "accent")]
    return line if task.status in ("running", "paused") else [*line, (f" ⚑ {ending(task)}", "star")]


def ending(task: TaskStatus) -> str:
    rounds = f"after {counted(task.round, 'round')}"
    if task.winner is None:
        return f"{task.name} {'expires' if task.status == 'expired' else 'is abandoned'} {rounds}"
    if len(task.totals) == 1:
        return f"{task.winner} completes {task.name} {rounds}"
    return f"{task.winner} wins {task.name}{_HOW[task.decided_by or 'first']} {rounds}"
