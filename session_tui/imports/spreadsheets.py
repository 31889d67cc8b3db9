"""Characters in rows: a Skills column, or a column for each skill."""

import re
from collections.abc import Sequence
from itertools import islice, zip_longest

from session_tui.common import names
from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal
from session_tui.common.skill_lists import is_blank
from session_tui.common.text import excerpt, key
from session_tui.imports import grids, people, skills, upp
from session_tui.imports.records import MOST_CHARACTERS, TOO_MANY, Reading, Record
from session_tui.imports.vocabulary import SCORES, Vocabulary

_NAMES = ("name", "first name", "last name")
_NO_SKILLS = re.compile(
    r"(age|terms?|xp|experience|cr|credits?|cash|money|player|notes?|id|no|number|#"
    r"|row|index|hp|hits|ac|ar|armou?r|speed|init(iative)?|bab|fort|ref|will|psi|san|fame|height"
    r"|weight|gold|cost|qty|morale|tl|stamina|lifeblood|.*mod(ifier)?|.*bonus|.*dm"
    r"|size|session|total|count|class|career|unnamed.*|column\d*|\d*)"
)
_MOST_ROWS_TURNED = 300


def is_header(cells: list[str], vocabulary: Vocabulary) -> bool:
    """A header has a name and a score or a skill, where a row of labels and values has numbers."""
    meanings = set(map(vocabulary.meaning, cells))
    if meanings.isdisjoint(_NAMES) or any(re.fullmatch("[0-9A-F]{6}", cell) for cell in cells):
        return False
    return bool(meanings & {*SCORES, "upp", "skills"}) or any(map(vocabulary.skill, cells))


def read(grid: grids.Grid, vocabulary: Vocabulary) -> Reading | None:
    rows = grid.rows()
    if not (header := grids.header(rows, lambda cells: is_header(cells, vocabulary))):
        return None
    body = list(islice(rows, 2 * MOST_CHARACTERS))
    if next(rows, None):
        raise Refusal(TOO_MANY)
    reading = Reading("a spreadsheet", "row")
    reading.notices += [f"Left out the sheet {title}: only one is read." for title in grid.others]
    columns = Columns(header, body, vocabulary, reading)
    for row, cells in body:
        for at in columns.in_use if grid.unsaved else ():
            if (row, at) in grid.unsaved and not _not_a_character(columns.name(cells), cells):
                raise Refusal(
                    f"The formula in {grid.unsaved[row, at]} ({excerpt(cells[at])}) has no saved "
                    "value. Open the workbook in a spreadsheet program, and save it again."
                )
    for record in columns.records(body):
        reading.add(record)
    return reading


def read_turned(grid: grids.Grid, vocabulary: Vocabulary) -> Reading | None:
    """A sheet with its labels down the first column, and a column for each character."""
    try:
        rows = [cells for _, cells in islice(grid.rows(), _MOST_ROWS_TURNED + 1)]
    except grids.Unreadable:
        return None
    labels = [vocabulary.meaning(cells[0]) for cells in rows if len(cells) > 1]
    if len(rows) > _MOST_ROWS_TURNED or grid.unsaved or labels.count("name") != 1:
        return None
    header, *columns = map(list, zip_longest(*rows, fillvalue=""))
    if len(labels) < len(rows) - 1 or not is_header(header, vocabulary):
        return None
    reading = Reading("a spreadsheet", "column")
    body = [(number, cells) for number, cells in enumerate(columns, 2) if any(cells)]
    for record in Columns(header, body, vocabulary, reading).records(body):
        reading.add(record)
    return reading


def refuse_if_nameless(grid: grids.Grid, vocabulary: Vocabulary) -> None:
    """Without this, the rows of a table that lacks names might pass for stat blocks."""

    def lacks_only_a_name(cells: list[str]) -> bool:
        return is_header([*cells, "Name"], vocabulary) and not re.search("[0-9]", "".join(cells))

    rows = grid.rows()
    top = grids.header(islice(rows, 1), lacks_only_a_name)
    header = top or grids.header(
        rows, lambda cells: "upp" in map(vocabulary.meaning, cells) and lacks_only_a_name(cells)
    )
    if header and sum(bool(vocabulary.meaning(c) or vocabulary.skill(c)) for c in header) > 1:
        raise Refusal("This table has no Name column. Add one, with a name in each row.")


class Columns:
    """What each column of a table holds, and the reading of its rows."""

    def __init__(
        self,
        header: list[str],
        body: Sequence[grids.NumberedCells],
        vocabulary: Vocabulary,
        reading: Reading,
    ) -> None:
        self._header, self._reading = header, reading
        self._meanings: dict[int, str] = {}
        self._skills: dict[int, str] = {}
        meanings = [vocabulary.meaning(title) for title in header]
        left_out = []
        for at, (title, meaning) in enumerate(zip(header, meanings, strict=True)):
            cells = [row[at] for _, row in body if at < len(row) and not is_blank(row[at])]
            if meaning in self._meanings.values() and meaning != "skills":
                if not all(re.fullmatch(r"[-+−][0-9]|0", cell) for cell in cells):
                    raise Refusal(
                        f"Two columns give the {meaning}; keep one, and rename '{title}'."
                    )
                left_out.append(excerpt(title))
            elif meaning not in ("", "level", "speciality"):
                self._meanings[at] = meaning
            elif vocabulary.skill(title) or (
                not meaning and "skills" not in meanings and _holds_levels(title, cells)
            ):
                if names.exact(title, self._skills.values()):
                    raise Refusal(f"Two columns are headed '{title}'; keep one.")
                self._skills[at] = title
            elif title:
                left_out.append(excerpt(title))
        if left_out:
            unused = listed(left_out, "and")
            reading.notices.append(f"Left out the columns that no sheet has: {unused}.")

    @property
    def in_use(self) -> list[int]:
        return [*self._meanings, *self._skills]

    def name(self, cells: list[str]) -> str:
        given = {self._meanings.get(at): _text(cell) for at, cell in enumerate(cells)}
        parts = f"{given.get('first name', '')} {given.get('last name', '')}"
        return " ".join((given.get("name") or parts).split())

    def records(self, body: Sequence[grids.NumberedCells]) -> list[Record]:
        found = []
        for row, cells in body:
            if cells != self._header and not grids.is_rule(cells):
                try:
                    found.append(self._record(row, cells))
                except Refusal as refusal:
                    self._reading.skip(row, self.name(cells), str(refusal))
        return found

    def _record(self, row: int, cells: list[str]) -> Record:
        name = self.name(cells)
        if why := _not_a_character(name, cells):
            raise Refusal(why)
        record = Record(name, row, dead=people.is_marked_dead(name))
        cells = self._with_list_rejoined(cells)
        if any(cells[len(self._header) :]):
            raise Refusal("it has more cells than the header. Is a quote missing round a list?")
        given = {
            at: _text(cell)
            for at, cell in enumerate(cells)
            if at in self.in_use and self._meanings.get(at) not in _NAMES and not is_blank(cell)
        }
        if not given:
            raise Refusal("it has no abilities or skills.")
        record.wounds = {} if "wounds" in self._meanings.values() else None
        for at, cell in given.items():
            if at in self._skills:
                record.skills.append(skills.written(self._skills[at], cell, row))
            else:
                self._read_cell(record, self._meanings[at], cell)
        return record

    def _with_list_rejoined(self, cells: list[str]) -> list[str]:
        """A list of skills in the last column often lacks its quotes, and so spills over."""
        last = max(at for at, title in enumerate(self._header) if title)
        spilt = skills.items(",".join(cells[last + 1 :]))
        if self._meanings.get(last) == "skills" and all(item.level for item in spilt):
            return [*cells[:last], ",".join(cells[last:])]
        return cells

    def _read_cell(self, record: Record, meaning: str, cell: str) -> None:
        if meaning == "skills":
            skills.give(record, skills.items(cell), record.line, self._reading)
        elif meaning == "wounds":
            record.wounds = {item.name: item.level for item in skills.items(cell)}
        elif meaning == "home":
            record.home = cell
        elif meaning == "upp":
            record.upp = upp.mended(cell := cell.lstrip("'"))
            if record.upp != cell:
                mended = f"Mended {record.name}'s UPP: {excerpt(cell)} is {record.upp}."
                self._reading.notices.append(mended)
        else:
            (record.scores if meaning in SCORES else record.fields)[meaning] = grids.whole(cell)


def _holds_levels(title: str, cells: list[str]) -> bool:
    """Whether a column with an unknown heading may be a skill all the same."""
    small = all(re.fullmatch("[12]?[0-9]", cell) for cell in map(grids.whole, cells))
    return bool(cells) and small and not _NO_SKILLS.fullmatch(key(title))


def _text(cell: str) -> str:
    """Without the marks that keep a spreadsheet from running or converting a cell."""
    return re.sub(r"""^'(?=[' ]*[=+\-@])|^="(.*)"$""", r"\1", cell)


def _not_a_character(name: str, cells: list[str]) -> str:
    if not name:
        return "it has no name."
    if name.startswith("~~"):
        return "it is struck out."
    summary = re.fullmatch(r"(grand |sub)?totals?:?|sum|average|:?-+:?", name.lower())
    return "it is not a character." if summary or cells[0].startswith("# ") else ""
