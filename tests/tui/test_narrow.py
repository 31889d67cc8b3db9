"""Down to 40 columns, with nothing but taps and plain keys."""

import pytest

from tests.tui.driver import latest, playing

SMALLEST = (40, 20)
PANES = ("party", "modifiers", "tasks", "log")


def regions(ui, ids=PANES):
    return [ui.app.screen.query_one(f"#{id}").region for id in ids]


async def test_the_panes_stack_under_80_columns_and_stand_side_by_side_again(chase):
    async with playing(chase, (80, 24)) as ui:
        wide = ui.text()
        for width, height in (SMALLEST, (79, 24)):
            await ui.pilot.resize_terminal(width, height)
            await ui.pilot.pause()
            stack = regions(ui)
            assert [each.y for each in stack[1:]] == [each.bottom for each in stack[:-1]]
            assert all(each.width == width and each.height > 1 for each in stack)
            assert stack[-1].bottom == regions(ui, ["prompt"])[0].y
        await ui.pilot.resize_terminal(80, 24)
        await ui.pilot.pause()
        assert ui.text() == wide


async def test_a_first_tap_opens_a_pane_and_its_border_has_keys_to_tap(chase):
    chase.do("npc Goon +1 x6", "hurt Goon2 1")
    async with playing(chase, SMALLEST) as ui:
        before = regions(ui)[0].height
        await ui.click("Kara")
        assert regions(ui)[0].height > before
        assert not ui.app.screen.is_modal
        await ui.click("d hurt")
        assert ui.prompt == 'hurt "Kara Venn" '
        await ui.run("2")
        await ui.click("round  ")
        assert latest(chase).line == "round"
        assert "Kara Chase r1" in ui.words("log")


async def test_the_menu_reaches_what_function_keys_do_and_each_dialog_closes_by_a_tap(chase):
    ways_out = {
        "Keys, comm": "Enter closes",
        "Open the ledger": "Enter closes",
        "List the open": "Enter closes",
        "Start a task": "Cancel",
        "Add a character": "^C cancels",
        "See the table": "^C closes",
        "Review past": "q back",
    }
    async with playing(chase, (40, 24)) as ui:
        for action, way_out in ways_out.items():
            await ui.click("^p menu")
            await ui.click(action)
            await ui.until(way_out)
            await ui.click(way_out)
            await ui.until(lacking=way_out)
            assert len(ui.app.screen_stack) == 1, action


@pytest.mark.parametrize("key", ["ctrl+t", "ctrl+o"])
async def test_every_field_of_a_form_has_room(chase, key):
    async with playing(chase, SMALLEST) as ui:
        await ui.press(key)
        fields = [field for field in ui.app.screen.query("Input, Select") if field.display]
        assert min(field.size.width for field in fields) >= 6
        assert max(field.region.right for field in fields) < SMALLEST[0]
