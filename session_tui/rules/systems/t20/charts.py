"""The T20 tables in play, as the help screen shows them."""

from collections.abc import Mapping
from itertools import groupby

from session_tui.rules.system import Chart
from session_tui.rules.systems.t20.tables import T20Tables


def charts(tables: T20Tables, rungs: Mapping[str, int]) -> list[Chart]:
    aid, tech, margins = tables.aid, tables.technology, tables.spectacular
    results = [
        ("Success", "d20 + ranks + ability + modifiers meets the DC"),
        ("Spectacular", f"success by {margins.success}, or failure by {margins.failure}"),
        ("Aid", f"DC {aid.dc} ({aid.led_dc} if led): {aid.bonus:+}, +1 per {aid.step} over"),
        (
            "Gear",
            f"+{tech.per_level_above} level per TL above mastery, +1 per {tech.levels_below} below",
        ),
        ("A level", f"{tables.level} DC"),
    ]
    skills = {**tables.skills, **{f"{name}/…": rule for name, rule in tables.families.items()}}
    by_ability = [
        (
            score.title(),
            ", ".join(
                n + ("*" if s.trained else "")
                for n, s in skills.items()
                if s.ability.lower() == score
            ),
        )
        for score in tables.characteristics
    ]
    synergies = [
        (source, ", ".join(f"{bonus:+} {skill}" for skill, bonus in helped.items()))
        for source, helped in tables.synergies.items()
    ]
    return [
        Chart("Checks", results),
        Chart("Difficulties", [(name, f"DC {dc}") for name, dc in rungs.items()]),
        Chart("Law", _law(tables.law)),
        Chart("Skills (* trained only)", [row for row in by_ability if row[1]]),
        Chart(f"Synergies, from {tables.synergy_ranks} ranks", synergies),
    ]


def _law(levels: list[int]) -> list[tuple[str, str]]:
    rows = []
    for shift, band in groupby(range(len(levels)), levels.__getitem__):
        laws = list(band)
        end = " and up" if laws[-1] == len(levels) - 1 else f" to {laws[-1]}"
        rows.append((f"{laws[0]}{end}", f"{shift:+} levels"))
    return rows
