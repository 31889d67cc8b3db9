import pytest


def test_a_race_waits_for_the_round_and_names_who_is_to_roll(chase):
    answer = chase.do("set Chase Kara=79", "round Chase Kara dice=20")
    assert (answer["status"], answer["waiting"]) == ("running", ["Alien"])
    chase.refuses("round Chase Kara", "Alien")
    assert chase.do("time")["clock"] == "00:00:00"


def test_lowering_the_target_ends_a_task_and_raising_it_takes_it_up_again(chase):
    chase.do("round Chase dice=10,10")
    assert chase.do("set Chase target=16")["winner"] == "Kara Venn"
    answer = chase.do("set Chase target=40")
    assert (answer["status"], answer["winner"]) == ("running", None)


def test_repricing_is_offered_rounds_up_and_keeps_progress(chase):
    chase.do("set Chase target=81", "round Chase dice=10,10")
    assert "reprice Chase" in chase.do("scene light-fire")["text"]
    assert chase.do("show Chase")["target"] == 81
    answer = chase.do("reprice Chase")
    assert (answer["dc"], answer["target"], answer["totals"]["Alien"]) == (25, 102, 15)
    assert chase.do("set Chase no-tools")["dc"] == 30
    assert chase.do("set Chase drop no-tools")["dc"] == 25


def test_editing_the_target_does_not_reprice_in_silence(chase):
    answer = chase.do("scene under-fire", "set Chase checks=5")
    assert (answer["dc"], answer["target"]) == (20, 100)


@pytest.mark.parametrize(
    ("words", "target"),
    [
        ("time=61s", 165),
        ("time=1h every=10m", 90),
        ("time=2m checks=3", 45),
        ("checks=3 target=7", 7),
    ],
)
def test_target_outranks_checks_which_outrank_time(chase, words, target):
    assert chase.do(f"task Fix Bram eng {words}")["target"] == target


def test_standing_modifiers_and_head_starts_follow_their_side(chase):
    chase.do("task Race Kara Driving -2:flat start=20 vs Alien Driving +1 checks=9")
    assert chase.do("round Race dice=10,10")["totals"] == {"Kara Venn": 35, "Alien": 16}
    chase.do("set Race Kara drop flat Alien +3")
    assert chase.do("round Race dice=10,10")["totals"] == {"Kara Venn": 52, "Alien": 35}


def test_a_bare_round_rolls_the_tasks_with_the_shortest_round(chase):
    chase.do("task Refit Bram eng checks=9 every=1h", "task Steer Kara Driving checks=9")
    chase.do("aid Bram Spot for Kara dice=12")
    rolled = chase.do("round dice=10,10,10")["tasks"]
    assert [(t["name"], t["totals"]["Kara Venn"]) for t in rolled] == [("Chase", 19), ("Steer", 17)]
    chase.do("undo")
    assert chase.do("show Steer")["round"] == chase.do("show Chase")["round"] == 0
    chase.refuses("round dice=10,10", "3 dice")


def test_a_resumed_task_goes_on_from_the_present(chase):
    chase.do("task Refit Bram eng checks=9 every=1h", "pause Chase", "round", "resume Chase")
    assert chase.do("round", "time")["clock"] == "01:00:06"


def test_a_rename_follows_into_tasks_and_a_finished_name_is_free_again(chase):
    assert "Venn" in chase.do("set Kara name=Venn", "show Chase")["totals"]
    chase.refuses("remove Venn", "abandon Chase")
    chase.refuses("task chase Bram eng checks=2", "taken")
    assert chase.do("abandon Chase", "task Chase Bram eng checks=2")["totals"] == {"Bram": 0}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("task Fix Bram eng", "checks="),
        ("task Fix Bram eng dc=0 checks=3", "target="),
        ("task Fix Kara T/Medical checks=3", "untrained"),
        ("task Fix Bram eng vs Bram Spot checks=3", "two sides"),
        ("task Fix Bram eng start=50 checks=3", "head start"),
        ("task Bram Bram eng checks=3", "taken"),
        ("round Chase under-fire", "set TASK under-fire"),
        ("round Chase Bram", "side of Chase"),
        ("set Chase +2", "whose"),
        ("resume Chase", "already"),
    ],
)
def test_refusals(chase, line, cause):
    chase.refuses(line, cause)
