import pytest

from session_tui.review.fairness import chance_if_fair
from session_tui.review.sessions import game_dates, summary


def test_successes_stand_against_what_the_odds_foretold(evenings, cli):
    rules = evenings.folder.settings.rules
    expected = {"t20": 0.25 + 0.9, "t5": 160 / 216 + 33 / 36}[rules]
    told = cli("stats", "game", "--session", "1").out
    assert f"Zoë: 2 rolls, 1 success against {expected:.1f} expected, 1 Spectacular" in told
    assert "Spectacular Success" in told.partition("Best")[2].partition("Worst")[0]
    assert "+2 kit" in told.partition("Worst")[2]
    assert "too few to tell" in told


def test_a_roll_counts_once_however_it_was_amended_revealed_or_undone(evenings):
    evenings.do("amend +1", "undo", "amend +2", "reveal", "reveal")
    for seat in (evenings, evenings.reopened("Zoë")):
        assert {luck.name: luck.rolls for luck in seat.statistics().tally.luck.values()} == {
            "Zoë": 5,
            "Alien": 2,
        }


def test_rolled_and_typed_dice_are_judged_apart(t20, cli):
    t20.reopened(seed=1).do("roll 600d6", "roll 60d6 dice=" + ",".join("666621" * 10))
    told = cli("stats", "game").out
    assert "d6 rolled: 600 dice, no sign of bias" in told
    assert "d6 typed: 60 dice, uneven" in told


@pytest.mark.parametrize(
    ("counts", "chance"),
    [
        ([60, 40], 0.0455003),  # Two standard deviations, both tails.
        ([20, 10, 0], 0.0000454),  # With two degrees of freedom the tail is exp(-20 / 2).
        ([5, 8, 9, 8, 10, 20], 0.0199052),  # Chi-squared 13.4 with five.
        ([10] * 20, 1.0),
    ],
)
def test_the_fairness_test_gives_known_values(counts, chance):
    assert chance_if_fair(counts) == pytest.approx(chance, rel=1e-3)


def test_the_fairness_test_needs_five_throws_a_face():
    assert chance_if_fair([29, 0, 0, 0, 0, 0]) is None
    assert chance_if_fair([30, 0, 0, 0, 0, 0]) < 1e-9


def test_a_sessions_summary(evenings):
    first, second = evenings.log.sessions()
    assert summary(evenings.log, first) == "2 rolls, 1 Spectacular, 1 note"
    assert summary(evenings.log, second) == "5 rolls, 1 note; Zoë wins Chase after 2 rounds"
    assert summary(evenings.reopened("Zoë").log, second).startswith("4 rolls;")
    assert game_dates(evenings.log, second) == "002-1105"
