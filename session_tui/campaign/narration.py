"""Entries in words. Every pane, answer and export tells them through here."""

from collections.abc import Iterator, Sequence
from string import digits
from typing import NamedTuple, assert_never

from session_tui.campaign import events
from session_tui.campaign.entries import VOID, Entry, Mark
from session_tui.campaign.events import Checked, DiceRolled, Event, Progress, TaskAction, TaskStatus
from session_tui.campaign.money import credits
from session_tui.campaign.threads import Thread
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
        lines[0] = [
            (t.removeprefix("◆ "), tone) if tone == "secret" else (t, tone) for t, tone in lines[0]
        ]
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
            does = "enter" if event.others else "enters" if who.npc else "joins the party"
            does = f"{'are' if event.others else 'is'} prepared" if event.prepared else does
            yield _with_aside(f"{together([who, *event.others])} {does}", event.sheet)
        case events.Left(who):
            does = "leave" if event.others else "leaves"
            yield [(f"{together([who, *event.others])} {does}", "")]
        case events.WentAway(who):
            yield [(f"{who.name} is {'back' if event.back else 'away'}", "")]
        case events.Tagged(who) if event.ends:
            yield _line(f"{who.name} is no longer {event.tag.name}", who.npc)
        case events.Tagged(who):
            length = f" for {event.length}" if event.length else ""
            yield _line(f"{who.name} is {event.tag}{length}", who.npc)
        case events.FightChanged():
            yield from _fight(event)
        case events.TurnBegan(who):
            yield [(f"Round {event.round}: ", "dim"), (f"{who.name}'s turn", "")]
        case events.Ticked():
            yield _tick(event)
        case events.Edited(who) if who.npc and event.old_name:
            yield _with_aside(f"{event.old_name} is now {who.name}", event.words)
        case events.Edited(who):
            yield _line(f"{event.old_name or who.name} is edited: {event.words}", who.npc)
        case events.Advanced(who):
            yield _line(f"{who.name} {event.gain}", who.npc)
        case events.Wounded(who):
            yield _line(_wound(event), who.npc)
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
            yield _arrival(event)
        case events.Posted():
            yield _posting(event)
        case events.ThreadChanged():
            yield _thread(event)
        case events.ClockSet():
            yield [(f"The clock is set to {calendar.stamp(event.moment)}", "")]
        case events.SessionMarked():
            title = f": {event.title}" if event.title else ""
            yield [(f"Session {event.number} {'ends' if event.ends else 'starts'}{title}", "")]
        case events.Undone():
            yield [(f"{event.verb.title()}: {event.summary}", "dim")]
        case _:
            assert_never(event)


def together(named: Sequence[events.Named]) -> str:
    """`Kara and Bram`, or for a numbered run `Goon1 to Goon6`."""
    names = [who.name for who in named]
    stem = names[0].rstrip(digits)
    first = int(names[0].removeprefix(stem) or 0)
    if names[2:] and names == [f"{stem}{first + n}" for n in range(len(names))]:
        return f"{names[0]} to {names[-1]}"
    return listed(names, "and", most=len(names))


def _wound(wound: events.Wounded) -> str:
    amount = "fully" if wound.amount is None else wound.amount
    reached = [(wound.pool, wound.now, wound.full), *wound.then]
    pools = ", ".join(f"{name} {now}/{full}" for name, now, full in reached)
    condition = f" · {wound.condition}" if wound.condition else ""
    return f"{wound.who.name} {'heals' if wound.heals else 'takes'} {amount}: {pools}{condition}"


def _fight(fight: events.FightChanged) -> Iterator[Line]:
    if fight.action == "end":
        yield [(f"⚑ The fight ends in round {fight.round}", "star")]
        return
    line: Line = [("A fight begins: " if fight.action == "start" else "Initiative: ", "accent")]
    for at, each in enumerate(sorted(fight.rolls, key=lambda roll: -roll.total)):
        line += [(f"{', ' if at else ''}{together(each.who)} ", ""), (str(each.total), "strong")]
        line += [(f" ({_dice(each.roll)})", "aside")] if each.roll else []
    yield line


def _tick(tick: events.Ticked) -> Line:
    clock = tick.bar
    begins = "is prepared" if clock.prepared else "begins"
    does = {"start": begins, "tick": f"ticks {tick.by:+}", "edit": "is edited"}[tick.action]
    line: Line = [(clock.name, "strong"), (f" {does}: {clock}", "")]
    line += [(" ◆ hidden", "secret")] if clock.hidden and clock.filled is not None else []
    return [*line, (" ⚑ full", "star")] if clock.status == "done" else line


def _arrival(arrival: events.Arrived) -> Line:
    if arrival.seconds is None:
        return [(f"The world is {arrival.world.description}", "")]
    jump = "Jump" if arrival.parsecs is None else f"Jump-{arrival.parsecs}"
    line: Line = [
        (f"{jump} of {calendar.span(arrival.seconds)} to {arrival.world.description}", "")
    ]
    return [*line, (f" (hours: {_dice(arrival.roll)})", "aside")] if arrival.roll else line


def _posting(posted: events.Posted) -> Line:
    first, *others = posted.moves
    account, line = first.account, Line()
    if posted.due is not None:
        line.append((f"{_dates(posted.due, posted.times)}: ", "accent"))
    if others:
        to = listed((move.account.name or "the party" for move in others), "and", len(others))
        amount = account.amount(others[0].amount) + (" each" if others[1:] else "")
        paid = f"{account.name or 'The party'} pays {amount} to {to}"
        line.append((paid, ""))
    else:
        line.append((f"{account.name} " if account.name else "", "strong"))
        line.append((account.amount(first.amount, "+"), "good" if first.amount >= 0 else "bad"))
    line.append((f" · {posted.reason}" if posted.reason else "", ""))
    if first.balance is not None:
        line.append(
            (f" → {account.amount(first.balance)}", "bad" if first.balance < 0 else "strong")
        )
    line += [(f" ({_dice(posted.roll)})", "aside")] if posted.roll else []
    return [("◆ ", "secret"), *line] if all(move.account.npc for move in posted.moves) else line


def _dates(last: int, times: int) -> str:
    return f"Due {f'{times:,} times, to ' if times > 1 else ''}{calendar.date(last)}"


def _thread(changed: events.ThreadChanged) -> Line:
    thread = changed.thread
    if changed.action == "due":
        last = (thread.due or 0) + thread.every * (changed.times - 1)
        return [(f"{_dates(last, changed.times)}: ", "accent"), (thread.text, "strong")]
    if changed.action == "done":
        return [("Done: ", "good"), (thread.text, "")]
    terms = ", ".join(thread_terms(thread))
    return [("Open: ", "accent"), (thread.text, ""), (f" ({terms})" if terms else "", "dim")]


def thread_terms(thread: Thread) -> Iterator[str]:
    """When a thread is due, how often, and for how much."""
    if thread.due is not None:
        hour = calendar.clock(thread.due)[:5]
        yield f"due {calendar.date(thread.due)} {hour}".removesuffix(" 00:00")
    if thread.every:
        yield f"every {calendar.span(thread.every)}"
    if thread.amount:
        yield credits(thread.amount, "+")


def _damage(damage: events.Damage) -> Line:
    if damage.dealt is None:
        return [(f" · misses {damage.to.name}", "")]
    dice = f" ({_dice(damage.roll)})" if damage.roll and damage.roll.sides else ""
    condition = f", {damage.condition}" if damage.condition else ""
    hit = f" · hits {damage.to.name} for {damage.dealt}"
    return [(hit, "strong"), (dice, "aside"), (condition, "bad")]


def _dice(roll: DiceRolled) -> str:
    return roll.expression + _faces(roll.dice) + (" typed" if roll.typed else "")


def _free_dice(roll: DiceRolled) -> Line:
    label = f"{roll.label}: " if roll.label else ""
    line: Line = [(f"{label}{_dice(roll)} = ", ""), (str(roll.total), "strong")]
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
    if check.damage:
        lines[0] += _damage(check.damage)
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
        prepares = progress.action == "start" and task.status == "prepared"
        does = "is prepared" if prepares else _DOES[progress.action]
        does += f": {progress.details}" if progress.details else ""
        yield [(task.name, "strong"), (" ", ""), *_with_aside(does, progress.aside)]
    lines = [_round_line(roll, task, notation) for roll in progress.rolls]
    if lines and progress.variation is not None and progress.seconds is not None:
        lines[-1].append(_time(progress.seconds, progress.variation, notation))
    yield from lines
    for name in progress.idle:
        yield [(f"{name} is down, and loses the round of {task.name}", "dim")]
    if progress.ends:
        tone: Tone = "star" if task.winner else "bad"
        faces = _faces(progress.tiebreak) if task.decided_by == "roll" else ""
        yield [(f"⚑ {ending(task)}{faces}", tone)]


def _round_line(roll: Roll, task: TaskStatus, notation: Notation) -> Line:
    """A side's roll with what it gained, which is no pass or fail; or its standing helper's."""
    if roll.plan.form != "round":
        line = roll_line(roll, notation, f"{roll.plan.form} in {task.name}")
        return [*line, (f" → {roll.bonus:+}", "good")] if roll.bonus else line
    *line, _ = roll_line(roll, notation, f"{task.name} r{task.round + task.under_way}")
    gain, total = notation.gain(roll), task.totals[roll.plan.who]
    line += [(f"{gain:+}", "good" if gain > 0 else "bad"), (f" → {total}/{task.target}", "strong")]
    return [*line, (f" ★ {notation.grade_name(roll)}", "aside")] if roll.grade else line


def _settled(task: TaskStatus) -> Line:
    totals = ", ".join(f"{name} {total}/{task.target}" for name, total in task.totals.items())
    line: Line = [(f"{task.name} now stands at {totals}", "accent")]
    return (
        line
        if task.status in ("prepared", "running", "paused")
        else [*line, (f" ⚑ {ending(task)}", "star")]
    )


def ending(task: TaskStatus) -> str:
    rounds = f"after {counted(task.round, 'round')}"
    if task.winner is None:
        return f"{task.name} {'expires' if task.status == 'expired' else 'is abandoned'} {rounds}"
    if len(task.totals) == 1:
        return f"{task.winner} completes {task.name} {rounds}"
    return f"{task.winner} wins {task.name}{_HOW[task.decided_by or 'first']} {rounds}"
