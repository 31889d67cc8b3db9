"""Initiative, turns, attacks, and tasks that go on during a fight."""

import pytest


@pytest.fixture
def brawl(t20):
    """The order is Kara, Goon1, Goon2, Bram."""
    t20.do("add Kara dex=14 stamina=20 Rifle-4", "add Bram Craft-5", "npc Goon +3 x2")
    t20.do("fight dice=18,2,10")
    return t20


def turns(seat, count):
    return [seat.do("next")["turn"] for _ in range(count)]


def stamina(seat, who):
    return seat.reopened().do(f"show {who}")["pools"]["stamina"]


def test_turns_go_round_and_a_round_takes_six_seconds(brawl):
    assert turns(brawl, 4) == ["Goon1", "Goon2", "Bram", "Kara"]
    assert (brawl.do("fight")["round"], brawl.do("time")["clock"]) == (2, "00:00:06")


def test_t5_rolls_2d_and_dex_and_takes_thirty_seconds(t5):
    t5.do("add Eneri 797777", "add Gani")
    assert t5.do("fight dice=3,3,4,3")["order"] == ["Eneri", "Gani"]
    assert t5.do("next", "next", "time")["clock"] == "00:00:30"


def test_ties_go_to_the_higher_dex_and_then_to_the_party(t20):
    t20.do("npc Guard", "add Bram", "npc Cat dex=11")
    assert t20.do("fight Guard,Bram,Cat dice=9,9,9")["order"] == ["Cat", "Bram", "Guard"]


def test_the_down_and_the_away_lose_their_turns(brawl):
    brawl.do("hurt Goon1 10", "away Bram")
    assert turns(brawl, 2) == ["Goon2", "Kara"]


def test_a_newcomer_acts_in_this_round_and_nobody_acts_twice(brawl):
    brawl.do("next", "next", "npc Cop", "fight Cop dice=20", "set Kara init=1")
    assert turns(brawl, 3) == ["Cop", "Bram", "Cop"]


def test_a_restart_an_undo_and_a_redo_keep_the_turn(brawl):
    brawl.do("next", "next")
    seat = brawl.reopened()
    assert seat.do("fight")["turn"] == "Goon2"
    assert seat.do("undo", "fight")["turn"] == "Goon1"
    assert seat.do("redo", "fight end", "undo", "fight")["turn"] == "Goon2"


def test_the_fight_goes_on_when_the_one_whose_turn_it_is_leaves(brawl):
    assert brawl.do("next", "remove Goon1", "next")["turn"] == "Goon2"


def test_players_see_no_pause_for_a_secret_combatant(brawl):
    brawl.do("secret npc Sniper", "fight Sniper init=15")
    kara = brawl.reopened("Kara")
    seen = [(brawl.do("next")["turn"], kara.do("fight")["turn"]) for _ in range(3)]
    assert seen == [("Sniper", "Goon1"), ("Goon1", "Goon1"), ("Goon2", "Goon2")]
    assert "Sniper" not in kara.export("json")


def test_players_see_that_an_npc_is_down_only_in_a_fight(brawl):
    kara = brawl.reopened("Kara")
    brawl.do("hurt Goon1 10")
    assert "down" in kara.do("show Goon1")["text"]
    brawl.do("fight end")
    assert "down" not in kara.do("show Goon1")["text"]


@pytest.mark.parametrize(("attacker", "target"), [("Kara", "Goon1"), ("Goon1", "Bram")])
def test_damage_follows_its_attack_through_corrections(brawl, attacker, target):
    assert brawl.do(f"{attacker} Spot dc=13 at {target} 1d6+1 dice=2,5")["damage"] is None
    for line, left in [("amend +20", 4), ("amend -20", 10), ("undo", 4), ("undo", 10), ("redo", 4)]:
        brawl.do(line)
        assert stamina(brawl, target) == left, line


def test_undoing_an_old_hit_leaves_later_wounds(brawl):
    brawl.do("Kara Rifle dc=5 at Goon1 3 dice=10")
    hit = brawl.log.last
    brawl.do("hurt Goon1 2", "next", f"undo #{hit}")
    assert stamina(brawl, "Goon1") == 8


def test_a_secret_attack_shows_only_the_wound_and_a_reveal_deals_no_more(brawl):
    brawl.do("secret npc Sniper +5", "Sniper Spot dc=5 at Kara 4 dice=10")
    log = brawl.reopened("Kara").export()
    assert "Kara takes 4" in log
    assert "Sniper" not in log
    brawl.do("reveal")
    assert stamina(brawl, "Kara") == 16


@pytest.mark.parametrize(
    "line",
    ["Kara Rifle at Goons 1d6", "Kara Rifle at Kara 1d6", "Kara Rifle at Goon1", "next dice=3"],
)
def test_lines_that_are_refused(brawl, line):
    brawl.refuses(line)


def test_an_attack_cannot_be_uncertain(t5):
    t5.do("add Eneri Grav-2", "npc Thug")
    t5.refuses("Eneri Grav uncertain=1 at Thug 3D", "uncertain")


@pytest.mark.parametrize(
    "line",
    ["fight end", "fight Kara", "tag Kara hasted +2", "away Kara", "Rifle at Goon1 1d6"],
)
def test_running_it_is_for_the_referee(brawl, line):
    brawl.reopened("Kara").refuses(line, "referee")


def test_a_task_is_rolled_once_in_each_round_and_a_slower_one_not_at_all(brawl):
    brawl.do("task Fix Bram Craft target=99", "task Slow Kara Craft target=99 every=1m")
    brawl.do("next", "next", "next", "next dice=12")
    brawl.reopened("Bram").do("round Fix Bram")
    brawl.do("next", "next", "next", "next")
    assert [brawl.do(f"show {task}")["round"] for task in ("Fix", "Slow")] == [2, 0]
    assert brawl.do("time")["clock"] == "00:00:12"


def test_two_hundred_combatants_at_most(t20):
    t20.do(*(f"npc {name} x50" for name in ("Ant", "Bee", "Cat", "Dog")), "fight", "add Kara")
    t20.refuses("fight Kara", "200")


def test_amending_a_secret_attack_shows_players_only_what_became_of_the_wound(t20):
    t20.do("add Kara", "secret npc Sniper +6", "Sniper Rifle dc=10 at Kara 1d6 dice=15,6")
    kara = t20.reopened("Kara")
    hit = kara.export()
    t20.do("amend +1")
    assert kara.export() == hit
    t20.do("amend dc=30")
    assert "takes" not in kara.export()
    assert kara.do("show Kara")["pools"]["stamina"] == 10
    t20.do("undo")
    assert kara.export() == hit
