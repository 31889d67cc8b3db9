"""Taking a seat at a campaign from the command line."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from session_tui.client import Client
from session_tui.store.campaigns import Campaigns


@contextmanager
def seated(options: Namespace, seed: int | None = None) -> Iterator[Client]:
    """Damage that was mended on the way is reported at the end."""
    client = Client(Campaigns().find(options.name), who=getattr(options, "who", None), seed=seed)
    try:
        yield client
    finally:
        for warning in client.history.warnings:
            print(f"session-tui: {warning}", file=sys.stderr)
