"""A fight, run from the keys."""

import re
from unittest.mock import AsyncMock

import pytest

from session_tui.client.watcher import Watcher
from tests.tui.driver import latest, playing

SMALL = (80, 24)
PLAYERS = ["Kara", "Bram", "Mira", "Sefa", "Joss"]


@pytest.fixture
def crew(t20):
    t20.do('add "Kara Venn" dex=14 stamina=30 Rifle-4 Spot-5', "add Bram T/Engineering-5")
    return t20


@pytest.fixture
def fight(crew):
    """The order is Kara, Bram, Goon1, Goon2."""
    crew.do("npc Goon +3 x2", "task Warm Bram eng target=900", "fight dice=20,15,1")
    return crew


async def keys_for(ui, *lines):
    before = ui.keys
    for line in lines:
        await ui.press(*line, "enter")
    return ui.keys - before


async def test_the_key_budgets(crew):
    async with playing(crew, SMALL) as ui:
        assert await keys_for(ui, "npc Goon +3 x6", "fight") <= 25
        assert len((view := crew.reopened().view).order) == 8
        await ui.press("ctrl+n")
        assert (turn := crew.reopened().view.turn).id == view.order[1][0].id
        assert await keys_for(ui, "k ri dc13 at g1 2d6+3") <= 25
        first = latest(crew)
        await ui.press("ctrl+r")
        assert latest(crew).n > first.n
        assert latest(crew).event.damage.to.name == first.event.damage.to.name == "Goon1"
        assert await keys_for(ui, "tag prone") <= 12
        assert (latest(crew).event.who.id, latest(crew).event.tag.name) == (turn.id, "prone")


@pytest.mark.parametrize("rules", ["t20", "t5"])
async def test_five_players_and_six_goons_are_all_in_sight(request, rules):
    seat = request.getfixturevalue(rules)
    seat.do(*(f'add "{name} Longname"' for name in PLAYERS), "npc Goon +3 x6", "prep npc Boss +5")
    seat.do("fight", "scene -1:smoke", "tag Kara stunned -2 3r", "tag Goon3 prone", "hurt Goon2 3")
    async with playing(seat, SMALL) as ui:
        party = ui.text("party")
        assert all(name in party for name in [*PLAYERS, *(f"Goon{n}" for n in range(1, 7))])
        assert all(part in party for part in ("▶", "round 1", "stunned", "prone", "1 prepared"))
        await ui.paste("check Kara dex")
        assert all(part in ui.words("modifiers") for part in ("stunned", "odds"))


async def test_the_turn_stays_in_sight_in_a_crowd(crew):
    crew.run_block([*(f"npc Foe{letter} +1" for letter in "abcdefghijklmnopqrst"), "fight"])
    crew.run_block(["next"] * 20)
    name = crew.view.turn.name.split()[0]
    async with playing(crew, SMALL) as ui:
        assert re.search(rf"▶ +\d+ {name}", ui.text("party"))
        await ui.tab_to("party")
        await ui.press("home")
        assert f"▶ {name}" in ui.text("party")


async def test_a_group_folds_until_it_differs_and_the_absent_share_a_line(crew):
    crew.do("npc Goon +3 x3")
    async with playing(crew) as ui:
        assert all(part in ui.text("party") for part in ("Goon ×3", "Spot-5, Rifle-4"))
        for line in ("hurt Goon1 10", "hurt Goon2 1", "away Bram"):
            await ui.run(line)
        assert all(p in ui.text("party") for p in ("Goon2", "Goon3", "Goon1 down · Bram away"))
        await ui.tab_to("party")
        await ui.press("end", "enter", "down", "b")
        assert latest(crew).line == "back Bram"


async def test_ctrl_n_rolls_the_turns_task_before_it_passes_the_turn(fight):
    async with playing(fight, SMALL) as ui:
        assert "next turn" in ui.text("keys")
        assert "Kara Venn ·" in ui.text("modifiers")
        await ui.press("ctrl+n")
        assert "^n round" in ui.text("keys")
        assert "Ctrl+N rolls Warm" in ui.text("message")
        assert "Bram ·" in ui.text("modifiers")
        await ui.press("ctrl+n")
        assert latest(fight).line == "round Warm Bram"
        await ui.press("ctrl+n", "ctrl+n", "ctrl+n", "ctrl+n")
        log = ui.text("log")
        assert (log.count("turn"), log.count("┄ Round 2"), log.count("Warm r")) == (1, 1, 1)
        await ui.press("shift+tab", "up", "up")
        assert re.search("›#.*Warm r1", ui.text("log"))


async def test_a_player_rolls_once_a_round_and_never_passes_the_turn(fight):
    fight.do("next")
    async with playing(fight, who="Bram") as ui:
        await ui.press("ctrl+n", "ctrl+n", "ctrl+n")
        assert "No roll is waiting" in ui.text("message")
    view = fight.reopened().view
    assert (view.turn.name, view.tasks[0].round) == ("Bram", 1)


async def test_a_players_roll_does_not_turn_the_referees_key_into_next(fight, monkeypatch):
    monkeypatch.setattr(Watcher, "run", AsyncMock())
    fight.do("next")
    async with playing(fight) as ui:
        fight.reopened("Bram").do("round Warm Bram")
        await ui.press("ctrl+n")
        assert "the table has just changed" in ui.text("message")
    view = fight.reopened().view
    assert (view.turn.name, view.tasks[0].round) == ("Bram", 1)


async def test_the_log_has_a_line_a_roll_and_opens_the_latest_and_the_selected(fight):
    fight.do("Kara Rifle dc=13 at Goon1 2d6+3 dice=10,4,3", "round Warm dice=12")
    async with playing(fight) as ui:
        assert re.search(r"Kara +Rifle at Goon1 .*✓ hit 10, down", ui.text("log"))
        assert "+17 → 17/900" in ui.text("log")
        assert ("[12]" in ui.text("log"), "[10]" in ui.text("log")) == (True, False)
        await ui.press("shift+tab", "up")
        assert "[10]" in ui.text("log")


async def test_the_party_panes_keys_give_their_lines(fight):
    fight.do("tag Goons prone", "hurt Goons 1")
    lines = {"d": "hurt", "h": "heal", "t": "tag", "u": "untag", "i": "init=", "x": "at Goon1"}
    async with playing(fight) as ui:
        for key, word in lines.items():
            await ui.press("ctrl+c", "shift+tab", "shift+tab", "home", "down", "down", key)
            assert word in ui.prompt
            assert "Goon" in ui.prompt
        await ui.press("2", "enter")
        assert latest(fight).event.damage.to.name == "Goon1"


async def test_clocks_prep_and_helpers_in_the_tasks_pane(crew):
    crew.do(
        "task Fix Bram eng with=Kara:Spot target=90", "clock Doom 4 hidden", "prep clock Trap 2"
    )
    async with playing(crew) as ui:
        assert "with Kara Venn (Spot)" in ui.text("tasks")
        await ui.tab_to("tasks")
        await ui.press("end", "enter", "down", "s", "up", "t", "t", "t", "minus")
        assert "■■□□ 2/4" in ui.text("tasks")
        await ui.press("home", "down", "w")
        assert ui.prompt == "set Fix swap Bram "
    crew.do("hurt Bram 10")
    async with playing(crew, who="Kara") as ui:
        assert all(part in ui.text("tasks") for part in ("Doom ···· ?/4", "Trap □□", "down"))


async def test_review_and_sheets_show_the_fight_as_it_stood(fight):
    fight.do("clock Alarm 4", "tag Kara prone", "tick", "untag Kara prone", "fight end")
    async with playing(fight) as ui:
        await ui.press("f3")
        assert "fight" not in ui.text("party")
        await ui.press("up", "up", "up")
        assert all(part in ui.text("party") for part in ("round 1", "▶ 22 Kara", "prone"))
        assert "0/4" in ui.text("tasks")
        await ui.tab_to("party")
        await ui.press("enter")
        assert "prone" in ui.text("box")
