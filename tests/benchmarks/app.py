"""The app in a terminal, on both campaigns, beside its baselines."""

import subprocess
import time
from statistics import mean, median

from session_tui.client import Client
from tests.benchmarks import baselines
from tests.benchmarks.stopwatch import Timed
from tests.terminal import PROGRAM

READY = [b"Party", b"Tasks", b"Modifiers", b"Log", b"Previously", b"odds", b"to roll", b"quit"]
NAMES = ("small", "large")
LINES = [
    "check kara driving difficult under-fire +2:kit",
    "c mira spot no-tools",
    "c zoe bluff eas",
]


def opened(campaigns, name):
    return Timed([*PROGRAM, "open", name], READY, campaigns.path)


def _ms(seconds):
    return f"{seconds * 1000:.1f} ms"


def start(campaigns, report):
    times = {name: [] for name in ("bare", *NAMES, "do small", "do large")}
    for _ in range(11):
        with Timed(baselines.STATIC, baselines.READY, campaigns.path) as bare:
            times["bare"].append(bare.start)
        for name in NAMES:
            with opened(campaigns, name) as app:
                times[name].append(app.start)
            began = time.perf_counter()
            subprocess.run(
                [*PROGRAM, "do", name, "check kara driving"], check=True, capture_output=True
            )
            times[f"do {name}"].append(time.perf_counter() - began)
    bare = median(times.pop("bare"))
    for name, seconds in times.items():
        what = f"One `do` line, {name[3:]}" if name.startswith("do") else f"Start, {name}"
        most = 0.7 if name.startswith("do") else 1.3
        report(
            what,
            median(seconds) / bare,
            most,
            "x bare",
            f"{_ms(median(seconds))} against {_ms(bare)}",
        )


def typing(campaigns, report):
    apps = {"bare": Timed(baselines.INPUT, baselines.READY, campaigns.path)}
    apps |= {name: opened(campaigns, name) for name in NAMES}
    paints = {name: [] for name in apps}
    for line in LINES * 2:
        for letter in line:
            for name, app in apps.items():
                paints[name].append(app.paint(letter))
        for app in apps.values():
            app.paint("\x15")
    bare = median(paint.seconds for paint in paints["bare"])
    for name in NAMES:
        ours = median(paint.seconds for paint in paints[name])
        report(
            f"Key to paint, {name}", ours / bare, 1.5, "x bare", f"{_ms(ours)} against {_ms(bare)}"
        )
        ours = median(paint.seconds for paint in paints[name] if b"odds" in paint.output)
        report(f"A key that changes the odds, {name}", ours / bare, 1.4, "x bare", _ms(ours))
        sizes = [len(paint.output) for paint in paints[name]]
        report(
            f"Bytes for the worst key, {name}",
            max(sizes),
            1200,
            "",
            f"median {median(sizes):.0f}, mean {mean(sizes):.0f}",
        )
    for app in apps.values():
        app.child.close(force=True)


def rolling(campaigns, report):
    apps = {name: opened(campaigns, name) for name in NAMES}
    paints = {(name, kind): [] for name in NAMES for kind in ("roll", "round", "undo")}
    for line in LINES * 8:
        for name, app in apps.items():
            app.paint(line, quiet=0.15)
            paints[name, "roll"].append(app.paint("\r"))
            paints[name, "round"].append(app.paint("\x0e"))
            paints[name, "undo"].append(app.paint("\x1a"))
    seconds = {kind: median(paint.seconds for paint in each) for kind, each in paints.items()}
    small, large = seconds["small", "roll"], seconds["large", "roll"]
    report(
        "Enter to result, large over small",
        large / small,
        1.2,
        "x",
        f"{_ms(large)} against {_ms(small)}",
    )
    for name, app in apps.items():
        report(f"Enter to result, {name}", seconds[name, "roll"] * 60, 2, "frames", "")
        report(f"Ctrl+N to result, {name}", seconds[name, "round"] * 60, 2, "frames", "")
        report(f"Undo, {name}", seconds[name, "undo"] / seconds[name, "roll"], 1.1, "x a roll", "")
        for kind in ("roll", "round"):
            sizes = [len(paint.output) for paint in paints[name, kind]]
            report(
                f"Bytes for the worst {kind}, {name}",
                max(sizes),
                3000,
                "",
                f"mean {mean(sizes):.0f}",
            )
        sent, load = app.idle(20)
        report(f"Bytes in 20 s idle, {name}", sent, 0, "", "")
        report(f"Idle CPU, {name}", load * 100, 1, "%", "")
        report(f"Memory, {name}", app.megabytes, 50, "MB", "")
        app.child.close(force=True)
    _deep_undo(campaigns, report, large)


def _deep_undo(campaigns, report, roll):
    client = Client(campaigns.find("large"))
    for _ in range(990):
        client.run("undo")
    with Timed([*PROGRAM, "open", "large"], [b"Log", b"quit"], campaigns.path) as app:
        seconds = median(app.paint("\x1a").seconds for _ in range(20))
    report("The 1,000th undo, large", seconds / roll, 1.1, "x a roll", _ms(seconds))
    for _ in range(1010):
        client.run("redo")


def endurance(campaigns, report):
    """10,000 rolls by key, as fast as the app takes them."""
    client = Client(campaigns.find("small"))
    with opened(campaigns, "small") as app:
        app.paint("c kara driving\r", quiet=0.3)
        sizes = []
        for _ in range(10):
            for _ in range(100):
                goal = client.log.last + 10
                app.until(b"\x1b", keys="\x12" * 10)
                while client.catch_up() or client.log.last < goal:
                    app.paint("", quiet=0.003)
            sizes.append(app.megabytes)
    report("Memory after 10,000 actions", sizes[-1], 60, "MB", f"{sizes[0]:.1f} MB after 1,000")
