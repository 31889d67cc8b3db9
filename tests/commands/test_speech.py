"""What a referee would type without the manual: it works, or the refusal says what would."""

import pytest

from tests.seats import Seat


@pytest.fixture
def table(t20):
    t20.do('add "Kara Venn" dex=14 Driving-5 Spot-3 Broker-2', "add Rook Spot-1", "npc Tesk +4")
    return t20


def in_full(seat, line):
    reading = seat.read(line)
    assert reading.command, reading.refusal
    return seat.spell(reading.command)


def mend(seat, line, *words):
    return seat.refuses(line, *words).partition(" Try: ")[2]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Kara Driving difficult", "check Kara Driving difficult"),
        ("roll Kara Driving", "check Kara Driving"),
        ("2d6+1", "roll 2d6+1"),
        ("Kara Broker vs Tesk", "check Kara Broker vs Tesk Broker"),
        ("Kara Spot dc 18", "check Kara Spot dc=18"),
        ("Kara Spot DC18", "check Kara Spot dc=18"),
        ("Kara Spot under fire + 2", "check Kara Spot under-fire +2"),
        ("add Ana Voss dex=14", 'add "Ana Voss" dex=14'),
        ("add Sefa Gather Information-2", 'add Sefa "Gather Information"-2'),
        ("Kara Venn Gather Information", 'check Kara "Gather Information"'),
        ("Kara Spot secret", "secret check Kara Spot"),
        ("roll 2d6 ambush secret", "secret roll 2d6 ambush"),
        ("npc Spy +2 secret", "secret npc Spy +2"),
        ("task Bomb Kara Spot target=50 secret", "secret task Bomb Kara Spot target=50"),
        ("c k dr", "check Kara Driving"),
        ("r 2d6", "roll 2d6"),
        ("r spot", "check Rook Spot"),
        ("k d di u", "check Kara Driving difficult under-fire"),
    ],
)
def test_a_natural_line_means_the_formal_one(table, typed, meant):
    assert in_full(table, typed) == in_full(table, meant)


def test_a_difficulty_of_two_words(campaigns):
    seat = Seat(campaigns.create("game", "t20", "official"))
    assert seat.do("add Kara", "Kara Spot very easy")["dc"] == 5


def test_a_player_needs_neither_verb_nor_name(table):
    answer = table.reopened("Kara").do("Spot")
    assert (answer["name"], answer["skill"]) == ("Kara Venn", "Spot")


def test_a_word_that_could_be_name_or_skill_gets_both_spellings(table):
    table.refuses("add Odo Basket Weaving-2", '"Odo Basket"', '"Basket Weaving')


def test_a_note_keeps_its_last_word(table):
    table.do("note Keep it secret")
    assert "Keep it secret" in table.reopened("Kara").export()


def test_an_exact_verb_wins_over_a_name(table):
    table.do("add Shower")
    assert in_full(table, "show Rook") == "show Rook"


def test_a_first_word_that_still_fits_several_is_refused_with_them(table):
    table.do("add Rae Spot-1")
    table.refuses("r spot", "Rook", "Rae")
    table.refuses("re Rook", "remove", "reveal")


def test_a_prefix_that_still_fits_several_is_refused_with_them(table):
    table.refuses("Kara Driving no", "no-tools", "no-parts")


@pytest.mark.parametrize(
    ("line", "date", "clock"),
    [
        ("time +1w", "127-1105", "22:00:00"),
        ("time +2 hours", "121-1105", "00:00:00"),
        ("time +1 day 30 min", "121-1105", "22:30:00"),
        ("time +1y", "120-1106", "22:00:00"),
        ("time 06:00", "121-1105", "06:00:00"),
        ("time 23:00", "120-1105", "23:00:00"),
        ("time -2h", "120-1105", "20:00:00"),
        ("time 119-1105 06:00", "119-1105", "06:00:00"),
    ],
)
def test_only_a_date_or_a_minus_sign_turns_the_clock_back(t20, line, date, clock):
    answer = t20.do("time 120-1105 22:00", line)
    assert (answer["date"], answer["clock"]) == (date, clock)


@pytest.mark.parametrize(
    ("word", "total"),
    [("Kara+=5", 45), ("Kara=+5", 45), ("Kara-=10", 30), ("Kara=-10", 30), ("Kara=10", 10)],
)
def test_only_an_unsigned_value_replaces_a_number(chase, word, total):
    assert chase.do("set Chase Kara=40", f"set Chase {word}")["totals"]["Kara Venn"] == total


@pytest.mark.parametrize(
    ("total", "faces", "spectacular"),
    [(12, [], None), (4, [1] * 4, "success"), (24, [6] * 4, "failure")],
)
def test_a_called_total_gives_faces_only_at_the_ends(t5, total, faces, spectacular):
    answer = t5.do("add Eneri Grav-5", f"Eneri Grav formidable dice={total}")
    assert (answer["total"], answer["spectacular"]) == (total, spectacular)
    assert list(answer["dice"] or []) == faces


def test_a_roll_that_needs_the_faces_asks_for_them(t5):
    t5.do("add Eneri Grav-5")
    t5.refuses("Eneri Grav formidable uncertain=1 dice=12", "face")
    t5.refuses("roll 3d6kh2 dice=12", "face")


def test_a_helper_from_the_party_is_not_handed_to_an_npc(t5):
    t5.do("add Eneri Grav-2", "add Miri Grav-3", "npc Thug +2")
    t5.do(mend(t5, "task Chase Eneri Grav vs Thug Grav difficult needs=3 with=Miri", "Miri"))
    assert [bool(side.terms) for side in t5.view.tasks[0].sides] == [True, False]


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("2d6/3 dice=4,4", {"total": 2}),
        ("4d6dl1 dice=1,2,3,4", {"total": 9}),
        ("4d6dh1 dice=1,2,3,4", {"total": 6}),
        ("3d6 k2 dice=1,5,6", {"total": 11}),
        ("2D+1 8+ dice=3,5", {"total": 9, "success": True, "margin": 1}),
        ("2d6>=8 dice=3,4", {"success": False, "margin": -1}),
        ("2d6 DM+2 dice=4,4", {"total": 10}),
        ("2d6 DM-2 dice=4,4", {"total": 6}),
        ("2d6 damage +2 dice=3,3", {"total": 8}),
        ('2d6 "bay 4 +2 secret" dice=1,1', {"total": 2}),
    ],
)
def test_free_dice(t20, line, fields):
    assert fields.items() <= t20.do(line).items()
    assert t20.history.journal[t20.log.last].public


@pytest.mark.parametrize(
    ("line", "mended"),
    [
        ("roll 2d20+5 kh1", "roll 2d20kh1+5"),
        ("roll d20 adv", "roll 2d20kh1"),
        ("Kara Drivng", "Kara Driving"),
        ("shw Kara", "show Kara"),
        ("damage Kara 3", "hurt Kara 3"),
        ("init", "fight"),
    ],
)
def test_a_refusal_gives_the_likeliest_mend(table, line, mended):
    assert mend(table, line) == mended
    table.do(mended)


def test_a_refusal_lists_only_what_could_stand_there(table):
    assert "odds" not in table.refuses("xyzzy", "xyzzy")
    table.refuses("history", "review")


def test_a_word_that_lacks_its_value_is_shown_with_one(t5):
    t5.do("add Eneri Grav-2")
    t5.do(mend(t5, "Eneri Grav uncertain", "uncertain="))


def test_the_same_language_holds_in_a_block_and_in_do(table, cli):
    assert table.run_block(["Kara Spot dc 18 dice=10", "2d6 DM+2"])[0].fields["dc"] == 18
    assert "DC 30" in cli("do", "game", "k d di u").out


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("set Kara dex -2", "set Kara dex=12"),
        ("set Kara dex +2", "set Kara dex=16"),
        ("set Kara Spot +1", "set Kara Spot-4"),
        ("Kara dex Spot", "Kara Spot dex"),
        ("Kara difficult dex Gather Information", 'Kara "Gather Information" difficult dex'),
        ("Kara Dex+Spot", "Kara Spot dex"),
        ("Kara Spot vs Tesk dice=12 dice=5", "Kara Spot vs Tesk dice=12,5"),
        ("Kara and Rook spot", "party Spot"),
        ("good flux", "roll good flux"),
    ],
)
def test_another_way_to_say_the_same(table, typed, meant):
    assert in_full(table, typed) == in_full(table, meant)


@pytest.mark.parametrize(
    ("line", "mended"),
    [
        ("add npc Guard Spot-4", "npc Guard Spot-4"),
        ("new npc Corsair", "npc Corsair"),
        ("add Ana Pilot +5", "add Ana Pilot-5"),
        ("npc Sniper hidden", "npc Sniper secret"),
        ("note secret: Tesk is a spy", "secret note Tesk is a spy"),
        ("secret Tesk is a Zhodani spy", "secret note Tesk is a Zhodani spy"),
        ("Kara Spot +2:secret", "Kara Spot +2 secret"),
        ("Kara Spot -1:rain+2", "Kara Spot -1:rain +2"),
        ("d20 Kara Spot", "Kara Spot"),
        ("roll flux good", "roll good flux"),
        ("set Kara Spot+1", "set Kara Spot+=1"),
        ("set Kara dex-2", "set Kara dex-=2"),
        ("time 0600", "time 06:00"),
        ("3 days pass", "time +3 days"),
        ("+2h", "time +2h"),
        ("Kara Spot vs Tesk dc 20", "Kara Spot vs Tesk"),
        (
            "task Race Kara Spot vs Tesk checks=4 5 rounds",
            "task Race Kara Spot vs Tesk checks=4 limit=5",
        ),
        ("Rook helps Kara Spot", "aid Rook Spot for Kara"),
        ("scene Starport Bar", "note Scene: Starport Bar"),
        ("heal Kara", "heal Kara all"),
    ],
)
def test_a_mend_keeps_what_was_meant(table, line, mended):
    assert mend(table, line) == mended


@pytest.mark.parametrize(
    "line",
    [
        "round 3",
        "Kara Spot-3",
        "Kara Spot dc 15 nat 20",
        "set Kara Spot -1",
        "3x 2d6",
        "d20 take10",
    ],
)
def test_no_mend_is_better_than_one_that_means_something_else(table, line):
    assert mend(table, line) in ("", 'd20 "take10"')


def test_undoing_a_wound_deals_the_later_ones_again(table):
    first = table.do("hurt Rook 8")["entry"]
    assert table.do("hurt Rook 5")["pools"] == {"stamina": 0, "lifeblood": 7}
    assert table.do(f"undo #{first}", "show Rook")["pools"] == {"stamina": 5, "lifeblood": 10}


def test_undoing_a_wait_leaves_a_later_date_as_it_was_set(table):
    first = table.do("time +2h")["entry"]
    table.do("time 123-1105 14:00", "time +5m", f"undo #{first}")
    assert table.do("time")["clock"] == "14:05:00"


def test_one_letter_is_a_roller_before_it_is_a_verb_that_takes_any_text(table):
    assert in_full(table, "t spot") == "check Tesk Spot"
    table.do("add Toma")
    table.refuses("to spot", "todo", "Toma")


@pytest.mark.parametrize(
    "line",
    ["secret start Bomb Kara Spot target=50", "secret Rook helps Kara Spot", "scene -1 secret"],
)
def test_no_mend_makes_a_secret_line_public(table, line):
    assert mend(table, line).partition(" ")[0] in ("", "secret")


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("Alien flees", "note Alien flees"),
        ("note Bram sold the codes secret", "secret note Bram sold the codes"),
        ("end fight", "fight end"),
        ("fight remove Alien", "away Alien"),
        ("Kara Spot blind", "Kara Spot secret"),
        ("Kara dex at Alien 2d6+Effect", "Kara dex at Alien 2d6"),
    ],
)
def test_what_is_said_in_a_fight_is_not_misread(chase, line, mend):
    chase.do("fight", "note Bram has a secret", "note It was kept secret.")
    chase.refuses(line, f"Try: {mend}")


def test_a_target_may_be_named_like_a_word_of_a_check(chase):
    chase.do("add Dex st=18 lb=11")
    assert chase.do("Alien Rifle at Dex 4 dice=20")["damage"] == 4
    assert chase.do("show Dex")["pools"] == {"stamina": 14, "lifeblood": 11}
