"""Nothing needs a key, since a terminal may keep it; and the lists of keys stay short."""

import pytest

from session_tui.tui.app import SessionApp
from session_tui.tui.dialogs.help import KEY_LINES
from session_tui.tui.play import PlayScreen
from tests.tui.driver import latest, playing

BINDINGS = [*PlayScreen.BINDINGS, *SessionApp.BINDINGS]
ONLY_MOVE_ABOUT = {"escape", "ctrl+c", "pageup", "pagedown"}


def test_every_key_has_a_line_that_some_seat_can_give(chase):
    chase.do("ask Kara Spot", "fight dice=20,1,1")
    seats = chase.reopened(), chase.reopened("Kara")
    for binding in BINDINGS:
        if binding.key not in ONLY_MOVE_ABOUT:
            assert any(seat.read(KEY_LINES[binding.action]).command for seat in seats), binding


@pytest.mark.parametrize("who", [None, "Kara"])
async def test_each_word_of_the_key_bar_is_a_command_or_leads_to_one(chase, who):
    chase.do("fight dice=20,1,1")
    async with playing(chase, (160, 24), who=who) as ui:
        words = [label.partition(" ")[2] for label in ui.text("keys").strip().split("  ")]
        assert {"round", "ledger"} <= set(words)
        for word in words:
            reading = ui.app.client.read(word)
            assert reading.verb_typed or "say cr" in str(reading.refusal), word


async def test_a_line_opens_what_its_key_does(chase):
    keys = {"f1", "f3", "f4", "ctrl+p", "ctrl+l", "ctrl+g", "ctrl+o"}
    async with playing(chase, (80, 24)) as ui:
        for binding in (each for each in BINDINGS if each.key in keys or each.action == "new_task"):
            await ui.press(binding.key)
            by_key = type(ui.app.screen)
            await ui.app.pop_screen()
            await ui.run(KEY_LINES[binding.action])
            assert (type(ui.app.screen), len(ui.app.screen_stack)) == (by_key, 2), binding
            await ui.app.pop_screen()


async def test_again_zoom_and_the_way_back_from_a_players_view(chase):
    async with playing(chase, (80, 24)) as ui:
        await ui.run("Kara Spot easy")
        await ui.run("again")
        assert latest(chase).line == 'check "Kara Venn" Spot easy'
        await ui.run("zoom tasks")
        assert ("Tasks" in ui.text(), "Log" in ui.text()) == (True, False)
        await ui.run("zoom")
        await ui.run("peek")
        await ui.press("enter")
        assert "Kara Venn's view" in ui.text()
        await ui.press("enter")
        assert all(title in ui.text() for title in ("Tasks", "Log", "undo"))


@pytest.mark.parametrize("width", [40, 60, 80])
async def test_the_key_bar_fits_and_keeps_the_step_help_and_the_menu(chase, width):
    async with playing(chase, (width, 24)) as ui:
        labels = ui.text("keys").strip().split("  ")
        assert {"^n round", "f1 help", "^p menu"} <= set(labels)
        assert labels[-1] in ("^p menu", "^q quit")


async def test_help_names_every_verb_on_one_small_screen(chase):
    async with playing(chase, (80, 24)) as ui:
        await ui.press("f1", "right")
        assert {verb.name for verb in chase.reopened().verbs()} <= set(ui.words("box").split())
