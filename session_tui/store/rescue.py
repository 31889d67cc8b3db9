"""Finding damage, and copying what is intact into a new campaign."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from session_tui.campaign.entries import Entry, Message
from session_tui.campaign.snapshot import Snapshot
from session_tui.campaign.state import Session, State, applied, difference
from session_tui.common.refusal import Refusal
from session_tui.store import files
from session_tui.store.cache import VERSION
from session_tui.store.campaigns import Campaigns
from session_tui.store.files import Damaged, RecordFile
from session_tui.store.folder import SETTINGS, Bookmark, Folder, Settings
from session_tui.store.history import History
from session_tui.store.journal import MOST_ENTRIES, JournalFile, numbered

_LOST = Message("", "This entry was lost to a damaged file.")


def inspect(folder: Folder) -> tuple[int, list[str]]:
    """Reads every file and changes none. Gives the number of entries, and each fault."""
    with files.explained("read the campaign"):
        folder.refuse_newer()
    faults: dict[Path, str] = {}
    others = [folder.path / SETTINGS, folder.bookmark, *filter(Path.exists, [folder.invitations])]
    for path in [*others, *sorted(folder.sectors.glob("*.json")), *folder.cache.glob("*.json")]:
        with _noting(faults, path):
            RecordFile(path).get(1, object)
    snapshot = _replayed(folder, faults)
    for name in snapshot.state.sectors.values():
        if not (path := folder.sector(name)).exists():
            faults[path] = "it is missing"
    found = [
        f"{path} is damaged: {how}."
        + (" It is only a cache: delete it." if path.parent == folder.cache else "")
        for path, how in faults.items()
    ]
    if folder.path / SETTINGS not in faults:
        try:
            folder.rules()
        except Refusal as refusal:
            found.append(str(refusal))
    return snapshot.last, found


@contextmanager
def _noting(faults: dict[Path, str], path: Path) -> Iterator[None]:
    """Records what goes wrong with a file, and carries on."""
    try:
        yield
    except Damaged as damage:
        faults[path] = damage.how
    except OSError as error:
        faults[path] = (
            "it is missing" if isinstance(error, FileNotFoundError) else str(error.strerror)
        )


def _replayed(folder: Folder, faults: dict[Path, str]) -> Snapshot:
    snapshot, newest = Snapshot(), 0
    with suppress(OSError, Damaged):
        newest = files.load(folder.bookmark, Bookmark).newest
    firsts = numbered(folder.journal) if folder.journal.is_dir() else []
    expected: int | None = 1
    for first in sorted({*firsts, newest} - {0}):
        if expected is not None and expected != first:
            faults[folder.journal_file(expected)] = "it is missing, or the file before is short"
        path, expected = folder.journal_file(first), None
        with _noting(faults, path):
            journal_file = JournalFile(path, first)
            for n in range(first, journal_file.last + 1):
                snapshot.take(journal_file[n])
            expected = journal_file.last + 1
    return snapshot


def salvage(campaigns: Campaigns, folder: Folder, name: str) -> tuple[int, int]:
    """Copies a campaign's intact entries, which keep their numbers. Gives those kept and lost."""
    with campaigns.building(name) as copy:
        copy.lay_out(_settings(folder))
        if folder.house_rules.exists():
            shutil.copyfile(folder.house_rules, copy.house_rules)
        copy.sectors.mkdir()
        for path in folder.sectors.glob("*.json"):
            with suppress(Damaged):
                files.save(copy.sectors / path.name, files.load(path, object))
        history = History(copy)
        lost = 0
        for entries in _journal_files(folder):
            history.append(entries)
            lost += sum(entry.event == _LOST for entry in entries)
        history.append([_closing(history)])
    return history.snapshot.last - lost - 1, lost


def _settings(folder: Folder) -> Settings:
    with suppress(OSError, Damaged):
        return files.load(folder.path / SETTINGS, Settings)
    with suppress(OSError, Damaged):
        return files.load(folder.bookmark, Bookmark).settings
    raise Refusal(f"Both copies of the settings of '{folder.name}' are damaged.")


def _journal_files(folder: Folder) -> Iterator[list[Entry]]:
    """Lost entries are stood in for, and an intact snapshot restores what they had changed."""
    state, last = State(), Entry(0, 0.0, State().clock, _LOST)
    firsts = numbered(folder.journal)
    for first, following in zip(firsts, [*firsts[1:], 0], strict=False):
        found = files.intact(folder.journal_file(first).read_bytes(), Entry)
        entries = []
        for n in range(last.n + 1, following or max(found, default=0) + 1):
            last = found.get(n) or Entry(n, last.at, last.clock, _LOST, step=n)
            entries.append(last)
            if n + 1 == following and (cached := _cached_state(folder, first, n)):
                entries[-1] = last = replace(last, change=difference(state, cached))
            state = applied(state, last.change)
        yield from (entries[i : i + MOST_ENTRIES] for i in range(0, len(entries), MOST_ENTRIES))


def _cached_state(folder: Folder, first: int, last: int) -> State | None:
    for path in folder.cache.glob(f"state-{first:09}-*-v{VERSION}.json"):
        with suppress(OSError, Damaged):
            if (snapshot := files.load(path, Snapshot)).last == last:
                return snapshot.state
    return None


def _closing(history: History) -> Entry:
    """Drops what refers to things that were lost. Undo stops here."""
    old, n = history.snapshot.state, history.snapshot.last + 1
    sessions: dict[int, Session] = {}
    for number in range(max(old.sessions, default=0), 0, -1):
        known = old.sessions.get(number)
        sessions[number] = known or replace(sessions[number + 1], number=number, title="(lost)")
    new = replace(
        old,
        sessions=sessions,
        tasks={i: t for i, t in old.tasks.items() if all(s.id in old.characters for s in t.sides)},
        sectors={s: f for s, f in old.sectors.items() if history.folder.sector(f).exists()},
        serial=max([old.serial, *old.characters, *old.tasks]),
    )
    told = Message("", "The campaign was copied from a damaged one.")
    return Entry(n, time.time(), old.clock, told, difference(old, new), step=n)
