"""Cepheus and Mongoose at the prompt. `acceptance/2d6.cases` has the plain cases."""

import json
import subprocess
import sys

import pytest

from session_tui.client.demo import staged
from session_tui.common.shipped import SYSTEMS
from session_tui.rules import systems
from tests.seats import Seat
from tests.terminal import PROGRAM, Terminal


@pytest.mark.parametrize(
    ("rules", "sheet", "words", "modifier"),
    [
        ("cepheus", "Grav-Vehicle-2", "Winged", 0),
        ("cepheus", "Grav-Vehicle-2", "Mole", -3),
        ("cepheus", "Grav-Vehicle-2", "Vehicle", 2),
        ("cepheus", "Vehicle-1 Submarine-0", "Submarine", 1),
        ("cepheus", "Vehicle (Grav Vehicle)-2", "Aircraft (Grav Vehicle)", 2),
        ("cepheus", "Gun Combat-1", "Shotgun", 1),
        ("cepheus", "JoT-5", "Recon", 0),
        ("cepheus", "Pilot-1 dex=0", "Piloting dex", -1),
        ("cepheus", "dex=21", "dex levels=+1", 3),
        ("cepheus", "Admin-0", "Admin law=0", 2),
        ("cepheus", "Admin-0", "Admin law=A", -6),
        ("cepheus", "edu=9 Medicine-1", "Medicine/EDU 8+ time=1-6 minutes", 2),
        ("mongoose", "dex=21", "dex", 3),
        ("mongoose", "dex=9 Pilot (Spacecraft)-1 Pilot-2 (Small Craft)", "pil", 3),
        ("mongoose", "dex=9 Pilot (Spacecraft)-1", "Pilot Spacecraft (int)", 1),
        ("mongoose", "str=12 Athletics (dex)-2", "Athletics str", 2),
        ("mongoose", "end=12 Athletics (Endurance)-1", "Athletics", 3),
        ("mongoose", "str=12 Athletics (Strength)-1", "strength", 2),
        ("mongoose", "Athletics (Strength)-1 strength=12", "Athletics str", 3),
        ("mongoose", "Electronics (all)-1", "Sensors", 1),
        ("cepheus", "Jack o' Trades-2", "Recon", -1),
        ("mongoose", "edu=9 Science (biology)-2", "biology", 3),
        ("mongoose", "Science (biology)-2", "Science (Physics)", 0),
        ("mongoose", "777777-9 Telepathy-1", "Telepathy", 2),
        ("mongoose", "Telepathy-1", "Telepathy", -2),
        ("mongoose", "Recon-0", "Recon extra cautious", 4),
    ],
)
def test_what_a_sheet_adds(request, rules, sheet, words, modifier):
    seat = request.getfixturevalue(rules)
    assert seat.do(f"add Kara {sheet}", f"odds Kara {words}")["modifier"] == modifier


def test_an_extra_has_its_level_in_whatever_is_not_on_its_sheet(mongoose):
    mongoose.do("npc Rook +2 Slug-1")
    levels = [mongoose.do(f"odds Rook {skill}")["modifier"] for skill in ("Slug", "Energy", "Dig")]
    assert levels == [1, 2, 2]


def test_psi_is_on_a_sheet_only_if_given(mongoose):
    assert "psi" not in mongoose.do("add Kara 777777")["characteristics"]
    assert mongoose.do("set Kara psi=9", "set Kara 888888")["characteristics"]["psi"] == 9
    assert "psi" not in mongoose.do("set Kara psi=")["characteristics"]


@pytest.mark.parametrize(
    ("rules", "line", "advice"),
    [
        ("cepheus", "Kara Recon bane", "-2:bane"),
        ("cepheus", "Kara Recon impossible", "formidable"),
        ("cepheus", "Kara Recon dc=15", "10+"),
        ("cepheus", "Kara Recon 10", "10+"),
        ("cepheus", "Kara Recon difficult (-2)", "No word"),
        ("cepheus", "Kara Recon/dark", "No skill"),
        ("cepheus", "train Kara Recon", "set WHO"),
        ("cepheus", "set Kara con=9", "end"),
        ("mongoose", "Kara Recon law", "name the difficulty"),
        ("mongoose", "Kara Recon flux=1", "1D"),
        ("mongoose", "task Fix Kara Recon checks=3", "needs="),
        ("mongoose", "Kara Recon hours", "time=hours"),
        ("mongoose", "Kara Recon time=2", "10-minutes"),
        ("mongoose", "Kara Recon time=days cautious", "off the time chart"),
        ("mongoose", "Kara Recon (dark)", "No skill"),
        ("mongoose", "Kara Recon boon dice=9", "face of each"),
        ("mongoose", "Kara Recon time=hours dice=3,3,7", "from 1 to 6"),
        ("mongoose", "Kara JoT", "name that skill"),
        ("t20", "Kara Spot boon", "+4:boon"),
        ("t20", "Kara Spot very difficult", "formidable"),
        ("t5", "Kara Grav bane", "levels=+1"),
        ("t5", "Kara Grav routine", "easy"),
    ],
)
def test_a_refusal_says_what_to_say_here(request, rules, line, advice):
    seat = request.getfixturevalue(rules)
    seat.do("add Kara")
    seat.refuses(line, advice)


@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_word_of_other_rules_has_an_answer(rules):
    ours = systems.system(rules)
    known = {*ours.options, *ours.tables.verbs, *ours.sheets.fields}
    for other in map(systems.system, SYSTEMS):
        theirs = {*other.options, *other.tables.verbs, *other.sheets.fields} - {"feats"}
        assert [word for word in sorted(theirs - known) if not ours.instead_of(word)] == []


@pytest.mark.parametrize(
    ("words", "total", "seconds"),
    [
        ("dice=3,4,5", 7, 300),
        ("dice=9,2", 9, 120),
        ("boon dice=1,4,5,6", 9, 360),
        ("at Rook 1D dice=6,6,1,2", 12, 120),
    ],
)
def test_the_die_for_the_time_is_typed_last(mongoose, words, total, seconds):
    answer = mongoose.do("add Kara Recon-0", "npc Rook", f"Kara Recon time=minutes {words}")
    assert (answer["total"], answer["seconds"]) == (total, seconds)


def test_a_timed_task_rolls_one_die_for_each_round(cepheus):
    cepheus.do("add Kara", "add Bram", "task Dig Kara str vs Bram str needs=9 time=hours hasty")
    cepheus.do("round Dig Kara dice=4,4,3", "round Dig Bram dice=4,4")
    assert cepheus.do("time")["clock"] == "00:50:00"
    assert cepheus.do("set Dig every=5m", "round dice=2,2,2,2", "time")["clock"] == "00:55:00"


def test_an_amendment_rolls_only_the_missing_dice_and_loses_none(mongoose):
    mongoose.do("add Kara Recon-0", "Kara Recon dice=1,4")
    boon = mongoose.do("amend boon")
    assert (boon["dice"][:2], boon["total"]) == ([1, 4], 4 + boon["dice"][2])
    assert mongoose.do("amend bane")["dice"] == [1, 4]
    assert mongoose.do("amend drop boon")["dice"] == boon["dice"]
    minutes = mongoose.do("amend time=minutes")["seconds"]
    assert mongoose.do("amend drop time", "amend time=hours")["seconds"] == 60 * minutes


def test_a_standing_helpers_roll_takes_words_of_its_own(mongoose):
    mongoose.do("add Kara", "add Bram", "task Lift Kara str with=Bram needs=5")
    mongoose.do("round dice=3,3,4,4")
    assert [roll["total"] for roll in mongoose.do("amend Bram routine")["rolls"]] == [6, 9]


def test_a_contest_goes_to_the_lesser_failure_or_is_rolled_again(mongoose):
    mongoose.do("add Kara", "add Bram")
    answer = mongoose.do("Kara str vs Bram dice=2,2,1,2")
    assert (answer["winner"], answer["rolls"][0]["success"]) == ("Kara", False)
    answer = mongoose.do("Kara str vs Bram dice=2,2,1,3")
    assert "tie-break" in answer["text"]
    assert mongoose.do("amend Kara meanwhile")["winner"] == answer["winner"]


def test_a_hit_adds_its_effect_and_can_kill(cepheus):
    cepheus.do("add Kara Shotgun-2", "add Bram")
    assert "dead" in cepheus.do("Kara Shotgun at Bram 15 dice=6,6")["text"]
    assert cepheus.do("amend -1")["damage"] == 20
    assert cepheus.view.down == {cepheus.view.cast_ids["Bram"]: "down"}


def test_a_player_cannot_ease_their_own_aid(cepheus):
    cepheus.do("add Kara", "add Bram")
    kara = cepheus.reopened("Kara")
    kara.refuses("aid Recon for Bram simple", "referee")
    kara.refuses("aid Recon for Bram 2+", "referee")
    assert kara.do("aid Recon for Bram difficult")["bonus"]


def test_a_boon_in_a_roll_that_changes_the_table_is_the_referees(mongoose):
    mongoose.do("add Kara Recon-1", "task Search Kara Recon needs=3")
    kara = mongoose.reopened("Kara")
    kara.refuses("round Search Kara boon", "referee")
    assert len(kara.do("Recon boon")["dice"]) == 3


def test_exceptional_results_go_by_that_name(mongoose, cli):
    mongoose.do("add Kara Recon-2", "Kara Recon dice=6,6")
    assert "had an Exceptional Success" in mongoose.do("recap")["text"]
    assert mongoose.do("find outcome:exceptional")["found"] == 1
    for words in (["stats"], ["log"], ["log", "--format", "md"], ["log", "--format", "html"]):
        told = cli(words[0], "game", *words[1:]).out
        assert "Exceptional" in told
        assert "Spectacular" not in told
    (roll,) = json.loads(mongoose.export("json"))["entries"][-1]["rolls"]
    assert (roll["spectacular"], roll["effect"]) == ("success", 6)


@pytest.mark.parametrize("rules", ["cepheus", "mongoose"])
def test_the_demo_opens_in_mid_play(campaigns, rules):
    seat = Seat(staged(campaigns, rules).folder)
    assert seat.view.state.fight
    assert [task.status for task in seat.view.tasks] == ["running", "running"]
    assert "Effect" in seat.do("odds Ilse Grav")["text"]


def test_the_list_of_editions_agrees_with_the_tables():
    titles = {name: systems.system(name).tables.title for name in SYSTEMS}
    assert titles == {name: edition.title for name, edition in systems.EDITIONS.items()}


def test_new_asks_a_terminal_which_rules_and_gives_a_script_t20(campaigns, cli):
    assert "(T20)" in cli("new", "scripted", stdin="mongoose\n").out
    with Terminal([*PROGRAM, "new", "asked"]) as app:
        app.wait_for("Which rules? [T20]")
        app.send("t\r")
        app.wait_for("could be t20 or t5")
        app.send("ceph\r")
        app.wait_for("Made asked (Cepheus)")


def test_a_t20_campaign_loads_no_other_rules():
    script = """
import sys
sys.addaudithook(lambda event, args: event == "open" and print(args[0]))
import session_tui.tui.lobby
from session_tui.cli import main
main(["new", "game"]), main(["do", "game", "add Kara", "Kara Spot"])
print(*sys.modules)
"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "t20.toml" in loaded
    assert "systems.t20" in loaded
    others = ("systems.t5", "systems.two_d6", "t5.toml", "cepheus.toml", "mongoose.toml")
    assert [name for name in others if name in loaded] == []


def test_a_timed_round_takes_its_die_when_a_helper_rolls_first(cepheus):
    cepheus.do("add Kara", "add Bram", "time 001-1105 00:00")
    cepheus.do("task Fix Bram Mechanics needs=9 time=hours with=Kara", "round dice=6,6,4,4,2")
    assert cepheus.view.state.clock % 86_400 == 2 * 3600


def test_an_amendment_takes_typed_faces_for_the_dice_that_it_adds(mongoose):
    mongoose.do("add Kara Recon-0", "Kara Recon dice=2,3")
    mongoose.refuses("amend +1 dice=6", "keeps the dice")
    mongoose.refuses("amend boon dice=2,3,6", "keeps the dice")
    mongoose.refuses("amend boon dice=7", "d6")
    answer = mongoose.do("amend boon time=minutes dice=6,4")
    assert (answer["dice"], answer["total"], answer["seconds"]) == ([2, 3, 6], 9, 240)
    assert mongoose.do("amend +1")["dice"] == [2, 3, 6]


@pytest.mark.parametrize(
    ("rules", "line", "advice"),
    [
        ("mongoose", "Kara Spot", "Here it is Recon"),
        ("cepheus", "Kara Driving", "Here it is Vehicle"),
        ("mongoose", "set Kara Pilot (Spacecraft, Small Craft)-1", "Pilot (Small Craft)-1"),
        ("t20", "Kara Pilot 8+", "dc=15"),
        ("t5", "Kara Pilot 8+", "name a difficulty"),
        ("t20", "add Bram 777777-9", "no Psi"),
        ("t5", "add Bram 7A7777-9", "no Psi"),
    ],
)
def test_the_habits_of_another_edition_get_advice(request, rules, line, advice):
    seat = request.getfixturevalue(rules)
    seat.do("add Kara")
    seat.refuses(line, advice)


@pytest.mark.parametrize("name", ["Small Craft", "Pilot (Small Craft)", "Civil Engineering"])
def test_a_speciality_of_several_words_is_checked_and_dropped_by_its_name(mongoose, name):
    mongoose.do("add Kara Pilot (Small Craft)-2 Profession (Civil Engineering)-2")
    assert mongoose.do(f"odds Kara {name} difficult")["modifier"] == 2
    (left,) = mongoose.do(f"set Kara drop {name}")["skills"]
    assert name not in left
