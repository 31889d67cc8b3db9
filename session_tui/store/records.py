"""TinyDB files that survive a crash and show any damage.

Each file has one table, `records`. A document holds a value and its checksum, or else an entry and
a digest of it and of all the entries before it. The files are plain JSON, which stock TinyDB can
open and query.
"""

from collections.abc import Callable, Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any, TypedDict, TypeVar, cast
from zlib import crc32

import msgspec
from msgspec import Raw, Struct, json
from msgspec.structs import asdict
from tinydb import Storage, TinyDB
from tinydb.table import Document

from session_tui.common.platforms import flush_folder, patiently
from session_tui.store import files
from session_tui.store.files import Damaged

TABLE = "records"

T = TypeVar("T")


class Record(TypedDict):
    """A document as it is stored. Its body stays undecoded until it is asked for."""

    crc: int | None
    """None if it has a digest."""
    follows: str
    """For the first entry of a file, the digest of the history before it."""
    body: Raw
    chain: str
    """For an entry, the digest of the history that it ends. In format 1 there is none."""


class _Stored(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """A `Record` on its way in or out: msgspec can leave a body undecoded only in a struct."""

    crc: int | None = None
    follows: str = ""
    body: Raw
    chain: str = ""


_FILE = json.Decoder(dict[str, dict[str, _Stored]])


def checksum(n: int | str, body: bytes | Raw) -> int:
    return crc32(body, crc32(str(n).encode()))


def digest(follows: str, n: int | str, body: bytes | Raw) -> str:
    """The digest of a history, from that of the history before and its last entry."""
    return sha256(f"{follows} {n} ".encode() + body).hexdigest()[:16]


def value_record(n: int, body: bytes) -> Record:
    return Record(crc=checksum(n, body), follows="", body=Raw(body), chain="")


def entry_record(n: int, body: bytes, follows: str, *, is_first: bool) -> Record:
    chain = digest(follows, n, body)
    return Record(crc=None, follows=follows if is_first else "", body=Raw(body), chain=chain)


class CheckedStorage(Storage):
    """TinyDB's way to the disk: it checks each record that it reads, and writes a file whole.

    It reads its file once. Open a new one to see what another process wrote.
    """

    def __init__(self, path: Path, *, fresh: bool = False) -> None:
        self.path = path
        content = b"" if fresh else patiently(path.read_bytes)
        self.size = len(content)
        self._records = {} if fresh else self._check(content)

    def _check(self, content: bytes) -> dict[str, Any]:
        try:
            records = {n: asdict(each) for n, each in _FILE.decode(content)[TABLE].items()}
        except (ValueError, KeyError, RecursionError):
            conflicted = content.startswith(b"<<<<<<<")
            how = "it holds both sides of a merge" if conflicted else "it is cut short or garbled"
            raise Damaged(self.path, how) from None
        chain = ""
        for n, record in records.items():
            if record["chain"]:
                chain = digest(chain or record["follows"], n, record["body"])
                if chain != record["chain"]:
                    raise Damaged(self.path, f"entry {n[:12]!r} does not match its digest")
            elif record["crc"] != checksum(n, record["body"]):
                raise Damaged(self.path, f"record {n[:12]!r} fails its checksum")
        return records

    def read(self) -> dict[str, dict[str, Any]]:
        return {TABLE: self._records}

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        content = json.encode({TABLE: {n: _Stored(**each) for n, each in data[TABLE].items()}})
        before = self.path.read_bytes() if self.path.exists() else b""
        files.replace_file(self.path, content)
        try:
            flush_folder(self.path.parent)
        except OSError:
            # The caller will report that nothing was saved, so make that true.
            if before:
                files.replace_file(self.path, before)
            else:
                self.path.unlink()
            raise
        self.size, self._records = len(content), data[TABLE]


class RecordFile:
    """One TinyDB file of numbered values. A `fresh` one starts empty, whatever is on the disk."""

    def __init__(self, path: Path, *, fresh: bool = False) -> None:
        self.path = path
        database = TinyDB(path, fresh=fresh, storage=CheckedStorage)
        self._storage = cast(CheckedStorage, database.storage)
        self._table = database.table(TABLE)

    @property
    def size(self) -> int:
        return self._storage.size

    def __len__(self) -> int:
        return len(self._table)

    def __iter__(self) -> Iterator[tuple[int, Record]]:
        return ((document.doc_id, cast(Record, document)) for document in self._table)

    def record(self, n: int) -> Record:
        if (document := self._table.get(doc_id=n)) is None:
            raise Damaged(self.path, f"record {n} is missing")
        return cast(Record, document)

    def get(self, n: int, decode: Callable[[int, Raw], T]) -> T:
        try:
            return decode(n, self.record(n)["body"])
        except msgspec.DecodeError:
            raise Damaged(self.path, f"record {n} is unreadable") from None

    def add(self, records: Mapping[int, Record], *, save_as: Path | None = None) -> None:
        """Saves the file with more records. All are on the disk when this returns, or none is."""
        self._storage.path = save_as or self.path
        self._table.insert_multiple(Document(record, n) for n, record in records.items())
        self.path = self._storage.path


def load(path: Path, kind: type[T]) -> T:
    """The value in a file that holds just one."""
    return RecordFile(path).get(1, lambda _, body: json.decode(body, type=kind))


def save(path: Path, value: object) -> None:
    """Writes a file that holds just one value."""
    RecordFile(path, fresh=True).add({1: value_record(1, json.encode(value))})
