import json

import pytest


def found(cli, *words):
    call = cli("log", "game", "--format", "json", *words)
    assert call.status == 0, call.err
    return [entry["number"] for entry in json.loads(call.out)["entries"]]


@pytest.mark.parametrize(
    ("words", "numbers"),
    [
        (["--search", "CAFE shut"], [6]),
        (["--search", '"shut cafe"'], []),
        (["--search", "zoe kit"], [4]),
        (["--session", "1"], [1, 2, 3, 4, 5, 6]),
        (["--character", "ali"], [3, 9, 10, 11]),
        (["--task", "chase"], [9, 10, 11]),
        (["--outcome", "spectacular"], [5]),
        (["--outcome", "failure", "--character", "zoe"], [4]),
        (["--search", "skill:s session:2"], [12]),
        (["--notes"], [6, 13]),
        (["--secrets", "--notes"], [13]),
        (["--secrets", "--as", "zoe"], []),
        (["--search", "mole", "--as", "zoe"], []),
    ],
)
def test_search(evenings, cli, words, numbers):
    assert found(cli, *words) == numbers


def test_a_character_is_found_through_a_rename(evenings, cli):
    evenings.do("set Zoë name=Tal")
    assert found(cli, "--character", "tal", "--session", "1") == [2, 4, 5]


def test_a_player_numbers_entries_without_gaps(evenings, cli):
    evenings.do("note last")
    assert found(cli, "--as", "zoe", "--search", "last") == [13]
    player = evenings.reopened("Zoë")
    assert player.log.record(player.log.numbered(13)).entry.event.text == "last"


@pytest.mark.parametrize(
    ("words", "cause"), [(["--session", "9"], "1 to 2"), (["--outcome", "meh"], "success")]
)
def test_a_bad_filter_is_refused(evenings, cli, words, cause):
    call = cli("log", "game", *words)
    assert (call.status, call.out, cause in call.err) == (1, "", True)
