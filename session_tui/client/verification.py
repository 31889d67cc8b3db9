"""`verify`: all that is wrong with a campaign's folder, and copies of the play that it holds."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, takewhile
from pathlib import Path

from session_tui.common.prose import counted
from session_tui.common.refusal import Refusal
from session_tui.store import files, records, rescue, verification
from session_tui.store.branches import (
    Branch,
    KnownEntries,
    Piece,
    journal_paths,
    read_pieces,
    sort_into_branches,
)
from session_tui.store.campaigns import Campaigns
from session_tui.store.files import Damaged
from session_tui.store.folder import Folder, Settings
from session_tui.store.journal_file import span_named
from session_tui.store.rescue import Remains


class Verification:
    """Reads the whole of a campaign, in any format, and changes none of it."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.entries = 0
        self.faults: list[str] = []
        self.notes: list[str] = []
        """What is worth knowing, but does no harm."""
        self._damage = verification.Damage()
        with files.explained("read the campaign"):
            folder.refuse_newer()
            with folder.between_saves():
                self._check_files()
        self._report_damage()

    def _check_files(self) -> None:
        folder = self.folder
        paths = set(journal_paths(folder))
        new = {path for path in paths if verification.is_journal_file(folder, path)}
        old = paths & {*folder.format_1_files(), folder.format_1_bookmark}
        self._in_format_1 = bool(old) and not folder.has_journal()
        if self._in_format_1:
            self._check_format_1()
        else:
            self._check_journal()
        verification.check_the_rest(folder, self._damage)
        own = old if self._in_format_1 else new
        if strays := paths - own:
            self._check_strays(strays, own, upgrading=old | new)

    def _check_journal(self) -> None:
        folder, damage = self.folder, self._damage
        if survey := verification.check_journal(folder, damage):
            entries = verification.read_entries(survey, damage)
            self.entries = verification.check_replay(folder, entries, damage)
            (self.faults if survey.forks else self.notes).extend(survey.branch_notices())

    def _check_format_1(self) -> None:
        from session_tui.migration import format_1

        folder, damage = self.folder, self._damage
        found = format_1.read_journal(folder, damage)
        damage.check_values(filter(Path.exists, [format_1.invitations_path(folder)]))
        try:
            entries = format_1.convert(found, self._settings())
            self.entries = verification.check_replay(folder, entries, damage)
        except Refusal as refusal:
            self.faults.append(str(refusal))

    def _check_strays(self, strays: set[Path], own: set[Path], upgrading: set[Path]) -> None:
        """`upgrading` are the files that an upgrade deals with, if they hold nothing more."""
        known = KnownEntries(piece for piece in self._pieces if piece.path in own)
        for path in sorted(strays):
            if lacking := sum(known.count_new(p) for p in self._pieces if p.path == path):
                what = f"holds {counted(lacking, 'entry', 'entries')} that the campaign lacks"
                self.faults.append(f"{path} is a stray file, and {what}.")
            elif path not in upgrading:
                what = "holds no readable entry that the campaign lacks"
                self.faults.append(f"{path} is a stray file, but {what}. Move it elsewhere.")

    def _report_damage(self) -> None:
        folder = self.folder
        self.faults[:0] = [
            f"{path} is damaged: {how}."
            + (" It is only a cache: delete it." if path.parent == folder.cache else "")
            for path, how in self._damage.items()
        ]
        for path in sorted(folder.cache.glob("*.damaged")):
            self.notes.append(f"{path} was damaged, and has been rebuilt. You can delete it.")
        if folder.settings_file not in self._damage:
            try:
                folder.rules()
            except Refusal as refusal:
                self.faults.append(str(refusal))

    @cached_property
    def _pieces(self) -> list[Piece]:
        with self.folder.between_saves():
            return list(read_pieces(journal_paths(self.folder)))

    @cached_property
    def branches(self) -> list[Branch]:
        """Each history that the folder holds, the one played last first."""
        new = [piece for piece in self._pieces if piece.has_digests]
        old = [piece for piece in self._pieces if not piece.has_digests]
        own, other = (old, new) if self._in_format_1 else (new, old)
        known = KnownEntries(own if other else [])
        further = [b for b in sort_into_branches(other) if known.count_new(b.newest)]
        return sorted(sort_into_branches(own) + further, key=lambda branch: -branch.newest.ended)

    def copy_branches(self, campaigns: Campaigns, name: str) -> Iterator[tuple[str, int, int]]:
        """Saves each branch as a campaign. Gives its name, and the entries kept and lost."""
        copies = [self._remains(branch) for branch in self.branches] or [Remains(self._settings())]
        names = [name, *(f"{name} {number}" for number in range(2, len(copies) + 1))]
        for each in names:
            campaigns.vacant_path(each)
        for each, remains in zip(names, copies, strict=True):
            yield each, *rescue.save_copy(campaigns, self.folder, remains, each)

    def _remains(self, branch: Branch) -> Remains:
        if branch.newest.has_digests:
            origin = branch.records[1]["follows"] if 1 in branch.records else None
            settings = Settings.from_origin(origin) if origin else self._settings()
            return rescue.remains_of(self.folder, branch, settings)
        from session_tui.migration import format_1

        entries = format_1.convert([branch.records], self._settings())
        # An upgrade has taken the older files of a branch that arrives from 0.1.0 after it.
        if trunk := next((other for other in self.branches if other.newest.has_digests), None):
            first = min(branch.records)
            earlier = takewhile(lambda entry: entry.n < first, self._remains(trunk).entries)
            entries = chain(earlier, entries)
        return Remains(self._settings(), entries, cut_short=branch.newest.cut_short)

    def _settings(self) -> Settings:
        """From their own file, or else from the spare copy that the journal has."""
        with suppress(Refusal):
            return self.folder.settings
        for path in journal_paths(self.folder):
            if (span := span_named(path.name)) and span.first == 1:
                return Settings.from_origin(span.follows)
        from session_tui.migration import format_1

        with suppress(OSError, Damaged):
            return records.load(self.folder.format_1_bookmark, format_1.Bookmark).settings
        raise Refusal(f"Both copies of the settings of '{self.folder.name}' are damaged.")
