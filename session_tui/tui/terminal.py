"""Running an app in a terminal that may vanish, and keeping tracebacks off it."""

import os
import select
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from rich.console import Console

from session_tui.common.refusal import Refusal
from session_tui.tui.base_app import BaseApp
from session_tui.tui.driver import TolerantDriver

T = TypeVar("T")


def run(
    app: BaseApp[T], crash_log: Path | None = None, on_hang_up: Callable[[], None] = lambda: None
) -> T | None:
    """Gives the app's result. Without a crash log, any faults are printed once it has ended."""

    def hang_up(*_: object) -> None:
        # All is saved already, and an orderly exit would wait for ever on the dead terminal.
        on_hang_up()
        os._exit(128 + signal.SIGHUP)

    signal.signal(signal.SIGHUP, hang_up)
    threading.Thread(target=_await_hang_up, args=(hang_up,), daemon=True).start()
    app.driver_class, app.faults.path = TolerantDriver, crash_log
    if crash_log:
        app.error_console = Console(quiet=True)
    result = app.run()
    if not (crash_log or app.return_code):
        sys.stderr.writelines(app.faults.reports.values())
    if app.return_code:
        where = f" {app.faults.whereabouts}" if crash_log else ""
        raise Refusal(f"The app hit a fault and stopped. All that it had shown is saved.{where}")
    return result


def _await_hang_up(hang_up: Callable[[], None]) -> None:
    """A process with no controlling terminal gets no signal when its input ends."""
    poll = select.poll()
    poll.register(sys.stdin, select.POLLHUP)
    if any(event & (select.POLLHUP | select.POLLERR) for _, event in poll.poll()):
        hang_up()
