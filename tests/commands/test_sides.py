"""Tasks whose sides change, and standing helpers."""

import pytest


@pytest.fixture
def race(t20):
    t20.do("add Kara Driving-5 Spot-3", "add Sefa Driving-2", "npc Rook +5", "npc Cop +1")
    t20.do("task Chase Kara Driving +1:map vs Rook Driving target=200", "round dice=9,10")
    return t20


def totals(seat, *lines):
    seat.do("time", *lines)
    return seat.reopened().do("show Chase")["totals"]


def test_a_successor_keeps_the_total_and_the_modifiers(race):
    assert totals(race, "set Chase swap Kara Sefa", "round dice=10,10") == {"Sefa": 28, "Rook": 30}


def test_a_swap_gives_no_second_roll_in_a_round(race):
    race.do("round Chase Kara dice=4", "set Chase swap Kara Sefa Spot")
    race.refuses("round Chase Sefa")
    assert totals(race, "round Chase dice=10", "round dice=10,1") == {"Sefa": 36, "Rook": 36}


def test_amending_a_roll_from_before_a_swap_moves_the_successors_total(race):
    roll = race.log.last
    assert totals(race, "set Chase swap Kara Sefa", f"amend #{roll} Kara +5")["Sefa"] == 20


def test_a_side_joins_and_leaves(race):
    assert totals(race, "set Chase vs Cop start=5", "round dice=4,5,10")["Cop"] == 16
    assert totals(race, "set Chase drop Rook") == {"Kara": 25, "Cop": 16}
    assert totals(race, "undo") == {"Kara": 25, "Rook": 25, "Cop": 16}


def test_dropping_the_last_to_roll_ends_the_round(race):
    assert race.do("round Chase Kara", "set Chase drop Rook")["round"] == 2
    race.refuses("set Chase drop Kara", "only side")


@pytest.mark.parametrize("words", ["vs Rook", "swap Kara Rook", "vs Cop start=200"])
def test_changes_that_are_refused(race, words):
    race.refuses(f"set Chase {words}")


def test_another_skill_lasts_one_round(race):
    assert totals(race, "round Chase Kara skill=Spot dice=10")["Kara"] == 29
    assert totals(race, "round Chase dice=1", "round dice=10,1")["Kara"] == 45


def test_a_side_that_is_down_loses_its_round(race):
    assert totals(race, "hurt Kara 10", "round dice=10") == {"Kara": 15, "Rook": 30}


def test_a_t20_helper_rolls_first_unless_away_or_done_already(race):
    race.do("task Fix Sefa Driving with=Kara:Spot target=200")
    assert race.do("round Fix dice=17,10")["totals"] == {"Sefa": 15}
    assert race.do("amend Kara -20", "show Fix")["totals"] == {"Sefa": 12}
    assert race.do("aid Kara Spot for Sefa dice=10", "round Fix dice=10")["totals"] == {"Sefa": 26}
    assert race.do("away Kara", "round Fix dice=10")["totals"] == {"Sefa": 38}


@pytest.mark.parametrize("absent", ["away Gani", "hurt Gani 14"])
def test_a_t5_helper_adds_to_the_target_while_able(t5, absent):
    t5.do(
        "add Eneri Grav-2", "add Gani Mechanic-3", "task Fix Eneri Grav with=Gani:Mechanic needs=9"
    )
    assert t5.do("round Fix dice=5,6")["totals"] == {"Eneri": 1}
    assert t5.do(absent, "round Fix dice=5,6")["totals"] == {"Eneri": 1}
