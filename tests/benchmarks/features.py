"""The lines of an evening, each timed in the app, on a player's screen and through `do`."""

import subprocess
import time
from collections import defaultdict
from statistics import median

from session_tui.client import Client
from tests.benchmarks.app import NAMES
from tests.benchmarks.stopwatch import Timed
from tests.terminal import PROGRAM

LINES = [
    *["fight party,Alien", "next", "Kara dex dc=1 at Alien 1", "tag Kara dazed -1 1r", "fight end"],
    *["heal Alien all", "ask Kara Spot", "roll for Kara", "amend +2", "tell Kara look out"],
    *["cr +100 fee", "due +3d Lunch", "jump Efate A646930-D", "done Lunch"],
]
"""They leave the table such that they can be played again."""
REPEATS = 5


def evening(campaigns, report):
    for name in NAMES:
        times = defaultdict(list)
        for way in (_in_the_app, _at_a_seat, _through_do):
            for line, seconds in way(campaigns, name):
                times[line, way].append(seconds * 1000)
        for line in LINES:
            app, seat, do = (median(times[line, w]) for w in (_in_the_app, _at_a_seat, _through_do))
            detail = f"a seat {seat:.0f} ms, `do` {do:.0f} ms"
            report(f"`{line}`, {name}", app, 33, "ms", detail)


def _opened(campaigns, name, *options):
    return Timed([*PROGRAM, "open", name, *options], [b"Log", b"menu"], campaigns.path)


def _in_the_app(campaigns, name):
    """From Enter to the last byte of the result."""
    watching = Client(campaigns.find(name))
    with _opened(campaigns, name) as app:
        for line in LINES * REPEATS:
            app.paint(line, quiet=0.15)
            before = watching.log.last
            yield line, app.paint("\r").seconds
            watching.catch_up()
            assert watching.log.last > before, line


def _at_a_seat(campaigns, name):
    """From the end of the referee's save to the last byte on a player's screen."""
    referee = Client(campaigns.find(name))
    with _opened(campaigns, name, "--as", "Kara") as app:
        for line in LINES * REPEATS:
            referee.run(line)
            yield line, app.paint("", quiet=0.15).seconds


def _through_do(campaigns, name):
    for line in LINES * REPEATS:
        began = time.perf_counter()
        subprocess.run([*PROGRAM, "do", name, line], check=True, capture_output=True)
        yield line, time.perf_counter() - began
