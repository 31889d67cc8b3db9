"""A player's screen: their own character, what waits for them, and what does not reach them."""

import re

import pytest

from tests.terminal import PROGRAM, Terminal
from tests.tui.driver import latest, playing

PHONE = (44, 30)
BELL = b"\x07"


def skill_rolled(seat):
    return latest(seat).event.rolls[0].plan.skill


@pytest.mark.parametrize("size", [(40, 20), (80, 24)])
async def test_the_screen_leads_with_their_character(chase, size):
    chase.do("abandon Chase", "cr Kara +350", "hurt Kara 3", "tag Kara shaken -2")
    async with playing(chase, size, who="Kara") as ui:
        assert "Kara Venn" in ui.text().splitlines()[1]
        assert all(title in ui.text() for title in ("Party", "Modifiers", "Tasks", "Log"))
        assert all(part in ui.text("character") for part in ("St 7/10", "Cr 350", "shaken -2"))
        assert re.search(r"Driving +55% +Spot +30%", ui.text("character"))
        await ui.press("tab", "right", "enter")
        assert (skill_rolled(chase), latest(chase).event.rolls[0].chance) == (
            "Spot",
            pytest.approx(0.3),
        )
        assert re.search(r"#\d+ Kara Spot", ui.words("log"))


async def test_a_call_is_answered_by_key_by_its_notice_or_by_its_skill(chase):
    chase.do(
        "abandon Chase", "ask Kara Spot difficult", "ask Kara Hide blind", "ask Kara Driving easy"
    )
    async with playing(chase, PHONE, who="Kara") as ui:
        await ui.type("no")
        assert "asks for Spot, difficult · 15% · 2 more to come" in ui.words("alerts")
        await ui.press("ctrl+n")
        assert (skill_rolled(chase), ui.prompt) == ("Spot", "no")
        assert "Hide, blind · 1 more" in ui.words("alerts")
        await ui.click("asks for")
        assert skill_rolled(chase) == "Hide"
        assert re.search(r"Driving +90%", ui.text("character"))
        await ui.tab_to("character")
        await ui.press("enter")
        assert (chase.reopened().view.calls, ui.text("alerts")) == ([], "")


async def test_a_player_ends_their_own_turn_and_a_stray_tap_does_not(chase):
    chase.do("abandon Chase", "fight Kara,Bram dice=20,1")
    async with playing(chase, PHONE, who="Kara") as ui:
        await ui.click("Your turn in the fight")
        assert chase.reopened().view.turn.name == "Kara Venn"
        await ui.click("End turn")
        await ui.press("ctrl+t")
        assert chase.reopened().view.turn.name == "Bram"
        assert "Your turn" not in ui.text()


async def test_a_skill_rolls_the_task_that_waits_for_it_and_says_so(chase):
    async with playing(chase, PHONE, who="Kara") as ui:
        assert re.search(r"Driving +→Chase +Spot +40%", ui.text("character"))
        await ui.press("tab", "enter")
        assert latest(chase).line == 'round Chase "Kara Venn"'
        assert re.search(r"Driving +65%", ui.text("character"))
        await ui.press("enter")
        assert latest(chase).line == 'check "Kara Venn" Driving'
    chase.do("round", "ask Kara Driving easy")
    async with playing(chase, PHONE, who="Kara") as ui:
        await ui.press("tab", "enter")
        assert not chase.reopened().view.calls
        assert "→Chase" in ui.text("character")


@pytest.fixture
def crowd(chase):
    chase.do("set Kara str=10 con=12 int=9 wis=11 soc=8 edu=7 cha=9 Pistol-4 Hide-2 Listen-1")
    chase.do(
        'add "Captain Sully" Pilot-3', "add Mira", "add Doc", "npc Raider +1 x3", "npc Pike +3"
    )
    return chase


async def test_on_a_phone_the_order_of_a_fight_comes_before_characteristics(crowd):
    crowd.do("abandon Chase", "hurt Raider1 1", "fight dice=20,3,4,5,6,7,8,9")
    async with playing(crowd, PHONE, who="Kara") as ui:
        assert all(name in ui.text("party") for name in ("Pike", "Raider", "Alien", "Bram", "Doc"))
        assert "Pistol" in ui.text("character")
        assert "Soc" not in ui.text("character")
        await ui.type("Pistol")
        assert "odds 50%" in ui.text("modifiers")


@pytest.mark.parametrize("size", [PHONE, (40, 24)])
async def test_on_a_phone_a_running_task_shows_all_its_sides(crowd, size):
    crowd.do("abandon Chase", "task Race Kara Driving vs Sully Pilot vs Pike Pilot checks=5")
    async with playing(crowd, size, who="Kara") as ui:
        assert all(name in ui.text("tasks") for name in ("Race", "Kara", "Sully", "Pike"))


async def test_names_are_shortened_to_what_tells_them_apart(mongoose):
    mongoose.do('add "Captain Sully" 777777 "Gun Combat (Archaic)-2"', "npc Raider +1 x3")
    mongoose.do("fight dice=1,1,6,6", "Sully Archaic")
    async with playing(mongoose, (40, 30), who="Sully") as ui:
        assert re.search(r" Archaic +\d+%", ui.text("character"))
        assert "Sully Archaic" in ui.words("log")
    async with playing(mongoose, (80, 24)) as ui:
        assert "Raider1 ×3" in ui.text("party")


async def test_an_npcs_total_is_in_the_row_of_its_roll(chase):
    chase.do("Alien Spot dice=13")
    async with playing(chase, PHONE, who="Kara") as ui:
        rows = [row.strip() for row in ui.text("log").splitlines()]
        assert any(re.fullmatch(r"#5 Alien Spot +18  ✓ success", row) for row in rows)
        assert "18" not in rows


async def test_a_whisper_stays_until_it_is_put_away_and_a_long_one_opens_whole(chase):
    chase.do("tell Kara He lies")
    async with playing(chase, PHONE, who="Kara") as ui:
        await ui.run("roll d6")
        assert "The referee whispers: He lies" in ui.words("alerts")
        await ui.press("enter")
        assert "whispers" not in ui.text("alerts")
        chase.do(f"tell Kara {'and so on ' * 20}to the end")
        await ui.until("[⏎ OK]")
        await ui.click("[⏎ OK]")
        assert "to the end" in ui.words("box")
    chase.reopened("Kara").run("tell referee I pocket it")
    async with playing(chase) as ui:
        assert "Kara Venn whispers: I pocket it" in ui.text("alerts")
        await ui.run("tell Kara Nobody saw")
        assert ui.text("alerts") == ""


async def test_the_referee_sees_who_has_yet_to_roll_and_can_roll_or_withdraw(chase):
    async with playing(chase, (80, 24)) as ui:
        await ui.run("ask party Spot difficult")
        assert "Yet to roll: Kara, Bram" in ui.text("message")
        await ui.tab_to("tasks")
        await ui.move_to("Bram Spot, difficult")
        await ui.press("enter")
        assert latest(chase).event.rolls[0].plan.who == "Bram"
        await ui.press("home", "u")
        assert latest(chase).event.withdrawn
        assert "Spot" not in ui.text("tasks")


def seated(size=PHONE):
    terminal = Terminal([*PROGRAM, "open", "game", "--as", "Kara"], size)
    terminal.wait_for("Previously", "menu")
    terminal.settle()
    return terminal


def test_the_bell_rings_once_for_each_and_what_is_for_others_sends_nothing(chase):
    chase.do("abandon Chase")
    with seated() as app:
        app.output = b""
        for line in ("tell Bram psst", "ask Bram Spot blind", "roll for Bram", "secret npc Spy +1"):
            chase.do(line)
            app.settle()
        assert app.output == b""
        waits = {
            "ask Kara Spot": "asks for Spot",
            "tell Kara Duck": "whispers: Duck",
            "fight Kara,Bram dice=20,1": "Your turn",
        }
        for rung, (line, words) in enumerate(waits.items(), 1):
            chase.do(line)
            app.wait_for(words)
            app.settle()
            assert app.output.count(BELL) == rung
        app.resize(80, 24)
        chase.do("note Rain")
        app.wait_for("Note: Rain", "quit")
        app.send("\x0e")
        app.wait_for("Kara Spot")
        assert app.output.count(BELL) == len(waits)


def test_a_tap_rolls_a_skill_but_not_one_that_focuses_or_swipes(chase):
    chase.do("abandon Chase")
    with seated() as app:
        before = chase.reopened().log.last
        app.tap("Spot")
        app.wait_for("›Spot")
        app.tap("Str", lifted_at="Driving")
        app.settle()
        assert chase.reopened().log.last == before
        app.tap("Dex", times=2)
        app.wait_for("#6 Kara")
        app.settle()
        assert (skill_rolled(chase).lower(), chase.reopened().log.last) == ("dex", before + 1)


async def test_a_headline_gives_way_to_the_next_roll_of_another_seat(chase):
    async with playing(chase, who="Kara") as ui:
        chase.do("Bram Leader easy dice=20")
        await ui.until("Spectacular")
        assert "Spectacular" in ui.text("message")
        chase.do("roll 2D afterwards")
        await ui.until("afterwards")
        assert "Spectacular" not in ui.text("message")
