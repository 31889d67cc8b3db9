"""Running an app in a terminal that may vanish, and keeping tracebacks off it."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from rich.console import Console

from session_tui.common.platforms import WINDOWS, exit_on_hang_up
from session_tui.common.refusal import Refusal
from session_tui.tui.base_app import BaseApp

T = TypeVar("T")


def run(
    app: BaseApp[T], crash_log: Path | None = None, on_hang_up: Callable[[], None] = lambda: None
) -> T | None:
    """Gives the app's result. Without a crash log, any faults are printed once it has ended."""
    # All is saved already, and an orderly exit would wait for ever on the dead terminal.
    exit_on_hang_up(on_hang_up)
    if not WINDOWS:
        from session_tui.tui.driver import TolerantDriver

        app.driver_class = TolerantDriver
    app.faults.path = crash_log
    if crash_log:
        app.error_console = Console(quiet=True)
    result = app.run()
    if not (crash_log or app.return_code):
        sys.stderr.writelines(app.faults.reports.values())
    if app.return_code:
        where = f" {app.faults.whereabouts}" if crash_log else ""
        raise Refusal(f"The app hit a fault and stopped. All that it had shown is saved.{where}")
    return result
