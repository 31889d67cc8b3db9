"""No character ever gains a skill from another's lines, and no skill is lost without a word."""

import random
import re

import pytest

from session_tui.common.prose import plain
from session_tui.common.refusal import Refusal
from session_tui.imports import propose

PEOPLE = {
    "Orla Penhale": ["Pilot", "Admin", "Vacc Suit"],
    "Tobin": ["Medic", "Steward", "Zero-G"],
    "SGT Wren de Vere": ["Recon", "Forward Observer", "Blades"],
    "Иван Петров": ["Broker", "Trader", "Liaison"],
}
SOUND_HEADS = [
    "{name} 787A98",
    "{name}\t777777-9\tAge 34",
    "{name} [F] (age 39) - [68AC85] - (Navy, retired)",
    "{name} 33 M 96A847",
    "{name}\nSTR 7 DEX 9 END 6 INT 8 EDU 7 SOC 5",
    "**Name**: {name}\n\n**UPP**: 648B75",
    "Name: {name}\nUPP: 648B75\nAge: 30",
    "## {name}\n\n| Str | Dex | End |\n|---|---|---|\n| 6 | 4 | 8 |",
    "# {name}\nUPP 78A9B7",
    "- **{name}** (78A9B7)",
]
UNSOUND_HEADS = [
    "{name}",
    "{name}:",
    "**{name}**",
    "- {name}",
    "### {name}",
    "Name: {name}",
    "{name} 7A8*65 Age 41",
    "{name} 77A98",
    "{name} (age 41), ship's doctor",
    "{name} (age 20) (PSR=10)",
    "{name} 23",
    "{name}, Navy (3 terms)",
    "{name} is the ship's doctor.",
    "The doctor is {name}.",
    "Engineer: {name}",
    "Captain: {name}",
    "Gunner {name}",
    "{name}: doctor",
    "{name}: gruff",
    "She flies with {name}.",
    "Notes: {name} is the doctor",
    "~~{name} 787A98~~",
    "† {name} 787A98",
]
FILLERS = ["", "", "", "\nNavy (3 terms) Cr2,000", "\nHomeworld: Efate", "\nEquipment:\n- Cloth"]
LISTS = [
    (" ", "{}-{}", ", "),
    (": ", "{}-{}", " "),
    (", ", "{}-{}", ", "),
    ("\n", "{}-{}", ", "),
    ("\n", "{} {}", ", "),
    ("\n", "{}-{}", ",\n  "),
    ("\nSkills: ", "{}-{}", ", "),
    ("\n\n**Skills**: ", "{} {}", "; "),
    ("\nSkills:\n", "- {}: {}", "\n"),
    ("\n\n### Skills\n\n", "* {}-{}", "\n"),
    ("\n\n| Skill | Level |\n|---|---|\n", "| {} | {} |", "\n"),
]


def lists_for(head):
    """Skills go on a head's own line if it has but one."""
    return [style for style in LISTS if "\n" in style[0] or "\n" not in head]


def block(dice, name, before):
    """One person's lines, and the skills in them."""
    head = dice.choice(dice.choice([SOUND_HEADS, UNSOUND_HEADS])).format(name=name)
    if head.startswith("- ") and before.endswith("Cloth\n"):
        head = f"\n{head}"  # Or it would be one more piece of equipment.
    if dice.random() < 0.25:
        return head + dice.choice(FILLERS), []
    lead, form, between = dice.choice(lists_for(head))
    held = PEOPLE[name][: dice.randint(1, 3)]
    listed = between.join(form.format(skill, dice.randint(0, 4)) for skill in held)
    return head + (dice.choice(FILLERS) if "\n" in lead else "") + lead + listed, held


def summary(seat, text):
    try:
        return [plain(line) for line in propose(seat, text.encode(), "file").summary]
    except Refusal as refusal:
        return [f"Skipped all: {refusal}"]


def check(seat, seed):
    dice = random.Random(seed)
    text, written = "", {}
    for name in dice.sample(list(PEOPLE), dice.randint(2, 4)):
        lines, held = block(dice, name, text)
        written[name] = (text.count("\n") + 1, held)
        text += lines + dice.choice(["\n", "\n\n"])
    told = summary(seat, text)
    sheets = [line for line in told if "  Str " in line]
    named = {int(n) for line in told if "Skipped" in line for n in re.findall(r"line (\d+)", line)}
    for name, (start, held) in written.items():
        for skill in held:
            holders = [sheet for sheet in sheets if skill in sheet.partition(" · ")[2]]
            assert all(name in sheet.partition("  ")[0] for sheet in holders), (text, told)
            line = text[: text.index(skill)].count("\n") + 1
            is_refused = not named and told[0].startswith("Skipped all")
            assert holders or is_refused or named & {*range(start, line + 1)}, (text, told)


@pytest.mark.parametrize("first", [0, 200])
def test_each_skill_goes_to_its_owner_or_is_named(t5, first):
    for seed in range(first, first + 200):
        check(t5, seed)


@pytest.mark.parametrize("head", SOUND_HEADS)
def test_every_sound_block_is_read_whole(t5, head):
    for lead, form, between in lists_for(head):
        listed = between.join(form.format(skill, 2) for skill in PEOPLE["Orla Penhale"])
        told = summary(t5, head.format(name="Orla Penhale") + lead + listed)
        assert re.fullmatch("Orla Penhale  .* · Pilot-2, Admin-2, Vacc Suit-2", told[1]), told


SHEET, NOTE = "Name: Orla\nUPP: 787A98\n", "# Orla\nUPP: 787A98\n\n"


@pytest.mark.parametrize("skills", ["Skills: Medic-3", "Skills:\n  Medic: 3", "## Skills\nMedic-3"])
@pytest.mark.parametrize("start", [SHEET, NOTE, "---\nname: Orla\nupp: 787A98\n---\n"])
@pytest.mark.parametrize(
    "other",
    [
        "Tobin: doctor",
        "tobin: gruff\nAge: 40\nHomeworld: Efate",
        "Tobin: 41",
        "Sergeant: gruff",
        "Tobin's notes: none",
        "Notes: her brother is the doctor",
        "Tobin is the doctor.",
        "She travels with McCoy.",
        "The doctor is old.",
        "Her cook does the rest.",
        "## Background\nTobin is the doctor.",
    ],
)
def test_skills_after_somebody_else_are_nobodys(t5, cli, start, other, skills):
    text = f"{start}{other}\n{skills}"
    told = cli("import", "game", "-", stdin=text).out
    assert [(who.name, who.skills) for who in t5.reopened().view.party] == [("Orla", {})]
    assert f"Skipped line {len(text.splitlines())} " in told


@pytest.mark.parametrize(
    "text",
    [
        f"{SHEET}Player: Sam\nLuck: 8\nReligion: none\nNotes: owes Tobin\nSkills: Medic-3",
        "Name: Orla\nConcept: old hand\nUPP: 787A98\nSkills: Medic-3",
        f"{NOTE}Orla was born on Efate. She is a Navy doctor.\n\n## Skills\n- Medic-3",
        f"{NOTE}## Background\nShe served with Tobin.\n\n## Skills\n- Medic-3",
        f"{NOTE}## Contacts\n- Tobin, doctor\n\n## Skills\n- Medic-3",
        f"{NOTE}## Skills\n- ~~Gambler 1~~\n- Medic 2 -> 3",
        "NAME: Orla    PLAYER: Dana\nUPP: 787A98\nSKILLS: ~~Gambler-1~~, Medic ~~2~~ 3",
        "Name,UPP,Medic\nWen (dead),777777,1\n~~Bo~~,777777,1\nOrla,787A98,3",
    ],
)
def test_a_characters_own_lines_cost_them_no_skill(t5, text):
    assert [line for line in summary(t5, text) if "  Str " in line] == [
        "Orla  Str 7 Dex 8 End 7 Int 10 Edu 9 Soc 8 · Medic-3"
    ]
