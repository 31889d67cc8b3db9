"""Purses, stocks and their ledgers."""

import random

import pytest

from session_tui.campaign.money import Account
from session_tui.memory import ledger
from tests import plays


@pytest.fixture
def table(t20):
    t20.do('add "Kara Venn"', "add Bram", "npc Tesk +2")
    return t20


@pytest.mark.parametrize(
    ("amount", "balance"),
    [
        *[("+27,500", 27_500), ("-1.5k", -1500), ("-MCr0.01", -10_000), ("+2 MCr", 2_000_000)],
        *[
            ("+ Cr 500", 500),
            ("=5000", 5000),
            ("+2D*1000 dice=3,4", 7000),
            ("+MCr1.250", 1_250_000),
        ],
        ("+999,999,999,999,999", 999_999_999_999_999),
    ],
)
def test_an_amount_is_read_exactly(table, amount, balance):
    assert table.do(f"cr {amount}")["balance"] == balance


@pytest.mark.parametrize(
    ("line", "why"),
    [
        *[("cr 500", "+500"), ("cr +1.500", "two ways"), ("cr +1,5k", "two ways")],
        *[("cr +0.5", "not whole"), ("cr +27 500", "one number"), ("cr +500 -20 fee", "-20")],
        *[
            ("cr +1e9", "not an amount"),
            ("cr +9999999999MCr", "limit"),
            ("cr +5 dice=3", "no dice"),
        ],
        *[("pay 200 wages to Kara", "right after"), ("pay 200 to Kara,Bram", "each")],
        *[("pay 100 to Krra", "Kara"), ("pay -100", "sign"), ("stock Ammo -3", "Ammo")],
    ],
)
def test_bad_input_changes_nothing_and_says_why(table, line, why):
    table.refuses(line, why)


def test_a_transfer_shows_in_both_ledgers(table):
    table.do("cr +1000", "pay 200 each to party wages", "pay 50 from Kara to Bram")
    assert [table.do(f"cr {who}")["balance"] for who in ("", "Kara", "Bram")] == [600, 150, 250]
    assert "to Kara Venn and Bram, wages" in table.do("cr")["text"]
    assert "from Kara Venn" in table.do("cr Bram")["text"]


def test_a_player_changes_only_their_own_purse_and_sees_no_npcs(table):
    table.do("pay 100 to Tesk", "cr Tesk +7777")
    kara = table.reopened("Kara")
    assert kara.do("cr Kara -5 drinks")["balance"] == -5
    for line in ("cr +5", "cr Bram -5", "cr Tesk", "pay 5", "stock Fuel +1"):
        kara.refuses(line, "referee")
    assert "7,777" not in kara.export("json")
    assert kara.view.state.holdings.purses.keys() == {0, kara.seat.who}


def test_a_secret_payment_is_in_no_players_balance_until_it_is_revealed(table):
    table.do("cr +1000")
    skimmed = table.do("secret pay 300 skimmed")["entry"]
    assert table.do("cr =2000")["balance"] == 1700
    assert table.reopened("Kara").do("cr")["balance"] == 2000
    table.do(f"reveal #{skimmed}")
    for seat in (table, table.reopened("Kara")):
        answer = seat.do("cr")
        assert (answer["balance"], answer["text"].count("skimmed")) == (1700, 1)
    table.do("undo")
    assert table.reopened("Kara").do("cr")["balance"] == 2000


def test_no_correction_takes_a_stock_below_zero(table):
    bought = table.do("stock Fuel +40")["entry"]
    used = table.do("stock fu -30")["entry"]
    table.refuses(f"undo #{bought}", f"#{used}")
    table.refuses("stock drop Fuel", "=0")
    assert table.do("stock Fuel =0", "stock drop Fuel", "stock")["stocks"] == {}


_LINES = [
    *[
        "cr +500",
        "cr -70",
        "cr =900",
        "cr +2D*10",
        "cr Kara +30",
        "pay 40 to Kara",
        "pay 9 to Alien",
    ],
    *[
        "pay 5 each from Kara to Bram,Alien",
        "secret cr -33",
        "secret pay 8 to Bram",
        "stock Fuel +9",
    ],
    *["stock Fuel -4", "secret stock Fuel -2", "due +2d every=3d cr=-11 Upkeep", "done upkeep"],
    *["secret due +1d every=2d cr=+7 Skim", "time +1d", "time +8d", "jump Efate A646930-D"],
    *["undo", "undo", "redo", "reveal", "undo #", "undo #", "reveal #"],
]


@pytest.mark.parametrize("seed", range(25))
def test_each_balance_is_the_sum_of_its_ledger_through_any_correction(seed):
    chance = random.Random(seed)
    with plays.campaign("t20") as seat:
        player, played = seat.reopened("Kara"), []
        accounts = [Account(), Account(name="Fuel"), Account(1), Account(2)]
        for _ in range(40):
            line = chance.choice(_LINES)
            played.append(line.replace("#", f"#{chance.randint(5, max(5, seat.log.last))}"))
            plays.attempt(seat, played[-1])
            player.catch_up()
            for each in (seat, player):
                for account in accounts:
                    amounts = (line.amount for line in ledger.lines(each.log, each.view, account))
                    assert sum(amounts) == each.view.balance(account), played


@pytest.mark.parametrize("seed", range(10))
def test_a_span_passed_in_one_step_or_in_many_posts_the_same(seed):
    chance = random.Random(seed)
    terms = [[chance.randint(1, most) for most in (200, 99, 99)] for _ in range(4)]
    bills = [f"due +{first}h every={every}h cr=-{cr} Bill" for first, every, cr in terms]
    steps = [chance.randint(1, 300) for _ in range(8)]
    tables = []
    for hours in (steps, [sum(steps)]):
        with plays.campaign("t20") as seat:
            seat.do(*bills, *(f"time +{n}h" for n in hours))
            tables.append((seat.do("cr")["balance"], seat.do("threads")["threads"]))
    assert tables[0] == tables[1]
    assert tables[0][0] < 0


def test_the_ledger_at_a_past_entry_is_as_it_stood_then(table):
    first = table.do("cr +100")["entry"]
    last = table.do("cr +20")["entry"]
    table.do(f"undo #{first}", "cr +3")
    then = ledger.lines(table.log, table.view_at(last), Account(), last)
    assert [(line.amount, line.balance) for line in then] == [(20, 120), (100, 100)]


@pytest.mark.parametrize(
    ("line", "balance"),
    [("pay 3 x 8,000 passage", -24_000), ("cr +2D * 1k dice=7", 7000), ("cr +1d6-10 dice=4", -6)],
)
def test_arithmetic_in_an_amount_counts(table, line, balance):
    assert table.do(line)["balance"] == balance


@pytest.mark.parametrize(
    ("line", "mended"),
    [
        ("cr +500 to Kara", "cr Kara +500"),
        ("pay 200 Kara", "pay 200 to Kara"),
        ("pay 500 bribe hidden", "pay 500 bribe secret"),
        ("cr +500 sold the secret", ""),
        ("cr party +100 each", ""),
        ("due +30d every=30d -150k Loan", "due +30d every=30d cr=-150k Loan"),
        ("due +30d Rent every 30d cr -500", "due +30d Rent every=30d cr=-500"),
        ("due +3d Tesk strikes secret", "secret due +3d Tesk strikes"),
        ("note secret Tesk is the mole", "secret note Tesk is the mole"),
        ("away Kara Bram", "away Kara,Bram"),
        ("tag Kara Bram covered +2", "tag Kara,Bram covered +2"),
        ("tag Kara poisoned -2 secret", ""),
        ("tag Bram dazed -1 -2 2r", ""),
        ("npc Mole +2 hidden", "npc Mole +2 secret"),
        ("undo #-1", ""),
    ],
)
def test_no_word_that_was_meant_to_count_becomes_text(table, line, mended):
    assert table.refuses(line).partition(" Try: ")[2] == mended


def test_a_balance_that_was_set_outright_rests_on_the_lines_before_it(table):
    first = table.do("cr +1000")["entry"]
    table.refuses(f"undo #{first}", f"#{table.do('cr =500')['entry']}")


def test_dice_that_come_to_less_than_nothing_pay_nothing(t20):
    t20.do("add Kara", "cr Kara +100", "pay 1d6-20 to Kara")
    assert (t20.do("cr")["balance"], t20.do("cr Kara")["balance"]) == (0, 100)
