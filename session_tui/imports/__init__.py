"""Characters and sectors, from the files that people already have. Content decides, never names."""

from pathlib import Path

from session_tui.client import Answer, Client
from session_tui.common.prose import toned
from session_tui.common.refusal import Refusal
from session_tui.common.text import clean
from session_tui.imports import generator, grids, party, sectors, spreadsheets, stat_blocks
from session_tui.imports.drafts import Reading
from session_tui.store.files import explained

LARGEST_FILE = grids.LARGEST_FILE


def import_file(client: Client, path: Path) -> Answer:
    with explained("read the file"):
        if path.exists() and not (path.is_file() or path.is_fifo()):
            raise Refusal(f"{path} is not a file.")
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    return import_content(client, content, clean(path.stem))


def import_content(client: Client, content: bytes, name: str) -> Answer:
    """All of it is taken in as one undoable step, or none of it."""
    if len(content) > LARGEST_FILE:
        raise Refusal(f"The file is over the limit of {LARGEST_FILE // 10**6} MB.")
    client.catch_up()
    match _read(client, content, name):
        case sectors.Sector(title, worlds, skipped):
            return Answer(said=[*client.add_sector(title, worlds).said, *toned(skipped, "accent")])
        case reading:
            return party.enlist(client, reading)


def _read(client: Client, content: bytes, name: str) -> Reading | sectors.Sector:
    text = "" if grids.is_workbook(content) else grids.decoded(content)
    if generator.is_json(text):
        return generator.read(text, name)
    sheets = client.rules.sheets
    for grid in grids.from_text(text) if text else grids.from_workbook(content):
        if found := sectors.from_grid(grid, name, text) or spreadsheets.read(grid, sheets):
            return found
    lines = text.splitlines()
    if sector := sectors.from_columns(lines, name):
        return sector
    sector, blocks = sectors.from_legacy(lines, name), stat_blocks.read(lines)
    if sector and len(sector.worlds) > len(blocks.drafts):
        return sector
    if blocks.drafts or blocks.skipped:
        return blocks
    raise Refusal(
        "This is neither a party nor a sector: it has no header row with Name and an ability, "
        "UPP or skill, no stat block with a name and a UPP, and no world with a hex and a UWP."
    )
