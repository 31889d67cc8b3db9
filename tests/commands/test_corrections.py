"""`amend`, `undo` and `reveal` by number. Later lines stand."""

import pytest


def totals(seat):
    return list(seat.do("show Chase")["totals"].values())


def test_an_answer_has_the_number_that_its_seat_sees(chase):
    assert chase.do("secret note a mole")["entry"] == 5
    assert chase.reopened("Kara").do("Spot")["entry"] == 5
    assert chase.do("note next")["entry"] == 7
    assert "entry" not in chase.do("show Kara")


@pytest.mark.parametrize(
    ("words", "total", "dc"), [("+2", 19, 25), ("drop under-fire", 17, 15), ("formidable", 17, 35)]
)
def test_an_old_roll_is_judged_again_with_the_same_dice(chase, words, total, dc):
    n = chase.do("Kara Driving under fire dice=10")["entry"]
    answer = chase.do("Bram Spot", "round", f"amend #{n} {words}")
    assert (list(answer["dice"]), answer["total"], answer["dc"]) == ([10], total, dc)


def test_a_note_is_reworded(chase):
    n = chase.do("note They owe Vik 500")["entry"]
    chase.do("note later", f"amend #{n} They owe Vik 5,000 +2 # each")
    assert "They owe Vik 5,000 +2 # each" in chase.reopened("Kara").export()


@pytest.mark.parametrize("line", ["amend #99 +1", "undo #99", "reveal #99", "undo #0", "undo # 3"])
def test_a_number_is_never_a_remark(chase, line):
    chase.do("Kara Spot", "secret note a mole")
    chase.refuses(line, "entry")


def test_only_the_difference_reaches_a_total(chase):
    n = chase.do("round Chase Kara dice=10")["entry"]
    chase.do("round Chase Alien dice=8", "round dice=5,5", "set Chase Kara+=3", f"amend #{n} +2")
    assert totals(chase) == [17 + 12 + 3 + 2, 13 + 10]


def test_only_the_difference_reaches_a_pool(chase):
    n = chase.do("hurt Bram 4")["entry"]
    chase.do("hurt Bram 1", f"undo #{n}")
    assert chase.do("show Bram")["pools"]["stamina"] == 9
    assert chase.reopened().do("redo", "show Bram")["pools"]["stamina"] == 5


def test_only_the_difference_reaches_the_clock(t20):
    n = t20.do("time +2h")["entry"]
    assert t20.do("time +30m", f"undo #{n}", "time")["clock"] == "00:30:00"


def test_only_the_difference_reaches_pending_aid(chase):
    n = chase.do("add Mira", "aid Bram Spot for Kara dice=12")["entry"]
    chase.do("aid Mira Spot for Kara dice=20", f"undo #{n}")
    assert chase.do("Kara Driving dice=10")["total"] == 17 + 3


def test_a_task_is_then_settled_as_after_any_edit(chase):
    n = chase.do("round dice=20,1")["entry"]
    chase.do("round dice=20,1", f"amend #{n} Kara +30")
    assert chase.do("show Chase")["winner"] == "Kara Venn"
    assert chase.do("undo", "show Chase")["status"] == "running"


@pytest.mark.parametrize(
    ("first", "later", "correction"),
    [
        ("aid Bram Spot for Kara dice=12", "Kara Driving", "amend #{} -5"),
        ("aid Bram Spot for Kara dice=12", "round", "undo #{}"),
        ("add Mira", "Mira Spot", "undo #{}"),
        ("add Mira", "hurt Mira 1", "undo #{}"),
        ("task Fix Bram Spot checks=3", "round Fix", "undo #{}"),
        ("remove Bram", "add Bram", "undo #{}"),
    ],
)
def test_a_later_line_that_rests_on_the_old_result_is_named(chase, first, later, correction):
    line = correction.format(chase.do(first)["entry"])
    n = chase.do("note between", later)["entry"]
    chase.refuses(line, f"#{n}")
    chase.do(f"undo #{n}", line)


@pytest.mark.parametrize("line", ["amend #5 Kara -20", "undo #5"])
def test_no_correction_revives_a_task_whose_side_has_left(chase, line):
    chase.do("round Chase Kara +70 dice=10", "round Chase Alien dice=1", "remove Alien")
    chase.refuses(line, "#7")
    assert chase.do("task Fix Bram Spot checks=9", "round")["tasks"][0]["name"] == "Fix"


def test_a_bare_amend_or_undo_passes_over_players_lines(chase):
    kara = chase.reopened("Kara")
    chase.do("Bram Spot dice=10")
    kara.do("Spot # mine")
    assert chase.do("amend +4")["name"] == "Bram"
    kara.do("2d6 again")
    chase.do("undo", "undo")
    log = kara.export()
    assert ("mine" in log, "again" in log, "Bram Spot" in log) == (True, True, False)


def test_a_players_line_never_clears_redo(chase):
    chase.do("note one", "undo")
    chase.reopened("Kara").do("Spot")
    chase.do("redo")
    assert "Note: one" in chase.reopened("Kara").export()


def test_a_players_line_is_reached_by_number_and_they_are_told(chase):
    kara = chase.reopened("Kara")
    chase.do("secret note a mole")
    total = kara.do("Spot")["total"]
    assert chase.do("amend #6 +2")["total"] == total + 2
    assert "amendment" in kara.export()
    chase.do("undo #6")
    assert "Undo: Kara Venn's line, Kara Venn Spot" in kara.export()


@pytest.mark.parametrize("line", ["amend #5 +2", "undo #5", "reveal #5", "redo"])
def test_a_player_corrects_nothing(chase, line):
    kara = chase.reopened("Kara")
    kara.do("Spot")
    kara.refuses(line, "referee")


def test_reveal_shows_the_entry_named_and_no_other(chase):
    n = chase.do("secret note pirates")["entry"]
    chase.do("secret note traitor", f"reveal #{n}")
    log = chase.reopened("Kara").export()
    assert ("pirates" in log, "traitor" in log) == (True, False)


def test_a_bare_reveal_stays_within_this_game_session(chase):
    n = chase.do("note They land.", "secret note a mole")["entry"]
    chase.do("session end", "session start", "note They leave.")
    chase.refuses("reveal", "secret")
    chase.do(f"reveal #{n}")
    assert "a mole" in chase.reopened("Kara").export()


@pytest.mark.parametrize("line", ["secret Kara Spot", "secret note a mole", "secret 2d6"])
def test_a_corrected_secret_stays_secret(chase, line):
    kara = chase.reopened("Kara")
    before = kara.export("json")
    n = chase.do(line)["entry"]
    chase.do(f"amend #{n} +2", f"undo #{n}", "redo")
    assert kara.export("json") == before


@pytest.mark.parametrize(
    "line", ["Kara Driving vs +5", "Kara Spot vs wis", "Kara Spot vs no-tools"]
)
def test_a_word_after_vs_is_not_given_to_the_roller(chase, line):
    chase.refuses(line)


def test_a_number_without_its_hash_is_mended_to_have_one(chase):
    chase.do("note one")
    assert chase.refuses("undo 5").endswith("Try: undo #5")


@pytest.mark.parametrize("first", ["hurt Kara 2", "note one", "round", "time +1h"])
def test_undo_goes_on_back_past_a_line_that_was_undone_by_number(chase, first):
    n = chase.do(first)["entry"]
    chase.do("hurt Kara 3", f"undo #{n}", *["undo"] * 5)
    assert not chase.view.cast


def test_amending_a_secret_tasks_part_of_a_round_tells_players_nothing(chase):
    chase.do("secret task Bomb Kara Driving target=90", "round")
    kara = chase.reopened("Kara")
    before = kara.export()
    chase.do("amend #7 +9")
    assert kara.export() == before


@pytest.mark.parametrize("later", ["set Chase swap Kara Bram Spot", "set Chase vs Bram Spot"])
def test_a_change_of_sides_can_be_undone_after_an_earlier_round_was(chase, later):
    chase.do("round")
    first = chase.log.last
    chase.do(later, f"undo #{first}", "undo")
    assert chase.do("show Chase")["totals"] == {"Kara Venn": 0, "Alien": 0}


def test_a_fights_end_can_be_undone_after_a_round_in_it_was(chase):
    chase.do("fight", "round")
    first = chase.log.last
    assert chase.do("fight end", f"undo #{first}", "undo", "fight")["round"] == 1


def test_a_round_cannot_be_undone_once_a_side_that_rolled_in_it_has_left(chase):
    first = chase.do("round")["entry"]
    chase.do("set Chase drop Alien")
    chase.refuses(f"undo #{first}", "drops out")
