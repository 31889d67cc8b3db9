"""A party in rows: a Skills column, or a column for each skill."""

import re
from collections.abc import Sequence
from itertools import islice

from session_tui.common import names
from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal
from session_tui.common.skill_lists import QUOTED, is_blank, pieces, skill_list, unquoted
from session_tui.common.text import excerpt, key
from session_tui.imports import grids, upp
from session_tui.imports.drafts import MOST_CHARACTERS, TELLING, TOO_MANY, Draft, Reading
from session_tui.rules.sheets import HIGHEST_SCORE, Sheets
from session_tui.rules.value import number

_HEADINGS = {
    "name": "name, character, character name, char, pc, pc name, full name, traveller",
    "str": "str, strength",
    "dex": "dex, dexterity",
    "con": "con, constitution",
    "end": "end, endurance",
    "int": "int, intelligence, intellect",
    "wis": "wis, wisdom",
    "cha": "cha, chr, charisma",
    "edu": "edu, education",
    "soc": "soc, social, social standing, social status",
    "upp": "upp, universal personality profile",
    "stamina": "stamina, sta, stamina points",
    "lifeblood": "lifeblood, lb, lifeblood points",
    "tl": "tl, tech level, tech, mastery, masteries",
    "hobby": "hobby",
    "skills": "skills, skill, skill list, knowledges, skills and knowledges",
    "feats": "feats, feat",
    "wounds": "wounds",
    "home": "home, homeworld",
}
_MEANING = {key(name): field for field, spelt in _HEADINGS.items() for name in spelt.split(", ")}
_NO_SKILLS = re.compile(
    r"(age|terms?|level|lvl|rank|xp|experience|cr|credits?|cash|money|player|notes?|id|no|number|#"
    r"|row|index|hp|hits|ac|ar|armou?r|speed|init(iative)?|bab|fort|ref|will|psi|san|fame|height"
    r"|weight|gold|cost|qty|.*mod(ifier)?|.*bonus"
    r"|size|session|total|count|class|career|unnamed.*|column\d*|\d*)"
)
_FEAT = re.compile(rf"({QUOTED}|[^()]+?)\s*\(({QUOTED}|[^()]+)\)\s*([+-][0-9]+)?")


def _meaning(cell: str) -> str | None:
    return _MEANING.get(key(re.sub(r"\(.*\)|[:*]", "", cell[:60])))


def read(grid: grids.Grid, sheets: Sheets) -> Reading | None:
    blank = sheets.blank(0, "")

    def fits(cells: list[str]) -> bool:
        meanings = set(map(_meaning, cells))
        if "name" not in meanings:
            return False
        telling = meanings & {*TELLING, *sheets.characteristics, "skills"}
        return bool(telling) or any(sheets.spelling(blank, cell[:60]) for cell in cells)

    rows = grid.rows()
    if not (header := grids.header(rows, fits)):
        return None
    body = [row for row in islice(rows, 2 * MOST_CHARACTERS) if row[1] != header]
    if next(rows, None):
        raise Refusal(TOO_MANY)
    reading = Reading("a spreadsheet")
    reading.skipped += [f"Skipped the sheet {title}: only one is read." for title in grid.others]
    layout = _Layout(header, body, sheets, reading)
    for row, cells in body:
        try:
            layout.read_row(row, cells)
        except Refusal as refusal:
            raise Refusal(f"Row {row} ({excerpt(layout.name(cells))}): {refusal}") from None
    return reading


class _Layout:
    """What each column holds."""

    def __init__(
        self, header: list[str], body: Sequence[grids.Row], sheets: Sheets, reading: Reading
    ) -> None:
        self.reading = reading
        self.width = max(at for at, title in enumerate(header) if title) + 1
        self.headed = len(header)
        self.fields: dict[int, str] = {}
        self.skills: dict[int, str] = {}
        own = {*sheets.characteristics, *sheets.fields}
        meanings = [_meaning(title) for title in header]
        if (foreign := TELLING & set(meanings) - own) and not TELLING & own & set(meanings):
            columns = listed(
                (t for t, m in zip(header, meanings, strict=True) if m in foreign), "and"
            )
            raise Refusal(f"This file is for other rules: characters here have no {columns}.")
        left_out = []
        for at, (title, meaning) in enumerate(zip(header, meanings, strict=True)):
            if meaning in (*own, "name", "skills", "feats", "wounds", "home"):
                if meaning in self.fields.values() and meaning != "skills":
                    raise Refusal(
                        f"Two columns give the {meaning}; keep one, and rename '{title}'."
                    )
                self.fields[at] = meaning or ""
            elif not meaning and self._is_skill(
                title, _column(body, at), sheets, "skills" in meanings
            ):
                if names.exact(title, self.skills.values()):
                    raise Refusal(f"Two columns are headed '{title}'; keep one.")
                self.skills[at] = title
            elif title:
                left_out.append(excerpt(title))
        if left_out:
            reading.skipped.append(
                f"Skipped the columns that no sheet has: {listed(left_out, 'and')}."
            )

    @staticmethod
    def _is_skill(title: str, cells: list[str], sheets: Sheets, has_list: bool) -> bool:
        if len(title) <= names.LONGEST_NAME and sheets.spelling(sheets.blank(0, ""), title):
            return True
        levels = all(re.fullmatch("[12]?[0-9]", cell) for cell in map(grids.whole, cells))
        return bool(cells) and levels and not has_list and not _NO_SKILLS.fullmatch(key(title))

    def name(self, cells: list[str]) -> str:
        at = next(at for at, field in self.fields.items() if field == "name")
        return _text(cells[at]).replace("\n", " ") if at < len(cells) else ""

    def read_row(self, row: int, cells: list[str]) -> None:
        draft = Draft(self.name(cells), f"row {row}")
        beyond = ",".join(cells[self.width :])
        if self.fields.get(self.width - 1) == "skills" and not skill_list(beyond)[1]:
            cells = [*cells[: self.width - 1], ",".join(cells[self.width - 1 :])]
        given = {at: _text(cell) for at, cell in enumerate(cells) if not is_blank(cell)}
        data = [at for at in given if at in self.skills or self.fields.get(at, "name") != "name"]
        if why := _not_a_character(draft.name, cells, has_data=bool(data)):
            self.reading.skipped.append(f"Skipped row {row}: {why}.")
            return
        if any(cells[self.headed :]):
            raise Refusal("it has more cells than the header. Is a quote missing round a list?")
        draft.wounds = {} if "wounds" in self.fields.values() else None
        for at in data:
            if at in self.skills:
                skill = self.skills[at]
                draft.skills[skill] = str(number(grids.whole(given[at]), skill, 0, HIGHEST_SCORE))
            else:
                self._read_cell(draft, self.fields[at], given[at])
        self.reading.add(draft)

    def _read_cell(self, draft: Draft, field: str, cell: str) -> None:
        if field in ("skills", "wounds"):
            found, rest = skill_list(cell)
            if rest:
                raise Refusal(f"'{excerpt(rest[0])}' in the {field} has no number, as Pilot-2 has.")
            (draft.skills if draft.wounds is None or field == "skills" else draft.wounds).update(
                found
            )
        elif field == "feats":
            for piece in pieces(cell):
                if feat := _FEAT.fullmatch(piece):
                    draft.feats.append((unquoted(feat[1]), unquoted(feat[2]), feat[3] or ""))
                else:
                    self.reading.skipped.append(
                        f"Skipped {draft.name}'s feat {excerpt(piece)}: it names no skill."
                    )
        elif field == "home":
            draft.home = cell
        elif field == "upp":
            draft.fields[field] = fixed = upp.mended(cell := cell.lstrip("'"))
            if fixed != cell:
                self.reading.skipped.append(
                    f"Mended {draft.name}'s UPP: {excerpt(cell)} is {fixed}."
                )
        elif field == "tl":
            draft.fields[field] = ",".join(
                re.split(r"[\s,;/]+", re.sub(r"(?i)tl[- ]?", "", grids.whole(cell)))
            )
        else:
            draft.fields[field] = grids.whole(re.sub(r"(?<=[0-9]) ?\([+-]?[0-9]+\)$", "", cell))


def _column(body: Sequence[grids.Row], at: int) -> list[str]:
    return [cells[at] for _, cells in body if at < len(cells) and not is_blank(cells[at])]


def _text(cell: str) -> str:
    """Without the marks that keep a spreadsheet from running or converting a cell."""
    return re.sub(r"""^'(?=[' ]*[=+\-@])|^="(.*)"$""", r"\1", cell)


def _not_a_character(name: str, cells: list[str], *, has_data: bool) -> str:
    if not name:
        return "it has no name"
    if re.fullmatch(r"(grand |sub)?totals?:?|sum|average|:?-+:?", name.lower()) or cells[
        0
    ].startswith("# "):
        return f"'{excerpt(name)}' is not a character"
    if name[0] in "†✝":
        return f"{excerpt(name)} is marked as dead"
    return "" if has_data else f"'{excerpt(name)}' has no abilities or skills"
