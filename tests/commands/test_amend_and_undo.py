import pytest

from session_tui.common.refusal import Refusal


def test_an_amendment_keeps_the_dice_and_the_aid_and_reaches_past_notes(chase):
    chase.do("aid Bram Spot for Kara dice=12")
    first = chase.do("check Kara Driving")
    second = chase.do("note a pause", "amend +2:kit")
    third = chase.do("amend formidable")
    assert first["dice"] == second["dice"] == third["dice"]
    assert (third["modifier"], third["dc"]) == (11, 25)
    assert chase.do("odds Kara Driving")["modifier"] == 7


def test_an_amendment_can_take_a_win_away(chase):
    chase.do("set Chase target=20")
    assert chase.do("round Chase dice=13,1")["winner"] == "Kara Venn"
    chase.refuses("amend -1", "whose")
    assert chase.do("amend Kara -1")["status"] == "running"
    assert chase.do("undo", "show Chase")["status"] == "done"


def test_an_amendment_that_leaves_a_dead_heat_keeps_the_coin(t20):
    t20.do("npc Red +5", "npc Blue +5", "task Race Red Ride vs Blue Ride target=9")
    winner = t20.do("round Race dice=9,9")["winner"]
    assert {t20.do("amend Red +0")["winner"] for _ in range(12)} == {winner}


def test_an_amended_aid_changes_what_is_pending(chase):
    assert chase.do("aid Bram Spot for Kara dice=9")["bonus"] == 0
    assert chase.do("amend +1")["bonus"] == 2
    assert chase.do("odds Kara Driving")["modifier"] == 9


def test_an_amendment_reaches_past_an_edit_of_its_task(chase):
    answer = chase.do("round Chase Kara dice=9", "set Chase target=90", "amend +2")
    assert (answer["target"], answer["totals"]["Kara Venn"]) == (90, 18)


def test_an_amendment_is_refused_if_it_needs_other_dice(t5):
    t5.do("add Eneri Pilot-6", "check Eneri Pilot dice=3,4")
    t5.refuses("amend hasty", "other dice")
    t5.refuses("amend time=2", "Flux")
    t5.refuses("amend dice=1,1", "keeps the dice")
    assert t5.do("amend time=2 flux=1", "time")["clock"] == "00:07:00"


def test_the_referee_can_amend_a_players_roll_and_free_dice(chase):
    rolled = chase.reopened("Kara").do("c k dr")
    assert chase.do(f"amend #{chase.reopened().log.last} +3")["total"] == rolled["total"] + 3
    assert chase.do("roll 2D dice=3,4", "amend +1")["total"] == 8


def test_undone_entries_stay_in_the_referees_log_marked(chase):
    chase.do("note a slip", "undo")
    assert "(undone) Note: a slip" in chase.export()
    assert "slip" not in chase.reopened("Kara").export()


def test_undo_goes_back_to_the_start_across_files(short_files, chase):
    chase.do(*(f"note {n}" for n in range(14)), *["undo"] * 18)
    assert not chase.view.cast
    chase.refuses("undo", "nothing")
    assert chase.reopened().do(*["redo"] * 18, "show Chase")["target"] == 80


def test_a_block_is_one_step_or_nothing(chase):
    with pytest.raises(Refusal, match=r"Line 3 .*No skill"):
        chase.run_block(["add Mira", "", "check Mira Zzz"])
    assert len(chase.reopened().view.party) == 2
    chase.run_block(["add Mira", "# a comment", "check Mira Spot", "round"])
    chase.do("undo")
    assert (len(chase.view.party), chase.do("show Chase")["round"]) == (2, 0)
    with pytest.raises(Refusal, match="on its own"):
        chase.run_block(["note one", "undo"])


@pytest.mark.parametrize("between", ["time +1h", "pause Chase", "set Chase name=Chase2"])
def test_an_amendment_reaches_past_what_does_not_bear_on_the_roll(chase, between):
    chase.do("round Chase dice=9,9", between, "amend Kara +2", "time +1m", "amend Kara +1")
    assert chase.do("show Chase")["totals"] == {"Kara Venn": 19, "Alien": 14}
    assert (chase.do("show Chase")["status"] == "paused") == ("pause" in between)


def test_an_amended_duration_moves_the_clock_by_the_difference(t5):
    t5.do("add Eneri Mechanic-3", "secret task Bomb Eneri Mechanic needs=3")
    t5.do("check Eneri Mechanic time=2 flux=0", "pause Bomb", "time +1h")
    t5.refuses("amend flux=3", "keeps the Flux")
    assert t5.do("amend time=3", "time")["clock"] == "01:30:00"


def test_an_amendment_can_use_a_world_or_mastery_given_since(chase):
    chase.do("check Bram eng levels=+1", "world Regina A788899-C", "set Bram tl=11")
    assert chase.do("amend law gear levels=+1")["dc"] == 40


def test_amending_a_revealed_roll_tells_the_players(chase):
    chase.do("secret check Kara Driving dice=10", "reveal", "amend +5", "amend +1")
    lines = chase.reopened("Kara").export().splitlines()[-3:]
    assert ["(amended)" in line for line in lines] == [True, True, False]
    assert "= 23" in lines[-1]
