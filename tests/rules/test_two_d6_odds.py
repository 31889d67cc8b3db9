"""2D6 odds and forecasts, against icepool."""

import icepool
import pytest
from icepool import Die, d6

from tests import oracle

DICE = {"": 2 @ d6, "boon": d6.highest(3, 2), "bane": d6.lowest(3, 2), "boon bane": 2 @ d6}
AID = {
    "cepheus": lambda e: -2 if e <= -6 else -1 if e < 0 else 1 if e < 6 else 2,
    "mongoose": lambda e: {-1: -1, 0: 1}.get(e) or (2 + (abs(e) >= 6)) * (1 if e > 0 else -1),
}
BANDS = {
    "cepheus": {"≤-6": (-99, -6), "-5…-1": (-5, -1), "0…5": (0, 5), "≥6": (6, 99)},
    "mongoose": {
        "≤-6": (-99, -6),
        "-5…-2": (-5, -2),
        "-1": (-1, -1),
        "0": (0, 0),
        "1…5": (1, 5),
        "≥6": (6, 99),
    },
}
LADDER = ["simple", "easy", "routine", "average", "difficult", "very-difficult", "formidable"]


def successes(effect):
    return effect.map(lambda e: 2 if e >= 6 else -1 if e <= -6 else int(e >= 0))


@pytest.mark.parametrize(("rules", "luck"), [("cepheus", ""), *(("mongoose", w) for w in DICE)])
def test_a_check_at_every_difficulty(request, rules, luck):
    seat = request.getfixturevalue(rules)
    seat.do("add Kara Recon-1")
    for step, difficulty in enumerate(LADDER):
        for modifier in range(-9, 10):
            effect = DICE[luck] + 1 + modifier - (2 + 2 * step)
            odds = seat.do(f"odds Kara Recon {difficulty} {modifier:+} {luck}")["odds"]
            assert odds.pop("effects") == pytest.approx(
                {
                    label: float(effect.probability("<=", high) - effect.probability("<", low))
                    for label, (low, high) in BANDS[rules].items()
                }
            )
            assert odds == pytest.approx(
                {
                    "success": float(effect.probability(">=", 0)),
                    "spectacular_success": float(effect.probability(">=", 6)),
                    "spectacular_failure": float(effect.probability("<=", -6)),
                    "interesting": 0,
                }
            )


def winner(sides):
    """A side is its number, its Effect and its characteristic. Those left level roll again."""

    def settle(*effects):
        ranks = [(effect, score) for effect, (_, _, score) in zip(effects, sides, strict=True)]
        level = [side for side, rank in zip(sides, ranks, strict=True) if rank == max(ranks)]
        if len(level) == len(sides):
            return icepool.Reroll
        return rematch(tuple(number for number, _, _ in level))

    rematches = {}

    def rematch(numbers):
        if numbers not in rematches:
            left = [side for side in sides if side[0] in numbers]
            rematches[numbers] = winner(left) if left[1:] else Die(numbers)
        return rematches[numbers]

    return icepool.map(settle, *(effect for _, effect, _ in sides))


@pytest.mark.parametrize(
    "sides",
    [
        [(2, 7, ""), (0, 7, "")],
        [(1, 8, ""), (1, 7, "boon")],
        [(0, 7, "bane"), (3, 7, ""), (3, 7, "")],
        [(0, 6, "boon"), (1, 6, ""), (2, 6, "bane"), (1, 8, "")],
        [(12, 6, ""), (0, 7, ""), (2, 7, "bane"), (3, 6, "boon")],
    ],
)
def test_opposed_checks(mongoose, sides):
    mongoose.do(*(f"npc N{n} +{level} int={score}" for n, (level, score, _) in enumerate(sides)))
    line = " vs ".join(f"N{n} Recon {luck}" for n, (_, _, luck) in enumerate(sides))
    wins = winner([(n, DICE[luck] + level, score) for n, (level, score, luck) in enumerate(sides)])
    assert [roll["odds"]["success"] for roll in mongoose.do(f"odds {line}")["rolls"]] == (
        pytest.approx([float(wins.probability(n)) for n in range(len(sides))], abs=1e-12)
    )


def test_twelve_sides_share_one_win_and_equals_share_alike(mongoose):
    mongoose.do(*(f"npc N{n} +{n // 2}" for n in range(12)))
    rolls = mongoose.do("odds " + " vs ".join(f"N{n} Recon" for n in range(12)))["rolls"]
    wins = [roll["odds"]["success"] for roll in rolls]
    assert sum(wins) == pytest.approx(1, abs=1e-12)
    assert wins[::2] == pytest.approx(wins[1::2], abs=1e-12)
    assert wins[::2] == sorted(wins[::2])


def _agrees(answer, sides, target, limit=None):
    chances, rounds = oracle.joint(sides, target, limit)
    assert list(answer["chances"].values()) == pytest.approx(chances, abs=1e-8)
    assert answer["rounds_left"] == pytest.approx(rounds, abs=1e-7)


@pytest.mark.parametrize("rules", AID)
def test_a_race_with_standing_helpers_and_pending_aid(request, rules):
    seat = request.getfixturevalue(rules)
    seat.do("add Kara Recon-2", "add Bram Recon-1", "add Sefa", "npc Rook +1")
    pending = seat.do("aid Sefa Recon for Rook dice=1,1")["bonus"]
    answer = seat.do("task Race Kara Recon with=Bram,Sefa vs Rook start=1 difficult needs=4")
    aid = (2 @ d6 + 1 - 8).map(AID[rules]) + (2 @ d6 - 3 - 8).map(AID[rules])
    kara = successes(2 @ d6 + 2 + aid - 10)
    rook = [successes(2 @ d6 + 1 + bonus - 10) for bonus in (pending, 0)]
    _agrees(answer, [(0, 2, lambda _: kara), (1, 1, lambda played: rook[played > 0])], 4)


def test_a_race_with_a_boon_a_bane_and_a_limit(mongoose):
    mongoose.do("npc A +0", "npc B +3", "npc C +0", "scene bane for B")
    answer = mongoose.do("task Race A Recon boon vs B vs C hasty needs=3 limit=6")
    gains = [successes(DICE[luck] + n - 2 - 8) for luck, n in (("boon", 0), ("bane", 3), ("", 0))]
    sides = [(0, edge, lambda _, g=g: g) for edge, g in zip((0, 3, 0), gains, strict=True)]
    _agrees(answer, sides, 3, 6)
