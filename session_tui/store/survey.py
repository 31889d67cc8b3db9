"""Which files in a journal's folders make the campaign's history, and what the others are.

Syncing and restoring leave other files there: earlier copies of the same history, branches
that were played elsewhere, and strays under names that we never give.
"""

import os
from bisect import bisect_left
from collections.abc import Iterator
from pathlib import Path

from session_tui.common.prose import listed
from session_tui.common.text import clean
from session_tui.store.files import Damaged
from session_tui.store.folder import Folder, is_clutter
from session_tui.store.journal_file import JournalFile, Span, span_named

_VERIFY = "'session-tui verify' can save each branch as a campaign of its own."

Listing = dict[str, tuple[int, ...]]


def listing(folder: Folder) -> Listing:
    """The few names in `journal/`, each with its `stamp`. Every save changes them."""
    with os.scandir(folder.journal) as found:
        return {each.name: stamp(each.stat()) for each in found if not is_clutter(each.name)}


def stamp(status: os.stat_result) -> tuple[int, ...]:
    """What changes when a file is written.

    Unlike mtime, ctime cannot be copied along with a file; but on Windows it is when it was made.
    """
    return status.st_size, status.st_ctime_ns, status.st_mtime_ns


class Survey:
    """One look at a journal's folders. When all is in order, it reads only the newest file."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.listing = listing(folder)
        self.places: dict[Span, Path] = {}
        """The folder that holds each file."""
        self.repeats: list[tuple[Path, Span]] = []
        """Files that hold only what the history holds anyway."""
        self.strays = list(folder.path.glob(f"{folder.journal.name}?*"))
        self.forks: list[Span] = []
        """The newest file of each other branch."""
        if folder.finished.name in self.listing:
            self._take_in(folder.finished, os.listdir(folder.finished))  # noqa: PTH208
        self._take_in(folder.journal, list(self.listing.keys() - {folder.finished.name}))
        self._ending_at = {span.chain: span for span in self.places if span.last}
        self.spans = self._choose_history()
        """The files of the history, oldest first."""
        self.head = self.read(self.spans[-1])

    def _take_in(self, place: Path, names: list[str]) -> None:
        for name in sorted(names):
            if not (span := span_named(name)):
                self.strays += [] if is_clutter(name) else [place / name]
            elif span in self.places:
                self.repeats.append((place, span))
            else:
                self.places[span] = place

    def read(self, span: Span) -> JournalFile:
        return JournalFile(self.places[span], span)

    def _choose_history(self) -> list[Span]:
        """The branch that was played last. Every process that looks makes the same choice."""
        branches = self._branches()
        if not branches:
            raise Damaged(self.folder.journal, "its files are missing")
        chosen = max(branches, key=self._last_played) if branches[1:] else branches[0]
        self.forks = [branch[-1] for branch in branches if branch is not chosen]
        oldest, newest = chosen[0], chosen[-1]
        if oldest.first > 1:
            how = f"the file that ends at entry {oldest.first - 1} is missing, or another history's"
            raise Damaged(self.folder.journal, how)
        if self.places[newest] == self.folder.finished:
            raise Damaged(self.folder.journal, f"the file after entry {newest.last} is missing")
        if oldest.follows != self.folder.settings.origin:
            raise Damaged(self.folder.settings_file, "it names other rules than the journal does")
        return chosen

    def _branches(self) -> list[list[Span]]:
        """Each line of files that holds entries which no longer line does."""
        branches: list[list[Span]] = []
        used: set[Span] = set()
        for span in sorted(self.places, key=lambda span: (-span.last, span)):
            if span in used:
                continue
            if any(self.chain_at(branch, span.last) == span.chain for branch in branches):
                self.repeats.append((self.places[span], span))
            else:
                branches.append(self._files_up_to(span))
                used.update(branches[-1])
        return branches

    def _files_up_to(self, newest: Span) -> list[Span]:
        spans = [newest]
        while (before := self._ending_at.get(spans[-1].follows)) and (
            before.last == spans[-1].first - 1
        ):
            spans.append(before)
        return spans[::-1]

    def chain_at(self, spans: list[Span], n: int) -> str | None:
        """The digest of a branch up to entry `n`; None if its files do not reach there."""
        if not spans[0].first - 1 <= n <= spans[-1].last:
            return None
        span = spans[bisect_left(spans, n, key=lambda span: span.last)]
        if n < span.first:
            return span.follows
        return span.chain if n == span.last else self.read(span).records.record(n)["chain"]

    def history_chain_at(self, n: int) -> str | None:
        """The same for the history. Its newest file is not read again, as a save may remove it."""
        if self.head.span.first <= n <= self.head.span.last:
            return self.head.records.record(n)["chain"]
        return self.chain_at(self.spans, n)

    def _last_played(self, branch: list[Span]) -> tuple[float, Span]:
        newest = branch[-1]
        return self.read(newest)[newest.last].at if newest.last else 0.0, newest

    @property
    def in_order(self) -> bool:
        """Whether the folders are just as a finished save leaves them."""
        others = self.listing.keys() - {self.folder.finished.name, self.head.path.name}
        return not (others or self.repeats or self.forks)

    def notices(self) -> Iterator[str]:
        """What the referee should know of the other files."""
        if self.strays:
            yield (
                f"Not part of the campaign as it is open: {self._names(self.strays)}. "
                f"A sync conflict leaves such files, and they may hold other play. {_VERIFY}"
            )
        yield from self.branch_notices()

    def branch_notices(self) -> Iterator[str]:
        if self.forks:
            ends = [self.places[span] / span.name for span in self.forks]
            yield (
                "This campaign was played on in more than one place. The branch played last is "
                f"open; other play ends in {self._names(ends)}. {_VERIFY}"
            )
        elif self.repeats:
            yield (
                "An earlier copy of this campaign is in its folder, left by a backup, a sync or "
                "a save that was stopped. The campaign holds all of it, and opens at its latest "
                "entry. To go back to a backup, put it beside this folder under another name."
            )

    def _names(self, paths: list[Path]) -> str:
        names = sorted(os.path.relpath(path, self.folder.journal.parent) for path in paths)
        more = [f"{len(names) - 3} more"] if names[3:] else []
        return clean(listed(names[:3] + more, "and"))
