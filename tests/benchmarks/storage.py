"""The large campaign's size on the disk, its statistics, and its upgrade from format 1."""

import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.terminal import PROGRAM, Terminal

RELEASE = "e1d14ce"
"""The commit of version 0.1.0, whose own benchmarks play a large campaign in format 1."""
KEPT = Path(tempfile.gettempdir()) / "session-tui-benchmarks-format-1"

_GENERATE = """
import os, pathlib
from tests.benchmarks.campaigns import SIZES, Shelf, generate
os.fsync = lambda _: None
generate(Shelf(pathlib.Path("home").absolute()), "large", *SIZES["large"])
"""


def _megabytes(folder):
    """As `du -m` counts them: whole blocks, and 2**20 bytes each."""
    return sum(path.stat().st_blocks for path in folder.rglob("*")) * 512 / 2**20


def _seconds(*words):
    began = time.perf_counter()
    subprocess.run([*PROGRAM, *words], check=True, capture_output=True)
    return time.perf_counter() - began


def disk(campaigns, report):
    _seconds("do", "large", "show Kara")  # The first sheet adds the list of memos to the cache.
    folder = campaigns.find("large")
    detail = f"{_megabytes(folder.cache):.1f} MB of it cache"
    report("Disk at 100,000 entries", _megabytes(folder.path), 50, "MB", detail)


def statistics(campaigns, report):
    for seat in ("referee", "Kara"):
        times = [_seconds("stats", "large", "--as", seat) for _ in range(7)]
        what, detail = f"`stats` of the large campaign, as {seat}", f"the first {times[0]:.2f} s"
        report(what, median(times), 0.3, "s", detail)


def upgrade(campaigns, report):
    shutil.copytree(_in_format_1(), campaigns.path / "old")
    os.sync()
    began = time.perf_counter()
    with Terminal([*PROGRAM, "do", "old", "time"]) as terminal:
        while terminal.read():
            pass
    seconds = time.perf_counter() - began
    assert b"Upgrading" in terminal.output, "it showed no progress"
    assert b"upgraded to format" in terminal.output, terminal.text
    detail = f"the next opening {_seconds('do', 'old', 'time'):.2f} s"
    report("Upgrade of the large campaign", seconds, 15, "s", detail)


def _in_format_1():
    """Generated once, from the repository's history."""
    if not KEPT.exists():
        print(f"Generating a campaign in {KEPT}; this takes a few minutes, once.", flush=True)
        archive = subprocess.check_output(
            ["git", "archive", RELEASE], cwd=Path(__file__).parents[2]
        )
        with (
            tempfile.TemporaryDirectory() as aside,
            tarfile.open(fileobj=io.BytesIO(archive)) as tar,
        ):
            tar.extractall(aside, filter="data")
            subprocess.run([sys.executable, "-c", _GENERATE], cwd=aside, check=True)
            shutil.copytree(Path(aside, "home"), KEPT)
    return KEPT / "large"
