import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d20

from tests.plays import campaign


def test_the_articles_aid_examples(t20):
    t20.do("add Kara", "add Bram Spot-3", "add Gani Spot-13")
    assert t20.do("aid Bram Spot for Kara dice=10")["bonus"] == 2
    assert t20.do("aid Gani Spot for Kara dice=20")["bonus"] == 4


def test_the_articles_warm_up_is_cut_from_300_to_200(t20):
    t20.do("add Pilot T/Engineering-10")
    assert t20.do('task "Warm up" Pilot T/Engineering average time=2m')["target"] == 300
    t20.do("set warm target=200", *["round warm dice=10"] * 9)
    assert t20.do("show warm")["status"] == "running"
    done = t20.do("round warm dice=10")
    assert (done["status"], done["totals"]) == ("done", {"Pilot": 200})
    assert t20.do("time")["clock"] == "00:01:00"


def test_the_articles_chase_goes_to_the_first_at_80(chase):
    assert chase.do("show Chase")["target"] == 80
    last = chase.do(*["round Chase dice=13,14"] * 4)
    assert last["totals"] == {"Kara Venn": 80, "Alien": 76}
    assert (last["winner"], last["decided_by"]) == ("Kara Venn", "first")


def test_the_articles_brain_surgery_under_fire(t20):
    t20.do("add Mira T/Medical-9")
    assert t20.do("odds Mira med formidable under-fire light-fire")["dc"] == 35
    assert "DC 50 Hopeless +2" in t20.do("odds Mira med hopeless under-fire")["text"]


@given(st.integers(-25, 45), st.integers(0, 60))
def test_check_odds_agree_with_icepool(modifier, dc):
    with campaign("t20") as seat:
        odds = seat.do(f"odds Bram Spot {modifier:+} dc={dc}")["odds"]
    margin = d20 + modifier - dc
    assert odds == pytest.approx(
        {
            "success": margin.probability(">=", 0),
            "spectacular_success": margin.probability(">=", 10),
            "spectacular_failure": margin.probability("<=", -10),
            "interesting": 0,
        }
    )


@pytest.mark.parametrize("lead", [-21, -4, 0, 1, 12])
def test_opposed_odds_agree_with_icepool(chase, lead):
    odds = chase.do(f"odds Bram Hide {lead + 5:+} vs Alien Spot")["odds"]
    gap = d20 + lead - d20
    tie_share = 1 if lead > 0 else 0.5 if lead == 0 else 0
    assert odds["success"] == pytest.approx(
        gap.probability(">", 0) + gap.probability(0) * tie_share
    )
    assert odds["spectacular_success"] == pytest.approx(gap.probability(">=", 10))
    assert odds["spectacular_failure"] == pytest.approx(gap.probability("<=", -10))


def test_an_opposed_dead_heat_is_rolled_again_by_the_app(t20):
    t20.do("npc Red +5", "npc Blue +5")
    seat = t20.reopened(seed=1)
    answers = [seat.do("check Red Spot vs Blue Spot dice=9,9") for _ in range(12)]
    assert {answer["winner"] for answer in answers} == {"Red", "Blue"}
    assert all(sum(roll["success"] for roll in answer["rolls"]) == 1 for answer in answers)


def test_an_opposed_check_has_no_difficulty(chase):
    chase.refuses("check Kara Hide vs Alien Spot difficult", "no difficulty")
    assert "no effect" in chase.do("check Kara Hide vs Alien Spot no-tools dice=1,2")["text"]


def test_leadership_takes_the_running_task_and_the_aided_ones_circumstances(chase):
    chase.do("scene light-fire for Kara", "scene no-tools for Bram")
    assert chase.do("lead Bram for Kara dice=1")["dc"] == 25
    chase.refuses("lead Bram for Kara dice=20", "one try")
    assert chase.do("aid Alien Spot for Kara under-fire dice=5")["dc"] == 10
    chase.refuses("lead Kara for Bram", "difficulty")
    chase.refuses("aid Kara Spot for Kara", "themselves")


def test_a_party_check_names_who_cannot_try_and_leaves_aid_pending(chase):
    chase.do("aid Kara Spot for Bram dice=12")
    answer = chase.do("check party T/Engineering dice=10")
    assert [(roll["name"], roll["total"]) for roll in answer["rolls"]] == [("Bram", 18)]
    assert "Cannot try: Kara Venn" in answer["text"]
    assert chase.do("odds Bram eng")["modifier"] == 10


def test_a_scenes_gear_passes_by_those_without_a_mastery(chase):
    chase.do("scene gear=14")
    assert [chase.do(f"odds {who} Spot")["dc"] for who in ("Kara", "Bram")] == [25, 15]
    chase.refuses("odds Bram Spot gear=14", "set Bram tl=")


def test_an_unknown_digit_is_refused(chase):
    assert chase.do("world Void XXXXXXX-X")["law"] is None
    chase.refuses("odds Kara Spot law", "unknown")
    chase.refuses("scene gear", "unknown")


def test_taking_20_is_refused_under_the_scenes_fire(chase):
    assert chase.do("check Kara Driving take20")["total"] == 27
    chase.do("scene light-fire")
    chase.refuses("check Kara Driving take20", "fire")


def test_unlisted_and_family_skills(t20):
    assert "nearest: Driving" in t20.do("add Kara dex=14 edu=14 Drivng-2 k/history-1")["text"]
    assert t20.do("odds Kara Drivng")["modifier"] == 2
    assert t20.do("odds Kara Drivng dex")["modifier"] == 4
    assert t20.do("odds Kara history")["modifier"] == 3
    t20.refuses("odds Kara K/Opera", "trained-only")


def test_pools_stay_between_empty_and_full(t20):
    t20.do("add Kara con=12 stamina=20")
    assert t20.do("hurt Kara 25 stamina")["pools"] == {"stamina": 0, "lifeblood": 12}
    assert t20.do("hurt Kara life 3", "heal Kara 4")["pools"] == {"stamina": 4, "lifeblood": 9}
    assert t20.do("heal Kara 99 lifeblood")["pools"]["lifeblood"] == 12


@pytest.mark.parametrize(
    ("line", "instead"),
    [
        ("check Kara Spot hasty", "levels=+1"),
        ("train Kara Spot", "set WHO"),
        ("odds Kara Spot hard", "Difficult"),
    ],
)
def test_a_word_from_other_rules_says_what_to_use(chase, line, instead):
    chase.refuses(line, instead)
