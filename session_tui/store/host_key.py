"""The SSH host's private key.

All the campaigns of a data folder share one, since a player's client knows a host by its address
and port, and refuses it if the key has changed.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from session_tui.store import files
from session_tui.store.folder import Folder

_IN_FORMAT_1 = "host-key"
"""Version 0.1.0 kept a key of this name in each campaign."""


def host_key(folder: Folder, generate: Callable[[], bytes]) -> bytes:
    """The key to host a campaign with. The first time, it is taken over or made."""
    from filelock import FileLock

    path = folder.host_key
    with files.explained("keep the host key"), FileLock(f"{path}.lock", fallback_to_soft=False):
        if not path.exists():
            known = _known_to_players(folder)
            files.replace_file(path, known.read_bytes() if known else generate())
            if known:
                with suppress(OSError):
                    known.unlink()
        path.chmod(0o600)
        return path.read_bytes()


def _known_to_players(folder: Folder) -> Path | None:
    """The campaign's own key from version 0.1.0, or else the newest of another campaign."""
    if (own := folder.path / _IN_FORMAT_1).exists():
        return own
    others = folder.path.parent.glob(f"*/{_IN_FORMAT_1}")
    return max(others, key=lambda path: path.stat().st_mtime, default=None)
