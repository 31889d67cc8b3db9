"""Who is connected to the SSH table. The host writes it, and the referee's app reads it."""

import os
from contextlib import suppress

from msgspec import json

from session_tui.common.platforms import is_running
from session_tui.store import files
from session_tui.store.folder import Folder


def announce(folder: Folder, users: list[str]) -> None:
    with suppress(OSError):
        if users:
            files.replace_file(folder.connected, json.encode((os.getpid(), users)))
        else:
            folder.connected.unlink()


def connected(folder: Folder) -> list[str]:
    """Nobody, if the host that wrote the list has since been killed."""
    with suppress(OSError, ValueError):
        host, users = json.decode(folder.connected.read_bytes(), type=tuple[int, list[str]])
        if is_running(host):
            return list(users)
    return []
