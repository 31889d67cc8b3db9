"""The review screen and the exports, on the large campaign."""

import random
import subprocess
import time
from contextlib import suppress
from statistics import median

import psutil

from session_tui.exports import FORMATS
from tests.benchmarks.stopwatch import Timed
from tests.terminal import PROGRAM

READY = [b"Sessions", b"Entry", b"Race", b"rolls"]
SEARCHES = ["vault ambush", "who:zoe outcome:spectacular", "no such thing", "e"]


def _pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def screen(campaigns, report):
    times = {"small": [], "large": []}
    for _ in range(7):
        for name, each in times.items():
            with Timed([*PROGRAM, "review", name], READY, campaigns.path) as app:
                each.append(app.start)
    small, large = median(times["small"]), median(times["large"])
    report("Review opens, large over small", large / small, 1.15, "x", f"{large * 1000:.0f} ms")
    with Timed([*PROGRAM, "review", "large"], READY, campaigns.path) as app:
        app.paint("/")
        jumps = []
        for n in random.Random(2).sample(range(1, 100_000), 40):
            app.paint("\x15", quiet=0.12)
            jumps.append(app.paint(_pasted(f"#{n}")).seconds * 1000)
        report(
            "Jump to any entry, slowest of 40",
            max(jumps),
            50,
            "ms",
            f"median {median(jumps):.0f} ms",
        )
        first, whole, keys = [], [], []
        for text in SEARCHES:
            app.paint("\x05\x15", quiet=0.2)
            began = time.perf_counter()
            if "no such" not in text:
                first.append(app.until(b"Searching", keys=_pasted(text)).seconds * 1000)
                keys.append(app.until(b"\x1b", keys="\x1b[D").seconds * 1000)
            app.until(b"found", keys=_pasted(text) * ("no such" in text))
            whole.append(time.perf_counter() - began)
        report("First search results, slowest", max(first), 100, "ms", "")
        report("A key during a search, slowest", max(keys), 100, "ms", "")
        report("All search results, slowest", max(whole), 1, "s", "")


def exports(campaigns, report):
    for form in FORMATS:
        peaks = {}
        for name in ("small", "large"):
            began = time.perf_counter()
            peaks[name] = _peak_megabytes([*PROGRAM, "log", name, "--format", form])
        detail = f"{peaks['large']:.0f} MB in all; {time.perf_counter() - began:.1f} s"
        report(
            f"Export as {form}, memory over small",
            peaks["large"] - peaks["small"],
            12,
            "MB",
            detail,
        )


def _peak_megabytes(command):
    """Sampled, since the peak that the kernel reports includes the parent's before the exec."""
    peak = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
        while child.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, psutil.Process(child.pid).memory_info().rss)
            time.sleep(0.003)
    assert child.returncode == 0
    return peak / 1e6
