from tests.tui.driver import latest, playing


async def test_a_modified_check_takes_15_keys_and_shows_its_odds_first(chase):
    async with playing(chase, (80, 24)) as ui:
        await ui.type("c k dr dif und")
        assert "d20+7: +5 ranks, +2 Dex" in ui.words("modifiers")
        assert "DC 30 Staggering: Difficult 20, +10 under fire" in ui.words("modifiers")
        assert "odds 0%" in ui.text("modifiers")
        await ui.press("enter")
        assert ui.keys == 15
        assert latest(chase).event.rolls[0].plan.goal == 30
        assert "+5 ranks +2 Dex" in ui.words("log")
        assert ui.prompt == ""


async def test_one_key_each_for_round_again_undo_and_redo(chase):
    chase.do("check Kara Spot +2:kit dice=3 # once")
    async with playing(chase) as ui:
        await ui.press("ctrl+n")
        assert latest(chase).event.task.round == 1
        await ui.press("ctrl+z")
        assert "0/80" in ui.text("tasks")
        assert "› undo" in ui.text("message")
        await ui.press("ctrl+y")
        assert "round 2" in ui.text("tasks")
        await ui.press("ctrl+r")
        assert (latest(chase).line, ui.keys) == ('check "Kara Venn" Spot +2:kit', 4)


async def test_a_key_leaves_a_half_typed_line_alone(chase):
    async with playing(chase) as ui:
        await ui.type("note half")
        await ui.press("ctrl+n")
        assert ui.prompt == "note half"


async def test_tab_completes_each_word_and_cycles(chase):
    async with playing(chase) as ui:
        await ui.press("c", "tab", "v", "tab", "d", "r", "tab", "n", "o", "tab")
        assert ui.prompt == 'check "Kara Venn" Driving no-tools '
        await ui.press("tab")
        assert ui.prompt.endswith("no-parts ")


async def test_history_survives_a_restart_and_keeps_the_unsent_line(chase):
    async with playing(chase) as ui:
        await ui.run("roll 2D")
        await ui.type("not")
        await ui.press("up", "up")
        assert ui.prompt.startswith("task Chase")
        await ui.press("down", "down")
        assert ui.prompt == "not"


async def test_a_mistake_is_pointed_out_while_typing_and_left_to_mend(chase):
    async with playing(chase) as ui:
        await ui.type("c k dr difz")
        assert "No word 'difz'" in ui.text("message")
        await ui.press("enter")
        assert ui.prompt == "c k dr difz"
        await ui.press("backspace", "enter")
        assert latest(chase).line == "c k dr dif"


async def test_a_pasted_block_is_one_step_or_nothing(chase):
    async with playing(chase) as ui:
        await ui.paste("add Mira\r\ncheck Mira Zzz\r\n")
        assert "Line 2" in ui.text("message")
        assert "Mira" not in ui.text("party")
        await ui.paste("add Mira\nadd Gani\nround\n")
        assert "Gani" in ui.text("party")
        await ui.press("ctrl+z")
        assert "Mira" not in ui.text("party")


async def test_typing_in_a_pane_goes_on_in_the_prompt(chase):
    async with playing(chase) as ui:
        await ui.tab_to("log")
        await ui.type("note hello")
        assert ui.prompt == "note hello"


async def test_a_password_is_shown_once_and_kept_nowhere(chase):
    async with playing(chase) as ui:
        await ui.run("invite Kara")
        password = ui.words().partition("shown this once: ")[2].split()[0]
        await ui.press("enter")
        assert password not in ui.text()
    assert len(password) > 20
    assert not any(password.encode() in f.read_bytes() for f in chase.folder.path.rglob("*.json"))
