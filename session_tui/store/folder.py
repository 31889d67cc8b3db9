"""One campaign's folder: its settings, its layout and its locks."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct, field

from session_tui.common.platforms import hold_folder
from session_tui.common.refusal import Refusal
from session_tui.rules import systems
from session_tui.rules.system import System
from session_tui.store import files, records
from session_tui.store.journal_file import span_named

if TYPE_CHECKING:
    from tempfile import TemporaryDirectory

    from filelock import BaseFileLock

FORMAT = 2
SETTINGS = "campaign.json"
HOUSE_RULES = "house-rules.toml"
LARGEST_HOUSE_RULES = 200_000
_PATIENCE = 30


class Settings(Struct, frozen=True):
    """What is chosen when a campaign is made, and the format that it is stored in."""

    format: int
    rules: str
    variant: str = field(default="", name="ladder")

    @property
    def origin(self) -> str:
        """What the first entry follows. It ties the journal to its rules, and is a spare copy."""
        return f"{self.rules}_{self.variant}" if self.variant else self.rules

    @classmethod
    def from_origin(cls, origin: str) -> "Settings":
        return cls(FORMAT, *origin.split("_", 1))


def is_clutter(name: str) -> bool:
    """Whether a file is one that file managers, sync programs and saves in progress leave about."""
    return name.startswith((".", "~syncthing~")) or name in ("Thumbs.db", "desktop.ini", "Icon\r")


class Folder:
    """A campaign's place on the disk: it knows where each thing is kept, and holds the locks."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = path.name
        self.settings_file = path / SETTINGS
        self.sectors = path / "sectors"
        self.house_rules = path / HOUSE_RULES
        self.host_key = path.parent / ".host-key"
        """Shared with the campaigns beside this one."""
        self.connected = path / "connected.json"
        self.crashes = path / "crashes.log"
        self.format_1_bookmark = path / "journal" / "bookmark.json"
        self.read_only = ""
        """Why nothing can be saved, if the history is being read from a temporary copy."""
        self._find_history_in(path)

    def _find_history_in(self, path: Path) -> None:
        self.journal = path / "journal"
        """Holds only the newest file, so that looking for news is quick."""
        self.finished = self.journal / "finished"
        self.cache = path / "cache"
        self.invitations = path / "invitations"

    def read_from_copy(self, copy: "TemporaryDirectory[str]", cause: str) -> None:
        """Takes the history from a temporary folder. Every save is then refused, with `cause`."""
        self._copy, self.read_only = copy, cause
        self._find_history_in(Path(copy.name))

    def sector(self, name: str) -> Path:
        return self.sectors / f"{name}.json"

    def format_1_files(self) -> list[Path]:
        """The journal files that version 0.1.0 wrote, oldest first."""
        return sorted(self.journal.glob("[0-9]" * 9 + ".json"))

    def has_journal(self) -> bool:
        """Whether there is a newest journal file in today's format."""
        return any(span_named(path.name) for path in self.journal.glob("*.json"))

    def needs_upgrade(self) -> bool:
        """Whether anything is in format 1, which a backup or a sync can also bring back."""
        if self.read_only:
            return False
        return self.settings.format < FORMAT or bool(self.format_1_files())

    def forget_settings(self) -> None:
        """Has them read again, since another process may have upgraded the folder."""
        vars(self).pop("settings", None)

    def save_settings(self, settings: Settings) -> None:
        records.save(self.settings_file, settings)
        self.settings = settings

    def refuse_newer(self) -> None:
        """Refuses a later format. It may store its files in any way, so this reads bare text."""
        path = self.settings_file
        found = (
            re.search(rb'"format":\s*([0-9]{1,9})', path.read_bytes()) if path.exists() else None
        )
        if found and int(found[1]) > FORMAT:
            raise Refusal(
                f"{path} is in format {int(found[1])}, from a newer version of session-tui; "
                f"this one reads format {FORMAT}. Upgrade to open it. Nothing was touched."
            )

    @cached_property
    def settings(self) -> Settings:
        with files.explained("read the campaign"):
            self.refuse_newer()
            return records.load(self.settings_file, Settings)

    def rules(self) -> System:
        """The rule system, with the house rules as they are on the disk now."""
        settings, house = self.settings, ""
        try:
            if self.house_rules.exists():
                with files.explained("read it"), self.house_rules.open("rb") as file:
                    content = file.read(LARGEST_HOUSE_RULES + 1)
                if len(content) > LARGEST_HOUSE_RULES:
                    raise Refusal(f"it is over the limit of {LARGEST_HOUSE_RULES // 1000} kB")
                house = content.decode("utf-8-sig")
            return systems.system(settings.rules, settings.variant, house)
        except UnicodeDecodeError:
            raise Refusal(f"{self.house_rules} is not UTF-8; save it with that encoding.") from None
        except Refusal as refusal:
            if not self.house_rules.exists():
                raise
            raise Refusal(f"Mistake in {self.house_rules}: {refusal}") from None

    @cached_property
    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock

        # A soft lock would take the file that a real one leaves behind for another writer's.
        return FileLock(self.path / "lock", poll_interval=0.002, fallback_to_soft=False)

    @contextmanager
    def locked(self, patience: float = _PATIENCE) -> Iterator[None]:
        """Makes writers take turns. `patience` is how many seconds to wait for one."""
        if self.read_only:
            raise Refusal(self.read_only)
        if not self.journal.is_dir():
            raise Refusal(f"Could not save: the campaign is no longer at {self.path}.")
        with files.explained("lock the campaign for saving"):
            try:
                held = self._lock.acquire(timeout=patience)
            except TimeoutError:
                raise Refusal("Could not save: another process is holding the campaign.") from None
        with held:
            yield

    @contextmanager
    def between_saves(self) -> Iterator[None]:
        """Keeps writers out while a reader looks, unless the folder cannot be locked."""
        with ExitStack() as stack:
            with suppress(Refusal):
                stack.enter_context(self.locked())
            yield

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Marks the campaign as open, so that it is not renamed or removed meanwhile."""
        with files.explained("open the campaign"):
            descriptor = hold_folder(self.path)
        try:
            yield
        finally:
            os.close(descriptor)
