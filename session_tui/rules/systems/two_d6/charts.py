"""The 2D6 tables in play, as the help screen shows them."""

from collections.abc import Iterator
from itertools import pairwise

from session_tui.rules.system import Chart
from session_tui.rules.systems.two_d6.tables import TwoD6Tables
from session_tui.rules.systems.two_d6.tree import Tree
from session_tui.rules.traveller import calendar


def band_labels(tables: TwoD6Tables) -> list[str]:
    """`≤-6`, `-5…-1`, `0` or `≥6` for each band of Effect. The lowest has no lower end."""
    starts = [band.least for band in tables.bands[1:]]
    if not starts:
        return ["any"]
    runs = pairwise(starts)
    between = (str(low) if above == low + 1 else f"{low}…{above - 1}" for low, above in runs)
    return [f"≤{starts[0] - 1}", *between, f"≥{starts[-1]}"]


def charts(tables: TwoD6Tables, tree: Tree) -> list[Chart]:
    score, best = tables.score_modifier, tables.exceptional
    checks = [
        ("Effect", "2D + skill + characteristic + modifiers - target; 0 or more succeeds"),
        ("Exceptional", f"an Effect of {best} or more, or of {-best} or less"),
        ("Characteristic", f"score // 3 - 2; {score.at_zero:+} at 0, and at most {score.most:+}"),
        ("Unskilled", f"{tables.unskilled:+}, eased by each level of Jack-of-all-Trades"),
        ("Opposed", "the higher Effect, then the higher characteristic, then roll again"),
        ("Tasks", "a success counts 1, an Exceptional one 2, and an Exceptional failure -1"),
    ]
    ladder = [
        (name, f"{figure:+} against {tables.target}+" if tables.target else f"{figure}+")
        for name, figure in tables.difficulties.items()
    ]
    law = [(f"from {least}", name) for name, least in tables.law.items()]
    bands = zip(band_labels(tables), tables.bands, strict=True)
    times = [(row, f"1D × {calendar.span(tables.time[row])}") for row in tables.time_rows]
    paces = [(word, f"{p.modifier:+}, time row {p.rows:+}") for word, p in tables.paces.items()]
    every = [
        Chart("Checks", checks),
        Chart("Difficulties", ladder),
        Chart("Law", law),
        Chart("Aid, by the helper's Effect", [(label, f"{b.aid:+}") for label, b in bands]),
        Chart("Time chart", times),
        Chart("Paces", paces),
        Chart("Skills", list(_skills(tables, tree))),
        Chart("Specialities", list(_specialities(tables, tree))),
    ]
    return [chart for chart in every if chart.rows]


def _skills(tables: TwoD6Tables, tree: Tree) -> Iterator[tuple[str, str]]:
    skills = sorted(name for name, skill in tables.skills.items() if not skill.parent)
    for score in (*tables.characteristics, ""):
        if usual := [name for name in skills if tree.characteristic(name) == score]:
            yield score.title() or "Any", ", ".join(usual)


def _specialities(tables: TwoD6Tables, tree: Tree) -> Iterator[tuple[str, str]]:
    for name, skill in tables.skills.items():
        own = [*map(tree.short, tree.specialities(tree.names.get(name, name)))]
        if own := own + ["any subject"] * skill.open:
            yield name, ", ".join(own)
