"""Taking a seat at a campaign from the command line."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from session_tui.client import Client
from session_tui.client.campaigns import Campaigns
from session_tui.common.text import clean


@contextmanager
def seated(options: Namespace, seed: int | None = None) -> Iterator[Client]:
    """Opens the campaign. What the referee should know of its files is reported at the end."""
    folder = Campaigns().find(options.name)
    with folder.in_use():
        client = Client(folder, who=getattr(options, "who", None), seed=seed)
        try:
            yield client
        finally:
            if client.seat.referee:
                for warning in client.history.warnings:
                    print(f"session-tui: {clean(warning)}", file=sys.stderr)
