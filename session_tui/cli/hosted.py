"""How the SSH host starts a seat: the command line, tied to its terminal and held to limits."""

import fcntl
import resource
import sys
import termios
from contextlib import suppress
from importlib import import_module

from session_tui.cli import main

assert sys.platform != "win32"

MOST_MEMORY = 512 * 2**20

if __name__ == "__main__":
    # With a controlling terminal, the app gets resizes, and a hang-up if the host is killed.
    fcntl.ioctl(sys.stdin, termios.TIOCSCTTY, 0)
    for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, MOST_MEMORY)):
        with suppress(ValueError):
            resource.setrlimit(limit, (most, most))
    # A seat opens no connection, and asyncio does without this, which saves megabytes.
    sys.modules["ssl"] = None  # type: ignore[assignment]
    import_module("filelock")  # Or the whole table would wait for it at this seat's first roll.
    sys.excepthook = lambda *_: print("This seat hit a fault. All is saved.", file=sys.stderr)
    sys.exit(main())
