"""Conditions: their modifiers, their ends, and who sees them."""

import pytest


def tags(seat, who="Kara"):
    return seat.reopened().do(f"show {who}")["tags"]


def test_a_modifier_counts_on_checks_and_rounds_but_not_on_initiative(chase):
    assert chase.do("tag Kara stunned -2", "Kara Driving dice=10")["total"] == 15
    assert chase.do("round Chase Kara dice=10")["totals"]["Kara Venn"] == 15
    assert "Kara Venn 12" in chase.do("fight Kara dice=10")["text"]
    assert chase.do("untag Kara stunned", "Kara Driving dice=10")["total"] == 17


def test_in_t5_it_moves_the_target(t5):
    assert t5.do("add Eneri Grav-2", "tag Eneri dazed -2", "odds Eneri Grav")["target"] == 7


def test_the_same_condition_again_replaces_it(chase):
    assert chase.do("tag Kara hot -1", "tag Kara hot -3", "Kara Driving dice=10")["total"] == 14


@pytest.mark.parametrize(("length", "seconds"), [("3r", 18), ("10m", 600), ("2d", 172_800)])
def test_it_ends_by_the_clock_in_the_step_that_moves_it(chase, length, seconds):
    chase.do(f"tag Kara sick {length}", f"time +{seconds - 1}s")
    assert tags(chase) == ["sick"]
    assert "no longer sick" in chase.do("time +1s")["text"]
    assert tags(chase) == []
    chase.do("undo")
    assert tags(chase) == ["sick"]


@pytest.mark.parametrize("meanwhile", ["time", "hurt Bram 50"])
def test_in_a_fight_it_ends_at_the_same_turn_even_if_that_is_lost(chase, meanwhile):
    chase.do("fight dice=20,10,1", "next", "tag Kara stunned 1r", meanwhile, "next", "next")
    assert tags(chase) == ["stunned"]
    chase.do("next")
    assert tags(chase) == []


def test_it_outlasts_the_fight_and_then_goes_by_the_clock(chase):
    chase.do("fight", "tag Kara stunned 2r", "fight end", "time +11s")
    assert tags(chase) == ["stunned"]
    chase.do("time +1s")
    assert tags(chase) == []


def test_players_see_the_partys_and_not_an_npcs(chase):
    chase.do("tag Kara prone", "tag Alien poisoned -1 1r", "time +1m")
    log = chase.reopened("Bram").export("json")
    assert "prone" in log
    assert "poisoned" not in log


def test_twelve_at_most(chase):
    chase.do(*(f"tag Kara mark{letter}" for letter in "abcdefghijkl"))
    chase.refuses("tag Kara more", "12")
