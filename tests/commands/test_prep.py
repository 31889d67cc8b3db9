"""What is prepared is secret and idle until it is started."""

import pytest


@pytest.fixture
def prepared(t20):
    t20.do("add Kara Driving-5", "session end", "prep npc Rook +5", "prep clock Tide 4")
    t20.do("prep task Chase Kara Driving vs Rook Driving difficult checks=4", "prep note the vault")
    return t20.reopened()


def test_players_know_nothing_of_it_and_it_starts_no_session(prepared):
    kara = prepared.reopened("Kara")
    assert not any(word in kara.export("json") for word in ("Rook", "Tide", "Chase", "vault"))
    assert prepared.do("session start")["session"] == 2


@pytest.mark.parametrize("line", ["round Chase", "Rook Spot", "fight Rook", "tick Tide"])
def test_it_cannot_be_played(prepared, line):
    prepared.refuses(line, "prepared", "start")


def test_it_is_not_in_the_way(prepared):
    rolled = prepared.do("task Fix Kara Driving target=99", "round dice=10")["tasks"]
    assert [task["name"] for task in rolled] == ["Fix"]
    assert prepared.do("fight")["order"] == ["Kara"]


def test_start_prices_a_task_now_and_brings_on_its_sides(prepared):
    answer = prepared.do("scene light-fire", "start Chase")
    assert (answer["dc"], answer["target"]) == (25, 100)
    kara = prepared.reopened("Kara")
    assert kara.do("show Chase")["totals"] == {"Kara": 0, "Rook": 0}
    prepared.refuses("start Chase", "already")
    assert prepared.do("undo", "show Chase")["status"] == "prepared"
    kara.refuses("show Rook")


def test_a_secret_start_runs_unseen_until_it_is_revealed(prepared):
    prepared.do("secret start Chase", "round Chase dice=10,10")
    kara = prepared.reopened("Kara")
    kara.refuses("show Chase")
    prepared.do("reveal Chase")
    assert kara.do("show Chase")["totals"] == {"Kara": 15, "Rook": 15}


def test_a_prepared_note_is_revealed_by_its_number(prepared):
    prepared.do(f"reveal #{prepared.log.last}")
    assert "the vault" in prepared.reopened("Kara").export()
