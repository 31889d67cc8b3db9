"""From a file's bytes to text, and to rows of cells."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from bs4.dammit import UnicodeDammit

from session_tui.common.refusal import Refusal
from session_tui.common.text import clean, fold, without_colour

LARGEST_FILE = 20_000_000
MOST_ROWS = 100_000
LONGEST_ROW = 100_000
_TOO_MANY_ROWS = f"The file has more than {MOST_ROWS:,} rows."
_MOST_COLUMNS = 500
_ROWS_ABOVE_HEADER = 200
_ENCODINGS = ["utf-8", "windows-1252", "latin-1"]
"""Tried in turn, unless the file begins with a byte-order mark."""
_SEPARATORS = "\t,;|"

Row = tuple[int, list[str]]
"""A row's number in its file, and its cells."""


class Grid(NamedTuple):
    rows: Callable[[], Iterator[Row]]
    """From the top, without the empty ones."""
    quoteless: Callable[[], Iterator[Row]] | None = None
    """The same for tab-separated text, with quotes taken as letters."""
    others: tuple[str, ...] = ()
    """The other sheets of its workbook."""


def decoded(content: bytes) -> str:
    text = UnicodeDammit(content, user_encodings=_ENCODINGS).unicode_markup or ""
    if "\0" in text:
        raise Refusal("This is not a text file or an .xlsx workbook. Save it as CSV or xlsx.")
    if not text.strip():
        raise Refusal("The file is empty.")
    return without_colour(text)


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def from_text(text: str) -> Iterator[Grid]:
    """The text under each separator that it holds; the one that yields a header is right."""
    if max(text.count("\n"), text.count("\r")) > MOST_ROWS:
        raise Refusal(_TOO_MANY_ROWS)
    if max(map(len, text.splitlines())) > LONGEST_ROW:
        raise Refusal(f"The file has a row of over {LONGEST_ROW:,} characters.")
    for separator in filter(text.__contains__, _SEPARATORS):
        quoteless = partial(_split, text, separator, csv.QUOTE_NONE) if separator == "\t" else None
        yield Grid(partial(_split, text, separator, csv.QUOTE_MINIMAL), quoteless)


def _split(text: str, separator: str, quoting: Any) -> Iterator[Row]:
    source = io.StringIO(text, newline=None)
    reader = csv.reader(source, delimiter=separator, quoting=quoting, skipinitialspace=True)
    try:
        yield from _tidied((reader.line_num, cells) for cells in reader)
    except csv.Error as error:
        raise Unreadable(f"Line {reader.line_num} cannot be read as a row: {error}.") from None


class Unreadable(Refusal):
    """The text is no table, at least under this separator."""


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
    for title, rows in sheets.items():
        yield Grid(rows.__iter__, others=tuple(other for other in sheets if other != title))


def _sheets(content: bytes) -> dict[str, list[Row]]:
    import openpyxl

    sheets = {}
    with warnings.catch_warnings(action="ignore"):
        book: Any = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        for sheet in sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
            sheet.reset_dimensions()
            rows = enumerate(islice(sheet.iter_rows(values_only=True), MOST_ROWS + 1), 1)
            if found := list(_tidied((n, map(_shown, row[:_MOST_COLUMNS])) for n, row in rows)):
                sheets[clean(sheet.title)] = found
    return sheets


def _shown(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value)) if abs(value) < 1e15 else f"{value:.12e}"
    return "" if value is None else str(value)


def _tidied(rows: Iterable[tuple[int, Iterable[str]]]) -> Iterator[Row]:
    for number, raw in rows:
        cells = [
            "\n".join(" ".join(clean(part).split()) for part in cell.splitlines()).strip()
            for cell in raw
        ]
        if any(cells):
            if number > MOST_ROWS:
                raise Refusal(_TOO_MANY_ROWS)
            yield number, cells


def header(rows: Iterator[Row], fits: Callable[[list[str]], bool]) -> list[str] | None:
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
