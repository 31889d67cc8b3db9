import pytest

from session_tui.client.client import BURST
from tests.tui.driver import latest, playing

MARKUP = "[/] [@click=app.quit]x[/]"


async def test_help_has_keys_commands_and_the_tables_in_play(chase):
    chase.folder.house_rules.write_text("circumstances.zero-g.levels = 1\nladders.bits.Routine = 5")
    async with playing(chase, (120, 60)) as ui:
        await ui.press("f1")
        for wanted in ("Roll the next round", "reprice TASK", "zero-g +5 DC", "Routine DC 5"):
            assert wanted in ui.words()
            await ui.press("right")
        await ui.press("f1")
        await ui.press("tab")
        assert "[ ] zero g" in ui.text("modifiers")


async def test_the_palette_runs_actions_and_the_theme_is_remembered(chase):
    async with playing(chase) as ui:
        await ui.press("ctrl+p", "ctrl+c", "ctrl+p", *"light theme")
        await ui.until("Switch between")
        await ui.press("enter")
        await ui.press("ctrl+p", *"next round")
        await ui.until("Roll the next round")
        await ui.press("enter")
        await ui.until("round 2")
    async with playing(chase) as ui:
        assert not ui.app.current_theme.dark


@pytest.mark.parametrize(
    "keys",
    [["ctrl+p"], ["ctrl+t"], ["ctrl+o"], ["f1"], ["f4"], ["tab", "space"], ["shift+tab", "enter"]],
)
async def test_every_dialog_closes_without_esc(chase, keys):
    async with playing(chase, (80, 24)) as ui:
        await ui.press(*keys)
        assert ui.app.screen.is_modal
        await ui.press("ctrl+c")
        assert not ui.app.screen.is_modal


async def test_markup_in_names_and_notes_is_plain_text_everywhere(t20):
    name = f'"K{MARKUP}"'
    t20.do(f'add {name} "S{MARKUP}-2"', f'session start "{MARKUP}"', f'world "W{MARKUP}" A000000-0')
    t20.do(
        f'task "T{MARKUP}" k s checks=9', f'scene "-1:{MARKUP}"', f"note {MARKUP}\x1b[2J", "round"
    )
    async with playing(t20, (200, 50)) as ui:
        assert all(
            MARKUP in ui.text(pane) for pane in ("party", "tasks", "modifiers", "log", "status")
        )
        tours = [
            ["ctrl+t", "tab", "enter"],
            ["f4"],
            ["tab", "space"],
            ["tab", "tab", "e"],
            ["shift+tab", "shift+tab", "down", "enter"],
            ["shift+tab", "shift+tab", "down", "e"],
            ["shift+tab", "enter"],
            ["f3", "s"],
            ["f3", "c"],
            ["f3", "x"],
        ]
        for keys in tours:
            await ui.press(*keys)
            await ui.pilot.pause(0.05)
            assert MARKUP[:12] in ui.text("box"), keys
            while ui.app.screen_stack[1:]:
                await ui.app.pop_screen()
            await ui.press("escape")
        await ui.run(f"check \x1b[31m{MARKUP}z")
        assert ui.prompt == f"check {MARKUP}z"


async def test_the_referee_sees_what_is_secret_and_can_look_as_a_player(chase):
    chase.do("secret npc Assassin +9", "task Bomb Assassin Hide checks=4", "secret note a mole")
    async with playing(chase) as ui:
        assert all(f"◆ {name}" in ui.text() for name in ("Assassin", "Bomb", "secret"))
        await ui.press("f4", "enter")
        assert "Kara Venn's view" in ui.text()
        assert not any(word in ui.text() for word in ("Assassin", "Bomb", "mole", "◆"))
        await ui.run("roll d6")
        assert "only a view" in ui.text()
        await ui.press("f4")
        await ui.tab_to("party")
        await ui.press("end", "v")
        assert latest(chase).line == "reveal Assassin"


async def test_a_player_is_offered_only_a_players_part_and_told_when_to_roll(chase):
    async with playing(chase, who="Kara") as ui:
        assert "Your turn to roll in Chase" in ui.text()
        assert not any(word in ui.text() for word in ("undo", "untrained", "typed dice", "secret"))
        await ui.press("ctrl+z", "ctrl+t", "ctrl+o", "f4", "ctrl+n")
        assert latest(chase).line == 'round Chase "Kara Venn"'
        assert "Your turn" not in ui.text()
        chase.do("round Chase")
        await ui.until("Your turn")
        for line in ("export", "import /etc/hostname"):
            await ui.run(line)
            assert "for the referee" in ui.text("message")
            await ui.press("ctrl+c")


@pytest.mark.parametrize("who", [None, "Kara"])
async def test_a_confined_seat_has_no_way_to_the_hosts_files(chase, campaigns, who):
    async with playing(chase, who=who, confined=True) as ui:
        for word in ("check", "import", "export", "screenshot", "another"):
            await ui.press("ctrl+p")
            await ui.paste(word)
            assert (ui.text("box").lower().count(word) > 1) == (word == "check")
            await ui.press("ctrl+c")
        await ui.run("import party.csv")
        assert "✗" in ui.text("message")
        await ui.paste("Name,Dex\nGani,9\n")
        await ui.press("f3", "x")
        assert not ui.app.screen.is_modal


async def test_a_player_cannot_flood_the_log(chase):
    async with playing(chase, who="Kara") as ui:
        await ui.paste("roll d6\n" * (BURST + 1))
        assert "Too fast" in ui.text("message")
    assert chase.reopened().log.last == 4


async def test_a_failed_save_is_shown_and_the_line_is_kept(chase, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    async with playing(chase) as ui:
        monkeypatch.setattr("os.fsync", full)
        await ui.run("roll d20 for luck")
        assert "No space left" in ui.text("message")
        assert (ui.prompt, "luck" in ui.text("log")) == ("roll d20 for luck", False)


async def test_house_rules_apply_at_once_and_a_mistake_in_them_is_shown(chase):
    async with playing(chase) as ui:
        chase.folder.house_rules.write_text("circumstances.fog.levels = true")
        await ui.until("circumstances.fog.levels")
        chase.folder.house_rules.write_text("circumstances.fog.levels = 2")
        await ui.until("odds", lacking="circumstances.fog")
        await ui.press("tab")
        await ui.until("[ ] fog")
        assert "Mistake" not in ui.text()


async def test_damage_in_an_older_file_is_reported_and_play_goes_on(short_files, chase):
    chase.do("note five", "note six", "note seven")
    first = min(chase.folder.finished.iterdir())
    first.write_bytes(first.read_bytes().replace(b"five", b"fiev"))
    async with playing(chase) as ui:
        await ui.until("000000001", "damaged")
        await ui.press("ctrl+n", "pageup", "shift+tab", "home", "enter", "f3", "home", "s")
        assert latest(chase).event.task.round == 1
