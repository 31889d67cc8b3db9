"""Foundry actors, and other files, in the 2D6 editions."""

import json

import pytest

from session_tui.common.refusal import Refusal
from session_tui.imports import import_content
from tests.seats import Seat

LONG = ["strength", "dexterity", "endurance", "intelligence", "education", "socialStanding"]
SCORES = dict(zip(["str", "dex", "end", "int", "edu", "soc"], [8, 9, 10, 6, 11, 5], strict=True))


def twodsix(skills, part="system", kind="traveller", **changed):
    scores = {
        name: {"value": n, "damage": 0} for name, n in zip(LONG, SCORES.values(), strict=True)
    }
    scores |= {name: {"value": 7, "damage": 0} for name in ("psionicStrength", "lifeblood")}
    items = [{"name": name, "type": "skills", part: {"value": n}} for name, n in skills.items()]
    return {
        "name": "Oren Vask",
        "type": kind,
        part: {"name": "", "homeWorld": "Efate", "characteristics": scores | changed},
        "items": [{"name": "Stealth", "type": "trait", part: {"value": 1}}, *items],
    }


def mgt2e(skills, kind="traveller", **system):
    scores = {name.upper(): {"value": n, "current": n} for name, n in SCORES.items()}
    scores |= {"CHA": {"value": 7, "show": False}, "PSI": {"value": 0}}
    system |= {"characteristics": scores, "skills": skills}
    return {"name": "Oren Vask", "type": kind, "system": system, "items": []}


def bring(seat, *documents):
    text = "\n".join(each if isinstance(each, str) else json.dumps(each) for each in documents)
    return import_content(seat, text.encode(), "file").text


@pytest.mark.parametrize("part", ["system", "data"])
def test_a_twodsix_actor(mongoose, part):
    skills = {"Untrained": -1, "Medic": -3, "Administration (Admin)": "1", "Broker": -1}
    skills |= {"Gun Combat: Slug Longarm": 2, "Science: Linguistics": 0, "Jack of All Trades": 1}
    hurt = {"endurance": {"value": "10", "damage": 4}, "lifeblood": {"value": 20, "damage": 3}}
    told = bring(mongoose, twodsix(skills, part, **hurt))
    (who,) = mongoose.view.party
    assert (who.name, who.scores, who.wounds, who.home) == (
        "Oren Vask",
        SCORES,
        {"end": 4},
        "Efate",
    )
    assert who.skills == {
        "Admin": 1,
        "Gun Combat (Slug)": 2,
        "Science (Linguistics)": 0,
        "Jack-of-all-Trades": 1,
    }
    assert "'lifeblood damage 3'" in told
    assert "'Broker -1'" in told


@pytest.mark.parametrize(
    ("score", "skills", "psi"), [(7, {}, None), (0, {}, None), (9, {}, 9), (7, {"Telepathy": 0}, 7)]
)
def test_psi_counts_only_where_somebody_chose_it(cepheus, score, skills, psi):
    bring(cepheus, twodsix(skills, psionicStrength={"value": score}))
    assert cepheus.view.party[0].scores.get("psi") == psi


def test_an_mgt2e_actor(mongoose):
    def skill(value=0, trained=True, **specialities):
        own = {name: n if isinstance(n, dict) else {"value": n} for name, n in specialities.items()}
        return {"value": value, "trained": trained, "specialities": own}

    skills = {
        "admin": skill(trained=False),
        "gunner": skill(trained=False, turret=1),
        "independence": {"value": 0},
        "untrained": skill(),
        "vaccsuit": skill("1"),
        "melee": skill(blade=0, unarmed="0"),
        "animals": skill(vetinary="2", handling=0),
        "engineer": skill(jDrive=1),
        "science": skill(psycology=1, linquistics=2, robotics=None),
        "profession": skill(civilEngineering={"value": 0, "trained": True}),
        "x1": {**skill(2), "label": "Juggling"},
    }
    bring(mongoose, mgt2e(skills, damage={"END": {"value": 10}, "DEX": {"value": "2"}}))
    (who,) = mongoose.view.party
    assert (who.scores, who.wounds) == (SCORES, {"end": 10, "dex": 2})
    assert who.skills == {
        "Vacc Suit": 1,
        "Melee": 0,
        "Animals (Veterinary)": 2,
        "Engineer (J-Drive)": 1,
        "Science (Psychology)": 1,
        "Science (Linguistics)": 2,
        "Profession (Civil Engineering)": 0,
        "Juggling": 2,
    }


def test_an_npcs_hits_run_on_and_a_second_import_replaces_the_wounds(mongoose):
    bring(mongoose, mgt2e({}, "npc", hits={"value": 15, "max": 27, "damage": 12}))
    assert mongoose.view.party[0].wounds == {"end": 10, "dex": 2}
    bring(mongoose, mgt2e({}, damage={"STR": {"value": 1}}))
    assert mongoose.view.party[0].wounds == {"str": 1}


@pytest.mark.parametrize(
    ("document", "what"),
    [
        ({"name": "Beowulf", "type": "ship", "data": {"crew": {"pilot": "Oren"}}}, "a ship"),
        ({"name": "Raft", "type": "vehicle", "system": {}}, "a vehicle"),
        ({"name": "NPCs", "type": "Actor", "sorting": "a"}, "a folder"),
        ({**twodsix({}), "name": "#[CF_tempEntity]"}, "a folder"),
        (mgt2e({}, "package"), "a package"),
    ],
)
def test_what_is_no_character_is_refused_alone_and_named_in_a_pack(cepheus, document, what):
    with pytest.raises(Refusal, match=f"it is {what}.*not a character"):
        bring(cepheus, document)
    assert f"it is {what}" in bring(cepheus, document, twodsix({}))
    assert [who.name for who in cepheus.view.party] == ["Oren Vask"]


@pytest.mark.parametrize(
    ("rules", "skills"),
    [
        ("mongoose", {"Pilot (Small Craft)": 2, "Electronics (Computers)": 1, "Drive (Wheel)": 0}),
        ("cepheus", {"Piloting": 2, "Computer": 1, "Vehicle (Wheeled Vehicle)": 0}),
        ("t5", {"Small Craft": 2, "Computer": 1, "Wheeled": 0}),
    ],
)
def test_a_stat_block_with_specialities_suits_every_edition_with_upps(request, rules, skills):
    seat = request.getfixturevalue(rules)
    bring(
        seat,
        "Oren Vask 89A6B5",
        "Pilot (small craft) 2, Electronics (computers) 1, Drive (wheel) 0",
    )
    assert seat.view.party[0].skills == skills


def test_a_speciality_may_follow_the_level_and_psi_the_upp(mongoose):
    bring(
        mongoose, "Oren Vask 89A6B5-9", "Engineer-1 (J-drive), Pilot-2 (rusty), Language-1 (Vilani)"
    )
    (who,) = mongoose.view.party
    assert who.skills == {"Engineer (J-Drive)": 1, "Pilot": 2, "Language (Vilani)": 1}
    assert who.scores["psi"] == 9
    bring(mongoose, "Pell Rask 777777", "Gunner (turret, screen) 1")
    assert mongoose.view.party[1].skills == {"Gunner (Turret)": 1, "Gunner (Screen)": 1}


def test_t20_and_2d6_refuse_each_others_files(campaigns):
    t20, cepheus = (Seat(campaigns.create(rules, rules)) for rules in ("t20", "cepheus"))
    with pytest.raises(Refusal, match="other rules"):
        bring(t20, twodsix({}))
    with pytest.raises(Refusal, match="other rules"):
        bring(cepheus, "Name,Str,Dex,Con,Wis,Skills\nKara,9,9,9,9,Spot-2")


@pytest.mark.parametrize("rules", ["cepheus", "mongoose"])
def test_the_party_imports_back_unchanged(campaigns, cli, rules):
    one, other = (Seat(campaigns.create(name, rules)) for name in ("one", "other"))
    one.do("add Kara 797877-9 Science (Cold Fusion)-1 Pilot (Hot Rod)-2 Mole-1 Rifle-1", "add Bram")
    one.do("hurt Kara 9")
    bring(other, cli("export", "one").out)
    assert other.view.party == one.view.party


def test_an_old_sheets_misspelt_label_is_mended(mongoose):
    animals = {"trained": True, "specialities": {"vetinary": {"label": "Vetinary", "value": 1}}}
    bring(mongoose, mgt2e({"animals": animals}))
    assert mongoose.view.party[0].skills == {"Animals (Veterinary)": 1}


def test_the_last_line_about_an_actor_counts_in_a_db_file(cepheus):
    first, second = (twodsix({"Admin": level}) | {"_id": "a"} for level in (1, 2))
    gone = twodsix({}) | {"_id": "b", "name": "Hob"}
    bring(cepheus, first, gone, second, {"_id": "b", "$$deleted": True})
    assert [who.skills for who in cepheus.view.party] == [{"Admin": 2}]


@pytest.mark.parametrize(
    ("rules", "written", "ours"),
    [
        ("cepheus", "Heavy Weapons: Vehicle", "Gunnery (Heavy Weapons)"),
        ("cepheus", "Vehicle: Aircraft: Grav Vehicle", "Aircraft (Grav Vehicle)"),
        ("cepheus", "Gun Combat (Cascade Skill)", "Gun Combat"),
        ("cepheus", "Jack o' Trades", "Jack-of-all-Trades"),
        ("mongoose", "Athletics (co-ordination)", "Athletics (Dexterity)"),
        ("mongoose", "Social Science (history)", "Science (History)"),
        ("mongoose", "Pilot (any)", "Pilot"),
    ],
)
def test_a_skill_as_other_editions_write_it(request, rules, written, ours):
    bring(seat := request.getfixturevalue(rules), twodsix({written: 1}))
    assert seat.view.party[0].skills == {ours: 1}


def test_a_speciality_in_no_list_is_kept_and_named(mongoose):
    told = bring(mongoose, twodsix({"Melee (Whip)": 1, "Science (Whips)": 1}))
    assert "kept as written: Melee (Whip)" in told
    assert "Whips" not in told


@pytest.mark.parametrize("broken", ["Gun\nCombat (slug) 2", "Gun Combat (slug\npistol) 2"])
def test_a_skill_that_a_margin_has_broken_is_read_whole(mongoose, broken):
    bring(mongoose, f"Oren Vask 89A6B5\nSkills: Admin 1, {broken}, Recon 0")
    assert mongoose.view.party[0].skills == {"Admin": 1, "Gun Combat (Slug)": 2, "Recon": 0}


def test_skills_may_stand_beside_the_columns_of_scores(mongoose):
    rows = ["STR 8 INT 6 SKILLS", "DEX 9 EDU 11 Admin 1, Recon 2,", "END 10 SOC 5 Medic 0"]
    bring(mongoose, "Oren Vask", *rows)
    (who,) = mongoose.view.party
    assert (who.scores, who.skills) == (SCORES, {"Admin": 1, "Recon": 2, "Medic": 0})
