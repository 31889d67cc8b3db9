import pytest

from session_tui.refusal import Refusal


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


def test_an_amendment_is_refused_once_its_task_was_edited(chase):
    chase.do("round Chase Kara dice=9", "set Chase target=90")
    chase.refuses("amend +2", "edited since")


def test_an_amendment_is_refused_if_it_needs_other_dice(t5):
    t5.do("add Eneri Pilot-6", "check Eneri Pilot dice=3,4")
    t5.refuses("amend hasty", "other dice")
    t5.refuses("amend time=2", "Flux")
    t5.refuses("amend dice=1,1", "keeps the dice")
    assert t5.do("amend time=2 flux=1", "time")["clock"] == "00:07:00"


def test_the_referee_can_amend_a_players_roll_and_free_dice(chase):
    rolled = chase.reopened("Kara").do("c k dr")
    assert chase.do("amend +3")["total"] == rolled["total"] + 3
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
