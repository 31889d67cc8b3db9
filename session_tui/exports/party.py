"""The party as a CSV file that imports back unchanged."""

import re
from collections.abc import Iterator

from session_tui.campaign.view import View
from session_tui.common.skill_lists import guarded, written_skills
from session_tui.exports.spreadsheet import csv_line
from session_tui.rules.characters import Character


def write(view: View) -> Iterator[str]:
    sheets = view.rules.sheets
    extras = {label: [cell(who) for who in view.party] for label, cell in _EXTRAS.items()}
    extras = {label: cells for label, cells in extras.items() if any(cells) or label == "Skills"}
    yield csv_line(["Name", *map(sheets.label, sheets.columns), *extras])
    for at, who in enumerate(view.party):
        # After a comma, a spreadsheet would take two masteries for one decimal number.
        own = [
            re.sub(r"(?<=\d),(?=\d)", " ", sheets.cell(who, column)) for column in sheets.columns
        ]
        yield csv_line([who.name, *own, *(cells[at] for cells in extras.values())])


def _skills(who: Character) -> str:
    return written_skills(who.skills)


def _feats(who: Character) -> str:
    return "; ".join(f"{guarded(f.name)} ({guarded(f.skill)}) {f.bonus:+}" for f in who.feats)


def _wounds(who: Character) -> str:
    return "; ".join(f"{pool} {lost}" for pool, lost in who.wounds.items())


def _home(who: Character) -> str:
    return who.home


_EXTRAS = {"Skills": _skills, "Feats": _feats, "Wounds": _wounds, "Home": _home}
