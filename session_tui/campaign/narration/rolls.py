"""Rolls and the progress of tasks, in words."""

from collections.abc import Iterator

from session_tui.campaign import events
from session_tui.campaign.events import Checked, DiceRolled, Progress, TaskAction, TaskStatus
from session_tui.common.prose import Line, Span, Tone, counted, listed
from session_tui.rules.notation import Notation, signed, verdict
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


def roll_line(roll: Roll, notation: Notation, doing: str = "") -> Line:
    plan = roll.plan
    if roll.blind:
        return [(plan.who, "strong"), (f" {plan.skill} ", ""), notation.verdict(roll)]
    (figures, tone), *rest = notation.sum(roll)
    if doing:
        what: Line = [(f" · {doing} · ", ""), (f"{plan.skill} {figures}", tone)]
    else:
        what = [(f" {plan.skill} ", ""), (figures, tone)]
    return [(plan.who, "strong"), *what, *rest, (" ", ""), notation.verdict(roll)]


def check_lines(check: Checked, notation: Notation) -> Iterator[Line]:
    doing = ""
    if check.form not in ("check", "party", "opposed"):
        doing = f"{check.form} for {check.aided}" if check.aided else check.form
    lines = [roll_line(roll, notation, doing) for roll in check.rolls]
    lines[0] += _bonus(check.rolls[0])
    if check.damage:
        lines[0] += _damage(check.damage, signed(notation.extra_damage(check.rolls[0])))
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


def _bonus(roll: Roll) -> Line:
    return [(f" → {roll.bonus:+}", "good" if roll.bonus > 0 else "bad")] if roll.bonus else []


def _damage(damage: events.Damage, extra: list[str]) -> Line:
    if damage.dealt is None:
        return [(f" · misses {damage.to.name}", "")]
    thrown = damage.roll if damage.roll and (damage.roll.sides or extra) else None
    dice = f" ({' '.join([dice_words(thrown), *extra])})" if thrown else ""
    condition = f", {damage.condition}" if damage.condition else ""
    hit = f" · hits {damage.to.name} for {damage.dealt}"
    return [(hit, "strong"), (dice, "aside"), (condition, "bad")]


def free_dice_line(roll: DiceRolled) -> Line:
    label = f"{roll.label}: " if roll.label else ""
    line: Line = [(f"{label}{dice_words(roll)} = ", ""), (str(roll.total), "strong")]
    if (margin := roll.margin) is None:
        return line
    return [*line, (f" vs {roll.target} ", ""), verdict(margin >= 0, margin)]


def dice_words(roll: DiceRolled) -> str:
    return roll.expression + _faces(roll.dice) + (" typed" if roll.typed else "")


def _faces(faces: tuple[int, ...]) -> str:
    return f" [{' '.join(map(str, faces))}]" if faces else ""


def _time(seconds: int, variation: int | None, notation: Notation) -> Span:
    why = "" if variation is None else f" ({notation.variation(variation)})"
    return f" · takes {calendar.span(seconds)}{why}", "aside"


def progress_lines(progress: Progress, notation: Notation) -> Iterator[Line]:
    task = progress.task
    if progress.action != "round":
        prepares = progress.action == "start" and task.status == "prepared"
        does = "is prepared" if prepares else _DOES[progress.action]
        does += f": {progress.details}" if progress.details else ""
        yield [(task.name, "strong"), (" ", ""), *with_aside(does, progress.aside)]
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
        return roll_line(roll, notation, f"{roll.plan.form} in {task.name}") + _bonus(roll)
    *line, _ = roll_line(roll, notation, f"{task.name} r{task.round + task.under_way}")
    gain, total = notation.gain(roll), task.totals[roll.plan.who]
    line += [(f"{gain:+}", "good" if gain > 0 else "bad"), (f" → {total}/{task.target}", "strong")]
    return [*line, (f" ★ {notation.grade_name(roll)}", "aside")] if roll.grade else line


def settled_line(task: TaskStatus) -> Line:
    totals = ", ".join(f"{name} {total}/{task.target}" for name, total in task.totals.items())
    line: Line = [(f"{task.name} now stands at {totals}", "accent")]
    if task.status in ("prepared", "running", "paused"):
        return line
    return [*line, (f" ⚑ {ending(task)}", "star")]


def ending(task: TaskStatus) -> str:
    rounds = f"after {counted(task.round, 'round')}"
    if task.winner is None:
        return f"{task.name} {'expires' if task.status == 'expired' else 'is abandoned'} {rounds}"
    if len(task.totals) == 1:
        return f"{task.winner} completes {task.name} {rounds}"
    return f"{task.winner} wins {task.name}{_HOW[task.decided_by or 'first']} {rounds}"


def with_aside(text: str, aside: str) -> Line:
    """A text for everyone, and after it any words that are the referee's alone."""
    if not aside:
        return [(text, "")]
    return [(text, ""), (f" ◆ {aside}" if text else f"◆ {aside}", "secret")]
