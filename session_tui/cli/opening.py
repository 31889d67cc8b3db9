"""Taking a seat at a campaign from the command line."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from session_tui.store.shelf import Shelf
from session_tui.table import Table


@contextmanager
def seated(options: Namespace, seed: int | None = None) -> Iterator[Table]:
    """Damage that was mended on the way is reported at the end."""
    table = Table(Shelf().find(options.name), who=getattr(options, "who", None), seed=seed)
    try:
        yield table
    finally:
        for warning in table.history.warnings:
            print(f"session-tui: {warning}", file=sys.stderr)
