"""Upgrading a campaign's folder from format 1.

The new files are made aside, read back, and moved in; only then are the old ones deleted. The
same entries always give the same files, under the same names. So an upgrade that was killed is
simply done again, and a format 1 backup that is copied over an upgraded folder becomes an
earlier copy, or a branch, of the history that is there.
"""

import gc
import shutil
from contextlib import suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from session_tui.campaign.entries import Entry
from session_tui.campaign.snapshot import Snapshot
from session_tui.common.platforms import flush_folder, patiently
from session_tui.common.progress import tracked
from session_tui.common.refusal import Refusal
from session_tui.migration import format_1, invitations
from session_tui.store import files, snapshots
from session_tui.store.branches import journal_paths, read_pieces
from session_tui.store.cache import Cache
from session_tui.store.files import Damaged
from session_tui.store.folder import FORMAT, Folder
from session_tui.store.history import History
from session_tui.store.journal import begin_journal
from session_tui.store.journal_file import JournalFile, Span
from session_tui.store.records import Record
from session_tui.store.verification import Damage

_PATIENCE = 600
"""How many seconds to wait for another process that is doing the same upgrade."""


class _Unsound(Refusal):
    """The old files are damaged, or are not one history."""


def upgrade(folder: Folder) -> list[str]:
    """Leaves the folder ready to open. Gives what the referee should be told."""
    try:
        with folder.locked(_PATIENCE), files.explained("upgrade the campaign's format"):
            folder.forget_settings()
            return _upgrade_in_place(folder) if folder.needs_upgrade() else []
    except Refusal as cause:
        if folder.has_journal():
            return []  # What is left of format 1 is named, as stray files, on opening.
        if isinstance(cause, _Unsound):
            raise
        return _read_from_a_copy(folder, str(cause))


def _upgrade_in_place(folder: Folder) -> list[str]:
    was_upgraded, aside = folder.has_journal(), folder.path / ".upgrade"
    if was_upgraded:
        _mark_as_upgraded(folder)
    shutil.rmtree(aside, ignore_errors=True)
    try:
        aside.mkdir()
        notices = _convert(folder, new := Folder(aside))
        _move_in(new, folder)
    finally:
        shutil.rmtree(aside, ignore_errors=True)
    _mark_as_upgraded(folder)
    _delete_old_files(folder)
    news = f"The campaign was upgraded to format {FORMAT}, which version 0.1.0 cannot open."
    return notices if was_upgraded else [news, *notices]


def _mark_as_upgraded(folder: Folder) -> None:
    if folder.settings.format < FORMAT:
        folder.save_settings(replace(folder.settings, format=FORMAT))


def _read_from_a_copy(folder: Folder, cause: str) -> list[str]:
    """Upgrades into a temporary folder, for a campaign whose own cannot be written."""
    with files.explained("make a temporary copy to read the campaign from"):
        copy = TemporaryDirectory(prefix="session-tui-")
        _convert(folder, Folder(Path(copy.name)))
    folder.read_from_copy(copy, cause)
    return []


def _convert(old: Folder, new: Folder) -> list[str]:
    """Writes the old folder's history into an empty one, and checks it."""
    found = _read_sound_journal(old)
    gc.freeze()  # Or the collector would go through all those records again and again.
    new.settings = replace(old.settings, format=FORMAT)
    if not found:
        begin_journal(new)
        return []
    new.finished.mkdir(parents=True)
    entries, spans = format_1.convert(found, old.settings), [Span.empty(0, new.settings.origin)]
    cache, snapshot = Cache(new, report=lambda _: None), Snapshot()
    for held in tracked(found, "Upgrading the campaign"):
        batch = list(islice(entries, len(held)))
        place = new.journal if held is found[-1] else new.finished
        spans.append(_write_and_check(place, spans[-1], batch))
        for entry in batch:
            snapshot.take(entry)
        if held is not found[-1]:
            snapshots.keep(cache, spans[1:], batch, snapshot, is_latest=held is found[-2])
    if (history := History(new)).snapshot != snapshot:
        raise Damaged(new.journal, "it does not replay as it was written")
    # As of the last entry but one, so that any list that is saved after the upgrade is later.
    point = snapshot.last - 1, history.journal.chain_at(snapshot.last - 1)
    return invitations.carry_over(old, new, format_1.documents(found), point)


def _write_and_check(place: Path, before: Span, entries: list[Entry]) -> Span:
    file = JournalFile(place, Span.empty(before.last, before.chain), fresh=True)
    file.add(entries)
    saved = JournalFile(place, file.span)
    if [saved[n] for n in saved.span.numbers] != entries:
        raise Damaged(saved.path, "it does not read back as it was written")
    return saved.span


def _read_sound_journal(folder: Folder) -> list[dict[int, Record]]:
    damage = Damage()
    found = format_1.read_journal(folder, damage)
    for path, how in damage.items():
        raise _Unsound(str(Damaged(path, how)))
    records = {n: record for held in found for n, record in held.items()}
    for piece in read_pieces(set(journal_paths(folder)) - set(folder.format_1_files())):
        if not piece.has_digests and any(records.get(n) != r for n, r in piece.records.items()):
            raise _Unsound(
                f"{piece.path} holds play that the campaign's journal lacks, as after a sync "
                "conflict. 'session-tui verify' can save each branch as a campaign of its own."
            )
    return found


def _move_in(new: Folder, folder: Folder) -> None:
    """Moves the newest journal file last: until it is there, the others count for nothing."""
    moves = [
        (new.cache, folder.cache),
        (new.invitations, folder.invitations),
        (new.finished, folder.finished),
        (new.journal, folder.journal),
    ]
    for source, target in moves:
        for path in sorted(source.glob("[!.]*.*")):
            files.make_folder(target)
            if not (source == new.journal and (folder.finished / path.name).exists()):
                patiently(path.replace, target / path.name)
        if target.exists():
            flush_folder(target)


def _delete_old_files(folder: Folder) -> None:
    """Deletes the newest first, so that what a kill leaves is an earlier copy, and sound."""
    format_1.invitations_path(folder).unlink(missing_ok=True)
    for path in folder.cache.glob("*-v1.*"):
        with suppress(OSError):
            path.unlink()
    folder.format_1_bookmark.unlink(missing_ok=True)
    for path in reversed(folder.format_1_files()):
        patiently(path.unlink)
