"""The party as a CSV file that imports back unchanged."""

import re
from collections.abc import Iterator

from session_tui.campaign.view import View
from session_tui.common.skill_lists import guarded
from session_tui.common.text import in_quotes
from session_tui.exports.spreadsheet import csv_line
from session_tui.rules.characters import Character
from session_tui.rules.sheets import Sheets


def write(view: View) -> Iterator[str]:
    sheets = view.rules.sheets
    extras = {"Skills": [_skills(who, sheets) for who in view.party]}
    extras |= {sheets.label(f): [sheets.cell(who, f) for who in view.party] for f in sheets.lists}
    extras["Wounds"] = [_wounds(who) for who in view.party]
    extras["Home"] = [who.home for who in view.party]
    extras = {label: cells for label, cells in extras.items() if any(cells) or label == "Skills"}
    yield csv_line(["Name", *map(sheets.label, sheets.columns), *extras])
    for at, who in enumerate(view.party):
        # After a comma, a spreadsheet would take two masteries for one decimal number.
        own = [
            re.sub(r"(?<=\d),(?=\d)", " ", sheets.cell(who, column)) for column in sheets.columns
        ]
        yield csv_line([who.name, *own, *(cells[at] for cells in extras.values())])


def _skills(who: Character, sheets: Sheets) -> str:
    """An unlisted skill goes in quotes, or an import might take it for another edition's."""
    blank = sheets.blank(0, "")
    return ", ".join(
        f"{guarded(skill) if sheets.spelling(blank, skill) else in_quotes(skill)}-{level}"
        for skill, level in who.skills.items()
    )


def _wounds(who: Character) -> str:
    return "; ".join(f"{pool} {lost}" for pool, lost in who.wounds.items())
