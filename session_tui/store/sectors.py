"""Imported sectors. Each is a file of its own, read only when a world is looked up."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from msgspec import json

from session_tui.rules.traveller.worlds import World
from session_tui.store import files
from session_tui.store.folder import Folder


def save(folder: Folder, worlds: Sequence[World]) -> str:
    """The file is named after its content and never replaced, so undo can return to it."""
    from hashlib import sha256

    name = sha256(json.encode(worlds)).hexdigest()[:16]
    if not (path := folder.sector(name)).exists():
        with files.explained("save the sector"):
            folder.sectors.mkdir(exist_ok=True)
            files.sync_folder(folder.path)
            files.save(path, worlds)
    return name


def worlds(folder: Folder, sectors: Mapping[str, str]) -> list[World]:
    return [world for name in sectors.values() for world in _read(folder.sector(name))]


@lru_cache(maxsize=64)
def _read(path: Path) -> list[World]:
    with files.explained("read a sector"):
        return files.load(path, list[World])
