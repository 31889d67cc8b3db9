import pytest

from tests.tui.driver import latest, playing


async def test_reopening_shows_the_round_as_it_was_left(chase):
    chase.do("note Into the market", "round Chase Kara dice=13", "aid Bram Spot for Kara dice=12")
    async with playing(chase, (80, 24)) as ui:
        kara, alien = ui.text("tasks").splitlines()[2:4]
        assert all(part in kara for part in ("━", "─", "20/80", "%", "rolled"))
        assert "to roll" in alien
        assert "+2 aid from Bram" in ui.text("party")
        assert all(part in ui.words("log") for part in ("Previously", "market", "Alien to roll"))


async def test_a_task_is_rolled_paused_and_repriced_from_its_pane(chase):
    chase.do("scene light-fire")
    async with playing(chase) as ui:
        assert "now DC 25" in ui.text("tasks")
        await ui.tab_to("tasks")
        await ui.press("r", "down", "enter", "down", "d", "9", "enter")
        assert latest(chase).line == "round Chase Alien dice=9"
        assert "14/100" in ui.text("tasks")
        await ui.tab_to("tasks")
        await ui.press("p")
        assert "paused" in ui.text("tasks")


async def test_the_end_of_a_race_and_a_spectacular_result_are_announced(chase):
    async with playing(chase) as ui:
        await ui.run("check Kara Driving dice=20")
        assert "★ Spectacular Success by 12: Kara Venn" in ui.text("message")
        chase.do("set Chase target=20", "round Chase dice=15,15")
        await ui.until("⚑ wins")
        assert "⚑ Kara Venn wins Chase on the higher total" in ui.text("message")


async def test_the_log_follows_unless_the_reader_has_scrolled_up(chase):
    chase.run_block([f"note number {n}." for n in range(60)])
    async with playing(chase, (80, 24)) as ui:
        await ui.run("note newer")
        assert "newer" in ui.text("log")
        await ui.press("pageup", "pageup")
        before = ui.text("log")
        chase.reopened("Kara").do("note theirs")
        ui.app.screen.post_message(ui.app.screen.Outdated())
        await ui.pilot.pause()
        assert ui.text("log") == before
        await ui.run("note newest")
        assert "Note: newest" in ui.text("log")
        await ui.tab_to("log")
        await ui.press("home")
        assert "Kara Venn joins" in ui.text("log")
        await ui.press(*["down"] * 20)
        assert "›#21 Note: number 16." in ui.text("log")
        await ui.press("end")
        assert "newest" in ui.text("log")


async def test_an_entry_opens_to_its_breakdown(chase):
    chase.do("check Kara Driving no-tools +2:kit dice=11")
    async with playing(chase) as ui:
        await ui.press("shift+tab", "enter")
        for part in ("11 (d20, typed)", "+2 kit", "+5 no tools", "Odds were 50%", "001-1105"):
            assert part in ui.words()


async def test_choosing_a_skill_on_the_sheet_starts_a_check(chase):
    async with playing(chase) as ui:
        await ui.tab_to("party")
        await ui.press("enter")
        assert "Dex 14 (+2)" in ui.text()
        await ui.press("down", "enter")
        assert ui.prompt == 'check "Kara Venn" Spot '
        await ui.press("enter")
        assert latest(chase).event.rolls[0].plan.skill == "Spot"


async def test_t5_advancement_asks_which_knowledge_and_which_parent(t5):
    t5.do("add Eneri Turrets-2")
    async with playing(t5) as ui:
        await ui.run("train Eneri Fighter")
        await ui.press("b", "l", "enter")
        await ui.run("show Eneri")
        await ui.press(*["down"] * 3, "a", "enter", "enter", "down", "enter")
    assert t5.do("show Eneri")["skills"] == {"Turrets": 2, "Blades": 1, "Heavy Weapons": 1}


async def test_empty_panes_name_the_next_step(t20):
    async with playing(t20, (80, 24)) as ui:
        assert "add Kara dex=14 Driving-5" in ui.words("party")
        assert "Ctrl+T" in ui.text("tasks")
        assert "roll 2D" in ui.words("log")
        await ui.press("ctrl+n", "ctrl+r", "f3", "s", "c", "up", "left", "enter", "q", "f4")
        assert "party is empty" in ui.text("message")


async def test_a_pane_zooms_and_returns(chase):
    async with playing(chase) as ui:
        before = ui.text()
        await ui.tab_to("tasks")
        await ui.press("f2")
        assert "Party" not in ui.text()
        assert ui.app.focused.size.width > 110
        await ui.press("f2")
        await ui.tab_to("prompt")
        assert ui.text() == before


@pytest.mark.parametrize("size", [(80, 24), (250, 70)])
async def test_a_crowded_table_with_long_and_wide_names(t20, size):
    names = [f"{'山田太郎' * 9} {n}" if n % 2 else f"{'Hlahleiaokhtai ' * 5}{n}" for n in range(12)]
    t20.run_block([f'add "{name}" Driving-5' for name in names])
    t20.run_block(
        [
            f'task "{"長い追跡" * 9}{n}" "{names[n]}" dr vs "{names[n + 1]}" dr checks=9'
            for n in range(10)
        ]
    )
    async with playing(t20, size) as ui:
        await ui.press("ctrl+n")
        assert all(title in ui.text() for title in ("Party", "Tasks", "Modifiers", "Log", "odds"))
        rows = [row for row in ui.text("tasks").splitlines() if "━" in row]
        assert rows
        assert all("/135" in row and "to roll" in row for row in rows)
        await ui.tab_to("tasks")
        await ui.press("end", "enter")
        assert latest(t20).event.rolls[0].plan.who == names[10]
        await ui.tab_to("party")
        await ui.press("end", "enter")
        assert "Driving" in ui.text()
