"""The entries, in files of bounded size, so that a save costs the same in any year."""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress

from session_tui.campaign.entries import Entry
from session_tui.common.platforms import patiently
from session_tui.common.refusal import Refusal
from session_tui.store import files
from session_tui.store.files import Damaged
from session_tui.store.folder import Folder
from session_tui.store.journal_file import JournalFile, Span
from session_tui.store.survey import Survey, listing, stamp

MOST_ENTRIES = 250
MOST_BYTES = 200_000
_KEPT_OPEN = 4


def begin_journal(folder: Folder) -> None:
    """Writes an empty journal file, so that a journal with no file at all shows as a loss."""
    folder.journal.mkdir()
    JournalFile(folder.journal, Span.empty(0, folder.settings.origin), fresh=True).add([])


class Journal:
    """One history's entries, by number. It only ever grows: it never takes up another history.

    `report` is told, once, of each thing in the folder that is not part of that history.
    """

    def __init__(self, folder: Folder, report: Callable[[str], None]) -> None:
        self.folder = folder
        self._report = report
        self._reported: set[str] = set()
        self._open: deque[JournalFile] = deque(maxlen=_KEPT_OPEN)
        self._chains: dict[int, str | None] = {}
        self._adopt(self._survey_folder())

    def _survey_folder(self) -> Survey:
        """Readers need no lock, but what looks amiss may be another process's save, half done."""
        with suppress(OSError, Damaged):
            if (survey := Survey(self.folder)).in_order:
                return survey
        with self.folder.between_saves():
            return Survey(self.folder)

    def _adopt(self, survey: Survey) -> None:
        self._survey, self._listing, self.head = survey, survey.listing, survey.head
        self.firsts = [span.first for span in survey.spans]
        """The first entry of each file."""
        for notice in survey.notices():
            if notice not in self._reported:
                self._reported.add(notice)
                self._report(notice)

    @property
    def last(self) -> int:
        return self.head.span.last

    @property
    def chain(self) -> str:
        """The digest of the whole history."""
        return self.head.span.chain

    @property
    def full(self) -> bool:
        """Whether the next entry begins a file."""
        return len(self.head.records) >= MOST_ENTRIES or self.head.records.size >= MOST_BYTES

    @property
    def finished(self) -> list[Span]:
        """All the files but the newest, oldest first."""
        return self._survey.spans[:-1]

    def entries(self, span: Span) -> list[Entry]:
        return [self[n] for n in span.numbers]

    def span_of(self, n: int) -> Span:
        """The file that holds entry `n`."""
        return self._survey.spans[bisect_right(self.firsts, n) - 1]

    def passed_through(self, n: int, chain: str) -> bool:
        """Whether this history, when it had `n` entries, was the one with that digest."""
        return self.chain_at(n) == chain

    def chain_at(self, n: int) -> str:
        """The digest of the first `n` entries; empty if there are not so many."""
        if self._chains.get(n) is None:
            with files.explained("read the campaign"):
                self._chains[n] = self._survey.history_chain_at(n)
        return self._chains[n] or ""

    def __getitem__(self, n: int) -> Entry:
        if n >= self.head.span.first:
            return self.head[n]
        for file in reversed(self._open):
            if file.span.first <= n <= file.span.last:
                return file[n]
        with files.explained("read the campaign"):
            self._open.append(file := self._survey.read(self.span_of(n)))
        return file[n]

    def changed(self) -> bool:
        """Whether another process has written. Cheap, and safe to call from any thread."""
        try:
            return listing(self.folder) != self._listing
        except OSError:
            return True

    def catch_up(self) -> None:
        if not self.changed():
            return
        survey = self._survey_folder()
        if survey.history_chain_at(self.last) != self.chain:
            raise Refusal(
                "The campaign's files were changed, by a sync or a restore, to a history that "
                "lacks some of what is shown here. Close the campaign and open it again."
            )
        self._adopt(survey)

    def append(self, entries: Sequence[Entry]) -> None:
        """Saves the entries in one write. The caller holds the lock and has caught up."""
        survey, before, begins_file = self._survey, self.head.path, self.full
        if begins_file:
            span = Span.empty(self.last, self.chain)
            head = JournalFile(self.folder.journal, span, fresh=True)
        else:
            head = self.head
        head.add(entries)
        if begins_file:
            self.firsts.append(head.span.first)
        else:
            del survey.places[survey.spans.pop()]
        survey.spans.append(head.span)
        survey.places[head.span] = self.folder.journal
        self.head = survey.head = head
        # The entries are safe, so nothing that follows may be reported as their failure.
        with suppress(OSError):
            if not begins_file:
                patiently(before.unlink)
            others = {name: was for name, was in self._listing.items() if name != before.name}
            self._listing = others | {head.path.name: stamp(head.path.stat())}
            if begins_file or others.keys() - {self.folder.finished.name} or survey.repeats:
                self._tidy()

    def _tidy(self) -> None:
        """Moves finished files out of `journal/`, and deletes what only repeats the history."""
        survey, folder = self._survey, self.folder
        for litter in folder.journal.glob(".*.json.*[0-9].tmp"):
            litter.unlink()
        while survey.repeats and not survey.forks:
            place, span = survey.repeats.pop()
            with suppress(Damaged):
                # Both are read first: either may be the only good copy of something.
                JournalFile(place, span)
                for kept in survey.spans:
                    if span.first <= kept.last and kept.first <= span.last:
                        survey.read(kept)
                patiently((place / span.name).unlink)
        for span in survey.spans[:-1]:
            if survey.places[span] is folder.journal:
                files.make_folder(folder.finished)
                patiently((folder.journal / span.name).replace, folder.finished / span.name)
                survey.places[span] = folder.finished
