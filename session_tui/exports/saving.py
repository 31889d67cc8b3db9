"""Putting an export in a file."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from session_tui.common.platforms import patiently
from session_tui.common.refusal import Refusal
from session_tui.store.files import explained


class Exists(Refusal):
    """The file is there already, and nobody has said to replace it."""


@contextmanager
def saving(path: Path, *, overwrite: bool) -> Iterator[TextIO]:
    """The file appears only once it is complete."""
    with explained(f"write {path}"):
        if not path.name or path.is_dir():
            raise Refusal(f"{path} is a folder; name a file.")
        if os.path.lexists(path) and not overwrite:
            raise Exists(f"{path} exists already.")
        aside = path.with_name(f".{path.name}.{os.getpid()}.tmp")
        # Spreadsheet programs take a CSV file for UTF-8 only if it has a byte-order mark.
        encoding = "utf-8-sig" if path.suffix.lower() == ".csv" else "utf-8"
        try:
            with aside.open("w", encoding=encoding, newline="") as file:
                yield file
            patiently(aside.replace, path)
        finally:
            aside.unlink(missing_ok=True)


def save(path: Path, pieces: Iterable[str], *, overwrite: bool) -> None:
    with saving(path, overwrite=overwrite) as file:
        file.writelines(pieces)
