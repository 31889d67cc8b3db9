import io
import os
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

from session_tui.cli import main
from session_tui.common.platforms import WINDOWS
from session_tui.store.campaigns import Campaigns
from tests.seats import Seat

# Windows has no host, and no pseudo-terminal to run the app in.
collect_ignore = ["ssh", "tui/test_terminal.py"] if WINDOWS else []

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def campaigns(tmp_path, monkeypatch):
    monkeypatch.setenv("SESSION_TUI_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return Campaigns()


@pytest.fixture
def t20(campaigns):
    return Seat(campaigns.create("game", "t20"))


@pytest.fixture
def t5(campaigns):
    return Seat(campaigns.create("game", "t5"))


@pytest.fixture
def cepheus(campaigns):
    return Seat(campaigns.create("game", "cepheus"))


@pytest.fixture
def mongoose(campaigns):
    return Seat(campaigns.create("game", "mongoose"))


@pytest.fixture
def chase(t20):
    t20.do(
        'add "Kara Venn" dex=14 tl=12 Driving-5 Spot-2',
        "add Bram edu=16 T/Engineering-5 Leader-4",
        "npc Alien +5",
        "task Chase Kara Driving vs Alien Driving difficult checks=4",
    )
    return t20


@pytest.fixture
def short_files(monkeypatch):
    """Journal files of five entries, so that a short test crosses many, with their snapshots."""
    monkeypatch.setattr("session_tui.store.journal.MOST_ENTRIES", 5)


class Call(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli():
    """The command line, in this process."""

    def call(*words, stdin=b""):
        out, err = io.StringIO(), io.StringIO()
        source = io.TextIOWrapper(io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin))
        with redirect_stdout(out), redirect_stderr(err), mock.patch("sys.stdin", source):
            try:
                status = main([os.fspath(word) for word in words])
            except SystemExit as stop:
                status = stop.code
        return Call(status, out.getvalue(), err.getvalue())

    return call


_EVENINGS = {
    "t20": [
        "add Zoë dex=14 Driving-5 Spot-2",
        "check Zoë Spot +2:kit no-tools dice=9",
        "check Zoë Driving easy dice=20",
        "task Chase Zoë Driving vs Alien Driving target=40",
        "round dice=15,3",
        "round dice=15,3",
        "secret check Zoë Spot dice=15",
    ],
    "t5": [
        "add Zoë Grav-3 Survey-3",
        "check Zoë Survey +2:kit hasty dice=5,5,4",
        "check Zoë Grav dice=1,1",
        "task Chase Zoë Grav vs Alien Grav needs=2",
        "round dice=2,3,5,6 flux=0",
        "round dice=2,3,5,6 flux=0",
        "secret check Zoë Survey dice=2,2",
    ],
}


@pytest.fixture(params=["t20", "t5"])
def evenings(request, campaigns, short_files):
    """Two sessions: a failure and a Spectacular Success, then a race that Zoë wins."""
    seat, lines = Seat(campaigns.create("game", request.param)), _EVENINGS[request.param]
    seat.do(
        "session start Landfall", lines[0], "npc Alien +3", *lines[1:3], "note The café is shut"
    )
    seat.do(
        "session start The Run",
        "time +1d",
        *lines[3:],
        "secret note a mole",
        "roll 2D dice=6,6",
        "undo",
    )
    return seat


def pytest_make_parametrize_id(val, argname):
    """A workbook's bytes hold the time, and every worker must give a test the same name."""
    return argname if isinstance(val, bytes) else None
