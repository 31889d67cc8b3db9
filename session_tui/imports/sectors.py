"""Traveller Map's three sector formats: tabs, columns and legacy."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from session_tui.common import names
from session_tui.common.prose import counted
from session_tui.common.refusal import Refusal
from session_tui.common.text import clean, excerpt, key
from session_tui.imports import grids
from session_tui.rules.traveller.worlds import UWP, World

MOST_WORLDS = 20_000
_LONGEST_ROW = 1000
_LEGACY = re.compile(rf"(.*?)([0-9]{{4}})\s+({UWP.pattern})(?!\S)", re.IGNORECASE)
_NAME_AFTER_HEX = re.compile(rf"\s*([0-9]{{4}})\s+(\S.*?)\s+({UWP.pattern})(?!\S)", re.IGNORECASE)
_TITLE = re.compile(r"^#\s*Name:[ \t]*([^(\r\n]+)", re.MULTILINE)


class Sector(NamedTuple):
    name: str
    worlds: list[World]
    skipped: list[str]


def _is_header(cells: list[str]) -> bool:
    return {"hex", "uwp"} <= {key(cell[:20]) for cell in cells} and not cells[0].startswith("#")


def from_grid(grid: grids.Grid, name: str, text: str) -> Sector | None:
    for rows in filter(None, [grid.quoteless and grid.quoteless(), grid.rows()]):
        header = grids.header(rows, _is_header)
        if header and not header[0].startswith('"'):  # A spreadsheet may have quoted it all.
            return _sector(header, rows, name, text)
    return None


def from_columns(lines: list[str], name: str) -> Sector | None:
    filled = [(n, line) for n, line in enumerate(lines, 1) if line.strip() and line[0] != "#"]
    for at, ((_, titles), (_, rule)) in enumerate(pairwise(filled[:200])):
        if re.fullmatch(r"[- ]+", rule.rstrip()) and _is_header(titles.split()):
            starts = [run.start() for run in re.finditer("-+", rule)]
            spans = list(pairwise([*starts, _LONGEST_ROW]))
            header, *rows = [
                (n, [clean(line[start:end]).strip() for start, end in spans])
                for n, line in [filled[at], *filled[at + 2 : at + 3 + MOST_WORLDS]]
            ]
            return _sector(header[1], rows, name, "\n".join(lines[:200]))
    return None


def from_legacy(lines: list[str], name: str) -> Sector | None:
    rows = []
    for number, line in enumerate(lines, 1):
        if "-" not in line or line[0] in "#$@" or len(line) > _LONGEST_ROW:
            continue
        if found := _LEGACY.match(line):
            rows.append((number, [_legacy_name(found[1], found[2]), found[2], found[3]]))
        elif found := _NAME_AFTER_HEX.match(line):
            rows.append((number, [_legacy_name(found[2], found[1]), found[1], found[3]]))
        elif re.search(r"[0-9]{4}\s+\S{5,9}-\S", line):
            rows.append((number, [line, "", ""]))
        if len(rows) > MOST_WORLDS:
            break
    if not any(cells[1] for _, cells in rows):
        return None
    return _sector(["Name", "Hex", "UWP"], rows, name, "\n".join(lines[:200]))


def _legacy_name(written: str, hex_: str) -> str:
    """Old files end a name with `.` or `+`, or put the hex where no name is known."""
    name = clean(written).strip().rstrip(".+ ")
    return "" if name == hex_ else name


def _sector(header: list[str], rows: Iterable[grids.NumberedCells], name: str, text: str) -> Sector:
    title = _TITLE.search(text[:5000])
    # Pasted text has no file name, and two such sectors must not replace each other.
    name = name or f"Sector {crc32(text.encode()) % 1000:03}"
    name = names.checked(excerpt(clean(title[1]) if title else name, names.LONGEST_NAME), "sector")
    columns = [key(cell) for cell in header]
    worlds, skipped = [], []
    for number, cells in rows:
        if cells[0].startswith("#") or cells == header or grids.is_rule(cells):
            continue
        row = dict(zip(columns, cells, strict=False))
        hex_, uwp, world = row.get("hex", ""), row.get("uwp", ""), row.get("name", "")
        hex_ = grids.whole(re.sub(r"^([0-9])[,. ]([0-9]{3})$", r"\1\2", hex_))
        if re.fullmatch("[0-9]{1,4}", hex_) and UWP.fullmatch(uwp):
            world = "" if world == "-" else excerpt(" ".join(world.split()), names.LONGEST_NAME)
            worlds.append(World(world, uwp.upper(), hex_.zfill(4), name))
        else:
            shown = excerpt(clean(" ".join(filter(None, cells))))
            skipped.append(f"Skipped line {number} ({shown}): it lacks a four-digit hex or a UWP.")
        if len(worlds) + len(skipped) > MOST_WORLDS:
            raise Refusal(f"A sector has at most {MOST_WORLDS:,} rows.")
    if not worlds:
        raise Refusal("The file has a sector's header, but no world with a hex and a UWP.")
    if len(skipped) > 10:
        skipped[10:] = [f"Skipped {counted(len(skipped) - 10, 'more line')} like these."]
    return Sector(name, list(dict.fromkeys(worlds)), skipped)
