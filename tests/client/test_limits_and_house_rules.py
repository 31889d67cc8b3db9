"""Long jobs, long blocks, unknown digits, and house rules that change or break."""

import pytest

from session_tui.common.refusal import Refusal

BROKEN = "usual_score = ["


@pytest.mark.parametrize(
    ("words", "seconds", "checks"),
    [
        ("time=3m", 6, 30),
        ("time=4m", 60, 4),
        ("time=12m", 60, 12),
        ("time=13m", 600, 2),
        ("time=4h", 3600, 4),
        ("time=2d", 6 * 3600, 8),
        ("time=12d", 86400, 12),
        ("time=8w", 7 * 86400, 8),
        ("time=4h every=10m", 600, 24),
    ],
)
def test_a_long_job_is_a_few_rolls(t20, words, seconds, checks):
    assert t20.do("add Bram", f"task Repair Bram Spot average {words}")["target"] == 15 * checks
    assert t20.view.tasks[0].every == seconds


def test_x_in_a_profile_is_unknown(chase):
    answer = chase.do("world Tireen X484XXX-X")
    assert (answer["law"], answer["tech"]) == (None, None)
    chase.refuses("Kara Bribery law", "law")
    chase.refuses("Kara Driving gear", "tech")


def test_a_side_that_has_left_is_refused_and_not_a_crash(chase):
    chase.do("set Chase Kara=80", "remove Alien")
    assert "Alien" in str(chase.preview("set Chase Alien +2").refusal)
    chase.refuses("set Chase Alien +2", "Alien")


def test_a_block_may_have_exactly_5000_lines(t20):
    with pytest.raises(Refusal, match="5,001"):
        t20.run_block(["time"] * 5001)
    assert len(t20.run_block(("time\n" * 5000).split("\n"))) == 5000


def test_a_usual_score_that_no_upp_can_hold_is_refused_and_the_campaign_still_opens(t5):
    t5.folder.house_rules.write_text("usual_score = 40")
    t5.refuses("add Eneri", "usual_score")
    t5.folder.house_rules.unlink()
    assert t5.reopened().do("add Eneri")["characteristics"]["str"] == 7


def test_the_log_can_be_read_while_the_house_rules_are_broken(chase, cli):
    chase.folder.house_rules.write_text(BROKEN)
    call = cli("log", "game")
    assert (call.status, "Chase begins" in call.out) == (0, True)


def test_a_player_gets_in_past_broken_house_rules_and_sees_no_path(chase):
    chase.folder.house_rules.write_text(BROKEN)
    kara = chase.reopened("Kara")
    assert "Chase begins" in kara.export()
    for message in (kara.refuses("Spot", "house rules"), str(kara.preview("Spot").refusal)):
        assert "/" not in message


@pytest.mark.parametrize("who", [None, "Kara"])
def test_the_mistake_goes_with_the_mend(chase, who):
    chase.folder.house_rules.write_text(BROKEN)
    seat = chase.reopened(who)
    seat.refuses("Kara Spot", "house")
    chase.folder.house_rules.write_text("[circumstances]\nzero-g = { levels = 1 }")
    assert seat.do("Kara Spot zero-g")["dc"] == 20
    assert seat.rules_mistake is None


def test_a_withdrawn_circumstance_in_the_scene_is_named(chase):
    chase.folder.house_rules.write_text("[circumstances]\nzero-g = { levels = 1 }")
    n = chase.do("Kara Spot zero-g")["entry"]
    chase.do("scene zero-g")
    chase.folder.house_rules.unlink()
    answer = chase.do("Kara Spot")
    assert (answer["dc"], "zero-g" in answer["text"]) == (15, True)
    mend = chase.refuses(f"amend #{n} +1", "zero-g").partition(" Try: ")[2]
    assert chase.do(mend)["dc"] == 15
    chase.do("scene drop zero-g")
    assert "zero-g" not in chase.do("Kara Spot")["text"]


def test_a_withdrawn_pace_of_a_task_is_named_and_no_longer_shown(t5):
    t5.do("add Eneri Grav-5", "task Run Eneri Grav hasty needs=9 time=3")
    assert "hasty" in t5.rules.rating(t5.view.tasks[0])
    t5.folder.house_rules.write_text("[paces]\nhasty = false")
    answer = t5.do("round Run")
    assert (answer["rolls"][0]["dice_count"], "hasty" in answer["text"]) == (2, True)
    assert "hasty" not in t5.rules.rating(t5.view.tasks[0])
