"""The log and the party, written out. Each format streams, a piece at a time."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from session_tui.campaign.narration import Record
    from session_tui.client import Client

FORMATS = {"text": "text", "md": "markdown", "html": "html", "csv": "spreadsheet", "json": "json"}
"""Each format's name, with its module."""


def written(form: str, client: "Client", records: Iterable["Record"]) -> Iterator[str]:
    pieces: Iterator[str] = import_module(f"{__name__}.{FORMATS[form]}").write(client, records)
    return pieces
