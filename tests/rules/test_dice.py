import pytest


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("d20+5", "12", 17),
        ("2d6+1d4", "6,6,4", 16),
        ("1D-1D", "2,5", -3),
        ("d%", "100", 100),
        ("d3", "3", 3),
        ("badflux", "1,4", -3),
        ("3d6kl2", "4,1,4", 5),
        ("3d6kh2 - 1", "4,1,4", 7),
        ("2D×10", "1,2", 30),
        ("2Dx10+1", "1,2", 31),
        ("2 d6 + 2 damage", "1,2", 5),
        ("-(2D + 1) * 2", "1,2", -8),
        ('2d6 "+1 sword"', "1,2", 3),
        ("3d6 kh2", "1,2,3", 5),
        ("2D k1", "1,2", 2),
        ("4d6dl1", "1,2,3,4", 9),
        ("4d6 dh1 +1", "1,2,3,4", 7),
        ("2d6/2*3", "3,4", 9),
        ("-1d6/2", "3", -2),
        ("2d6 damage+2", "1,2", 5),
        ("2d6 dm -1 fall +1d4", "1,2,4", 6),
        ("2d6 Goon2", "1,2", 3),
        ("2D+1", "7", 8),
        ("2D x-ray", "1,2", 3),
        ("2D flux capacitor", "1,2", 3),
        ("d8 (cutlass)", "7", 7),
        ("(" * 20 + "d4" + ")" * 20, "4", 4),
    ],
)
def test_expression(t20, expression, faces, total):
    assert t20.do(f"roll {expression} dice={faces}")["total"] == total


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("2d6q", "'q' is left over"),
        ("2d6 / d4", "plain number"),
        ("2d6 jump-2", "jump -2"),
        ("2d6 bay 4", "left over"),
        ("2d6 damage x2", "Try: roll (2d6)x2 damage"),
        ("4d6d1", "Try: roll 4d6dl1"),
        ("2d6 8+ 9+", "9+"),
        ("d20 difficult", "no effect"),
        ("d20 secrte", "Try: roll d20 secret"),
        ("3d6kh2 dice=7", "face of each"),
        ("2d6 1d4", "left over"),
        ("2D +", "needs"),
        ("(2D", "bracket"),
        ("12", "no dice"),
        ("3d6k4", "1 to 3"),
        ("2D dice=13", "2 to 12"),
        ("2D dice=1,2,3", "2 dice"),
        ("D66 dice=2,7", "1 to 6"),
    ],
)
def test_refusal(t20, expression, cause):
    t20.refuses(f"roll {expression}", cause)


def test_the_app_rolls_every_face_and_no_other(t20):
    assert set(t20.do("roll 1000d20")["dice"]) == set(range(1, 21))


def test_a_seed_repeats_the_dice_and_none_does_not(t20):
    def rolled(seed):
        return t20.reopened(seed=seed).do("roll 30d20")["dice"]

    assert rolled(4) == rolled(4) != rolled(5)
    assert rolled(None) != rolled(None)
