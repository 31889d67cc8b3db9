"""Writing files so that they survive a crash, and saying why when that fails."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from session_tui.common.platforms import flush_file, flush_folder, patiently
from session_tui.common.refusal import Refusal


class Damaged(Refusal):
    """A stored file is not as it was written. `how` says in what way."""

    def __init__(self, path: Path, how: str) -> None:
        advice = "It was left as it is; 'session-tui verify' can copy out all that is intact."
        super().__init__(f"{path} is damaged: {how}. {advice}")
        self.path = path
        self.how = how


@contextmanager
def explained(doing: str) -> Iterator[None]:
    """Turns a failure of the file system into a refusal that names the cause."""
    try:
        yield
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        raise Refusal(f"Could not {doing}: {error.strerror or error}{where}.") from error


def replace_file(path: Path, content: bytes) -> None:
    """Writes a file that only its owner can read. Readers see the old one or the new, whole."""
    aside = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with open(aside, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content)
            file.flush()
            flush_file(file.fileno())
        patiently(aside.replace, path)
    except OSError:
        with suppress(OSError):
            aside.unlink()
        raise


def make_folder(folder: Path) -> None:
    """Makes a folder, if it is not there, before files are trusted to it."""
    if not folder.is_dir():
        folder.mkdir(exist_ok=True)
        flush_folder(folder.parent)
