"""The entries, in files of bounded size, so that a save costs the same in any year."""

import os
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from session_tui.campaign.entries import Entry
from session_tui.store import files
from session_tui.store.files import Damaged, RecordFile
from session_tui.store.folder import Bookmark, Folder

MOST_ENTRIES = 200
MOST_BYTES = 200_000
_KEPT_OPEN = 4


class JournalFile:
    """One file of the journal. Entries are decoded when they are first asked for."""

    def __init__(self, path: Path, first: int, *, fresh: bool = False) -> None:
        self.first = first
        self.records = RecordFile(path, fresh=fresh)
        self.last = first + len(self.records.numbers()) - 1
        self._entries: dict[int, Entry] = {}
        if self.records.numbers() != [str(n) for n in range(first, self.last + 1)]:
            raise Damaged(path, "its entries are out of sequence")

    def __getitem__(self, n: int) -> Entry:
        if n not in self._entries:
            self._entries[n] = self.records.get(n, Entry)
        return self._entries[n]

    @property
    def full(self) -> bool:
        return self.last - self.first + 1 >= MOST_ENTRIES or self.records.size >= MOST_BYTES

    def add(self, entries: Sequence[Entry]) -> None:
        self.records.add((entry.n, entry) for entry in entries)
        self._entries |= {entry.n: entry for entry in entries}
        self.last = entries[-1].n


def numbered(folder: Path) -> list[int]:
    """The first entry of each journal file in a folder."""
    stems = (name.removesuffix(".json") for name in os.listdir(folder))  # noqa: PTH208
    return sorted(int(stem) for stem in stems if len(stem) == 9 and stem.isdecimal())


class Journal:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        # The bookmark comes first: another process may add a file, and then name it there.
        newest = files.load(folder.bookmark, Bookmark).newest
        self.firsts = numbered(folder.journal)
        if newest and newest not in self.firsts:
            raise Damaged(self.folder.journal_file(newest), "it is missing")
        if self.firsts and self.firsts[0] != 1:
            raise Damaged(self.folder.journal_file(1), "it is missing")
        self._open: dict[int, JournalFile] = {}
        self._following = lru_cache(maxsize=1)(lambda last: folder.journal_file(last + 1))
        """Where the next file would be. An idle app asks many times a second."""
        self.head = self._read(self.firsts[-1] if self.firsts else 1)

    def _read(self, first: int) -> JournalFile:
        return JournalFile(self.folder.journal_file(first), first, fresh=first not in self.firsts)

    @property
    def last(self) -> int:
        return self.head.last

    def first_of(self, n: int) -> int:
        """The first entry of the file that holds entry `n`."""
        return self.firsts[bisect_right(self.firsts, n) - 1]

    def last_of(self, n: int) -> int:
        following = bisect_right(self.firsts, n)
        return self.firsts[following] - 1 if following < len(self.firsts) else self.last

    def __getitem__(self, n: int) -> Entry:
        if n >= self.head.first:
            return self.head[n]
        first = self.first_of(n)
        if first not in self._open:
            with files.explained("read the campaign"):
                journal_file = self._read(first)
            if journal_file.last < self.last_of(n):
                raise Damaged(
                    self.folder.journal_file(journal_file.last + 1),
                    "it is missing, or the file before is short",
                )
            self._keep(journal_file)
        return self._open[first][n]

    def _keep(self, journal_file: JournalFile) -> None:
        self._open[journal_file.first] = journal_file
        if len(self._open) > _KEPT_OPEN:
            del self._open[next(iter(self._open))]

    def changed(self) -> bool:
        """Whether another process has written. Cheap, and safe to call from any thread."""
        head = self.head
        try:
            size = head.records.path.stat().st_size
        except OSError:
            size = 0
        return size != head.records.size or os.access(self._following(head.last), os.F_OK)

    def catch_up(self) -> None:
        while self.changed():
            head = JournalFile(self.head.records.path, self.head.first)
            if head.last < self.last:
                raise Damaged(head.records.path, "it has lost entries since it was opened")
            self._turn_to(head)
            if not self.folder.journal_file(head.last + 1).exists():
                return
            self._turn_to(JournalFile(self.folder.journal_file(head.last + 1), head.last + 1))

    def _turn_to(self, head: JournalFile) -> None:
        if head.first not in self.firsts[-1:]:
            self.firsts.append(head.first)
        if head.first != self.head.first:
            self._keep(self.head)
        self.head = head

    def append(self, entries: Sequence[Entry]) -> None:
        """The entries go into one file, in one write. The caller holds the lock."""
        head = self._read(self.last + 1) if self.head.full else self.head
        head.add(entries)
        begins_file = head.first not in self.firsts[-1:]
        self._turn_to(head)
        if begins_file:
            # The entries are safe, so nothing that follows may be reported as their failure.
            with suppress(OSError):
                files.save(self.folder.bookmark, Bookmark(self.folder.settings, head.first))
                for litter in self.folder.journal.glob(".*.tmp"):
                    litter.unlink()
