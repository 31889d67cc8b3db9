"""Groups and lists, who is present, and wounds."""

import pytest


@pytest.fixture
def crew(t20):
    t20.do("add Kara con=12 stamina=20", "add Bram", "add Doc", "npc Goon +3 x3")
    return t20


def rollers(seat, who):
    answer = seat.do(f"check {who} Spot")
    return [roll["name"] for roll in answer.get("rolls", [answer])]


@pytest.mark.parametrize(
    ("who", "names"),
    [
        ("Goon", ["Goon1", "Goon2", "Goon3"]),
        ("Goons", ["Goon1", "Goon2", "Goon3"]),
        ("g2,Kara", ["Goon2", "Kara"]),
        ("party,Goon3,Kara", ["Kara", "Bram", "Doc", "Goon3"]),
    ],
)
def test_ways_to_name_several(crew, who, names):
    assert rollers(crew, who) == names


def test_a_group_grows_up_to_its_limit(crew):
    assert crew.do("npc Goon x2")["names"] == ["Goon4", "Goon5"]
    crew.refuses("npc Goon x46", "at most 50")
    assert crew.do("npc Goon x45")["names"][-1] == "Goon50"
    crew.refuses("npc Mob x51", "1 to 50")


def test_the_away_and_the_down_are_left_out_until_they_return(crew):
    crew.do("away Doc,Goon1", "hurt Bram,Goon2 10")
    assert rollers(crew.reopened(), "party,Goons") == ["Kara", "Goon3"]
    crew.do("heal party,Goons all", "back party,Goons")
    assert len(rollers(crew, "party,Goons")) == 6


def test_a_check_that_names_someone_who_is_down_rolls_and_says_so(crew):
    answer = crew.do("hurt Bram 10", "Bram Spot dice=9")
    assert answer["total"] == 9
    assert "Bram is down" in answer["text"]


def test_several_take_one_amount_and_one_undo_takes_it_back(crew):
    crew.do("hurt Goons 1d6+1 dice=3")
    assert [crew.do(f"show g{n}")["pools"]["stamina"] for n in (1, 2, 3)] == [6, 6, 6]
    assert crew.do("undo", "show g3")["pools"]["stamina"] == 10


def test_t20_damage_runs_on_into_lifeblood(crew):
    assert not crew.do("hurt Kara 19")["down"]
    answer = crew.do("hurt Kara 6")
    assert (answer["pools"], answer["down"]) == ({"stamina": 0, "lifeblood": 7}, True)
    assert not crew.do("heal Kara all")["down"]


@pytest.mark.parametrize(
    ("upp", "amount", "pools", "down"),
    [
        ("787777", 9, {"str": 7, "dex": 6, "end": 0}, False),
        ("777777", 9, {"str": 5, "dex": 7, "end": 0}, False),
        ("787777", 17, {"str": 5, "dex": 0, "end": 0}, True),
    ],
)
def test_t5_damage_takes_end_and_then_the_higher(t5, upp, amount, pools, down):
    answer = t5.do(f"add Eneri {upp}", f"hurt Eneri {amount}")
    assert (answer["pools"], answer["down"]) == (pools, down)


def test_a_group_is_revealed_and_removed_as_one(crew):
    crew.do("secret npc Spy x2")
    kara = crew.reopened("Kara")
    kara.refuses("show Spy1")
    crew.do("reveal Spy")
    assert kara.do("show Spy2")["name"] == "Spy2"
    crew.do("remove Spy")
    kara.refuses("show Spy2")
