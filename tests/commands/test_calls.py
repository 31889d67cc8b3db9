"""Calls for rolls: asked by the referee, and answered by a player or for them."""

import json

import pytest


@pytest.fixture
def table(t20):
    t20.do('add "Kara Venn" Spot-3 Driving-5 Rifle-4 T/Medical-2', "add Bram Spot-1", "npc Goon +1")
    return t20


def waiting(seat):
    seat.catch_up()
    return [(seat.view.name(call.who), call.skill) for call in seat.view.calls]


def test_a_bare_roll_answers_the_oldest_call_on_the_referees_terms(table):
    table.do("ask Kara Spot difficult +2:binoculars", "ask party Driving")
    kara = table.reopened("Kara")
    assert "Kara Venn is asked to roll Spot (difficult +2:binoculars)" in kara.export()
    assert kara.preview("roll").odds[0].plan.goal == 20
    rolled = kara.do("roll")
    assert (rolled["skill"], rolled["dc"], rolled["modifier"]) == ("Spot", 20, 5)
    assert waiting(table) == [("Kara Venn", "Driving"), ("Bram", "Driving")]
    assert kara.do("roll")["skill"] == "Driving"
    kara.refuses("roll", "No roll is asked")


def test_naming_the_skill_answers_its_call_and_cannot_change_the_terms(table):
    table.do("ask Kara Driving", "ask Kara Spot formidable blind")
    kara = table.reopened("Kara")
    kara.refuses("Spot easy", "referee has set the terms", "roll")
    assert kara.do("Spot")["total"] is None
    assert waiting(table) == [("Kara Venn", "Driving")]


def test_a_blind_roll_tells_its_player_nothing_and_the_referee_all(table):
    table.do("ask Kara Spot formidable -3:ambush blind # six of them")
    kara = table.reopened("Kara")
    assert not kara.preview("roll").odds
    assert kara.do("roll")["text"] == "◆ private Kara Venn Spot ? rolled blind"
    table.do("amend #5 +1:light")
    for form in ("text", "json", "csv", "md", "html"):
        log = kara.export(form)
        assert not any(word in log for word in ("ormidable", "ambush", "six of", ":light", "d20"))
    assert "ambush" in table.export().splitlines()[-1]
    with pytest.raises(Exception, match="No roll to repeat"):
        kara.recent.again()


def test_a_revealed_blind_roll_is_in_each_log_once(table):
    table.do("ask Kara Spot blind")
    (kara := table.reopened("Kara")).do("roll")
    table.refuses("reveal", "no secret entry")
    table.do("reveal #5")
    for seat in (kara, table.reopened("Bram")):
        (roll,) = json.loads(seat.export("json", "is:roll"))["entries"]
        assert roll["rolls"][0]["total"] is not None


def test_the_referee_rolls_for_them_or_withdraws_it(table):
    table.do("ask party Spot", "ask Kara Driving blind")
    assert table.do("roll for Bram dice=12")["total"] == 13
    table.refuses("roll for Bram", "no roll to make", "Kara Venn")
    assert table.do("unask Kara Spot")["calls"] == [
        {"name": "Kara Venn", "skill": "Driving", "blind": True}
    ]
    assert table.do("roll for party")["total"] is not None
    assert "Driving" not in table.reopened("Bram").export("text", "is:roll")
    table.refuses("unask", "Nobody has been asked")


def test_undo_gives_the_call_back_and_an_amendment_does_not(table):
    table.do("ask Kara Spot dc=12")
    total = table.reopened("Kara").do("roll")["total"]
    assert table.do("amend #5 +2")["total"] == total + 2
    assert waiting(table) == []
    table.do("undo #5")
    assert waiting(table) == [("Kara Venn", "Spot")]
    table.do("undo")
    assert waiting(table) == []


def test_an_attack_can_be_asked_for_and_goes_with_its_target(table):
    table.do("ask Kara Rifle dc=1 +20 at Goon 5", "invite Kara own-dice")
    assert table.reopened("Kara").do("roll dice=10")["damage"] == 5
    table.do("ask Kara Rifle at Goon 2d6", "remove Goon")
    assert waiting(table) == []


def test_asking_again_changes_the_terms_and_the_unable_are_named(table):
    assert "Cannot try: Bram" in table.do("ask party T/Medical")["text"]
    table.do("ask Kara T/Medical dc=7")
    assert table.reopened("Kara").do("roll")["dc"] == 7
    assert waiting(table) == []


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("ask Spot difficult", "Try: ask party Spot difficult"),
        ("ask Goon Spot", "no player"),
        ("ask Kara Spot vs Goon", "one side"),
        ("ask Kara Spot dice=12", "goes with the roll"),
        ("ask Kara Rifle at Goon 2d6 blind", "cannot be blind"),
        ("ask Bram T/Medical", "T/Medical"),
        ("roll for Kara", "Nobody has been asked"),
    ],
)
def test_what_cannot_be_asked_is_refused(table, line, why):
    table.refuses(line, why)


def test_calls_are_limited_and_the_referees(table):
    skills = "str dex con int wis cha edu soc Spot Driving".split()  # noqa: SIM905
    table.do(*(f"ask Kara {skill}" for skill in skills))
    table.refuses("ask Kara Rifle", "10 rolls")
    for line in ("ask Bram Spot", "unask", "roll for Kara", "roll dice=20"):
        table.reopened("Kara").refuses(line)


def test_a_player_ends_their_own_turn_and_no_other(table):
    table.do("task Fix Bram Spot target=99", "secret task Bomb Goon Hide target=99", "fight")
    table.do("set Kara init=50", "set Goon init=40", "set Bram init=30")
    kara, bram = table.reopened("Kara"), table.reopened("Bram")
    bram.refuses("next", "Kara Venn's turn")
    assert kara.do("next")["turn"] == "Goon"
    table.do("next")
    last = bram.do("next")
    assert (last["round"], "Fix" in last["text"], "Bomb" in str(last)) == (2, True, False)
    assert table.do("show Bomb")["round"] == 1
    bomb = next(r.number for r in table.log.backwards() if r.entry.secret)
    table.do(f"amend #{bomb} +1", f"undo #{bomb}")
    assert table.do("show Bomb")["round"] == 0
    assert "Bomb" not in kara.export()


def test_a_secret_combatant_keeps_the_turn_that_a_player_did_not_wait_for(table):
    table.do("away Goon", "secret npc Spy +1", "fight")
    table.do("set Bram init=30", "set Kara init=40", "set Spy init=50")
    assert table.reopened("Kara").do("next")["turn"] == "Bram"
    assert table.do("fight")["turn"] == "Spy"
    assert table.do("next")["turn"] == "Bram"


@pytest.mark.parametrize(
    "line",
    [
        "ask everyone to roll Spot blind",
        "ask blind Kara,Bram for a Spot check",
        "secret ask Kara Venn and Bram to make a Spot roll",
    ],
)
def test_a_call_may_be_worded_as_it_is_spoken(table, line):
    assert table.do(line)["calls"] == [
        {"name": name, "skill": "Spot", "blind": True} for name in ("Kara Venn", "Bram")
    ]
    assert "left a call waiting" in table.do("Kara Spot +1")["text"]
    table.refuses("roll Kara", 'Try: roll for "Kara Venn"')


def test_a_target_cannot_be_hidden_again_under_a_call(table):
    table.do("secret npc Spy +1", "reveal Spy", "ask Kara Rifle at Spy 2d6")
    table.refuses("undo #5", "#6 rests on")


def test_the_referee_answers_a_call_with_a_players_real_dice(table):
    table.do("ask party Spot dc=9")
    table.refuses("Bram rolled a 7", "Try: roll for Bram dice=7")
    assert table.do("Kara Spot dice=6")["margin"] == 0
    assert waiting(table) == [("Bram", "Spot")]


def test_a_call_can_be_made_again_at_another_target(table):
    table.do("npc Thug +1", "ask Kara Rifle dc=1 +20 at Goon 5", "ask Bram Spot", "roll for party")
    table.do("ask Kara again at Thug")
    assert "hits Thug for 5" in table.do("roll for Kara dice=10")["text"]
    table.do("remove Thug")
    table.refuses("ask Kara again", "no longer at the table")
    table.do("ask Kara Spot blind", "unask")
    assert table.do("ask Kara again")["calls"][0]["blind"]


def test_a_player_is_told_that_a_check_was_not_their_round(chase):
    chase.reopened("Kara").refuses("roll", 'Try: round Chase "Kara Venn"')
    assert "did not count for Chase" in chase.reopened("Kara").do("Driving")["text"]
    assert "did not count" not in chase.reopened("Kara").do("Spot")["text"]


def test_one_roll_is_never_asked_for_both_openly_and_blind(table):
    table.do("ask Kara Spot")
    table.refuses("ask Kara Spot blind", 'unask "Kara Venn" Spot')
    assert table.do("unask", "ask Kara Spot in secret")["text"].endswith("Spot (blind)")
    table.refuses("reveal #6", "only the call")
    assert [call["blind"] for call in table.do("ask Kara Spot")["calls"]] == [False]


def test_a_call_that_was_answered_is_not_undone_before_its_roll(table):
    table.do("ask Kara Spot easy", "ask Kara Spot formidable")
    table.reopened("Kara").do("roll")
    table.refuses("undo", "First: undo #6")
    table.refuses("undo #4", "#5 rests on")
    table.do("undo #6", "undo", "undo")
    assert waiting(table) == []


def test_revealing_a_combatant_who_is_owed_turns_does_not_turn_the_fight_back(table):
    table.do("away Goon", "secret npc Spy +1", "fight")
    table.do("set Bram init=-20", "set Spy init=35", "set Kara init=40")
    kara, bram = table.reopened("Kara"), table.reopened("Bram")
    for seat in (kara, bram, kara, bram):
        seat.do("next")
    table.do("reveal Spy")
    assert [kara.do("fight")[field] for field in ("round", "turn")] == [3, "Spy"]
    following = table.do("next")
    assert (following["round"], following["turn"]) == (3, "Kara Venn")


def test_a_blind_roll_between_sessions_leaves_the_recap_with_the_last_one(table):
    table.do("cr +500", "session end", "ask Kara Spot blind")
    assert table.reopened("Kara").do("roll", "recap")["text"].startswith("Session 1")
