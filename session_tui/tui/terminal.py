"""Running an app in a terminal that may vanish, and keeping tracebacks off it."""

import io
import os
import select
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from textual.app import App

from session_tui.common.refusal import Refusal
from session_tui.store.files import replace_file

T = TypeVar("T")


def run(
    app: App[T], crash_log: Path | None = None, on_hang_up: Callable[[], None] = lambda: None
) -> T | None:
    def hang_up(*_: object) -> None:
        # All is saved already, and an orderly exit would wait for ever on the dead terminal.
        on_hang_up()
        os._exit(128 + signal.SIGHUP)

    signal.signal(signal.SIGHUP, hang_up)
    threading.Thread(target=_await_hang_up, args=(hang_up,), daemon=True).start()
    report = io.StringIO()
    if crash_log:
        app.error_console = Console(file=report, width=120, markup=False, highlight=False)
    result = app.run()
    if crash_log and report.getvalue():
        with suppress(OSError):
            replace_file(crash_log, report.getvalue().encode(errors="replace"))
        where = f"The details are in the campaign's {crash_log.name}."
        raise Refusal(f"The app hit a fault and stopped. All that it had shown is saved. {where}")
    if app.return_code:
        raise Refusal("The app hit a fault and stopped.")
    return result


def _await_hang_up(hang_up: Callable[[], None]) -> None:
    """A process with no controlling terminal gets no signal when its input ends."""
    poll = select.poll()
    poll.register(sys.stdin, select.POLLHUP)
    if any(event & (select.POLLHUP | select.POLLERR) for _, event in poll.poll()):
        hang_up()
