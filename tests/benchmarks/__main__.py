"""Runs every benchmark, or those named, and prints each figure beside its target."""

import compileall
import os
import sys
import tempfile
from pathlib import Path

import session_tui
from tests.benchmarks import app, core, features, remote, review, storage
from tests.benchmarks.campaigns import fresh_copies

BENCHMARKS = {
    "disk": storage.disk,
    "memory": core.memory,
    "start": app.start,
    "typing": app.typing,
    "review": review.screen,
    "exports": review.exports,
    "ssh": remote.six_seats,
    "evening": features.evening,
    "rolling": app.rolling,
    "store": core.store,
    "stats": storage.statistics,
    "upgrade": storage.upgrade,
    "turns": core.turns,
    "odds": core.odds,
    "import": core.sector,
    "endurance": app.endurance,
}


def report(what, figure, target, unit, detail, *, at_least=False):
    met = figure >= target if at_least else figure <= target
    bound = f"{'≥' if at_least else '≤'} {target:,}"
    shown = f"{figure:,.{0 if figure >= 100 else 1 if figure >= 10 else 2}f} {unit}"
    print(f"{'ok  ' if met else 'MISS'} {what:44} {shown:>16}  {bound:9} {detail}", flush=True)


def main(chosen):
    if unknown := set(chosen) - BENCHMARKS.keys():
        sys.exit(f"No benchmark {', '.join(unknown)}. Choose from: {', '.join(BENCHMARKS)}")
    compileall.compile_dir(Path(session_tui.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as home:
        os.environ["SESSION_TUI_HOME"] = home
        campaigns = fresh_copies(Path(home))
        os.sync()
        for name, benchmark in BENCHMARKS.items():
            if name in chosen or not chosen:
                benchmark(campaigns, report)


if __name__ == "__main__":
    main(sys.argv[1:])
