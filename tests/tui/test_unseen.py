"""A key acts only on a table that its user has had time to see."""

from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from session_tui.client.watcher import Watcher
from session_tui.store.folder import Folder
from session_tui.tui import unseen
from tests.tui.driver import latest, playing

REFUSED = "the table has just changed"
LAST_ROLL = "round Chase Kara"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """It stands still, and the app looks at the disk only when `show` tells it to."""
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(unseen, "monotonic", lambda: clock.now)
    monkeypatch.setattr(Watcher, "run", AsyncMock())
    return clock


@pytest.fixture
def kara(chase):
    """The last to roll in the round."""
    chase.do("round Chase Alien dice=10")
    return chase.reopened("Kara")


async def show(app):
    app.app.screen.post_message(app.app.screen.Outdated())
    await app.pilot.pause()


@pytest.mark.parametrize("shown", [False, True])
@pytest.mark.parametrize("keys", [["ctrl+n"], ["tab", "tab", "enter"]])
async def test_a_key_just_after_the_last_roll_needs_a_second_press(chase, kara, keys, shown):
    async with playing(chase) as app:
        kara.do(LAST_ROLL)
        if shown:
            await show(app)
        await app.press(*keys)
        assert REFUSED in app.text("message")
        assert latest(chase).line == LAST_ROLL
        await app.press(keys[-1])
        assert latest(chase).line != LAST_ROLL


async def test_a_key_works_once_there_was_time_to_see(chase, kara, clock):
    async with playing(chase) as app:
        kara.do(LAST_ROLL)
        await show(app)
        clock.now += unseen.REACTION_TIME
        await app.press("ctrl+n")
    assert latest(chase).line == "round"


async def test_a_roll_just_before_the_lock_is_taken_counts(chase, kara, monkeypatch):
    locked = Folder.locked

    def overtaken(folder):
        monkeypatch.setattr(Folder, "locked", locked)
        kara.do(LAST_ROLL)
        return locked(folder)

    async with playing(chase) as app:
        monkeypatch.setattr(Folder, "locked", overtaken)
        await app.press("ctrl+n")
    assert latest(chase).line == LAST_ROLL


async def test_neither_a_line_of_ones_own_nor_a_dialog_hides_a_change(chase, kara, clock):
    async with playing(chase) as app:
        kara.do(LAST_ROLL)
        await app.run("note mine")
        await app.press("ctrl+n")
        assert REFUSED in app.text("message")
        play = app.app.screen
        await app.press("f1")
        chase.do("round dice=2,2")
        play.post_message(play.Outdated())
        await app.pilot.pause()
        clock.now += 60
        await app.press("f1", "ctrl+n")
    assert latest(chase).line == "round dice=2,2"


async def test_what_does_not_bear_on_the_key_does_not_stop_it(chase):
    chase.do("set Chase target=900")
    async with playing(chase) as app:
        chase.reopened("Kara").do("note hello", "roll 2d6", "round Chase Kara")
        await app.press("ctrl+n", "ctrl+n", "ctrl+n", "ctrl+n", "ctrl+z")
    assert [task.round for task in chase.reopened().view.tasks] == [3]


async def test_abandon_does_not_become_remove(chase, kara):
    chase.do("set Chase Kara=79", "scene +20")
    async with playing(chase) as app:
        await app.tab_to("tasks")
        kara.do(LAST_ROLL)
        await show(app)
        await app.press("x")
    assert latest(chase).line == LAST_ROLL


async def test_a_player_is_stopped_by_a_round_rolled_for_them_but_never_by_a_secret(chase):
    async with playing(chase, who="Kara") as app:
        chase.do("round dice=2,2")
        await app.press("ctrl+n")
        assert REFUSED in app.text("message")
        chase.do("secret task Plot Alien Hide target=90", "round Plot", "secret note a mole")
        await app.press("ctrl+n")
    assert latest(chase).seat_name == "Kara Venn"
