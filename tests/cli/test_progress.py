"""Long work shows a bar on a terminal, and nowhere else."""

import shutil
import subprocess
import sys

import pytest

from session_tui.store.folder import Folder
from tests.store.copies import FORMAT_1, copy_of
from tests.terminal import PROGRAM, Terminal

_SCRIPT = """
import sys
from session_tui.cli import main
from session_tui.common import progress
progress.PATIENCE = 0
sys.exit(main())
"""
IMPATIENT = [sys.executable, "-c", _SCRIPT]


def on_a_terminal(*command):
    with Terminal(list(command)) as terminal:
        assert terminal.wait_for_exit() == 0
    return terminal


@pytest.mark.parametrize(
    ("words", "doing"),
    [
        (["verify", "game"], "Replaying"),
        (["do", "game", "time"], "Rebuilding"),
        (["log", "game", "-o", "log.txt"], "Exporting"),
        (["stats", "game"], "Counting"),
        (["list"], "Upgrading"),
    ],
)
def test_the_bar_shows_and_is_wiped(short_files, chase, campaigns, monkeypatch, words, doing):
    monkeypatch.chdir(campaigns.path)
    chase.do(*["round"] * 3)
    shutil.rmtree(chase.folder.cache)
    copy_of(Folder(FORMAT_1), campaigns.path / "old")
    terminal = on_a_terminal(*IMPATIENT, *words)
    assert (doing.encode() in terminal.output, doing in terminal.text) == (True, False)


def test_no_bar_for_short_work_or_among_the_lines_of_a_log(chase):
    assert b"\x1b" not in on_a_terminal(*PROGRAM, "verify", "game").output
    assert b"Exporting" not in on_a_terminal(*IMPATIENT, "log", "game").output


def test_no_bar_without_a_terminal(chase):
    done = subprocess.run([*IMPATIENT, "verify", "game"], capture_output=True, check=True)
    assert done.stderr == b""
