"""The app stays up and usable: at any size, and after a fault."""

import pytest

from session_tui.client import Client
from session_tui.tui import faults
from session_tui.tui.dialogs.character_form import CharacterForm
from session_tui.tui.lobby import Lobby
from session_tui.tui.panes.party import PartyPane
from tests.tui.driver import driving, latest, playing

SIZES = [(25, 24), (12, 5), (7, 30), (80, 2), (1, 1)]
FAULT = "A fault in the app."


def broken(*_, **__):
    raise KeyError("/somewhere/private")


async def shrink(app):
    for size in [*SIZES, (80, 24)]:
        await app.pilot.resize_terminal(*size)
        app.text()
    # Textual lays a screen out again only after a pause, which Windows measures coarsely.
    for _ in range(100):
        if app.app.screen._compositor.size == (80, 24):
            break
        await app.pilot.pause(0.02)
    await app.press()


@pytest.mark.parametrize(
    "openings",
    [
        ["tab", "tab space", "f1", "ctrl+p", "ctrl+t", "ctrl+o"],
        ["f3", "c", "s", "x", "f", "enter"],
    ],
    ids=["play", "review"],
)
async def test_screens_and_dialogs_fit_any_window(evenings, openings):
    async with playing(evenings, (80, 24)) as app:
        for keys in openings:
            await app.press(*keys.split())
            await shrink(app)
            await app.press("ctrl+c")
        assert "Log" in app.text()


async def test_the_lobby_fits_any_window(chase, campaigns):
    async with driving(Lobby(campaigns)) as app:
        await shrink(app)
        await app.press("end", "enter")
        await shrink(app)
        assert "Rules" in app.text()


async def test_a_line_can_be_typed_and_run_though_its_preview_fails(chase, monkeypatch):
    async with playing(chase, faulty=True) as app:
        monkeypatch.setattr(Client, "preview", broken)
        await app.type("note abc")
        assert FAULT in app.text("message")
        assert "private" not in app.text()
        await app.press("enter")
    assert latest(chase).line == "note abc"


async def test_a_command_that_fails_stays_in_the_prompt(chase, monkeypatch):
    async with playing(chase, faulty=True) as app:
        with monkeypatch.context() as patch:
            patch.setattr(Client, "run", broken)
            await app.run("note abc")
        assert FAULT in app.text("message")
        await app.press("enter")
        assert "Note: abc" in app.text("log")


async def test_a_pane_that_always_fails_is_logged_once_and_left_alone(chase, monkeypatch):
    calls = []
    monkeypatch.setattr(PartyPane, "draw", lambda *_: calls.append(1) or broken())
    async with playing(chase, faulty=True) as app:
        await app.press("ctrl+n", "ctrl+n")
        assert "cannot be shown" in app.text("party")
        assert "Chase r2" in app.text("log")
        before = len(calls)
        for _ in range(5):
            await app.pilot.pause()
        assert len(calls) == before
        assert len(app.app.faults.reports) == 1


async def test_a_dialog_that_cannot_be_built_closes(chase, monkeypatch):
    monkeypatch.setattr(CharacterForm, "fields", broken)
    async with playing(chase, faulty=True) as app:
        await app.press("ctrl+o")
        await app.until(FAULT, "Modifiers")
        await app.run("note abc")
        assert "Note: abc" in app.text("log")


async def test_a_form_that_fails_keeps_what_was_typed(chase, monkeypatch):
    async with playing(chase, faulty=True) as app:
        await app.press("ctrl+o")
        with monkeypatch.context() as patch:
            patch.setattr(CharacterForm, "lines", broken)
            await app.type("Mira")
            await app.until(FAULT)
        await app.press("enter")
    assert latest(chase).line == "add Mira"


def test_the_crash_log_is_added_to_and_bounded(tmp_path):
    log = faults.FaultLog()
    log.path = tmp_path / "crashes.log"
    log.path.write_text("x" * faults.LARGEST_LOG + "earlier")
    log.add(KeyError("later"))
    assert log.path.stat().st_size == faults.LARGEST_LOG
    assert "KeyError: 'later'" in log.path.read_text().partition("earlier")[2]
