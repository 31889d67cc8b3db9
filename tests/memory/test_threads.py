"""Threads, their dates, and jumps."""

import pytest

from session_tui.rules.traveller.worlds import World


def texts(seat):
    return [thread["text"] for thread in seat.do("threads")["threads"]]


def test_dates_are_announced_in_order_and_a_leap_of_years_takes_one_line_each(t20):
    t20.do("add Kara", "hurt Kara 1", "due +3d Engine check", "due +1d every=1d cr=-100 Upkeep")
    _, upkeep, engine, hurt = t20.do("time +10y")["text"].splitlines()
    assert "3,650 times" in upkeep
    assert "Engine check" in engine
    assert "Kara" in hurt
    assert t20.do("cr")["balance"] == -365_000
    assert [thread["overdue"] for thread in t20.do("threads")["threads"]] == [True, False]
    assert "Engine" not in t20.do("time +1h")["text"]


def test_a_tasks_round_that_passes_a_date_posts_it_even_from_a_players_seat(t20):
    t20.do("add Kara Spot-3", "task Dig Kara Spot target=900 every=1d")
    t20.do("due +1h cr=-5 Rent", "secret due +2h cr=-7 Theft")
    told = t20.reopened("Kara").do("round Dig Kara")["text"]
    assert "Rent" in told
    assert "Theft" not in told
    assert t20.do("cr")["balance"] == -12


def test_undoing_a_wait_by_number_takes_back_its_payment(t20):
    t20.do("due +2d cr=-5 Rent")
    wait = t20.do("time +3d")["entry"]
    t20.do("note later", f"undo #{wait}")
    assert t20.do("cr")["balance"] == 0
    wait = t20.do("time +3d")["entry"]
    t20.do("time +5d")
    t20.refuses(f"undo #{wait}", "Rent")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        *[
            ("due +1d every=0d Rent", "length"),
            ("due +1d cr=100 Rent", "sign"),
            ("due Rent", "When"),
        ],
        *[("due 001-1100 every=1d Rent", "passed"), ("todo Rent every=1d", "date")],
        *[("done tesk", "Add a word"), ("done zzz", "zzz"), ("todo secret: he lies", "Players")],
    ],
)
def test_bad_input_changes_nothing_and_says_why(t20, line, why):
    t20.do("todo Call Tesk", "todo Pay Tesk")
    t20.refuses(line, why)


def test_every_and_cr_count_wherever_they_stand(t20):
    thread = t20.do("due in 2 weeks Mortgage every=30d cr=-150k")["thread"]
    assert thread == {
        "text": "Mortgage",
        "due": "015-1105",
        "overdue": False,
        "paid": False,
        "every": 30 * 86400,
        "amount": -150_000,
    }


def test_a_secret_thread_is_the_referees_until_it_is_revealed(t20):
    t20.do("add Kara", "secret todo The fleet comes", "secret todo The duke lies", "done duke")
    assert texts(t20.reopened("Kara")) == []
    assert "duke" not in t20.reopened("Kara").export()
    t20.do("reveal #2")
    assert texts(t20.reopened("Kara")) == ["The fleet comes"]


@pytest.mark.parametrize(
    ("to", "parsecs"),
    [("1705", 6), ("1809", 1), ("1810", 1), ("1811", 2), ("2010", 1), ("1910", 0)],
)
def test_a_jump_within_a_sector_gives_its_parsecs(t20, to, parsecs):
    worlds = {"1910": World("Regina", "A788899-C", "1910")}
    worlds.setdefault(to, World("Other", "A646930-D", to))
    t20.add_sector("Marches", list(worlds.values()))
    answer = t20.do("world Regina", f"jump {to} dice=21")
    assert (answer["parsecs"], answer["seconds"]) == (parsecs, 169 * 3600)


def test_one_undo_takes_back_a_jump_with_all_that_fell_due(t20):
    t20.do("world Regina A788899-C", "due +2d cr=-5 Rent", "jump Efate A646930-D", "undo")
    assert (t20.do("world")["name"], t20.do("cr")["balance"]) == ("Regina", 0)
    assert t20.do("time")["date"] == "001-1105"


def test_the_clock_is_not_taken_back_to_before_a_payment_that_a_later_line_posted(t20):
    t20.do("due +2d every=2d cr=-100 Fee")
    first, second = (t20.do("time +1d")["entry"] for _ in range(2))
    t20.refuses(f"undo #{first}", f"undo #{second}")


def test_a_bill_that_was_posted_is_paid_and_not_overdue(t20):
    t20.do("due +1d cr=-30 Docking fee", "time +2d")
    (thread,) = t20.do("threads")["threads"]
    assert (thread["paid"], thread["overdue"]) == (True, False)
    assert "Still open" not in t20.do("recap")["text"]
