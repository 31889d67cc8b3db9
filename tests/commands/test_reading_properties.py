"""Every word counts, a command can be written out again, and a suggested mend works."""

import random
import re

import pytest

from session_tui.common.refusal import Refusal
from tests import fuzz, plays

pytestmark = pytest.mark.parametrize("rules", ["t20", "t5", "mongoose"])

_BOTH = [
    *["2d6+1", "roll 2D+1 8+", "roll 2d6>=8", "roll 2d6 DM+2", "roll 2d6 damage +2 secret"],
    *["roll 4d6dl1", "roll 3d6 k2 dice=1,5,6", "roll 2d6/3 dice=7", "roll 30+(flux x5)"],
    *['roll 2d6 "bay four" # a remark', "time +1w", "time + 2 hours", "time +1 day 30 min"],
    *["time 06:00", "time 123-1105 14:00", "time", "set Chase Kara+=5", "set Chase Kara=+5"],
    *["set Chase Kara=2 Alien +2:shortcut limit=4", "set Chase target+=2", "set Kara dex+=2"],
    *["npc Thug +3 secret", "add Kara Voss dex=11", "hurt Kara 3", "scene -2:smoke for Bram"],
    *["amend #6 +2", "amend #6 -1:rain", "amend #6 drop kit", "amend #6 formidable", "undo #6"],
    *["amend #7 They owe 500", "reveal #8", "reveal Assassin", "round Chase Kara +2", "redo"],
    *["show Kara", "help check", "invite Kara own-dice", "uninvite Kara", "review", "export"],
    *["invite party", "invite Kara,referee", "uninvite party", "host 0.0.0.0 2200", "host stop"],
    *["again", "menu", "peek", "zoom", "zoom party", "form task"],
    *["import", "quit", "odds Kara str +1", "check party dex -1", "Kara str +1 vs Alien -2"],
    *["session start The Vial", "set Kara name=Tal", 'add "Mira ""Ace"" Tal"', "reprice Chase"],
    *["npc Goon +3 x6", "Kara,Bram str +1", "Cops dex", "hurt Cops 1d6+1 dice=3", "heal party all"],
    *["away Bram", "back Bram", "tag Kara stunned -2 3r", "tag Cops on fire 10m", "untag Kara all"],
    *["fight Kara,Cops", "set Kara init=15", "fight end", "next", "Kara str at Cop1 2d6+3"],
    *["set Chase swap Kara Bram str +1", "set Chase vs Cop1 dex start=1", "set Chase drop Alien"],
    *["round Chase Kara skill=str", "set Chase Kara with=Bram:dex", "prep npc Baron +2"],
    *["start Rook", "secret start Rook", "clock Doom 2/4 hidden", "tick Alarm -1", "remove Cops"],
    *["set Alarm size=8", "scene -1 for Kara,Bram", "prep note later", "set Cops dex=9"],
    *["cr +27,500 advance", "cr -1.5k", "cr +2D*1000 dice=3,4", "cr Kara =5000", "cr", "threads"],
    *["pay 100 berthing", "pay 2000 to Kara secret", "pay 5 each from Alien to Kara,Bram fee"],
    *["stock Fuel +40", "todo Ask Bram", "due +30d every=30d cr=-150k Mortgage", "done core"],
    *["jump Efate A646930-D dice=21", "show Regina", "recap 1", "find core who:kara", "review #4"],
    *["ask Kara str +2", "ask party dex blind", "ask Bram str at Cop1 2d6", "roll for Kara"],
    *[
        "unask",
        "unask Kara dex",
        "tell Kara 2 guns",
        "tell Kara,Bram: run",
        "tell party hush",
    ],
]
LINES = {
    "t20": [
        *_BOTH,
        *["Kara Driving dc 18 + 2 dice=10", "Kara Driving DC18 under fire secret"],
        *["Kara Driving gear=13 law=9 levels=-1", "add Sefa Gather Information-2 tl=12,9"],
        *["task Run Kara Driving +1 start=5 vs Bram difficult checks=4 limit=8 tiebreak=roll"],
        *["task Fix Bram Craft time=4h every=10m", "aid Bram Spot +1 for Kara dice=12"],
        *['feat Kara "Skill Focus" Driving +3', "Kara Spot take10", "scene no-tools for Bram"],
    ],
    "t5": [
        *_BOTH,
        *["Kara Grav 3D +1 dice=9", "Kara Grav dex hasty time=2 flux=-1 meanwhile secret"],
        *["Kara Grav with=Bram uncertain=1 levels=+1", "add Sefa 777777 Vacc Suit-2"],
        *["task Run Kara Grav +1 start=1 vs Bram Grav difficult needs=4 limit=8 time=2"],
        *["train Kara Turrets via=Gunner", "hobby Kara Archery"],
    ],
    "mongoose": [
        *_BOTH,
        *["Kara Grav 10+ +1 dice=9", "Kara Flyer (Grav) (int) hasty time=10m meanwhile secret"],
        *["Kara Science (Physics) with a boon levels=+1", "Kara Recon time=hours dice=3,4,5"],
        *["add Sefa 777777-9 Pilot (Small Craft)-2 Melee-1 (Blade)", "set Kara drop Flyer (Grav)"],
        *["task Run Kara Grav +1 start=1 vs Bram Grav bane difficult needs=4 limit=8 every=2m"],
    ],
}
KEYWORDS = ("secret", "vs", "for", "drop", "party", "own-dice", "meanwhile", "hasty", "take10")


@pytest.fixture
def seat(rules):
    with plays.campaign(rules) as seat:
        seat.do("scene -1:smoke", "Kara str +1:kit", "note one", "secret note two")
        seat.do("secret npc Assassin +9")
        seat.do("npc Cop +1 x2", "prep npc Rook +5", "clock Alarm 6", "tag Kara prone", "fight")
        seat.do("todo Bring the core", "world Regina A788899-C", "ask Kara dex +1")
        yield seat


def accepted(seat, rules):
    lines = [*LINES[rules], *plays.PUBLIC[rules], *plays.SECRET[rules], *plays.RETRACING]
    return {line: command for line in lines if (command := seat.read(line).command)}


def changes(line):
    """The line with one number, sign or keyword changed, or one more of them put in."""
    for found in re.finditer(r"[0-9]+", line):
        for other in (int(found[0]) + 1, int(found[0]) * 10 + 3):
            yield f"{line[: found.start()]}{other}{line[found.end() :]}"
    for found in re.finditer(r"[+-](?=[ =(]?[0-9(])", line):
        yield line[: found.start()] + "+-"[found[0] == "+"] + line[found.end() :]
    words = line.split(" ")
    for at, word in enumerate(words):
        if word in KEYWORDS:
            yield " ".join(words[:at] + words[at + 1 :])
        for extra in ("+7", "-7", "7", "#3", "3d8", "drop"):
            yield " ".join([*words[: at + 1], extra, *words[at + 1 :]])


def test_the_examples_are_accepted(seat, rules):
    refused = {line: str(why) for line in LINES[rules] if (why := seat.read(line).refusal)}
    assert refused == {}


def test_changing_a_number_sign_or_keyword_changes_the_command_or_is_refused(seat, rules):
    unnoticed = [
        (line, changed)
        for line, command in accepted(seat, rules).items()
        for changed in changes(line)
        if seat.read(changed).command == command
    ]
    assert unnoticed == []


def test_every_verbs_command_in_full_parses_back_to_itself(seat, rules):
    commands = accepted(seat, rules)
    verbs = {verb.name for verb in seat.verbs()} - {"secret", "prep"}
    assert verbs - {command.verb for command in commands.values()} == set(), "add an example"
    assert {
        line: seat.spell(command)
        for line, command in commands.items()
        if seat.read(seat.spell(command)).command != command
    } == {}


def slips(seat, rules, how_many):
    dice, lines = random.Random(13), list(accepted(seat, rules))
    for _ in range(how_many):
        words = dice.choice(lines).split(" ")
        at = dice.randrange(len(words))
        word, cut = words[at], dice.randrange(len(words[at]))
        words[at] = dice.choice(
            [
                word[:cut] + word[cut + 1 :],
                word[: cut + 1],
                word.replace("=", " "),
                f"{word} {dice.choice(dice.choice(lines).split())}",
                fuzz.mutated(dice, [word]),
            ]
        )
        yield " ".join(words)


def test_a_slip_that_is_accepted_also_parses_back_to_itself(seat, rules):
    commands = {line: c for line in slips(seat, rules, 2000) if (c := seat.read(line).command)}
    assert len(commands) > 300
    assert {
        line: seat.spell(command)
        for line, command in commands.items()
        if seat.read(seat.spell(command)).command != command
    } == {}


@pytest.mark.parametrize("who", [None, "Kara"])
def test_every_suggested_mend_runs(seat, rules, who):
    typist, mends, broken = seat.reopened(who), 0, {}
    for line in slips(seat, rules, 500):
        if not typist.preview(line).refusal:
            continue
        with pytest.raises(Refusal) as refusal:
            typist.run(line)
        if mend := str(refusal.value).partition(" Try: ")[2]:
            mends += 1
            if (verb := typist.read(mend).verb) and verb.in_app:
                continue
            try:
                typist.run(mend)
            except Refusal as again:
                broken[line] = mend, str(again)
            seat.catch_up()
    assert broken == {}
    assert mends > 10
