"""Fights, conditions and clocks, looked back on."""

import csv
import io
import json

import pytest

from session_tui.common.prose import plain
from session_tui.review.overview import overviews


@pytest.fixture
def fought(t20):
    t20.do("add Kara Rifle-4 Spot-1", "add Doc Craft-1", "npc Goon +3 x2", "clock Alarm 6 hidden")
    t20.do("task Fix Doc Craft with=Kara:Spot target=90", "round Fix dice=12,9", "pause Fix")
    t20.do("away Doc", "fight dice=18,5", "tag Kara stunned -2 3r", "tick Alarm 2")
    t20.do("Kara Rifle dex dc=13 at Goon1 2d6+3 dice=15,4,3")
    t20.do("Kara Rifle dex dc=13 at Goon2 2d6+3 dice=2", "next")
    return t20


def entries(seat, kind):
    return [each for each in json.loads(seat.export("json"))["entries"] if each["kind"] == kind]


def test_json_gives_each_as_data(fought):
    (start,) = entries(fought, "fight")
    order = [(each["name"], each["total"], each["dice"]) for each in start["initiative"]]
    assert order == [("Kara", 18, [18]), ("Goon1", 8, [5]), ("Goon2", 8, [5])]
    assert [(e["name"], e["round"]) for e in entries(fought, "turn")] == [("Kara", 1), ("Goon2", 1)]
    assert [(e["tag"], e["modifier"]) for e in entries(fought, "tagged")] == [("stunned", -2)]
    assert [(e["name"], e["away"]) for e in entries(fought, "away")] == [("Doc", True)]
    assert [e["clock"]["filled"] for e in entries(fought, "tick")] == [0, 2]
    attacks = [each["attack"] for each in entries(fought, "check")]
    assert [(a["at"], a["damage"], a["dice"]) for a in attacks] == [
        ("Goon1", 10, [4, 3]),
        ("Goon2", None, None),
    ]


def test_players_get_neither_an_npcs_dice_nor_a_hidden_clocks_count(fought):
    kara = fought.reopened("Kara")
    assert [each["dice"] for each in entries(kara, "fight")[0]["initiative"]] == [[18], None, None]
    assert [each["clock"]["filled"] for each in entries(kara, "tick")] == [None]


def test_csv_has_a_row_for_helpers_initiative_and_damage(fought):
    rows = csv.DictReader(io.StringIO(fought.export("csv")))
    assert [(row["form"], row["who"], row["dice"], row["at"]) for row in rows] == [
        ("aid", "Kara", "12", ""),
        ("round", "Doc", "9", ""),
        ("initiative", "Kara", "18", ""),
        ("initiative", "Goon1 and Goon2", "5", ""),
        ("check", "Kara", "15", "Goon1"),
        ("damage", "Kara", "4 3", "Goon1"),
        ("check", "Kara", "2", "Goon2"),
    ]


@pytest.mark.parametrize("form", ["text", "md", "html"])
def test_the_story_tells_each(fought, form):
    told = fought.export(form)
    for part in ("Doc is away", "A fight begins", "stunned", "ticks +2", "hits Goon1 for 10"):
        assert part in told


def test_statistics_count_helpers_initiative_and_the_damage_of_hits(fought):
    statistics = fought.statistics()
    assert {die: sum(n) for die, n in statistics.tally.faces["typed"].items()} == {20: 6, 6: 2}
    assert "rolled" not in statistics.tally.faces
    kara = next(line for line in map(plain, statistics.lines()) if line.startswith("Kara"))
    assert kara.startswith("Kara: 3 rolls")
    assert kara.endswith("1 hit in 2 attacks for 10 damage")


def test_search_knows_groups_targets_and_clocks(fought):
    assert fought.export(query="who:Goons") == fought.export(query="who:Goon")
    assert "misses Goon2" in fought.export(query="who:Goons")
    assert "misses" not in fought.export(query="who:Goon1")
    assert fought.export(query="task:alarm").count("Alarm") == 2


def test_the_list_of_campaigns_tells_of_a_fight_and_clocks(fought, campaigns):
    assert overviews(campaigns)[0].running == "a fight in round 1, Fix (paused) and Alarm 2/6"
