"""From a file's bytes to text, and to rows of cells."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import chardet

from session_tui.common.refusal import Refusal
from session_tui.common.text import clean, fold, without_colour

LARGEST_FILE = 20_000_000
MOST_ROWS = 100_000
LONGEST_ROW = 100_000
_TOO_MANY_ROWS = f"The file has more than {MOST_ROWS:,} rows."
_MOST_COLUMNS = 500
_ROWS_ABOVE_HEADER = 200
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
"""Kept short: with Windows-1250 among them, short Western files are misread."""
_CYRILLIC_WORD = re.compile(rb"[\xa8\xb8\xc0-\xff]{3}")

NumberedCells = tuple[int, list[str]]
"""A row's number in its file, and its cells."""


class Grid(NamedTuple):
    """A table of text, from a workbook's sheet or from lines with separators."""

    rows: Callable[[], Iterator[NumberedCells]]
    """From the top, without the empty ones."""
    quoteless: Callable[[], Iterator[NumberedCells]] | None = None
    """The same for tab-separated text, with quotes taken as letters."""
    others: tuple[str, ...] = ()
    """The other sheets of its workbook."""
    unsaved: Mapping[tuple[int, int], str] = {}
    """The addresses of formulas that have no saved value, by row number and column index."""


def decode(content: bytes) -> str:
    # Given the choice, chardet reads a short file's `Ménard` as `Mйnard`.
    likely = [*_ENCODINGS, "cp1251"] if _CYRILLIC_WORD.search(content) else _ENCODINGS
    found = chardet.detect(content, include_encodings=likely, max_bytes=LARGEST_FILE)
    text = content.decode(found["encoding"] or "utf-8", "replace")
    if "\0" in text:
        raise Refusal("This is not a text file or an .xlsx workbook. Save it as CSV or xlsx.")
    if not text.strip():
        raise Refusal("The file is empty.")
    return without_colour(text)


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def lines(text: str) -> list[str]:
    """The lines as an editor numbers them."""
    if max(text.count("\n"), text.count("\r")) > MOST_ROWS:
        raise Refusal(_TOO_MANY_ROWS)
    found = re.split(r"\r\n?|\n", text)
    if max(map(len, found)) > LONGEST_ROW:
        raise Refusal(f"The file has a row of over {LONGEST_ROW:,} characters.")
    return found


def from_text(text: str) -> Iterator[Grid]:
    """The text under each separator that it holds; the one that yields a header is right."""
    for separator in filter(text.__contains__, "\t,;|"):
        quoteless = partial(_split, text, separator, csv.QUOTE_NONE) if separator == "\t" else None
        yield Grid(partial(_split, text, separator, csv.QUOTE_MINIMAL), quoteless)


def _split(text: str, separator: str, quoting: Any) -> Iterator[NumberedCells]:
    source = io.StringIO(text, newline=None)
    reader = csv.reader(source, delimiter=separator, quoting=quoting, skipinitialspace=True)
    try:
        yield from _tidied((reader.line_num, cells) for cells in reader)
    except csv.Error as error:
        raise Unreadable(f"Line {reader.line_num} cannot be read as a row: {error}.") from None


class Unreadable(Refusal):
    """The text is no table, at least under this separator."""


def is_rule(cells: list[str]) -> bool:
    """Whether the row is the line of dashes under a Markdown table's header."""
    return any("--" in cell or ":-" in cell for cell in cells) and not "".join(cells).strip("-:=+ ")


def from_workbook(content: bytes) -> Iterator[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > LARGEST_FILE:
            raise Refusal(f"The workbook unpacks to over the limit of {LARGEST_FILE // 10**6} MB.")
        sheets = _sheets(content)
    except Refusal:
        raise
    except Exception as error:  # A broken workbook can make openpyxl raise almost anything.
        raise Refusal(f"This is not a readable .xlsx workbook: {clean(str(error))[:120]}") from None
    for title, grid in sheets.items():
        yield grid._replace(others=tuple(other for other in sheets if other != title))


def _sheets(content: bytes) -> dict[str, Grid]:
    import openpyxl

    sheets = {}
    with warnings.catch_warnings(action="ignore"):
        # openpyxl gives either a cell's formula or its saved value, so the book is opened twice.
        load: Any = partial(openpyxl.load_workbook, read_only=True)
        saved, typed = load(io.BytesIO(content), data_only=True), load(io.BytesIO(content))
        for sheet in sorted(saved.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
            unsaved: dict[tuple[int, int], str] = {}
            if rows := list(_tidied(_sheet_rows(sheet, typed[sheet.title], unsaved))):
                sheets[clean(sheet.title)] = Grid(rows.__iter__, unsaved=unsaved)
    return sheets


def _sheet_rows(
    saved: Any, typed: Any, unsaved: dict[tuple[int, int], str]
) -> Iterator[NumberedCells]:
    """A formula that has no saved value stands as it was typed, and is noted in `unsaved`."""
    saved.reset_dimensions()
    typed.reset_dimensions()
    pairs = islice(zip(saved.iter_rows(), typed.iter_rows(), strict=True), MOST_ROWS + 1)
    for number, (values, formulas) in enumerate(pairs, 1):
        cells = [_shown(cell.value) for cell in values[:_MOST_COLUMNS]]
        for at, cell in enumerate(formulas[:_MOST_COLUMNS]):
            # A formula whose saved value is empty text has the type "str".
            if cell.data_type == "f" and values[at].value is None and values[at].data_type != "str":
                cells[at], unsaved[number, at] = str(cell.value), cell.coordinate
        yield number, cells


def _shown(value: object) -> str:
    from openpyxl.utils.escape import unescape

    if isinstance(value, float) and value.is_integer():
        return str(int(value)) if abs(value) < 1e15 else f"{value:.12e}"
    return "" if value is None else unescape(str(value))


def _tidied(rows: Iterable[tuple[int, Iterable[str]]]) -> Iterator[NumberedCells]:
    for number, raw in rows:
        cells = [
            "\n".join(" ".join(clean(part).split()) for part in cell.splitlines()).strip()
            for cell in raw
        ]
        if any(cells):
            if number > MOST_ROWS:
                raise Refusal(_TOO_MANY_ROWS)
            yield number, cells


def header(rows: Iterator[NumberedCells], fits: Callable[[list[str]], bool]) -> list[str] | None:
    """Takes rows up to and including the first that fits."""
    try:
        return next((cells for _, cells in islice(rows, _ROWS_ABOVE_HEADER) if fits(cells)), None)
    except Unreadable:
        return None


def whole(cell: str) -> str:
    """A whole number, however a spreadsheet wrote it: `14.0`, `1.4E+01`. Other text stays."""
    text = fold(cell).lstrip("+'").replace(",", ".")
    if re.fullmatch(r"[0-9]{1,9}(\.0{1,2}|\.0{4,9}|(\.[0-9]{1,9})?e\+0[0-9])?", text):
        return str(int(number)) if (number := Decimal(text)) == int(number) else cell
    return cell
