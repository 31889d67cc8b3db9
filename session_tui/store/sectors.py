"""Imported sectors. Each is a file of its own, read only when a world is looked up."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from msgspec import json

from session_tui.campaign.state import State
from session_tui.rules.traveller.worlds import World
from session_tui.store import files, records
from session_tui.store.folder import Folder


def save(folder: Folder, worlds: Sequence[World]) -> str:
    """Gives the file's name. That comes from its content, so undo can always return to it."""
    from hashlib import sha256

    name = sha256(json.encode(worlds)).hexdigest()[:16]
    if not (path := folder.sector(name)).exists():
        with files.explained("save the sector"):
            files.make_folder(folder.sectors)
            records.save(path, worlds)
    return name


def worlds(folder: Folder, sectors: Mapping[str, str]) -> list[World]:
    return [world for name in sectors.values() for world in _read(folder.sector(name))]


@lru_cache(maxsize=64)
def _read(path: Path) -> list[World]:
    with files.explained("read a sector"):
        return records.load(path, list[World])


def known_worlds(folder: Folder, state: State) -> list[World]:
    """Those of the imported sectors, and any other that has been visited."""
    imported = worlds(folder, state.sectors)
    names = {world.key for world in imported}
    return [*imported, *(world for world in state.visited.values() if world.key not in names)]
