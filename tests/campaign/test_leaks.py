"""What an NPC's roll must not tell players, and what a player's roll must not buy."""

import json

import pytest

from session_tui.exports import FORMATS


def all_they_can_read(referee):
    return " ".join(referee.reopened("Kara").export(form) for form in FORMATS)


@pytest.mark.parametrize(
    "lines",
    [
        ["Alien Spot +4:psionics # Zhodani"],
        ["Kara Hide vs Alien Spot # Zhodani"],
        ["round Chase Alien # Zhodani"],
        ["task Fix Bram Spot checks=3", "round # Zhodani"],
        ["Alien Spot", "amend +2 # Zhodani"],
        ["Alien Spot # Zhodani", "amend +2"],
        ["secret Alien Spot # Zhodani", "reveal"],
        ["aid Alien Spot for Kara # Zhodani"],
        ["npc Spy +3 # Zhodani"],
        ["set Chase Alien +2 # Zhodani"],
    ],
    ids=" / ".join,
)
def test_a_remark_on_an_npcs_line_is_the_referees(chase, lines):
    chase.do(*lines)
    assert "Zhodani" in chase.export()
    assert "Zhodani" not in all_they_can_read(chase)


def test_a_remark_on_the_partys_roll_is_everyones(chase):
    chase.do("Kara Spot # the bridge")
    assert "the bridge" in chase.reopened("Bram").export()


def test_players_get_neither_dc_nor_margin_of_an_npcs_roll(chase):
    answer = chase.do("scene no-tools under-fire for Alien", "Alien Spot dice=12")
    assert (answer["dc"], answer["margin"]) == (30, -13)
    kara = chase.reopened("Kara")
    roll = json.loads(kara.export("json"))["entries"][-1]["rolls"][0]
    assert (roll["total"], roll.get("dc"), roll.get("margin")) == (17, None, None)
    assert "DC 30" not in all_they_can_read(chase)
    assert "by 13" not in all_they_can_read(chase)


def test_a_public_task_is_priced_without_an_npcs_own_words_and_tech_level(chase):
    task = "task Run Alien Driving vs Kara Driving difficult checks=4"
    chase.do("scene no-tools for Alien", "set Alien tl=5")
    chase.refuses(f"{task} gear=12", "without an NPC's own")
    answer = chase.do(task)
    assert (answer["dc"], answer["target"]) == (20, 80)


def test_a_player_cannot_lead_for_an_npc(chase):
    chase.reopened("Bram").refuses("lead Bram for Alien easy", "referee")


@pytest.mark.parametrize(
    "line",
    [
        "round Chase Kara +1000",
        "round Chase Kara +3 +3:nitro",
        "round Chase Kara take10",
        "round Chase Kara take20",
        "aid Kara Spot for Bram +6",
        "aid Kara Spot for Bram take20",
        "lead Kara for Bram easy +6",
        "Driving levels=-9",
        "odds Kara Driving levels=-1",
    ],
)
def test_a_player_cannot_buy_a_roll_that_changes_the_table(chase, line):
    chase.reopened("Kara").refuses(line, "referee")


@pytest.mark.parametrize("line", ["round Chase Kara +2 +3:nitro", "Spot +20", "Spot take20"])
def test_a_player_may_add_five_there_and_anything_elsewhere(chase, line):
    assert chase.reopened("Kara").do(line)["entry"] == 5


def test_a_player_cannot_buy_a_practice(t5):
    t5.do("add Eneri Grav-2")
    t5.reopened("Eneri").refuses("practice Eneri Grav +6", "referee")


def test_the_limit_is_a_house_rule(chase):
    chase.folder.house_rules.write_text("player_modifiers = 1")
    chase.reopened("Kara").refuses("round Chase Kara +2", "+1")


def test_the_limit_does_not_bind_the_referees_amendment(chase):
    total = chase.reopened("Kara").do("round Chase Kara +5")["totals"]["Kara Venn"]
    assert chase.do("amend #5 +10")["totals"]["Kara Venn"] == total + 10


def test_a_players_modifier_cannot_pass_for_aid(chase):
    def modifiers():
        entry = json.loads(chase.export("json"))["entries"][-1]
        return entry["text"].partition("Dex")[2].partition("=")[0], entry["rolls"][0]["modifiers"]

    chase.do("aid Bram Spot for Kara dice=12", "Kara Driving")
    real = modifiers()
    chase.reopened("Kara").do('Driving +2:"aid from Bram"')
    claimed = modifiers()
    assert "+2 aid from Bram" in real[0]
    assert claimed[0] != real[0]
    assert claimed[1] != real[1]


@pytest.mark.parametrize(
    "lines",
    [
        ["hurt Alien,Kara 2"],
        ["hurt Kara,Alien 2d6"],
        ["tag Kara,Alien prone"],
        ["set Alien,Kara Spot-4"],
        ["scene +1:lamp for Kara,Alien"],
        ["ask Kara Spot blind", "ask Bram Spot", "roll for party"],
        ["ask Bram Spot", "ask Kara Spot blind", "roll for party"],
        ["ask Kara Spot blind", "ask Bram Spot", "unask"],
    ],
)
def test_a_remark_on_a_line_with_an_npc_or_a_blind_roll_among_others_is_the_referees(chase, lines):
    chase.do(*lines[:-1], f"{lines[-1]} # the sniper")
    assert "the sniper" in chase.export()
    for player in ("Kara", "Bram"):
        assert "the sniper" not in chase.reopened(player).export("json")
