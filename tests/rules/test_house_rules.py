import re

import pytest

from session_tui.client.completion import complete
from session_tui.common.refusal import Refusal


def house(seat, text):
    seat.folder.house_rules.write_text(text, "utf-8")


def test_t20_tables_are_overlaid_and_the_past_stays(chase):
    chase.do("check Kara Driving hopeless dice=20")
    past = chase.export("json")
    house(
        chase,
        """
        spectacular.success = 3
        ladders.bits = { hopeless = 45, Routine = 5, Easy = false }
        circumstances.zero-g = { levels = 3 }
        skills.Carousing = { ability = "Dex" }
        synergies.Driving = { Carousing = 3 }
        """,
    )
    assert chase.export("json") == past
    assert chase.do("odds Kara Driving hopeless")["dc"] == 45
    answer = chase.do("check Kara carous routine zero dice=18")
    assert (answer["dc"], answer["modifier"], answer["spectacular"]) == (20, 5, "success")
    chase.refuses("odds Kara Driving easy")
    assert complete(chase, "check Kara Driving z").offers == ("zero-g",)
    assert "zero-g" in chase.do("help")["text"]


def test_t5_tables_are_overlaid(t5):
    house(
        t5,
        """
        difficulties.Legendary = 9
        circumstances.under-fire = { levels = 1 }
        knowledges.Whips = ["fighter"]
        defaults = { Survival = true, Beams = false }
        time.7 = { name = "Weeks", seconds = 604800 }
        """,
    )
    t5.do("add Eneri Fighter-10")
    assert t5.do("odds Eneri Whips legendary under-fire")["dice_count"] == 10
    assert t5.do("check Eneri Survival time=6 cautious")["seconds"] == 604800
    t5.do("add Gani")
    t5.refuses("odds Gani Beams", "lacks")


@pytest.mark.parametrize("rules", ["t20", "t5", "cepheus", "mongoose"])
def test_every_line_of_the_starter_is_valid_once_uncommented(cli, campaigns, rules):
    cli("new", "game", "--rules", rules)
    assert cli("rules", "game").status == 0
    folder = campaigns.find("game")
    shipped, starter = folder.rules().tables, folder.house_rules.read_text()
    folder.house_rules.write_text(re.sub(r"(?m)^# (\[.*\]$|[\w\" -]+ = .*)", r"\1", starter))
    assert "no mistakes" in cli("rules", "game").out
    assert folder.rules().tables != shipped


@pytest.mark.parametrize(
    ("rules", "text", "message"),
    [
        (
            "t20",
            'ladders.bits.Easy = "ten"',
            "ladders.bits.Easy: expected a whole number, got text",
        ),
        (
            "t20",
            "circumstances.fog = { level = 1 }",
            "circumstances.fog: the table contains unknown field level",
        ),
        (
            "t20",
            "circumstances.fog = { levels = 1.5 }",
            "circumstances.fog.levels: expected a whole",
        ),
        (
            "t20",
            'circumstances."thick fog".levels = 1',
            "circumstances.thick fog: expected one word",
        ),
        ("t20", "circumstances.dice.levels = 1", "circumstances.dice: expected a new word"),
        ("t20", "circumstances.easy.levels = 1", "easy: expected a new word"),
        ("t20", 'skills.Luck.ability = "psi"', "skills.Luck.ability: expected an ability"),
        ("t20", "synergies.Blof.Spot = 2", "synergies.Blof: expected a skill such as Bluff"),
        ("t20", "spectacular.success = 0", "spectacular.success: expected a whole number >= 1"),
        ("t20", "ladders.bits.Average = false", "usual_difficulty: expected"),
        ("t20", "[skils]", "skils: expected one of"),
        ("t20", "easy = = 1", "line 1"),
        (
            "t5",
            'knowledges.Whips = ["Fihgter"]',
            "knowledges.Whips: expected a skill such as Fighter",
        ),
        ("t5", 'time.9 = { name = "Ages", seconds = 1 }', "time.9: expected rows numbered"),
        ("cepheus", 'skills.Whip.parent = "Whips"', "skills.Whip.parent: expected a skill"),
        ("cepheus", 'skills.Vehicle.parent = "Aircraft"', "at most two parents"),
        ("cepheus", "difficulties.Routine = false", "law: expected a difficulty"),
        ("mongoose", 'skills.Luck.characteristic = "luck"', "characteristic: expected a score"),
        ("mongoose", "effects.success.least = 0", "effects: expected each band"),
        ("mongoose", "time.never = 0", "time.never: expected a whole number >= 1"),
        ("t5", "difficulties.Absurd = 21", "difficulties.Absurd: expected a whole number <= 20"),
    ],
)
def test_a_mistake_names_its_key_and_what_was_expected(campaigns, cli, rules, text, message):
    folder = campaigns.create("game", rules)
    folder.house_rules.write_text(text)
    with pytest.raises(Refusal, match=re.escape(message)):
        folder.rules()
    assert all(cli(command, "game").status == 1 for command in ("rules", "verify"))
