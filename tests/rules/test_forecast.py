"""Forecasts, against races worked out another way."""

import pytest
from icepool import Die, d6, d20

from tests import oracle


def _agrees(answer, sides, target, limit=None):
    chances, rounds = oracle.joint(sides, target, limit)
    assert list(answer["chances"].values()) == pytest.approx(chances, abs=1e-8)
    assert answer["rounds_left"] == pytest.approx(rounds, abs=1e-7)


def _steady(modifier):
    return lambda _: (d20 + modifier).clip(0)


@pytest.mark.parametrize("modifiers", [(7, 5), (7, 5, 6, 4), (0, 12, 3)])
def test_long_races_agree_with_icepool(t20, modifiers):
    t20.do(*(f"npc N{n} {modifier:+}" for n, modifier in enumerate(modifiers)))
    sides = " vs ".join(f"N{n} Driving" for n in range(len(modifiers)))
    chances = t20.do(f"task Race {sides} target=200")["chances"]
    assert list(chances.values()) == pytest.approx(oracle.race(modifiers, 200))


@pytest.mark.parametrize(
    ("modifiers", "target", "limit"),
    [
        ((3,), 60, None),
        ((-12,), 15, None),
        ((2, 2), 30, None),
        ((4, -3), 35, 2),
        ((9, 9, 9), 20, None),
    ],
)
def test_ties_limits_and_totals_below_zero(t20, modifiers, target, limit):
    t20.do(*(f"npc N{n} {modifier:+}" for n, modifier in enumerate(modifiers)))
    sides = " vs ".join(f"N{n} Driving" for n in range(len(modifiers)))
    answer = t20.do(f"task Race {sides} target={target} limit={limit or 0}")
    _agrees(answer, [(0, modifier, _steady(modifier)) for modifier in modifiers], target, limit)


def test_pending_aid_counts_once_even_for_a_side_that_has_rolled(chase):
    chase.do("set Chase target=40", "round Chase Kara dice=5", "aid Bram Spot for Kara dice=12")
    kara = (12, 7, lambda played: [Die([0]), d20 + 9, d20 + 7][min(played, 2)])
    _agrees(chase.do("show Chase"), [kara, (0, 5, _steady(5))], 40)


def test_the_scene_adds_to_rolls_but_does_not_break_ties(chase):
    answer = chase.do("scene +4 for Alien", "set Chase target=30")
    _agrees(answer, [(0, 7, _steady(7)), (0, 5, _steady(9))], 30)


def test_a_t5_race_with_practice(t5):
    def successes(count, target):
        return (count @ d6).map(
            lambda t: 2 if t == count else -1 if t == 6 * count else int(t <= target)
        )

    t5.do("add Eneri Grav-2", "add Gani Grav-3", "practice Eneri Grav dice=2,2")
    answer = t5.do("task Race Eneri Grav -2 vs Gani Grav -4 start=1 needs=3")
    eneri = (0, 7, lambda played: successes(2 if played else 1, 7))
    _agrees(answer, [eneri, (1, 6, lambda _: successes(2, 6))], 3)


def test_a_task_that_cannot_end_or_is_too_long(t20):
    t20.do("npc Hopeless -20", "npc Slow +0")
    stuck = t20.do("task Never Hopeless Climb target=10")
    assert (stuck["chances"], stuck["rounds_left"]) == ({"Hopeless": 0.0}, None)
    assert t20.do("set Never limit=4")["rounds_left"] == 4
    assert t20.do("task Long Slow Climb target=2080")["rounds_left"] == pytest.approx(
        198.7, abs=0.1
    )
    for target in (2120, 100_000):
        far = t20.do(f"set Long target={target}")
        assert (far["chances"], far["rounds_left"]) == (None, None)
        assert "200 rounds" in far["text"]


@pytest.mark.parametrize("rounds", [1, 3, 10, 60])
def test_working_backwards_finds_the_nearest_target(chase, rounds):
    target = chase.view.target_for(chase.view.tasks[0], rounds)
    misses = [
        abs(chase.do(f"set Chase target={t}")["rounds_left"] - rounds)
        for t in (target, target + 1, max(1, target - 1))
    ]
    assert misses[0] <= min(misses) + 1e-6


def _aid(modifier, dc=10):
    return (d20 + modifier).map(lambda total: 2 + (total - dc) // 10 if total >= dc else 0)


@pytest.mark.parametrize(
    ("helpers", "before", "first", "later"),
    [
        ("Ann", [], _aid(3), _aid(3)),
        ("Ann,Bo:Spot", [], _aid(3) + _aid(12), _aid(3) + _aid(12)),
        ("Ann", ["aid Cy Spot for Kara dice=12"], _aid(3) + 2, _aid(3)),
        ("Ann,Bo:Spot", ["aid Ann Driving for Kara dice=17"], _aid(12) + 3, _aid(3) + _aid(12)),
        ("Ann", ["lead Cy for Kara dice=19"], _aid(3, 5), _aid(3)),
        (
            "Ann,Bo:Spot",
            ["lead Cy for Kara dice=19"],
            _aid(3, 5) + _aid(12, 5),
            _aid(3) + _aid(12),
        ),
        ("Ann", ["aid Cy Spot for Ann dice=12"], _aid(3), _aid(3)),
        ("Ann,Bo:Spot", ["away Bo", "tag Ann dazed -2"], _aid(1), _aid(1)),
    ],
)
def test_standing_helpers_are_counted_exactly(t20, helpers, before, first, later):
    t20.do("add Kara Driving-1", "add Ann Driving-3", "add Bo Spot-12", "add Cy Leader-4")
    t20.do("npc Rook +4", f"task Race Kara Driving with={helpers} vs Rook Driving target=25")
    kara = (0, 1, lambda played: d20 + 1 + (later if played else first))
    _agrees(t20.do(*before, "show Race"), [kara, (0, 4, _steady(4))], 25)
