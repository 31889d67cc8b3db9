"""The data folder, and the campaigns in it."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from msgspec import Struct, json

from session_tui.common import names
from session_tui.common.platforms import WINDOWS, flush_folder, move_folder, patiently
from session_tui.common.refusal import Refusal
from session_tui.common.shipped import USUAL_SYSTEM
from session_tui.common.text import clean, excerpt, fold
from session_tui.rules import systems
from session_tui.store import files
from session_tui.store.folder import FORMAT, SETTINGS, Folder, Settings
from session_tui.store.journal import begin_journal

_LONGEST_NAME_IN_BYTES = 200
_UNFIT_FOR_WINDOWS = r"(?i)^(con|prn|aux|nul|(com|lpt)[1-9¹²³]|conin\$|conout\$) *(\.|$)|\.$"
"""Refused on every system, so that a campaign can be copied to any other."""


class Preferences(Struct, omit_defaults=True):
    """What the app remembers between runs."""

    campaign: str = ""
    theme: str = ""


def home() -> Path:
    if chosen := os.environ.get("SESSION_TUI_HOME"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("session-tui", appauthor=False)


class Campaigns:
    """The data folder: lists, finds, makes and moves the campaigns in it."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home()
        self.trash = self.path / ".trash"
        self._preferences = self.path / ".preferences.json"

    def all(self) -> list[Folder]:
        with files.explained("read the data folder"):
            paths = sorted(self.path.iterdir()) if self.path.exists() else []
        return [
            Folder(path)
            for path in paths
            if not path.name.startswith(".")
            and any(os.path.lexists(path / part) for part in (SETTINGS, "journal"))
        ]

    def find(self, name: str) -> Folder:
        """The campaign of that name. Only a listed one can be found, so no name leads outside."""
        known = {folder.name: folder for folder in self.all()}
        if found := known.get(name) or next((f for n, f in known.items() if _same(n, name)), None):
            return found
        if not known:
            raise Refusal(
                f"No campaign '{excerpt(clean(name))}'. Make one with: session-tui new NAME"
            )
        raise names.unknown(clean(name), [clean(name) for name in known], "campaign")

    def create(self, name: str, rules: str = USUAL_SYSTEM, variant: str = "") -> Folder:
        systems.system(rules, variant)
        with self.building(name, Settings(FORMAT, rules, variant)):
            pass
        return self.find(name.strip())

    @contextmanager
    def building(self, name: str, settings: Settings) -> Iterator[Folder]:
        """An empty campaign to fill, which takes its name only once it is complete."""
        import shutil
        import tempfile

        path = self.vacant_path(name)
        with files.explained(f"create '{name}'"):
            self.path.mkdir(parents=True, exist_ok=True)
            aside = Path(tempfile.mkdtemp(dir=self.path, prefix=".new-"))
            try:
                folder = Folder(aside)
                folder.save_settings(settings)
                begin_journal(folder)
                yield folder
                patiently(aside.rename, path)
            finally:
                shutil.rmtree(aside, ignore_errors=True)
            flush_folder(self.path)

    def rename(self, folder: Folder, name: str) -> Folder:
        path = self._move(folder, self.vacant_path(name, besides=folder.name))
        if self.preferences().campaign == folder.name:
            self.remember(campaign=path.name)
        return Folder(path)

    def discard(self, folder: Folder) -> Path:
        """Moves a campaign to the trash, from which it can be moved back."""
        with files.explained("make the trash folder"):
            self.trash.mkdir(exist_ok=True)
        stamp = time.strftime("%Y-%m-%d %H.%M.%S")
        tries = (self.trash / f"{folder.name} {stamp}{'+' * extra}" for extra in range(30))
        return self._move(folder, next(path for path in tries if not path.exists()))

    def _move(self, folder: Folder, path: Path) -> Path:
        with files.explained(f"move '{folder.name}'"):
            folder.refuse_newer()
            # On Windows anyone's lock keeps the folder from moving, even our own.
            with nullcontext() if WINDOWS else folder.between_saves():
                moved = move_folder(folder.path, path)
            if not moved:
                raise Refusal(
                    f"'{folder.name}' is open in an app, a script or the host. Close that first."
                )
            flush_folder(self.path)
        return path

    def vacant_path(self, name: str, besides: str = "") -> Path:
        """Where a campaign of that name would go. Refuses a name that is taken or unfit."""
        tidy = name.strip()
        if tidy != clean(tidy) or re.search(r'[/\\:*?"<>|]|^[.~-]|^$', tidy):
            rule = 'may not be empty, start with . ~ or -, or hold any of / \\ : * ? " < > |'
            raise Refusal(f"'{excerpt(clean(name))}' cannot name a campaign: a name {rule}")
        if re.search(_UNFIT_FOR_WINDOWS, tidy):
            raise Refusal(
                f"'{excerpt(tidy)}' cannot name a campaign, since no folder on Windows can end in "
                "a full stop or be called CON, PRN, AUX, NUL, COM1 to COM9 or LPT1 to LPT9."
            )
        names.checked(tidy, "campaign's name")
        if len(tidy.encode()) > _LONGEST_NAME_IN_BYTES:
            raise Refusal(f"'{excerpt(tidy)}' is too long to name a folder.")
        with files.explained("read the data folder"):
            present = [path.name for path in self.path.iterdir()] if self.path.exists() else []
        if taken := next((n for n in present if _same(n, tidy) and n != besides), None):
            raise Refusal(f"'{taken}' exists already, in {self.path}. Choose another name.")
        return self.path / tidy

    def preferences(self) -> Preferences:
        """The saved preferences, or the defaults if they cannot be read: they hold no play."""
        with suppress(OSError, ValueError):
            return json.decode(self._preferences.read_bytes(), type=Preferences)
        return Preferences()

    def remember(self, *, campaign: str = "", theme: str = "") -> None:
        old = self.preferences()
        if (new := Preferences(campaign or old.campaign, theme or old.theme)) != old:
            with suppress(OSError):
                self.path.mkdir(parents=True, exist_ok=True)
                files.replace_file(self._preferences, json.encode(new))


def _same(one: str, other: str) -> bool:
    return fold(one) == fold(other)
