"""Where the campaign is hosted, and who is connected. The host writes it, and others read it."""

import os
from contextlib import suppress

from msgspec import json

from session_tui.common.platforms import is_running
from session_tui.common.text import clean
from session_tui.rules.value import Value
from session_tui.store import files
from session_tui.store.folder import Folder


class Hosting(Value, frozen=True):
    """A running host."""

    process: int
    listening: str
    """The address that it listens on, which may stand for all of the machine's."""
    port: int
    address: str
    """The one that players are likeliest to reach."""
    other_addresses: tuple[str, ...]
    fingerprint: str
    users: tuple[str, ...] = ()
    """Those who are connected."""

    def joining_line(self, user: str) -> str:
        return clean(f"ssh -p {self.port} {user}@{self.address}")


def announce(folder: Folder, hosting: Hosting) -> None:
    with suppress(OSError):
        files.replace_file(folder.connected, json.encode(hosting))


def withdraw(folder: Folder) -> None:
    """Takes back what this process announced, unless another host has announced since."""
    with suppress(OSError):
        if (announced := hosting(folder)) and announced.process == os.getpid():
            folder.connected.unlink()


def hosting(folder: Folder) -> Hosting | None:
    """None if no host has announced itself, or the one that did has since been killed."""
    with suppress(OSError, ValueError):
        announced = json.decode(folder.connected.read_bytes(), type=Hosting)
        if is_running(announced.process):
            return announced
    return None
