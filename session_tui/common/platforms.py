"""What Linux, macOS and Windows each do in their own way.

Branches test `sys.platform` itself where mypy must know which system's functions exist.
"""

import errno
import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import ParamSpec, TypeVar

from session_tui.common.refusal import Refusal

WINDOWS = sys.platform == "win32"

_PAUSES = [0.001 * 2**doubling for doubling in range(11)] if WINDOWS else []
"""In seconds; two in all."""

P = ParamSpec("P")
T = TypeVar("T")


def patiently(action: Callable[P, T], *arguments: P.args, **keywords: P.kwargs) -> T:
    """Reads, moves or deletes a file. Windows refuses while another process has it in hand."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return action(*arguments, **keywords)
        time.sleep(pause)
    return action(*arguments, **keywords)


def flush_file(descriptor: int) -> None:
    """Puts what was written on the disk."""
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's cache. Network shares have only fsync.
        with _if_supported():
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def flush_folder(folder: Path) -> None:
    """Puts a folder's list of names on the disk, where the system has a way to."""
    if not WINDOWS:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            with _if_supported():
                flush_file(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _if_supported(*other_excuses: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.ENOTTY, *other_excuses):
            raise


def hold_folder(folder: Path) -> int:
    """Keeps `move_folder` from moving a folder, until the descriptor that this gives is closed."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        read, others_read_and_write, existing, of_a_folder = 0x80000000, 3, 3, 0x02000000
        handle = ctypes.WinDLL("kernel32", use_last_error=True).CreateFileW(
            str(folder), read, others_read_and_write, None, existing, of_a_folder, None
        )
        if handle == -1:
            raise ctypes.WinError(ctypes.get_last_error())
        return msvcrt.open_osfhandle(handle, os.O_RDONLY | os.O_NOINHERIT)

    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    with suppress(OSError):  # Without such locks, a save still refuses a folder that has moved.
        fcntl.flock(descriptor, fcntl.LOCK_SH)
    return descriptor


def move_folder(folder: Path, target: Path) -> bool:
    """Renames a folder. False if some process holds it."""
    if sys.platform == "win32":
        try:
            patiently(folder.rename, target)
        except PermissionError:
            return False
    else:
        import fcntl

        descriptor = os.open(folder, os.O_RDONLY)
        try:
            with _if_supported(errno.ENOLCK, errno.ENOSYS, errno.EBADF):
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            folder.rename(target)
        except BlockingIOError:
            return False
        finally:
            os.close(descriptor)
    return True


def require_hosting() -> None:
    """Refuses where there are no pseudo-terminals for the seats."""
    if WINDOWS:
        raise Refusal("Hosting needs Linux or macOS. On Windows, run session-tui inside WSL.")


def is_running(process: int) -> bool:
    """Whether a host's process is alive. Windows runs no host, and takes signal 0 for Ctrl+C."""
    if not WINDOWS:
        with suppress(OSError, OverflowError):
            os.kill(process, 0)
            return True
    return False


def exit_on_hang_up(clean_up: Callable[[], None]) -> None:
    """Ends the process at once if its terminal goes away. Windows does so unasked."""
    if sys.platform != "win32":
        import select
        import signal
        import threading

        def hang_up(*_: object) -> None:
            clean_up()
            os._exit(128 + signal.SIGHUP)

        def await_end_of_input() -> None:
            """A process with no controlling terminal gets no signal."""
            poll = select.poll()
            poll.register(sys.stdin, select.POLLHUP)
            if any(event & (select.POLLHUP | select.POLLERR) for _, event in poll.poll()):
                hang_up()

        signal.signal(signal.SIGHUP, hang_up)
        threading.Thread(target=await_end_of_input, daemon=True).start()


def is_closed_pipe(error: OSError) -> bool:
    """Whether a write failed because nobody is reading any more."""
    return isinstance(error, BrokenPipeError) or (WINDOWS and error.errno == errno.EINVAL)


def shell_line(*words: str) -> str:
    """A command for the user to type into their shell."""
    if WINDOWS:
        return " ".join(word if re.fullmatch(r"[\w-]+", word) else f'"{word}"' for word in words)
    import shlex

    return shlex.join(words)
