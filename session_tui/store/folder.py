"""One campaign's folder: its settings, its layout and its lock."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from session_tui.common.refusal import Refusal
from session_tui.rules import systems
from session_tui.rules.system import System
from session_tui.rules.value import Value
from session_tui.store import files

if TYPE_CHECKING:
    from filelock import BaseFileLock

FORMAT = 1
SETTINGS = "campaign.json"
HOUSE_RULES = "house-rules.toml"
LARGEST_HOUSE_RULES = 200_000
_PATIENCE = 30


class Settings(Struct, frozen=True):
    format: int
    rules: str
    ladder: str = ""


class Bookmark(Value, frozen=True):
    """Names the journal's newest file, so that its loss shows. The settings are a spare copy."""

    settings: Settings
    newest: int = 0


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = path.name
        self.journal = path / "journal"
        self.bookmark = self.journal / "bookmark.json"
        self.cache = path / "cache"
        self.sectors = path / "sectors"
        self.invitations = path / "invitations.json"
        self.house_rules = path / HOUSE_RULES
        self.host_key = path / "host-key"
        self.connected = path / "connected.json"
        self.crashes = path / "crashes.log"

    def journal_file(self, first: int) -> Path:
        """The journal file that begins with an entry."""
        return self.journal / f"{first:09}.json"

    def sector(self, name: str) -> Path:
        return self.sectors / f"{name}.json"

    def lay_out(self, settings: Settings) -> None:
        self.journal.mkdir()
        files.save(self.bookmark, Bookmark(settings))
        files.save(self.path / SETTINGS, settings)

    def refuse_newer(self) -> None:
        """A later format may seal its files in another way, so this looks at the bare text."""
        path = self.path / SETTINGS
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
            return files.load(self.path / SETTINGS, Settings)

    def rules(self) -> System:
        """With the house rules as they are on the disk now."""
        settings, house = self.settings, ""
        try:
            if self.house_rules.exists():
                with files.explained("read it"), self.house_rules.open("rb") as file:
                    content = file.read(LARGEST_HOUSE_RULES + 1)
                if len(content) > LARGEST_HOUSE_RULES:
                    raise Refusal(f"it is over the limit of {LARGEST_HOUSE_RULES // 1000} kB")
                house = content.decode("utf-8-sig")
            return systems.system(settings.rules, settings.ladder, house)
        except UnicodeDecodeError:
            raise Refusal(f"{self.house_rules} is not UTF-8; save it with that encoding.") from None
        except Refusal as refusal:
            if not self.house_rules.exists():
                raise
            raise Refusal(f"Mistake in {self.house_rules}: {refusal}") from None

    @cached_property
    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock

        return FileLock(self.path / "lock", timeout=_PATIENCE, poll_interval=0.002)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Writers take turns. Readers need no lock, since files are only ever replaced whole."""
        if not self.journal.is_dir():
            raise Refusal(f"Could not save: the campaign is no longer at {self.path}.")
        with files.explained("save"):
            try:
                held = self._lock.acquire()
            except TimeoutError:
                raise Refusal("Could not save: another process is holding the campaign.") from None
        with held:
            yield
