"""Reading a campaign as version 0.1.0 stored it.

Its journal files are named by their first entry alone, and `bookmark.json` names the newest.
Its caches are never read, since nothing ties them to a history.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, json

from session_tui.campaign.entries import Entry
from session_tui.common.refusal import Refusal
from session_tui.migration.entries import upgraded
from session_tui.store import records
from session_tui.store.files import Damaged
from session_tui.store.folder import Folder, Settings
from session_tui.store.records import Record, RecordFile
from session_tui.store.verification import Damage


class Bookmark(Struct):
    """The first entry of the newest journal file, and a spare copy of the settings."""

    settings: Settings
    newest: int = 0


def invitations_path(folder: Folder) -> Path:
    return folder.path / "invitations.json"


def read_journal(folder: Folder, damage: Damage) -> list[dict[int, Record]]:
    """The records of each journal file that is sound. All that is wrong goes into `damage`."""
    paths = {int(path.stem): path for path in folder.format_1_files()}
    bookmark = folder.format_1_bookmark
    # An upgrade deletes the bookmark before the files, and only once they are all converted.
    if bookmark.exists() or not folder.has_journal():
        with damage.noting(bookmark):
            if newest := records.load(bookmark, Bookmark).newest:
                paths.setdefault(newest, _journal_path(folder, newest))
    found = []
    expected: int | None = 1
    for first, path in sorted(paths.items()):
        if expected and first > expected:
            damage[_journal_path(folder, expected)] = "it is missing, or the file before is short"
        elif expected and first < expected:
            damage[path] = "it is from another history than the file before"
        expected = None
        with damage.noting(path):
            held = dict(RecordFile(path))
            if not held or list(held) != list(range(first, first + len(held))):
                raise Damaged(path, "its entries are out of sequence")
            found.append(held)
            expected = first + len(held)
    return found


def _journal_path(folder: Folder, first: int) -> Path:
    return folder.journal / f"{first:09}.json"


def documents(found: Iterable[dict[int, Record]]) -> Iterator[dict[str, Any]]:
    return (json.decode(held[n]["body"]) for held in found for n in sorted(held))


def convert(found: Iterable[dict[int, Record]], settings: Settings) -> Iterator[Entry]:
    try:
        yield from upgraded(documents(found), settings.rules)
    except msgspec.DecodeError as error:
        raise Refusal(f"An entry is not as version 0.1.0 writes them: {error}.") from None
