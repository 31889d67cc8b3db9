"""Whispers between seats."""

import json

import pytest


@pytest.fixture
def table(t20, short_files):
    t20.do('add "Kara Venn"', "add Bram", "add Anna", "npc Goon +1")
    return t20


def hearers(table, words):
    return [name for name in ("Kara", "Bram", "Anna") if words in table.reopened(name).export()]


@pytest.mark.parametrize(
    ("line", "who"),
    [
        ("tell Kara Venn it's a trap #1", ["Kara"]),
        ("tell k: Bram says it's a trap #1", ["Kara"]),
        ("tell Kara, a man says it's a trap #1", ["Kara"]),
        ("tell Kara Venn,Anna it's a trap #1", ["Kara", "Anna"]),
        ("tell the party it's a trap #1", ["Kara", "Bram", "Anna"]),
    ],
)
def test_a_whisper_reaches_those_named_and_no_other(table, line, who):
    table.do(line)
    assert hearers(table, "it's a trap #1") == who
    table.do("undo")
    assert hearers(table, "trap") == []


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("tell Kara, Bram is lying", "Is Bram told too"),
        ("tell Kara and Bram to run", "tell Kara,Bram to run"),
        ("tell party except Kara she is a spy", "name the others"),
        ("tell everyone but Kara she is a spy", "name the others"),
        ("tell all -Kara she is a spy", "name the others"),
        ("tell Goon stop", "no player"),
        ("tell referee remember this", "secret note remember this"),
        ("tell Kara", "What do you tell"),
        ("tell Zed hello", "Zed"),
    ],
)
def test_a_doubtful_whisper_is_refused(table, line, why):
    table.refuses(line, why)


def test_players_whisper_to_the_referee_or_to_one_another(table):
    table.reopened("Kara").do("tell gm I pocket the vial", "tell Bram cover me")
    assert hearers(table, "Kara Venn to the referee: I pocket the vial") == ["Kara"]
    assert hearers(table, "Kara Venn to Bram: cover me") == ["Kara", "Bram"]
    assert "cover me" in table.export()
    assert "cover me" not in table.reopened_as_onlooker().export()
    table.do("undo #5")
    assert hearers(table, "Undo") == ["Kara"]
    table.refuses("reveal #7", "only ever the referee's")


def test_each_seat_numbers_its_own_log_without_gaps(table):
    kara = table.reopened("Kara")
    for _ in range(4):
        table.do("tell Kara one", "note open", "tell Bram two", "secret note three")
        numbers = [a.fields["entry"] for a in kara.run_block(["tell referee four", "note five"])]
        assert numbers == [kara.log.count - 1, kara.log.count]
    for name, count in (("Kara", 20), ("Bram", 16), ("Anna", 12)):
        entries = json.loads(table.reopened(name).export("json"))["entries"]
        assert [entry["number"] for entry in entries] == list(range(1, count + 1))
    assert (kara.do("find is:whisper")["found"], kara.do("find two")["found"]) == (8, 0)


def test_a_whisper_is_posted_by_no_export_and_no_bare_reveal(table, cli):
    table.do("secret note a mole", "tell Kara the vial is fake", "reveal")
    assert (hearers(table, "a mole"), hearers(table, "vial")) == (
        ["Kara", "Bram", "Anna"],
        ["Kara"],
    )
    for command in (("log", "game", "--format", "md"), ("recap", "game")):
        assert "mole" in (posted := cli(*command).out)
        assert "vial" not in posted


def test_a_whisper_before_play_opens_a_session_for_its_hearer_alone(table):
    table.do("session end", "secret note prep", "tell Kara a letter came")
    kara = table.reopened("Kara")
    assert [len(seat.log.sessions()) for seat in (kara, table.reopened("Bram"))] == [2, 1]
    assert "letter" in kara.export("text", "session:2")
    assert kara.do("recap")["text"]
