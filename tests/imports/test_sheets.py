"""Stat blocks, Markdown, JSON and YAML, as referees and generators write them."""

import json

import pytest

from tests.imports.test_characters import bring, refused, upps

SKILLS = {"Pilot": 2, "Vacc Suit": 1}
SCORES = {"STR": 7, "DEX": 8, "END": 7, "INT": 10, "EDU": 9, "SOC": 8}
TABLE = "| Str | Dex | End | Int | Edu | Soc |\n|---|---|---|---|---|---|\n|7|8|7|A|9|8|\n"
SHEETS = {
    "asides": "Ada Roe [F] (age 39) - [787A98] - (Navy, retired): Pilot-2, Vacc Suit-1",
    "age and sex": "Ada Roe 33 F 787A98 Pilot-2,VaccSuit-1",
    "careers": "Ada Roe Female Age: 34 787A98 Navy: 4\nShort grey hair and a long scar\n"
    "Pilot-2 Vacc Suit-1\nCash: 300000",
    "commas": "Ada Roe (F), 22 yrs. old, scouts, 787A98\nPilot-2. Vacc Suit-1.",
    "remarks and psi": "Ada Roe 787A98-9 Pilot-2(rusty), Vacc Suit-1 (TL 12)",
    "skill in brackets": "Ada Roe 787A98\nSkills: Pilot-2 (Vacc Suit-1)",
    "fenced json": '```json\n// ours\n{"name": "Ada Roe", "upp": "787A98",\n'
    '"skills": "Pilot-2, Vacc Suit-1"}\n```',
    "no header": "Ada Roe,787A98,34,Navy,Pilot-2,Vacc Suit-1",
    "colon": "Ada Roe: 787A98 / Pilot-2 / Vacc Suit 1 (from term 2)",
    "pairs": '{"name": "Ada Roe", "upp": "787A98", "skills": [["Pilot", 2], ["Vacc Suit", 1]]}',
    "job below name": "Ada Roe\nRetired Scout 787A98 Age 38 5 terms Cr34,200\nPilot-2, Vacc Suit-1",
    "spelt out": "Ada Roe\nSTR 7 DEX 8 END 7 INT 10 (+1) EDU 9 SOC 8\nSkills: Pilot 2, Vacc Suit 1",
    "columns": "Ada Roe\nSTR DEX END INT EDU SOC\n7 8 7 10 9 8\n\nSKILLS\nPilot 2 · Vacc Suit 1",
    "card": f"# Character Card\n\n**Name**: Ada Roe\n\n**UPP**: 787A98\n\n{TABLE}\n"
    "**Education**: College\n\n**Career**: Marine (2 terms), XS-4\n\n"
    "**Skills**: Pilot-2, Vacc Suit-1\n\n**Status**: Fame 2\n\n---\n\nSeed 123456",
    "note": f"---\ntags: [npc]\n---\n# Ada Roe\n\nBorn on [[Efate]].\n\n{TABLE}\n## Early days\n"
    "Dull.\n\n## Skills\n- [[Pilot]]: 2\n- **Vacc Suit** 1\n\n## Equipment\n- Rope",
    "front matter": "---\nname: Ada Roe\nupp: 787A98\n---\n## Skills\n* Pilot 2\n* Vacc Suit 1",
    "tables": "## Ada Roe\n| Stat | Value | DM |\n|--|--|--|\n"
    + "".join(f"| {score} | {value} | +1 |\n" for score, value in SCORES.items())
    + "\n| Skill | Level | Notes |\n|--|--|--|\n| Pilot | 2 | good |\n| Vacc Suit | 1 | |",
    "roster": "# Crew\n| Name | UPP | Skills |\n|---|---|---|\n"
    "| **Ada Roe** | 787A98 | Pilot-2<br>Vacc Suit-1 |\n\n| Item | TL |\n|---|---|\n| Rope | 3 |",
    "yaml": "ship:\n  name: Gull\n  crew:\n  - name: Ada Roe\n    upp: 787A98\n"
    "    skills: [Pilot-2, Vacc Suit 1]",
    "yaml by key": "Ada Roe:\n  upp: [7, 8, 7, 10, 9, 8]\n"
    "  skills:\n    Pilot: {level: 2}\n    vacc_suit: {level: 1}",
    "json": json.dumps({"character": {"name": "Ada Roe", "stats": SCORES, "skills": SKILLS}}),
    "json with tabs": json.dumps(
        {
            "firstName": "Ada",
            "lastName": "Roe",
            "motto": "🚀",
            "system": {"characteristics": {score: {"value": n} for score, n in SCORES.items()}},
            "skills": {"career": [{"skill": skill, "level": n} for skill, n in SKILLS.items()]},
            "events": [{"skill": "Medic"}],
        },
        indent="\t",
    ),
    "json with every skill": json.dumps(
        {
            "name": "Ada Roe",
            "upp": "787A98",
            "skills": {
                **{skill: {"value": n, "trained": True} for skill, n in SKILLS.items()},
                "Admin": {"value": 0, "trained": False},
                "Medic": {"value": 0},
            },
        }
    ),
}


@pytest.mark.parametrize("form", SHEETS)
def test_a_character_reads_the_same_however_written(t5, form):
    assert "Skipped" not in bring(t5, SHEETS[form])
    assert (upps(t5), t5.view.party[0].skills) == ({"Ada Roe": "787A98"}, SKILLS)


def test_a_d20_stat_block(t20):
    told = bring(
        t20,
        "Kara Venn (Merchant 5)\nTL 12; Stamina 24\nStr 10 (+0), Dex 14 (+2), Con 12\nInit +2\n"
        "Skills: Pilot +10 (8 ranks), Knowledge (History) 2, Mechanical 3 ranks, Spot +2",
    )
    kara = t20.do("show kara")
    assert kara["skills"] == {"Pilot": 8, "K/History": 2, "T/Mechanical": 3, "Spot": 2}
    assert kara["pools"] == {"stamina": 24, "lifeblood": 12}
    assert "Spot +2 is Spot-2" in told
    assert "No Int, Wis, Cha, Edu or Soc was read for Kara Venn" in told


def test_other_editions_skills_are_matched_and_house_rules_change_the_matches(t5):
    t5.folder.house_rules.write_text('[aliases]\nCarousing = "Liaison"\nMedical = false\n')
    listed = "Engineering-2, Rifle-3, GunCbt-1, Flyer: Grav-2, Carousing-1, Medical-1"
    told = bring(t5, f"Ada 777777\nSkills: {listed}")
    held = {"Engineer": 2, "Firearms": 3, "Grav": 2, "Liaison": 1, "Medical": 1}
    assert t5.view.party[0].skills == held
    assert "Engineering as Engineer" in told
    assert "Rifle-3 and GunCbt-1 became Firearms-3" in told


@pytest.mark.parametrize("rules", ["t5", "t20"])
def test_every_shipped_alias_leads_to_a_skill_or_a_family(request, rules):
    system = request.getfixturevalue(rules).rules
    known = {*system.sheets.listed, *(f"{family}/" for family in system.sheets.families), "T/"}
    assert set(system.tables.aliases.values()) - known == set()


def test_a_loss_comes_before_any_number_of_lesser_notices(t5):
    troopers = "".join(f"Trooper {n} 777777 Recon-1 9\n" for n in range(60))
    told = bring(t5, f"{troopers}Ada 777777 Blades-9\nHob (age 20): Medic-1").splitlines()
    assert told[2].startswith("Skipped 'Blades 9' of Ada (line 61)")
    assert told[3].startswith("Skipped line 62 (Hob")


def test_an_object_takes_nothing_from_the_objects_within_it(t5):
    friend = {"name": "Bo", "upp": "888888", "skills": {"Medic": 1}}
    patron = {"name": "Cy", "skills": ["Broker-4"]}
    ada = {"name": "Ada", "upp": "777777", "friend": friend, "patrons": [patron]}
    told = bring(t5, json.dumps(ada) + "\n" + json.dumps({"name": "Di", "upp": "77"}))
    assert [(w.name, w.skills) for w in t5.view.party] == [("Ada", {}), ("Bo", {"Medic": 1})]
    assert "Skipped line 1 (Cy)" in told
    assert "Skipped line 2 (Di)" in told


def test_yaml_keeps_a_upp_as_written_and_builds_nothing(t5, tmp_path):
    trap = f"!!python/object/apply:os.mkdir [{tmp_path / 'made'}]"
    bring(t5, f"- {{name: Al, upp: 012345}}\n- {{name: Bo, upp: 777e77, pet: {trap}}}")
    assert upps(t5) == {"Al": "012345", "Bo": "777E77"}
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('{"name": "Al",\n"upp": "777777", "skills": [', ["Line 2", "JSON"]),
        ("**Name**: Al\n\n**UPP**: 777777\n\n**Status**: Fame 2, DEAD", ["Al", "dead"]),
        ("Name: Al\nUPP: 777777\nSTR 9 DEX 7 END 7", ["Al", "disagree"]),
    ],
)
def test_a_file_with_nobody_sound_is_refused(t5, content, words):
    refused(t5, content, *words)


KARA = "Kara\nStr 8, Dex 14, Con 12, Cha 10\n"
KARA_YAML = "name: Kara\nstr: 8\ndex: 14\ncon: 12\nskills:\n  "


@pytest.mark.parametrize(
    "content",
    [
        f"{KARA}Skills: Pilot +8",
        f"{KARA}\n| Skill | Level |\n|--|--|\n| Pilot | +8 |",
        f"{KARA}\n| Skill | Ability | Mod | Total |\n|--|--|--|--|\n| Pilot | Dex | 2 | 8 |",
        "Name,Dex,Pilot\nKara,14,+8",
        f"{KARA_YAML}Pilot: +8",
        f"{KARA_YAML}Pilot: {{total: 8}}",
        f"{KARA_YAML}Pilot: {{value: +8}}",
    ],
)
def test_a_signed_figure_is_the_whole_bonus(t20, content):
    assert "Pilot +8 is Pilot-6" in bring(t20, content)
    assert t20.view.party[0].skills == {"Pilot": 6}


def test_a_roll_adds_the_bonus_that_the_file_gave_or_the_result_says_otherwise(t20):
    listed = "Swim -1, Intimidate +4, Bluff +5, Pilot +8, Tumble +1, Spot 3/+9"
    told = bring(t20, f"{KARA}Skills: {listed}\nFeats: Skill Focus (Pilot)")
    assert {row.skill: row.remark for row in t20.rules.sheets.rows(t20.view.party[0])} == {
        "Swim": "d20-1",
        "Intimidate": "d20+4",
        "Bluff": "d20+5",
        "Pilot": "d20+8",
        "Spot": "d20+3",
    }
    assert "Skipped 'Tumble +1' of Kara (line 3)" in told
    assert "Spot +9 is Spot-3 (which adds +3 here)" in told


def test_an_update_takes_off_the_ability_that_the_character_has(t20):
    t20.do("add Kara dex=18")
    bring(t20, "Name,Pilot\nKara,+8")
    assert t20.view.party[0].skills == {"Pilot": 4}


def test_in_t5_a_sign_or_a_loose_hyphen_leaves_the_level(t5):
    assert "kept" not in bring(t5, "Al 777777 Pilot +2, Untrained -3\nBo 777777 Medic -1")
    assert [who.skills for who in t5.view.party] == [{"Pilot": 2}, {"Medic": 1}]


@pytest.mark.parametrize(
    ("line", "times", "limit"),
    [("We left. " * 20, 6000, "1 MB"), ("We left.", 20_001, "20,000 lines")],
)
def test_long_prose_is_refused_by_its_length(t5, line, times, limit):
    refused(t5, f"{line}\n" * times, limit)


def test_long_json_is_read_only_if_it_has_keys_for_scores(t5):
    padding = '{"text": "' + "x" * 1_000_000 + '",\n'
    refused(t5, padding + '"unsound": [}', "not a party")
    bring(t5, padding + '"name": "Al", "upp": "777777"}')
    assert upps(t5) == {"Al": "777777"}
