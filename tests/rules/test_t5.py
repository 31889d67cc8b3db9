from itertools import product

import pytest
from icepool import d6


def test_the_articles_this_is_hard_example(t5):
    t5.do("add Eneri Firearms-2 Fighter-1 JOT-1")
    assert t5.do("odds Eneri Firearms formidable")["this_is_hard"] is False
    hard = t5.do("odds Eneri Firearms formidable hasty")
    assert hard["dice_count"] == 6
    assert "4D Formidable, +1 hasty, +1 This Is Hard!" in hard["text"]


def test_the_articles_advancement_example(t5):
    t5.do("add Eneri Firearms-2")
    assert t5.do("train Eneri Beams")["skills"] == {"Firearms": 2, "Beams": 1}
    t5.refuses("check Eneri Sprays", "Sprays")
    skills = t5.do("train Eneri Beams", "train Eneri Beams")["skills"]
    assert skills == {"Firearms": 2, "Beams": 2, "Fighter": 1}


def _succeeds(faces, target):
    return set(faces) == {1} or (set(faces) != {6} and sum(faces) <= target)


@pytest.mark.parametrize("count", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("target", [0, 5, 11, 17, 40])
def test_odds_agree_with_brute_force(t5, count, target):
    t5.do("add Eneri Pilot-8")
    rolling = list(product(range(1, 7), repeat=count))
    tallies = {
        "success": sum(_succeeds(faces, target) for faces in rolling),
        "spectacular_success": sum(set(faces) == {1} for faces in rolling),
        "spectacular_failure": sum(set(faces) == {6} for faces in rolling),
        "interesting": sum(set(faces) == {1, 6} for faces in rolling),
    }
    odds = t5.do(f"odds Eneri Pilot {count}D {target - 15:+}")["odds"]
    assert odds == pytest.approx({name: n / len(rolling) for name, n in tallies.items()})


def test_twenty_dice_are_exact_and_are_the_limit(t5):
    t5.do("add Eneri Pilot-15")
    answer = t5.do("odds Eneri Pilot 19D +45")
    assert answer["dice_count"] == 20
    assert answer["odds"]["success"] == pytest.approx((20 @ d6).probability("<=", 67))
    t5.refuses("odds Eneri Pilot 20D", "21 dice", "20")
    t5.refuses("odds Eneri Pilot 99D", "20")


def test_opposed_odds_agree_with_brute_force(t5):
    t5.do("add Eneri Pilot-2", "add Gani Pilot-1")
    wins = sum(
        _succeeds(ours, 9) and (not _succeeds(theirs, 8) or sum(ours) < sum(theirs))
        for ours in product(range(1, 7), repeat=2)
        for theirs in product(range(1, 7), repeat=3)
    )
    assert t5.do("odds Eneri Pilot vs Gani Pilot")["odds"]["success"] == pytest.approx(wins / 6**5)


def test_caution_can_be_the_worse_bet(t5):
    t5.do("add Eneri Pilot-4")
    normal, cautious = (t5.do(f"odds Eneri Pilot {pace}")["odds"] for pace in ("", "cautious"))
    assert cautious["success"] < normal["success"]


def test_haste_hides_more_of_an_uncertain_task(t5):
    t5.do("add Eneri Pilot-6")
    answer = t5.do("check Eneri Pilot difficult hasty uncertain=1 dice=1,2,6,6")
    assert (answer["total"], answer["apparent_total"]) == (15, 9)


def test_practice_serves_its_own_skill_and_is_kept_for_it(t5):
    t5.do("add Eneri Pilot-6 Medic-6", "practice Eneri Pilot difficult dice=2,2,2")
    assert t5.do("check Eneri Medic difficult")["dice_count"] == 3
    assert t5.do("check Eneri Pilot formidable")["dice_count"] == 4
    assert t5.do("check Eneri Pilot average")["dice_count"] == 1
    assert t5.do("check Eneri Pilot average")["dice_count"] == 2


def test_a_race_goes_to_the_higher_target_and_shares_one_flux(t5):
    t5.do("add Eneri Grav-3", "add Gani Grav-4", "task Race Eneri Grav vs Gani Grav needs=1 time=3")
    t5.do("round Race Eneri dice=2,3 flux=2")
    answer = t5.do("round Race dice=4,4")
    assert (answer["winner"], answer["decided_by"]) == ("Gani", "modifier")
    assert t5.do("time")["clock"] == "00:40:00"


def test_a_timed_check_carries_running_tasks_along(t5):
    t5.do(
        "add Eneri Mechanic-3",
        "task Fix Eneri Mechanic needs=9",
        "check Eneri Mechanic time=4 flux=0",
    )
    assert t5.do("round Fix flux=0", "time")["clock"] == "06:00:30"


def test_the_sheet_shows_knowledges_under_their_skills(t5):
    t5.do("add Eneri 777A98 Beams-1 Turrets-2 Heavy-Weapons-1", "hobby Eneri Biology")
    assert t5.do("show Eneri")["text"].splitlines()[2:] == [
        "  Biology-0 (hobby)",
        "  Fighter",
        "    Beams-1",
        "  Heavy Weapons-1",
        "    Turrets-2",
    ]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("check Eneri Pilot under-fire", "levels=+2"),
        ("aid Eneri Pilot for Eneri", "with="),
        ("set Eneri Beams-7", "0 to 6"),
        ("train Eneri Pilot", "past 15"),
        ("hobby Eneri Blades", "default"),
        ("hobby Eneri Medic", "knowledge"),
        ("add Gani 77I777", "UPP"),
        ("add Gani Gunner", "Gunner-2"),
        ("check Eneri Pilot with=Eneri", "own helper"),
        ("check Eneri Pilot flux=1", "time="),
        ("check Eneri Pilot hasty cautious", "Keep one"),
        ("task Fix Eneri Pilot", "needs="),
    ],
)
def test_refusals(t5, line, words):
    t5.do("add Eneri Pilot-15")
    t5.refuses(line, words)
