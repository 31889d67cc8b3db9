import random
from itertools import permutations
from unicodedata import east_asian_width

import pytest

from session_tui.common.prose import plain
from session_tui.exports import ledger, recap
from session_tui.memory.recap import recap_of
from session_tui.memory.recap_brief import previously
from tests import plays


def told(seat, session=None, form="text"):
    seat.catch_up()
    return "".join(recap.write(form, seat, session))


def for_players(seat, session=None, form="text"):
    return told(seat.reopened_as_onlooker(), session, form)


@pytest.fixture
def table(t20, short_files):
    t20.do("add Kara con=12 Driving-5 Rifle-4", "add Bram con=10", "world Regina A788899-C")
    return t20


def test_an_evening_reads_as_prose(table):
    table.do("session start The Core", "time 120-1105", "cr =1000", "npc Tesk +2 # a marquis")
    table.do("note Tesk hires us", "secret note he lies", "cr +500 advance", "due +20d The core")
    table.do("npc Cop +3", "task Chase Kara Driving vs Cop Driving target=50")
    table.do("round dice=20,5", "round dice=20,5", "pay 50 berth", "jump Efate A646930-D dice=21")
    table.do("pay 50 berth", "npc Goon +1 x3", "fight Kara,Goons", "hurt Goon1,Goon2 40")
    table.do("hurt Bram 11", "fight end", "Kara Rifle dice=9", "pay 100 each to Kara,Bram shares")
    assert for_players(table).splitlines() == [
        *["game · Session 1: The Core", "From Regina to Efate · 120-1105 to 127-1105"],
        *["", "At Regina", "- The party met Tesk.", "- Tesk hires us."],
        "- Kara had a Spectacular Success with Driving in “Chase” (twice).",
        *["- Kara beat Cop in “Chase”.", "", "At Efate, from 127-1105"],
        "- A fight with three Goons lasted one round, and left two Goons down.",
        *["", "Wounds", "- Bram went down, and has yet to recover.", "", "Money"],
        "- The party began with Cr 1,000, and received Cr 500 (advance).",
        "- The party paid Cr 100 (berth), and handed over Cr 100 each to Kara and Bram (shares).",
        *["- The party now has Cr 1,200.", "", "Still open", "- The core (due on 140-1105)."],
    ]
    assert "(◆ a marquis)" in told(table)
    assert "- ◆ he lies." in told(table)
    assert list(map(plain, previously(recap_of(table.history, table.view)))) == [
        "Previously · The Core · From Regina to Efate · 120-1105 to 127-1105",
        "A fight with three Goons lasted one round, and left two Goons down.",
        "Open: The core (due on 140-1105).",
    ]


def test_undone_amended_and_prepared_entries_do_not_count_and_a_revealed_one_counts_once(table):
    table.do("note tpyo", "note second", "amend #4 first", "note slip", "undo", "prep note vault")
    table.do("secret note third", "reveal", "secret cr +70 bribe", "reveal")
    table.do("Kara Driving dc=10 dice=19", "amend -8")
    for text in told(table), for_players(table):
        assert [line[2:] for line in text.splitlines() if line.startswith("- ")] == [
            *["first.", "second.", "third."],
            *["The party received Cr 70 (bribe).", "The party now has Cr 70."],
        ]


def test_a_past_session_is_told_as_it_ended_but_with_later_corrections(table):
    table.do("note tpyo", "todo Kept", "todo Slip", "cr +5 fee", "cr +900 oops", "session start")
    table.do(
        "note later", "done Kept", "todo New", "cr +1", "undo #6", "undo #8", "amend #4 Mended"
    )
    for tell in told, for_players:
        first, second = tell(table, 1), tell(table, 2)
        assert first.endswith("now has Cr 5.\n\nStill open\n- Kept.\n")
        assert ("Mended" in first, "Mended" in second, "tpyo" in first) == (True, False, False)
        assert second.endswith("now has Cr 6.\n\nStill open\n- New.\n")


def test_a_task_that_an_undo_opens_again_is_still_open(table):
    table.do("task Run Kara Driving target=20", "round dice=6", "round dice=6")
    assert "Kara completed “Run” in two rounds." in for_players(table)
    table.do("undo #5")
    assert "Kara has yet to finish “Run”." in for_players(table)
    assert "completed" not in for_players(table)


def test_with_no_number_it_is_the_latest_session_in_which_anything_happened(t20):
    t20.refuses("recap", "no session")
    t20.do("add Kara", "note one", "session end", "secret note plans")
    assert t20.do("recap")["session"] == 1
    t20.reopened("Kara").refuses("recap 2", "no session 2")
    assert t20.do("session start", "time +1d", "undo #4", "recap")["session"] == 1
    assert t20.do("roll d6", "recap")["session"] == 2
    assert "one" in t20.reopened("Kara").do("recap 1")["text"]
    for line in "recap 0", "recap 9", "recap x", "recap 1 2":
        t20.refuses(line, line[-1])


@pytest.mark.parametrize("word", ["word ", "宇宙船", "x"])
def test_a_long_evening_fits_a_screen_and_says_what_is_left_out(table, word):
    table.do(*(f"note {n} {word * 3 * n}" for n in range(1, 40)), "cr +5 fee", "todo Promise")
    rows = table.do("recap")["text"].splitlines()
    assert len(rows) <= 22
    assert max(sum(1 + (east_asian_width(c) == "W") for c in row) for row in rows) <= 74
    assert "Still open: Promise." in rows
    shown = {int(each) for each in " ".join(rows[1:]).split("Money:")[0].split() if each.isdigit()}
    assert f"Left out: {39 - len(shown)} notes" in " ".join(rows)


_PUBLIC = ["cr +500 fee", "pay 20 to Kara", "due +1h every=1h cr=-5 Dues", "todo Ask", "done Ask"]
_SECRET = ["secret cr -70 theft", "secret todo Plot", "secret due +1h cr=-9 Leak", "cr Assassin +5"]


@pytest.mark.parametrize("seed", range(12))
def test_secrets_change_nothing_in_what_players_are_told(seed):
    chance, rules = random.Random(seed), list(plays.OPENING)[seed % 4]
    with plays.campaign(rules) as open_, plays.campaign(rules) as twin:
        twin.do("secret note the first secret")
        for line in chance.choices([*plays.PUBLIC[rules], *_PUBLIC * 3], k=40):
            plays.attempt(twin, chance.choice([*plays.SECRET[rules], *_SECRET * 3]))
            if line == "next":  # A secret combatant's turn takes a `next` of its own.
                continue
            dice = chance.random()
            for seat in open_, twin:
                plays.attempt(seat.reopened(seed=dice), line)
        assert "first secret" in told(twin, 1)
        assert _everything(open_) == _everything(twin)


def _everything(seat):
    seat = seat.reopened("Kara")
    numbers = [None, *(session.number for session in seat.log.sessions())]
    recaps = [told(seat, number, form) for number in numbers for form in ("text", "html")]
    return recaps, seat.do("recap")["text"], list(ledger.write(seat))


def test_nobody_went_down_from_a_hit_that_was_amended_to_a_miss(t20):
    t20.do("add Tam stamina=10", "npc Raider +3", "fight")
    hits = [
        t20.do(f"{a} str at {b} 9 dice=16")["entry"] for a, b in permutations(["Tam", "Raider"])
    ]
    t20.do("hurt Tam 2", "Tam str at Raider 2 dice=16", "fight end")
    assert " ".join(t20.do("recap")["text"].split()).count("down") == 2
    t20.do(*(f"amend #{n} -9" for n in hits))
    assert "down" not in t20.do("recap")["text"]
