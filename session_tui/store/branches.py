"""Sorting every record that can still be read into the histories that it belongs to.

This trusts no file's name, so it finds play in damaged files, in conflict copies and on both
sides of a merge.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, json

from session_tui.store.files import Damaged
from session_tui.store.folder import Folder, is_clutter
from session_tui.store.records import Record, RecordFile, digest
from session_tui.store.salvage import intact_records

_MERGE_MARKER = re.compile(rb"^[<=>|]{7}.*", re.MULTILINE)


class Piece:
    """The readable entries of one file, or of one side of a merge in it."""

    def __init__(self, path: Path, records: dict[int, Record], *, cut_short: bool = False) -> None:
        self.path = path
        self.records = records
        self.cut_short = cut_short
        self.first, self.last = min(records), max(records)
        self.has_digests = bool(records[self.first]["chain"])
        """False in format 1."""
        self.began, self.ended = (played_at(records[n]) or 0.0 for n in (self.first, self.last))


class Branch(NamedTuple):
    """One history, as far as it can be read."""

    newest: Piece
    records: dict[int, Record]


class _Timed(Struct):
    at: float


def played_at(record: Record) -> float | None:
    """The real time of an entry, in any format; None for a record that is not an entry."""
    with suppress(ValueError):
        return json.decode(record["body"], type=_Timed).at
    return None


def _identity(record: Record) -> str | int | None:
    """What all copies of an entry share: its digest, or in format 1 its checksum."""
    return record["chain"] or record["crc"]


class KnownEntries:
    """The entries of some pieces, for asking what other pieces would add to them."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        records = [item for piece in pieces for item in piece.records.items()]
        self._identities = {(n, _identity(record)) for n, record in records}
        self._times = {(n, bool(record["chain"]), played_at(record)) for n, record in records}

    def count_new(self, piece: Piece) -> int:
        """An upgrade changes how an entry is stored, so in the other format its time stands in."""
        return sum(
            (n, _identity(record)) not in self._identities
            and (n, not record["chain"], played_at(record)) not in self._times
            for n, record in piece.records.items()
        )


def journal_paths(folder: Folder) -> list[Path]:
    """Every file in `journal/`, and in any copy of that folder beside it."""
    tops = sorted(folder.path.glob("journal*"))
    paths = (path for top in tops for path in [top, *sorted(top.rglob("*"))])
    return [path for path in paths if not path.is_dir() and not is_clutter(path.name)]


def read_pieces(paths: Iterable[Path]) -> Iterator[Piece]:
    for path in paths:
        with suppress(OSError):
            for records, cut_short in _readable_parts(path):
                if records and played_at(records[max(records)]) is not None:
                    yield Piece(path, records, cut_short=cut_short)


def _readable_parts(path: Path) -> Iterator[tuple[dict[int, Record], bool]]:
    try:
        yield dict(RecordFile(path)), False
    except Damaged:
        for side in _MERGE_MARKER.split(path.read_bytes()):
            if records := intact_records(side):
                last = records[max(records)]
                ending = (
                    f'{last["chain"]}"'.encode() if last["chain"] else bytes(last["body"])
                ) + b"}}}"
                yield records, not side.rstrip().endswith(ending)


def sort_into_branches(pieces: list[Piece]) -> list[Branch]:
    """The histories that some pieces, all in one format, make."""
    branches: list[Branch] = []
    for piece in sorted(pieces, key=lambda piece: (-piece.last, piece.cut_short)):
        n, last = piece.last, _identity(piece.records[piece.last])
        if holders := [b for b in branches if n in b.records and _identity(b.records[n]) == last]:
            for branch in holders:
                branch.records.update(piece.records)  # A copy can make up for a damaged file.
        else:
            branches.append(_branch_ending_in(piece, pieces))
    return branches


def _branch_ending_in(newest: Piece, pieces: list[Piece]) -> Branch:
    records, piece = dict(newest.records), newest
    while earlier := [other for other in pieces if _may_precede(other, piece)]:
        before = max(earlier, key=partial(_fit, later=piece))
        records |= {n: record for n, record in before.records.items() if n < piece.first}
        piece = before
    return Branch(newest, records)


def _may_precede(earlier: Piece, later: Piece) -> bool:
    if earlier.first >= later.first:
        return False
    first = later.records[later.first]
    if later.has_digests and (joint := earlier.records.get(later.first - 1)):
        return digest(joint["chain"], later.first, first["body"]) == first["chain"]
    return _identity(earlier.records.get(later.first, first)) == _identity(first)


def _fit(earlier: Piece, later: Piece) -> tuple[bool, int, bool, float]:
    """Ranks what may precede a piece: what meets it, then what is nearest in number and time."""
    meets = later.first - 1 in earlier.records
    return meets, earlier.first, earlier.ended <= later.began, earlier.ended
