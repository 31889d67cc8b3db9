"""Characters, sectors and adventures, from people's own files. Content decides, never names.

A reader turns a file into records. `party` turns those into commands, and `report` tells of it.
"""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from session_tui.client import Answer, Client
from session_tui.common.prose import Line, counted, toned
from session_tui.common.refusal import Refusal
from session_tui.common.text import clean
from session_tui.imports import (
    adventures,
    grids,
    markup,
    objects,
    party,
    sectors,
    skill_lines,
    spreadsheets,
    stat_blocks,
    trees,
)
from session_tui.imports.records import MOST_CHARACTERS, Reading
from session_tui.imports.sectors import Sector
from session_tui.imports.vocabulary import Vocabulary
from session_tui.store.files import explained

LARGEST_FILE = grids.LARGEST_FILE
LONGEST_TEXT, MOST_LINES = 1_000_000, 20_000
_TOO_LONG = (
    "This is neither a table nor a sector, and it is too long for a party: other text may hold "
    f"{MOST_CHARACTERS:,} characters, in {LONGEST_TEXT // 10**6} MB and {MOST_LINES:,} lines. "
    "Copy the party into a file of its own."
)
_NEITHER = (
    "This is neither a party nor a sector: it has no header row with Name and an ability, UPP or "
    "skill, no character with a UPP or scores, and no world with a hex and a UWP."
)


class Proposal(NamedTuple):
    """An import that has been read and checked, but has changed nothing yet."""

    summary: list[Line]
    apply: Callable[[], Answer]
    """Brings it in, as one undoable step."""
    has_characters: bool = True


def import_file(client: Client, path: Path, *, npc: bool = False) -> Answer:
    return import_content(client, *load(path), npc=npc)


def import_content(client: Client, content: bytes, name: str, *, npc: bool = False) -> Answer:
    return propose(client, content, name, npc=npc).apply()


def load(path: Path) -> tuple[bytes, str]:
    """A file's content, and the name for whatever in it has none."""
    with explained("read the file"):
        if path.exists() and not (path.is_file() or path.is_fifo()):
            raise Refusal(f"{path} is not a file.")
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1), clean(path.stem)


def propose(client: Client, content: bytes, name: str, *, npc: bool = False) -> Proposal:
    if len(content) > LARGEST_FILE:
        raise Refusal(f"The file is over the limit of {LARGEST_FILE // 10**6} MB.")
    client.catch_up()
    if grids.is_workbook(content):
        found = _read_workbook(content, name, party.vocabulary(client))
    elif adventure := adventures.read(client, text := grids.decode(content)):
        if npc:
            raise Refusal("This is an adventure, so its own lines say who is an NPC.")
        return Proposal(
            adventure.rehearse(client), lambda: adventure.run(client), has_characters=False
        )
    else:
        is_large = len(content) > LONGEST_TEXT
        found = _read_text(text, name, party.vocabulary(client), is_large=is_large)
    if isinstance(found, Sector):
        if npc:
            raise Refusal("This is a sector, so it cannot come in as NPCs.")
        return _propose_sector(client, found)
    found.name_the_nameless(name)
    found.drop_repeats()
    characters = party.PartyImport(client, found, npc=npc)

    def apply() -> Answer:
        characters.run()
        return Answer(said=characters.report.after())

    return Proposal(characters.report.before(), apply)


def _propose_sector(client: Client, sector: Sector) -> Proposal:
    skipped = toned(sector.skipped, "accent")
    read = f"Read the sector {sector.name}, with {counted(len(sector.worlds), 'world')}."
    return Proposal(
        [[(read, "")], *skipped],
        lambda: Answer(said=[*client.add_sector(sector.name, sector.worlds).said, *skipped]),
        has_characters=False,
    )


def _read_workbook(content: bytes, name: str, vocabulary: Vocabulary) -> Reading | Sector:
    sheets = list(grids.from_workbook(content))
    for grid in sheets:
        if found := sectors.from_grid(grid, name, "") or spreadsheets.read(grid, vocabulary):
            return found
    if reading := _read_unusual_table(sheets, vocabulary):
        return reading
    raise Refusal(_NEITHER)


def _read_text(text: str, name: str, vocabulary: Vocabulary, *, is_large: bool) -> Reading | Sector:
    if trees.is_json(unwrapped := trees.unwrapped(text)):
        is_hopeless = is_large and objects.lacks_scores(unwrapped, vocabulary)
        reading = objects.read(
            [] if is_hopeless else trees.from_json(unwrapped), vocabulary, "JSON"
        )
        if not (reading.records or reading.losses):
            raise Refusal("This JSON is not a party: no object in it has a UPP or scores.")
        return reading
    lines = grids.lines(text)
    for grid in grids.from_text(text):
        if sector := sectors.from_grid(grid, name, text):
            return sector
    if sector := sectors.from_columns(lines, name):
        return sector
    is_long = is_large or len(lines) > MOST_LINES
    if not is_long and (found := _read_yaml(lines, vocabulary)):
        return found
    # Markdown may hold several tables with text between, so it is read line by line.
    tables = [] if markup.has_table(text) else list(grids.from_text(text))
    for grid in tables:
        if rows := spreadsheets.read(grid, vocabulary):
            return rows
    if rows := _read_unusual_table(tables, vocabulary):
        return rows
    sector = sectors.from_legacy(lines, name)
    if sector and 2 * len(sector.worlds) > len(lines):
        return sector
    if is_long:
        raise Refusal(_TOO_LONG)
    blocks = stat_blocks.read(lines, vocabulary)
    if sector and len(sector.worlds) > len(blocks.records):
        return sector
    if not (blocks.records or blocks.losses):
        raise Refusal(_NEITHER)
    return blocks


def _read_unusual_table(tables: list[grids.Grid], vocabulary: Vocabulary) -> Reading | None:
    for grid in tables:
        if reading := spreadsheets.read_turned(grid, vocabulary):
            return reading
        spreadsheets.refuse_if_nameless(grid, vocabulary)
    return None


def _read_yaml(lines: list[str], vocabulary: Vocabulary) -> Reading | None:
    """Much plain text is YAML by chance, so it counts only if each document holds a character."""
    try:
        documents = [one for one in trees.from_yaml(trees.unwrapped("\n".join(lines))) if one.value]
    except trees.Malformed:
        return None
    if all(map(trees.reads_as_text, documents)):
        return None
    if not all(objects.read([one], vocabulary, "").records for one in documents):
        return None
    reading = objects.read(documents, vocabulary, "YAML")
    comments = {n: line for n, line in enumerate(lines, 1) if re.match("#+ ", line)}
    if comments and not all(record.name for record in reading.records):
        return None  # The comment may be a Markdown heading, which names the character.
    for number, comment in comments.items():
        if skill_lines.mentions_skills(comment, vocabulary):
            reading.skip(number, clean(comment), "it is a comment.")
    return reading
