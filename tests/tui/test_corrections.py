"""The short language and corrections, by keys."""

import pytest

from tests.tui.driver import latest, playing


async def test_a_modified_check_takes_nine_keys_and_is_spelt_out_first(chase):
    async with playing(chase, (80, 24)) as ui:
        await ui.type("k d di u")
        assert '"Kara Venn" Driving difficult under-fire' in ui.words("message")
        assert "DC 30" in ui.words("modifiers")
        await ui.press("enter")
        assert (ui.keys, latest(chase).event.rolls[0].plan.goal) == (9, 30)


async def test_the_line_under_the_prompt_says_what_a_correction_would_do(chase):
    chase.do("hurt Bram 4", "note later")
    async with playing(chase) as ui:
        await ui.type("undo #5")
        assert "Bram takes 4" in ui.words("message")


@pytest.mark.parametrize("opened", [[], ["enter"]], ids=["log", "breakdown"])
@pytest.mark.parametrize(
    ("key", "line", "more", "mark"),
    [
        ("a", "amend #5 ", "+2", "amended"),
        ("u", "undo #5", "", "undone"),
        ("v", "reveal #5", "", "revealed"),
    ],
)
async def test_a_key_offers_each_correction(chase, opened, key, line, more, mark):
    chase.do("secret Kara Spot dice=10", "note later")
    async with playing(chase) as ui:
        await ui.tab_to("log")
        await ui.press("home", *["down"] * 4, *opened, key)
        assert (ui.prompt, latest(chase).n) == (line, 6)
        await ui.press(*more, "enter")
        assert latest(chase).marks == {5: mark}


@pytest.mark.parametrize(("who", "size", "shift"), [(None, (80, 40), 0), ("Kara", (44, 40), -1)])
async def test_an_amended_row_loses_its_outcome_and_names_its_amendment(chase, who, size, shift):
    chase.do("Kara Spot at Alien 3 dice=12", "secret note aside", "note Rain", "amend #5 -9")
    async with playing(chase, size, who=who) as ui:
        assert f"amended: see #{8 + shift} " in ui.words("log")
        assert "✓" not in ui.text("log")
        chase.do("undo", "amend #5 -8", "amend #7 Snow")
        await ui.until("Snow")
        numbers = [record.number for record in ui.app.client.log.latest(2)]
        assert f"amended: see #{numbers[1]} " in ui.words("log")
        assert f"(amended: see #{numbers[0]}) Note: Rain" in ui.words("log")


async def test_the_log_shows_numbers_and_follows_again_after_a_line(chase):
    chase.run_block([f"note filler {n}" for n in range(60)])
    async with playing(chase, (80, 24)) as ui:
        assert "64 Note: filler 59" in ui.words("log")
        await ui.tab_to("log")
        await ui.press("home", "enter", "escape")
        assert "filler 59" not in ui.text("log")
        await ui.type("note fresh")
        await ui.press("enter")
        assert "65 Note: fresh" in ui.words("log")


async def test_ctrl_z_passes_over_a_players_roll(chase):
    chase.do("note mine")
    async with playing(chase) as ui:
        chase.reopened("Kara").do("Spot # theirs")
        await ui.until("Spot # theirs")
        await ui.press("ctrl+z")
        assert latest(chase).marks == {5: "undone"}


@pytest.mark.parametrize(("line", "named"), [("undo #5", "Kara Venn Spot"), ("amend #5 +2", "#5")])
async def test_a_player_is_told_that_their_line_was_corrected(chase, line, named):
    chase.reopened("Kara").do("Spot")
    async with playing(chase, who="Kara") as ui:
        assert "referee" not in ui.words("message")
        chase.do(line)
        await ui.until("The referee")
        assert named in ui.words("message")
