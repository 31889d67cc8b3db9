"""Reading every file of a campaign, changing none, to find all that is wrong with it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from session_tui.campaign.entries import Entry
from session_tui.campaign.snapshot import Snapshot
from session_tui.common.progress import tracked
from session_tui.store import cache
from session_tui.store.branches import journal_paths
from session_tui.store.files import Damaged
from session_tui.store.folder import Folder
from session_tui.store.journal_file import JournalFile, span_named
from session_tui.store.records import RecordFile, load
from session_tui.store.survey import Survey


class Damage(dict[Path, str]):
    """Each damaged file, with what is wrong with it."""

    @contextmanager
    def noting(self, path: Path) -> Iterator[None]:
        """Records what goes wrong in reading a file, and carries on."""
        try:
            yield
        except Damaged as damage:
            self.setdefault(damage.path, damage.how)
        except FileNotFoundError:
            self[path] = "it is missing"
        except OSError as error:
            self[path] = str(error.strerror)

    def check_values(self, paths: Iterable[Path]) -> None:
        """Reads files that each hold one value."""
        for path in paths:
            with self.noting(path):
                load(path, object)


def is_journal_file(folder: Folder, path: Path) -> bool:
    """Whether a file has the name and place of one of ours, and so is no stray."""
    return path.parent in (folder.journal, folder.finished) and bool(span_named(path.name))


def check_journal(folder: Folder, damage: Damage) -> Survey | None:
    """Checks the files of every branch. Gives the history that would open, if one would."""
    for path in tracked(journal_paths(folder), "Checking the files"):
        if is_journal_file(folder, path) and (span := span_named(path.name)):
            with damage.noting(path):
                JournalFile(path.parent, span)
    with damage.noting(folder.settings_file):
        RecordFile(folder.settings_file)
        with damage.noting(folder.journal):
            return Survey(folder)
    return None


def read_entries(survey: Survey, damage: Damage) -> Iterator[Entry]:
    for span in tracked(survey.spans, "Replaying the journal"):
        with damage.noting(survey.places[span] / span.name):
            file = survey.read(span)
            yield from (file[n] for n in span.numbers)


def check_replay(folder: Folder, entries: Iterable[Entry], damage: Damage) -> int:
    """Replays a history, and checks that the files it relies on are there. Gives its length."""
    snapshot = Snapshot()
    for entry in entries:
        snapshot.take(entry)
    damage.check_values(map(folder.sector, snapshot.state.sectors.values()))
    return snapshot.last


def check_the_rest(folder: Folder, damage: Damage) -> None:
    """Checks the files beside the journal."""
    places = (folder.invitations, folder.sectors)
    paths = (path for place in places for path in sorted(place.glob("*.json")))
    damage.check_values([folder.settings_file, *paths])
    for path in sorted(folder.cache.glob(f"*{cache.ENDING}")):
        with damage.noting(path):
            cache.read_parts(path)
