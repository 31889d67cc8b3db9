"""One file of the journal, and what its name says about it.

Each entry has a digest of itself and of all the entries before it. A file's name gives the
digest that it follows and the one that it ends at, so two files with one name hold the same
entries, and no copy can overwrite play that it lacks.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from session_tui.campaign.entries import Entry
from session_tui.store import bodies
from session_tui.store.files import Damaged
from session_tui.store.records import RecordFile, entry_record

_NAME = re.compile(r"([0-9]{9})-([0-9]{9})-([0-9a-z_]+)(?:-([0-9a-f]{16}))?\.json")


class Span(NamedTuple):
    """The entries that a journal file holds. In an empty one, `chain` is what it `follows`."""

    first: int
    last: int
    follows: str
    chain: str

    @classmethod
    def empty(cls, after: int, chain: str) -> "Span":
        return cls(after + 1, after, chain, chain)

    @property
    def numbers(self) -> range:
        return range(self.first, self.last + 1)

    @property
    def name(self) -> str:
        ending = f"-{self.chain}" if self.last >= self.first else ""
        return f"{self.first:09}-{self.last:09}-{self.follows}{ending}.json"


@lru_cache(maxsize=4096)
def span_named(name: str) -> Span | None:
    """What a file's name says that it holds; None if no journal file would be given that name."""
    if not (found := _NAME.fullmatch(name)):
        return None
    first, last = int(found[1]), int(found[2])
    if found[4]:
        return Span(first, last, found[3], found[4]) if 0 < first <= last else None
    return Span.empty(0, found[3]) if (first, last) == (1, 0) else None


class JournalFile:
    """One file of entries, checked against its name. They are decoded when first asked for."""

    def __init__(self, folder: Path, span: Span, *, fresh: bool = False) -> None:
        self.span = span
        self.records = RecordFile(folder / span.name, fresh=fresh)
        self._entries: dict[int, Entry] = {}
        if not self._is_as_named():
            raise Damaged(self.path, "it holds other entries than its name says")

    def _is_as_named(self) -> bool:
        """Each digest was checked against the one before as the file was read."""
        span, records = self.span, self.records
        if not span.numbers:
            return not records
        ends = records.record(span.first)["follows"], records.record(span.last)["chain"]
        return ends == (span.follows, span.chain)

    @property
    def path(self) -> Path:
        return self.records.path

    def __getitem__(self, n: int) -> Entry:
        if (entry := self._entries.get(n)) is None:
            entry = self._entries[n] = self.records.get(n, bodies.decode)
        return entry

    def add(self, entries: Sequence[Entry]) -> None:
        """Saves a longer file, under its own name, beside this one."""
        records, chain = {}, self.span.chain
        for entry in entries:
            n, body = entry.n, bodies.encode(entry)
            records[n] = entry_record(n, body, chain, is_first=n == self.span.first)
            chain = records[n]["chain"]
        longer = self.span._replace(last=self.span.last + len(entries), chain=chain)
        self.records.add(records, save_as=self.path.with_name(longer.name))
        self._entries |= {entry.n: entry for entry in entries}
        self.span = longer
