"""One seat: the app in a process of its own, on a terminal joined to the SSH channel."""

import asyncio
from collections.abc import Callable, Mapping

import asyncssh

from session_tui.client.campaigns import Folder
from session_tui.common.limits import Allowance
from session_tui.ssh.process import SeatProcess

INPUT_BURST = 256_000
INPUT_PER_SECOND = 4_000
"""Far more than hands and a mouse can send. A client that passes it is cut off."""

# Undoes all that the app asks of a terminal: mouse modes, paste, focus, the
# alternate screen and the cursor.
_RESTORE = (
    b"\x18\x1b[?2026l\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1016l\x1b[?2048l"
    b"\x1b[?2004l\x1b[?1004l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"
)


class SeatSession(asyncssh.SSHServerSession[bytes]):
    """Joins an SSH channel to one seat's app. Exec, scp and sftp get the base class's refusal."""

    def __init__(self, folder: Folder, user: str, ended: Callable[[], None], refusal: str) -> None:
        self._folder, self._user, self._ended, self._refusal = folder, user, ended, refusal
        self._process: SeatProcess | None = None
        self._over = False
        self._allowance = Allowance(INPUT_BURST, INPUT_PER_SECOND)

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        return True

    def shell_requested(self) -> bool:
        return self._process is None and not self._over

    def session_started(self) -> None:
        channel = self._channel
        if self._refusal or (terminal := channel.get_terminal_type()) is None:
            self.end(self._refusal or "The table needs a terminal: connect with ssh -t.")
            return
        asked = {
            name.decode(errors="replace"): value.decode(errors="replace")
            for name, value in channel.get_environment_bytes().items()
        }
        try:
            self._process = SeatProcess(
                self._folder,
                self._user,
                {**asked, "TERM": terminal},
                channel.get_terminal_size()[:2],
                output=self._send,
                exited=self._exited,
            )
        except OSError:
            self.end("The host could not start this seat.")

    def _send(self, data: bytes) -> None:
        if not self._channel.is_closing():
            self._channel.write(data)

    def _exited(self, status: int) -> None:
        """An app that was killed, and so gave no status of its own, left the terminal as it was."""
        if status in (0, 1):
            self._finish(status)
        else:
            self.end("This seat's app stopped. Everything that it showed is saved.")

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if not self._allowance.spend(len(data)):
            self.end("Too much input at once.")
        elif self._process:
            self._process.write(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._process:
            self._process.resize(width, height)

    def pause_writing(self) -> None:
        """A client that stops reading stops only its own app."""
        if self._process:
            self._process.pause()

    def resume_writing(self) -> None:
        if self._process:
            self._process.resume()

    def eof_received(self) -> bool:
        asyncio.get_running_loop().call_soon(self.end, "")
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.kill()
        self._over = True
        self._ended()

    def end(self, reason: str) -> None:
        if not self._over:
            self._send((_RESTORE if self._process else b"") + f"{reason}\r\n".encode())
            self._finish(1)

    def _finish(self, status: int) -> None:
        self.kill()
        if not self._over:
            self._over = True
            self._channel.exit(status)
            self._ended()

    def kill(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
