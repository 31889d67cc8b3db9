"""The lower half of the Modifiers pane: the itemised sum, the odds and their picture."""

from collections.abc import Iterator, Sequence

from session_tui.campaign.odds import RollOdds, grade_odds
from session_tui.campaign.view import View
from session_tui.client import Preview
from session_tui.common.prose import Line, Span, percent
from session_tui.rules.rolls import Odds, Outcome, Plan
from session_tui.tui.forecast import forecast_rows
from session_tui.tui.typesetting import fitted, flowed, spread, wrapped

_MARKS = {1: "✓", -1: "✗"}
_HEIGHTS = "▁▂▃▄▅▆▇█"


def working(preview: Preview, width: int, room: int) -> list[Line]:
    view = preview.view
    if len(preview.odds) == 1:
        return list(_one(view, preview.odds[0], width))
    if preview.odds:
        return _several(view, preview.odds, width, room)
    if preview.refusal is None and (task := view.state.tasks.get(preview.answer.subject or 0)):
        return forecast_rows(view, task, width)
    return []


def summary(view: View, roll: RollOdds, applies: Line, width: int, room: int) -> list[Line]:
    """What applies to a roll, its sum and its odds, which are all there however little the room."""
    rows = [*wrapped(applies, width, 0, 2), *_sum(view, roll.plan, width), _odds(view, roll, width)]
    if len(rows) <= room:
        for more in (_grades(view, roll.odds, width), list(_paces(view, roll, width))):
            rows += more if len(rows) + len(more) <= room else []
        return rows
    figures = view.notation.working(roll.plan)
    tags = [f"{t.modifier:+} {t.name}" if t.modifier else t.name for t in roll.attempt.who.tags]
    reasons = [reason for _, each in figures for reason in each if reason not in tags]
    parts = wrapped([(", ".join([*tags, *reasons]), "dim")], width, 0, max(1, room - 1))
    sums: Line = [(" · ".join(figure for figure, _ in figures), "strong")]
    return [*parts[: room - 1], spread(sums, [_chance(roll)], width)]


def _sum(view: View, plan: Plan, width: int) -> Iterator[Line]:
    for figure, reasons in view.notation.working(plan):
        yield from flowed([(figure + (":" if reasons else ""), "strong")], reasons, width)


def _chance(roll: RollOdds) -> Span:
    return f"odds {percent(roll.odds.success)}", "accent"


def _odds(view: View, roll: RollOdds, width: int) -> Line:
    drawn = picture(view.rules.outcomes(roll.plan), width - len("odds 99%") - 1)
    return spread(drawn, [_chance(roll)], width)


def _one(view: View, roll: RollOdds, width: int) -> Iterator[Line]:
    yield from _sum(view, roll.plan, width)
    yield _odds(view, roll, width)
    yield from _grades(view, roll.odds, width)
    yield from _paces(view, roll, width)


def _paces(view: View, roll: RollOdds, width: int) -> Iterator[Line]:
    others = (view.rules.comparisons(roll.attempt) or [{}])[-1]
    if len(others) > 1:
        yield from _side_by_side(view, roll, others, width)
    elif roll.plan.duration:
        yield [(f"Takes {roll.plan.duration}", "")]


def _grades(view: View, odds: Odds, width: int) -> list[Line]:
    chances = grade_odds(odds, view.notation).items()
    rows = flowed([("★", "star")], [f"{grade.short} {chance}" for grade, chance in chances], width)
    if len(rows) > 1:
        terse = (_MARKS.get(grade.merit, f"{grade.short} ") + chance for grade, chance in chances)
        rows = wrapped([("★ ", "star"), (" ".join(terse), "dim")], width, 2)
    return rows if chances else [[]]


def _side_by_side(
    view: View, roll: RollOdds, others: dict[str, Plan], width: int
) -> Iterator[Line]:
    column = width // len(others)
    rows: list[Line] = [[], [], []]
    for name, plan in others.items():
        chosen = plan == roll.plan
        chance = percent(view.rules.odds(plan).success)
        cells = ("•" if chosen else "") + name, f"{plan.count}D {chance}", str(plan.duration or "")
        for row, cell in zip(rows, cells, strict=True):
            row.append((fitted(cell, column), "" if chosen else "dim"))
    yield from rows[: 3 if roll.plan.duration else 2]


def picture(outcomes: Sequence[Outcome], width: int) -> Line:
    """How likely each total is, lowest first, with a line where failure turns to success."""
    size = 1 if len(outcomes) < width else -(-len(outcomes) // max(2, width - 4))
    groups: list[list[Outcome]] = []
    for outcome in outcomes:
        if not groups or len(groups[-1]) == size or groups[-1][0].success != outcome.success:
            groups.append([])
        groups[-1].append(outcome)
    peak = max(outcome.chance for outcome in outcomes)
    level = len({outcome.chance for outcome in outcomes}) == 1
    cells = 2 if 2 * len(groups) < width else 1
    line: Line = []
    for at, group in enumerate(groups):
        share = sum(outcome.chance for outcome in group) / len(group) / peak
        height = (5 if group[0].success else 1) if level else round(share * 7)
        if at and groups[at - 1][0].success != group[0].success:
            line.append(("│", line[-1][1]))
        line.append((_HEIGHTS[height] * cells, "good" if group[0].success else "bad"))
    return line


def _several(view: View, rolls: Sequence[RollOdds], width: int, room: int) -> list[Line]:
    """With the reasons too, if there is room for them."""
    brief, full = [], []
    for _, plan, odds in rolls[:40]:
        aim = "wins" if plan.form == "opposed" else ""
        figures: Line = [
            (f"{view.notation.brief(plan)} ", ""),
            (f"{aim} {percent(odds.success):>4}".lstrip(), "accent"),
        ]
        brief.append(spread([(plan.who, "strong"), (f" {plan.skill}", "dim")], figures, width))
        full.append(brief[-1])
        for figure, reasons in view.notation.working(plan):
            full += flowed([(f" {figure}" + (":" if reasons else ""), "")], reasons, width)
    return full if len(full) <= room else brief
