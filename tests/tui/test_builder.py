from tests.tui.driver import latest, playing


async def test_a_check_is_built_by_keys_and_the_prompt_follows(chase):
    chase.do("world Regina A788899-C")
    async with playing(chase, (80, 24)) as ui:
        await ui.press("tab", "down", "space", "s", "p", "o", "enter", "down", "right")
        for label, keys in [
            ("Ability", ["right"]),
            ("Modifier", ["left"]),
            ("no tools", ["space"]),
            ("Law hinders", ["space"]),
            ("Gear", ["right", "right"]),
        ]:
            await ui.move_to(label)
            await ui.press(*keys)
        assert ui.prompt == 'check "Kara Venn" Spot difficult str -1 no-tools law gear=0'
        assert "DC 50" in ui.text("modifiers")
        await ui.move_to("typed dice")
        await ui.press("space", "1", "4", "enter")
        roll = latest(chase).event.rolls[0]
        assert (roll.total, roll.typed, roll.plan.goal) == (15, True, 50)


async def test_the_builder_follows_the_prompt_and_edits_only_its_own_word(chase):
    async with playing(chase) as ui:
        await ui.type("c b eng form no-p +2:kit # careful")
        shown = ui.words("modifiers")
        assert all(part in shown for part in ("Bram ·", "Formidable 25", "[x] no parts", "[x] kit"))
        assert "‹" not in shown
        await ui.click("[x] no parts")
        assert ui.prompt == "c b eng form no-p +2:kit # careful"
        await ui.click("[x] no parts")
        assert ui.prompt == "check Bram T/Engineering formidable +2:kit # careful"
        assert "odds 30%" in ui.text("modifiers")


async def test_the_mouse_steps_ticks_and_picks(chase):
    async with playing(chase) as ui:
        await ui.click("odds")
        await ui.click("Average 15 ›", len("Average 15 "))
        await ui.click("under fire")
        await ui.click("Who")
        await ui.click("│ the party", 2)
        assert ui.prompt == "check party Driving difficult under-fire"
        await ui.press("enter")
        assert len(latest(chase).event.rolls) == 2
        assert ui.prompt == ""


async def test_what_lasts_for_the_scene_is_told_from_what_is_for_one_roll(chase):
    async with playing(chase) as ui:
        await ui.press("tab")
        await ui.move_to("no tools")
        await ui.press("space")
        await ui.move_to("under fire")
        await ui.press("space", "s")
        assert "[∞] under fire" in ui.text()
        assert "[x] no tools" in ui.text()
        assert "+10 under fire (scene)" in ui.words("modifiers")
        await ui.press("enter")
        assert "[ ] no tools" in ui.text()
        assert "Scene: under-fire" in ui.text("party")
        await ui.press("s")
        assert latest(chase).line == "scene drop under-fire"


async def test_t5_shows_why_and_the_paces_side_by_side(t5):
    t5.do("add Eneri 787777 Pilot-3")
    async with playing(t5, (80, 24)) as ui:
        await ui.type("c e pil dex dif hasty time=2")
        shown = ui.words("modifiers")
        assert "3D Difficult, +1 hasty, +1 This Is Hard!" in shown
        assert "Target 11: 8 Dex, +3 Pilot" in shown
        assert "★ ✓0.01% ✗0.01% interesting 0.4%" in shown
        assert "cautious normal •hasty 2D 97% 3D 62% 5D 6% 5m–55m 1m–11m 5s–55s" in shown
        await ui.press("space", "tab")
        await ui.move_to("Pace")
        await ui.press("left", "left")
        assert "cautious" in ui.prompt
        assert "hasty" not in ui.prompt


async def test_an_opposed_check_and_a_new_task_show_their_odds_too(chase):
    async with playing(chase) as ui:
        await ui.paste("check kara driving vs alien driving")
        assert "wins 62%" in ui.words("modifiers")
        await ui.press("ctrl+c")
        await ui.paste("task Warm Bram eng target=200")
        assert "about 11 to go" in ui.words("modifiers")


async def test_2d6_shows_the_bands_of_effect_a_boons_worth_and_the_paces(mongoose):
    mongoose.do("add Kara Mechanic-0")
    async with playing(mongoose, (120, 40)) as ui:
        await ui.paste("check Kara Mechanic time=minutes")
        shown = ui.words("modifiers")
        assert "Effect ≤-6 -5…-2 -1 0 1…5 ≥6 3% 39% 17% 14% 28% –" in shown
        assert "boon 68% •plain 42% bane 19%" in shown
        assert "cautious •normal hasty +2 72% +0 42% -2 17% 10m–1h 1m–6m 10s–1m" in shown
        await ui.tab_to("modifiers")
        await ui.move_to("] boon")
        await ui.press("space")
        assert ui.prompt == "check Kara Mechanic time=minutes boon"
        assert "•boon 68%" in ui.words("modifiers")


async def test_a_small_screen_keeps_the_bands_the_boon_and_the_paces(mongoose):
    mongoose.do("add Kara Mechanic-0", *(f"add {letter}ob" for letter in "BDGHJLMN"))
    async with playing(mongoose, (80, 24)) as ui:
        await ui.paste("check Kara Mechanic time=minutes")
        compact = ui.words("modifiers")
        await ui.tab_to("modifiers")
        for shown in (compact, ui.words("modifiers")):
            assert "odds 42% Effect ≤-6 -5…-2 -1 0 1…5 ≥6 3% 39% 17% 14% 28% –" in shown
            assert "boon 68% · bane 19% cautious 72% · hasty 17%" in shown
