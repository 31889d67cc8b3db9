"""The entries, in files of bounded size, so that a save costs the same in any year."""

import os
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from session_tui.campaign.entries import Entry
from session_tui.store import files
from session_tui.store.files import Damaged, Volume
from session_tui.store.folder import Bookmark, Folder

MOST_ENTRIES = 200
MOST_BYTES = 200_000
_KEPT_OPEN = 4


class Chapter:
    """One file of the journal. Entries are decoded when they are first asked for."""

    def __init__(self, path: Path, first: int, *, fresh: bool = False) -> None:
        self.first = first
        self.volume = Volume(path, fresh=fresh)
        self.last = first + len(self.volume.numbers()) - 1
        self._entries: dict[int, Entry] = {}
        if self.volume.numbers() != [str(n) for n in range(first, self.last + 1)]:
            raise Damaged(path, "its entries are out of sequence")

    def __getitem__(self, n: int) -> Entry:
        if n not in self._entries:
            self._entries[n] = self.volume.get(n, Entry)
        return self._entries[n]

    @property
    def full(self) -> bool:
        return self.last - self.first + 1 >= MOST_ENTRIES or self.volume.size >= MOST_BYTES

    def add(self, entries: Sequence[Entry]) -> None:
        self.volume.add((entry.n, entry) for entry in entries)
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
            raise Damaged(self.folder.chapter(newest), "it is missing")
        if self.firsts and self.firsts[0] != 1:
            raise Damaged(self.folder.chapter(1), "it is missing")
        self._open: dict[int, Chapter] = {}
        self._following = lru_cache(maxsize=1)(lambda last: folder.chapter(last + 1))
        """Where the next file would be. An idle app asks many times a second."""
        self.head = self._read(self.firsts[-1] if self.firsts else 1)

    def _read(self, first: int) -> Chapter:
        return Chapter(self.folder.chapter(first), first, fresh=first not in self.firsts)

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
                chapter = self._read(first)
            if chapter.last < self.last_of(n):
                raise Damaged(
                    self.folder.chapter(chapter.last + 1),
                    "it is missing, or the file before is short",
                )
            self._keep(chapter)
        return self._open[first][n]

    def _keep(self, chapter: Chapter) -> None:
        self._open[chapter.first] = chapter
        if len(self._open) > _KEPT_OPEN:
            del self._open[next(iter(self._open))]

    def changed(self) -> bool:
        """Whether another process has written. Cheap, and safe to call from any thread."""
        head = self.head
        try:
            size = head.volume.path.stat().st_size
        except OSError:
            size = 0
        return size != head.volume.size or os.access(self._following(head.last), os.F_OK)

    def catch_up(self) -> None:
        while self.changed():
            head = Chapter(self.head.volume.path, self.head.first)
            if head.last < self.last:
                raise Damaged(head.volume.path, "it has lost entries since it was opened")
            self._turn_to(head)
            if not self.folder.chapter(head.last + 1).exists():
                return
            self._turn_to(Chapter(self.folder.chapter(head.last + 1), head.last + 1))

    def _turn_to(self, head: Chapter) -> None:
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
