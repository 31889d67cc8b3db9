"""The app as a child process on a pseudo-terminal."""

import asyncio
import fcntl
import os
import re
import struct
import subprocess
import sys
import termios
import tty
from collections.abc import Callable, Mapping
from contextlib import suppress

from session_tui.client.campaigns import Folder
from session_tui.common.limits import LARGEST_WINDOW

_APP = (sys.executable, "-P", "-m", "session_tui.cli.hosted", "open")
_FROM_CLIENT = ("TERM", "COLORTERM", "NO_COLOR", "LC_TERMINAL", "LC_TERMINAL_VERSION")
"""Textual reads `LC_TERMINAL` to work round faults in iTerm2."""
_FROM_HOST = ("PATH", "HOME", "TZ", "LD_LIBRARY_PATH", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE")


class SeatProcess:
    """One seat's app: it takes input and sizes, and calls back with its output and its end."""

    def __init__(
        self,
        folder: Folder,
        user: str,
        asked: Mapping[str, str],
        size: tuple[int, int],
        *,
        output: Callable[[bytes], None],
        exited: Callable[[int], None],
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self._output, self._exited = output, exited
        self._unsent = b""
        self._master, slave = _open_terminal()
        try:
            self.resize(*size)
            self._child = subprocess.Popen(
                [*_APP, f"--invited={user}", "--", folder.name],
                stdin=slave,
                stdout=slave,
                stderr=slave,
                env=_environment(folder, asked),
                start_new_session=True,
            )
        except OSError:
            os.close(self._master)
            raise
        finally:
            os.close(slave)
        self.resume()

    def resize(self, width: int, height: int) -> None:
        columns, rows = map(min, (width or 80, height or 24), LARGEST_WINDOW)
        if sys.platform != "win32":
            fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def pause(self) -> None:
        self._loop.remove_reader(self._master)

    def resume(self) -> None:
        self._loop.add_reader(self._master, self._read)

    def _read(self) -> None:
        try:
            data = os.read(self._master, 65536)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if data:
            self._output(data)
            return
        self.pause()
        waiting = self._loop.run_in_executor(None, self._child.wait)
        waiting.add_done_callback(lambda status: self._exited(status.result()))

    def write(self, data: bytes = b"") -> None:
        """Never blocks: what the app is not ready for waits, up to a bound."""
        self._unsent = (self._unsent + data)[:1_000_000]
        with suppress(OSError):
            self._unsent = self._unsent[os.write(self._master, self._unsent) :]
        if self._unsent and self._child.returncode is None:
            self._loop.add_writer(self._master, self.write)
        else:
            self._loop.remove_writer(self._master)

    def kill(self) -> None:
        """Safe at any instant, since the app shows nothing that it has not saved."""
        self.pause()
        self._loop.remove_writer(self._master)
        self._child.kill()
        os.close(self._master)
        self._loop.run_in_executor(None, self._child.wait)


def _open_terminal() -> tuple[int, int]:
    """The two ends of a new pseudo-terminal, which is raw from the start. Ours never blocks."""
    if sys.platform == "win32":
        raise OSError("Windows has no pseudo-terminals.")
    master, slave = os.openpty()
    tty.setraw(slave)  # Or Ctrl+C and Ctrl+Z would be signals until the app has started.
    modes = termios.tcgetattr(slave)
    modes[tty.OFLAG] |= termios.OPOST | termios.ONLCR
    termios.tcsetattr(slave, termios.TCSANOW, modes)
    os.set_blocking(master, False)
    return master, slave


def _environment(folder: Folder, asked: Mapping[str, str]) -> dict[str, str]:
    theirs = {
        n: asked[n]
        for n in _FROM_CLIENT
        if re.fullmatch(r"[\w.+-]{1,64}", asked.get(n, ""), re.ASCII)
    }
    ours = {name: os.environ[name] for name in _FROM_HOST if name in os.environ}
    return {**ours, **theirs, "SESSION_TUI_HOME": str(folder.path.parent), "PYTHONUTF8": "1"}
