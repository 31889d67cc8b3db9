"""TinyDB files that survive a crash and show any damage.

Each document is a body and its checksum. A write goes to a file alongside, is flushed to
the disk and then renamed into place, so a reader sees the old file or the new one, whole.
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar
from zlib import crc32

import msgspec
from msgspec import Raw, Struct, json
from tinydb import Storage, TinyDB
from tinydb.table import Document

from session_tui.common.refusal import Refusal

TABLE = "records"

T = TypeVar("T")


class Damaged(Refusal):
    def __init__(self, path: Path, how: str) -> None:
        advice = "It was left as it is; 'session-tui verify' can copy out all that is intact."
        super().__init__(f"{path} is damaged: {how}. {advice}")
        self.path = path
        self.how = how


class _Sealed(Struct, forbid_unknown_fields=True):
    crc: int
    body: Raw


_FILE = json.Decoder(dict[str, dict[str, _Sealed]])
_RECORD = re.compile(rb'"([0-9]{1,12})":\{"crc":([0-9]{1,10}),"body":')


@contextmanager
def explained(doing: str) -> Iterator[None]:
    """Turns a failure of the file system into a refusal that names the cause."""
    try:
        yield
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        raise Refusal(f"Could not {doing}: {error.strerror or error}{where}.") from error


def replace_file(path: Path, content: bytes) -> None:
    """Readable by the owner only."""
    aside = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with open(aside, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        aside.replace(path)
    except OSError:
        with suppress(OSError):
            aside.unlink()
        raise


def sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class SealedStorage(Storage):
    """Reads its file once: open a new one to see what another process wrote."""

    def __init__(self, path: Path, *, fresh: bool = False) -> None:
        self.path = path
        self.content = b"" if fresh else path.read_bytes()
        self.documents = {} if fresh else self._unsealed()

    def _unsealed(self) -> dict[str, Any]:
        try:
            records = _FILE.decode(self.content)[TABLE]
        except (ValueError, KeyError, RecursionError):
            raise Damaged(self.path, "it is cut short or garbled") from None
        for n, sealed in records.items():
            if crc32(sealed.body, crc32(n.encode())) != sealed.crc:
                raise Damaged(self.path, f"record {n[:12]!r} fails its checksum")
        return {n: {"crc": sealed.crc, "body": sealed.body} for n, sealed in records.items()}

    def read(self) -> dict[str, dict[str, Any]]:
        return {TABLE: self.documents}

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        content = json.encode(data)
        before = self.content or (self.path.read_bytes() if self.path.exists() else b"")
        replace_file(self.path, content)
        try:
            sync_folder(self.path.parent)
        except OSError:
            # The caller will report that nothing was saved, so make that true.
            replace_file(self.path, before) if before else self.path.unlink()
            raise
        self.content, self.documents = content, data[TABLE]


class RecordFile:
    """One file of numbered values."""

    def __init__(self, path: Path, *, fresh: bool = False) -> None:
        self.path = path
        self._database = TinyDB(path, fresh=fresh, storage=SealedStorage)
        assert isinstance(self._database.storage, SealedStorage)
        self._storage = self._database.storage

    @property
    def size(self) -> int:
        return len(self._storage.content)

    def numbers(self) -> list[str]:
        return list(self._storage.documents)

    def get(self, n: int, kind: type[T]) -> T:
        try:
            return json.decode(self._storage.documents[str(n)]["body"], type=kind)
        except (KeyError, msgspec.DecodeError):
            raise Damaged(self.path, f"record {n} is missing or unreadable") from None

    def add(self, values: Iterable[tuple[int, object]]) -> None:
        """All are on the disk when this returns, or none is."""
        self._database.table(TABLE).insert_multiple(_sealed(n, value) for n, value in values)


def _sealed(n: int, value: object) -> Document:
    body = json.encode(value)
    return Document({"crc": crc32(body, crc32(b"%d" % n)), "body": Raw(body)}, n)


def load(path: Path, kind: type[T]) -> T:
    """The value in a file that holds just one."""
    return RecordFile(path).get(1, kind)


def save(path: Path, value: object) -> None:
    RecordFile(path, fresh=True).add([(1, value)])


def intact(content: bytes, kind: type[T]) -> dict[int, T]:
    """The records of a damaged file that still pass their checksums."""
    heads = list(_RECORD.finditer(content))
    found = {}
    for head, end in zip(
        heads, [*(head.start() for head in heads[1:]), len(content)], strict=False
    ):
        seed, rest = crc32(head[1]), content[head.end() : end]
        checksum, start = seed, 0
        for brace in re.finditer(rb"[}\]]", rest):
            checksum, start = crc32(rest[start : brace.end()], checksum), brace.end()
            if checksum == int(head[2]):
                with suppress(msgspec.DecodeError):
                    found[int(head[1])] = json.decode(rest[:start], type=kind)
                break
    return found
