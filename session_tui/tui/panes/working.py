"""The lower half of the Modifiers pane: the itemised sum, the odds and their picture."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from session_tui.campaign.odds import RollOdds, band_odds, fine_percent, grade_odds
from session_tui.campaign.view import View
from session_tui.client import Preview
from session_tui.common.prose import Line, Span, percent
from session_tui.rules.rolls import Odds, Outcome, Plan
from session_tui.tui.forecast import forecast_rows
from session_tui.tui.typesetting import flowed, joined, spread, width_of, wrapped

_MARKS = {1: "✓", -1: "✗"}
_HEIGHTS = "▁▂▃▄▅▆▇█"


def working(preview: Preview, width: int, room: int) -> list[Line]:
    view = preview.view
    if len(preview.odds) == 1:
        return _one(view, preview.odds[0], width, room)
    if preview.odds:
        return _several(view, preview.odds, width, room)
    if preview.refusal is None and (task := view.state.tasks.get(preview.answer.subject or 0)):
        return forecast_rows(view, task, width)
    return []


def summary(view: View, roll: RollOdds, applies: Line, width: int, room: int) -> list[Line]:
    """What applies to a roll, its sum and its odds, which are all there however little the room."""
    above = wrapped(applies, width, 0, 2) if applies else []
    if len(rows := above + _one(view, roll, width, room - len(above))) <= room:
        return rows
    figures = view.notation.working(roll.plan)
    tags = [f"{t.modifier:+} {t.name}" if t.modifier else t.name for t in roll.attempt.who.tags]
    reasons = [reason for _, each in figures for reason in each if reason not in tags]
    parts = wrapped([(", ".join([*tags, *reasons]), "dim")], width, 0, max(1, room - 1))
    sums: Line = [(" · ".join(figure for figure, _ in figures), "strong")]
    rows = [*parts[: room - 1], spread(sums, [_chance(roll)], width)]
    return _filled(rows, _details(view, roll, width, terse=True), room)


def _sum(view: View, plan: Plan, width: int) -> Iterator[Line]:
    for figure, reasons in view.notation.working(plan):
        yield from flowed([(figure + (":" if reasons else ""), "strong")], reasons, width)


def _chance(roll: RollOdds) -> Span:
    return f"odds {percent(roll.odds.success)}", "accent"


def _odds(view: View, roll: RollOdds, width: int) -> Line:
    drawn = picture(view.rules.outcomes(roll.plan), width - len("odds 99%") - 1)
    return spread(drawn, [_chance(roll)], width)


def _one(view: View, roll: RollOdds, width: int, room: int) -> list[Line]:
    """To keep its comparisons in sight, they shrink, then the picture goes, and then the bands."""
    *upper, last = _sum(view, roll.plan, width)
    pictured = [*upper, last, _odds(view, roll, width)]
    if len(rows := [*pictured, *chain(*_details(view, roll, width))]) <= room:
        return rows
    bands, *others = _details(view, roll, width, terse=True)
    heads = [pictured]
    if width_of([*last, _chance(roll)]) < width:
        heads.append([*upper, spread(last, [_chance(roll)], width)])
    shapes = ([*head, *middle, *chain(*others)] for middle in (bands, []) for head in heads)
    fitting = next((rows for rows in shapes if others and len(rows) <= room), None)
    return fitting or _filled(pictured, [bands, *others], room)


def _filled(rows: list[Line], blocks: Iterable[list[Line]], room: int) -> list[Line]:
    """With each block that still fits whole."""
    for block in blocks:
        rows = rows + block if len(rows) + len(block) <= room else rows
    return rows


def _details(
    view: View, roll: RollOdds, width: int, *, terse: bool = False
) -> Iterator[list[Line]]:
    """What more can be said of the odds, in blocks, from the one that matters most."""
    yield _bands(view, roll.odds, width) if roll.odds.bands else _grades(view, roll.odds, width)
    comparisons = [plans for plans in view.rules.comparisons(roll.attempt) if len(plans) > 1]
    for plans in comparisons:
        yield (_others if terse else _side_by_side)(view, roll, plans, width)
    if roll.plan.duration and not any(map(_differ_in_time, comparisons)):
        yield [[(f"Takes {roll.plan.duration}", "")]]


def _bands(view: View, odds: Odds, width: int) -> list[Line]:
    """Each band of margins over its chance. Those with a grade are among them."""
    chances = {label: fine_percent(p) if p else "–" for label, p in odds.bands.items()}
    name = view.notation.margin_name
    columns = [max(len(label), len(chance)) + 1 for label, chance in chances.items()]
    if (spare := width - len(name) - sum(columns)) < 0:
        return flowed([(name, "strong")], band_odds(odds), width)
    columns = [column + min(2, spare // len(columns)) for column in columns]
    labels, figures = ("".join(map(str.rjust, row, columns)) for row in (chances, chances.values()))
    return [[(name, "strong"), (labels, "dim")], [(" " * len(name) + figures, "")]]


def _grades(view: View, odds: Odds, width: int) -> list[Line]:
    chances = grade_odds(odds, view.notation).items()
    rows = flowed([("★", "star")], [f"{grade.short} {chance}" for grade, chance in chances], width)
    if len(rows) > 1:
        terse = (_MARKS.get(grade.merit, f"{grade.short} ") + chance for grade, chance in chances)
        rows = wrapped([("★ ", "star"), (" ".join(terse), "dim")], width, 2)
    return rows if chances else [[]]


def _differ_in_time(plans: dict[str, Plan]) -> bool:
    return len({plan.duration for plan in plans.values()}) > 1


def _side_by_side(view: View, roll: RollOdds, plans: dict[str, Plan], width: int) -> list[Line]:
    """A column for each plan. What all of them have in common is left out."""
    figures = {name: view.notation.varying(plan) for name, plan in plans.items()}
    columns: dict[str, list[str]] = {}
    for name, plan in plans.items():
        title, chance = "•" * (plan == roll.plan) + name, percent(view.rules.odds(plan).success)
        columns[name] = [f"{title} {chance}"]
        if len(set(figures.values())) > 1:
            columns[name] = [title, f"{figures[name]} {chance}"]
        columns[name] += [str(plan.duration)] if _differ_in_time(plans) else []
    needs = [max(map(len, cells)) + 1 for cells in columns.values()]
    if (spare := width + 1 - sum(needs)) < 0:
        return _others(view, roll, plans, width)
    toned: list[list[Span]] = [
        [
            (cell.ljust(need + spare // len(needs)), "" if plans[name] == roll.plan else "dim")
            for cell in cells
        ]
        for (name, cells), need in zip(columns.items(), needs, strict=True)
    ]
    return [[*row, (last.rstrip(), tone)] for *row, (last, tone) in zip(*toned, strict=True)]


def _others(view: View, roll: RollOdds, plans: dict[str, Plan], width: int) -> list[Line]:
    """Only the odds of each plan that is not the roll's own."""
    chances = (
        f"{name} {percent(view.rules.odds(plan).success)}"
        for name, plan in plans.items()
        if plan != roll.plan
    )
    return wrapped([(" · ".join(chances), "dim")], width)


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
    return joined(line)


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
