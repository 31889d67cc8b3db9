"""Snapshots, search indexes and tallies. All of it comes from the journal, and can be made again.

A cache file holds named parts, each of them compressed JSON, and ends in a checksum.
"""

import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec import Struct, json, msgpack

from session_tui.campaign.snapshot import Snapshot
from session_tui.campaign.state import State
from session_tui.common.platforms import patiently
from session_tui.store import files
from session_tui.store.files import Damaged
from session_tui.store.folder import Folder
from session_tui.store.journal_file import Span

VERSION = 6
"""Raise this when the snapshot, the index, the tally or the narration changes."""
ENDING = f"-v{VERSION}.bin"

_OWN_FILES = ("state", "memos")
"""These kinds are kept for only some journal files. The others share one file for each."""

T = TypeVar("T")


class _Contents(Struct, array_like=True):
    chain: str
    """The digest of the history that it was made from."""
    parts: dict[str, bytes]


_CONTENTS = msgpack.Decoder(_Contents)


def _path(folder: Folder, kind: str, chain: str) -> Path:
    return folder.cache / f"{kind if kind in _OWN_FILES else 'index'}-{chain}{ENDING}"


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)


def read_parts(path: Path) -> dict[str, bytes]:
    """The parts of a cache file, once it is checked against its checksum and its name."""
    whole = patiently(path.read_bytes)
    content, checksum = whole[:-4], whole[-4:]
    if not content or _checksum(content) != checksum:
        raise Damaged(path, "it fails its checksum")
    contents = _CONTENTS.decode(content)
    if not path.name.endswith(f"-{contents.chain}{ENDING}"):
        raise Damaged(path, "it was made from another history")
    return contents.parts


def _unpacked(part: bytes | None, shape: type[T]) -> T | None:
    with suppress(ValueError, zlib.error):
        return json.decode(zlib.decompress(part), type=shape) if part else None
    return None


def cached_state(folder: Folder, chain: str) -> State | None:
    """The state that the history with a digest leads to, if a snapshot of it survives."""
    with suppress(OSError, Damaged):
        snapshot = _unpacked(read_parts(_path(folder, "state", chain)).get("state"), Snapshot)
        return snapshot.state if snapshot else None
    return None


class Cache:
    """Holds one value of each kind for a finished journal file."""

    def __init__(self, folder: Folder, report: Callable[[str], None]) -> None:
        self._folder = folder
        self._report = report
        self._last_read: tuple[str, dict[str, bytes]] = "", {}

    def get(self, kind: str, span: Span, shape: type[T]) -> T | None:
        return _unpacked(self._part(kind, span), shape)

    def lacks(self, kind: str, span: Span, words: Iterable[str]) -> set[str]:
        """The words that are sure to be nowhere in a value, found without decoding it."""
        with suppress(zlib.error):
            if part := self._part(kind, span):
                text = zlib.decompress(part)
                return {word for word in words if json.encode(word)[1:-1] not in text}
        return set()

    def _part(self, kind: str, span: Span) -> bytes | None:
        chain, parts = self._last_read
        if chain != span.chain or kind not in parts:
            parts = self._parts(_path(self._folder, kind, span.chain))
            self._last_read = span.chain, parts
        return parts.get(kind)

    def _parts(self, path: Path) -> dict[str, bytes]:
        try:
            return read_parts(path)
        except OSError:
            return {}
        except Damaged:
            with suppress(OSError):
                path.replace(path.with_suffix(".damaged"))
            name = f"cache/{path.name}"
            self._report(f"{name} was damaged; it is set aside and rebuilt. Nothing is lost.")
            return {}

    def put(self, kind: str, span: Span, value: object) -> None:
        """Keeps a value if it can. A failure costs only time later, so it refuses nothing."""
        path = _path(self._folder, kind, span.chain)
        parts = self._parts(path) | {kind: zlib.compress(json.encode(value))}
        self._last_read = span.chain, parts
        content = msgpack.encode(_Contents(span.chain, parts))
        with suppress(OSError):
            self._folder.cache.mkdir(exist_ok=True)
            files.replace_file(path, content + _checksum(content))

    def put_only(self, kind: str, span: Span, value: object) -> None:
        """Keeps a value that covers all the files up to this one, in place of any earlier."""
        self.put(kind, span, value)
        with suppress(OSError):
            for path in self._folder.cache.glob(f"{kind}-*{ENDING}"):
                if path != _path(self._folder, kind, span.chain):
                    path.unlink()

    def drop(self, kind: str, span: Span) -> None:
        """Deletes a value of a kind that has its own file."""
        with suppress(OSError):
            _path(self._folder, kind, span.chain).unlink()
