"""Searching the log while the user types, without holding up their keys."""

import asyncio
import time
from collections.abc import Callable

from session_tui.client import Client
from session_tui.memory import search

_SLICE = 0.012
"""Seconds of searching between two turns for the keys."""


async def find(client: Client, words: str, show_first: Callable[[list[int]], None]) -> list[int]:
    """The entries that match, latest first. A long search shows its first hits meanwhile."""
    found: list[int] = []
    shown, since = False, time.monotonic()
    for hits in search.hits(client.log, search.parse(client, words), backwards=True):
        found += hits
        if time.monotonic() - since > _SLICE:
            if found and not shown:
                show_first(found)
                shown = True
            await asyncio.sleep(0.002)
            since = time.monotonic()
    return found
