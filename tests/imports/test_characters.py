import io
import json

import openpyxl
import pytest

from session_tui.common.refusal import Refusal
from session_tui.imports import import_content
from tests.seats import Seat

PARTY = [
    ["Name", "Player", "Dex", "Con", "Edu", "TL", "Skills"],
    ["Zoë Ødegård", "A", "14", "12", "16", "12", "Driving-5, T/Engineering-3"],
    ["O'Neil", "B", "9", "11", "10", "9", "Move Silently-2"],
]


def text(rows, separator=","):
    return "".join(separator.join(f'"{cell}"' for cell in row) + "\n" for row in rows)


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([int(cell) if str(cell).isdigit() else cell for cell in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


def bring(seat, content, name="file"):
    return import_content(
        seat, content if isinstance(content, bytes) else content.encode(), name
    ).text


def refused(seat, content, *words):
    with pytest.raises(Refusal) as refusal:
        bring(seat, content)
    assert all(word in str(refusal.value) for word in words), refusal.value
    assert seat.reopened().log.last == 0


def upps(seat):
    return {who.name: seat.rules.sheets.cell(who, "upp") for who in seat.view.party}


_LONG = [
    "CHARACTER NAME",
    "player",
    "Dexterity",
    "constitution",
    "EDUCATION",
    "Tech Level",
    "skills",
]
FORMS = {
    "plain": text(PARTY),
    "semicolons": text(PARTY, ";"),
    "tabs": "\n".join("\t".join(row) for row in PARTY),
    "windows": text(PARTY).replace("\n", "\r\n").encode("cp1252"),
    "utf-16": text(PARTY, "\t").encode("utf-16"),
    "byte-order mark": text(PARTY).encode("utf-8-sig"),
    "old mac": text(PARTY).replace("\n", "\r"),
    "title and blanks": "Our party, 1105\n\n"
    + text([PARTY[0], [""] * 7, *PARTY[1:], ["Total", "", "23"]]),
    "long names": text([_LONG, *PARTY[1:]]),
    "spaced": "\n".join(" , ".join(row) for row in PARTY),
    "skills by spaces": text(PARTY).replace("5, T", "5 T").replace("ly-2", "ly 2"),
    "a column per skill": text(
        [
            ["Name", "Age", "Dex", "Con", "Edu", "TL", "drive", "T/Engineering", "Move Silently"],
            ["Zoë Ødegård", "34", "14.0", "12", "16", "TL12", "5", "3", ""],
            ["O'Neil", "22", "9", "11", "10", "9", "", "-", "2"],
        ]
    ),
    "exponents": text(PARTY).replace('"14"', '"1.4E+01"'),
    "colour codes": text(PARTY).replace("O'Neil", "\x1b[32mO'Neil\x1b[0m"),
    "xlsx": workbook([["Read me"]], [["Our party"], [], *PARTY]),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_spreadsheet_reads_the_same_however_it_was_saved(t20, form):
    assert "Read 2 characters" in bring(t20, FORMS[form])
    assert [
        (who.name, who.scores["dex"], tuple(trait.value for trait in who.traits), who.skills)
        for who in t20.view.party
    ] == [
        ("Zoë Ødegård", 14, (12,), {"Driving": 5, "T/Engineering": 3}),
        ("O'Neil", 9, (9,), {"Move Silently": 2}),
    ]


def test_the_result_says_what_was_skipped_and_what_is_not_listed(t20):
    told = bring(t20, "Name,Player,Dex,Drivng\nKara,A,9,2\n,B,7,\nNotes below,,,\n")
    for part in (
        "Added: Kara",
        "Player",
        "row 3: it has no name",
        "Notes below",
        "Drivng (nearest: Driving",
    ):
        assert part in told


def test_importing_again_updates_and_one_undo_takes_it_back(t20):
    bring(t20, text(PARTY))
    t20.do("hurt zoe 3", "set zoe Spot-1")
    assert "Updated: Zoë" in bring(t20, text(PARTY).replace("Driving-5", "Driving-6"))
    zoe = t20.do("show zoe")
    assert (len(t20.view.party), zoe["skills"]["Driving"], zoe["skills"]["Spot"]) == (2, 6, 1)
    assert zoe["pools"]["stamina"] == 9
    assert t20.do("undo", "show zoe")["skills"]["Driving"] == 5
    t20.do("undo", "undo", "undo")
    assert not t20.view.party


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("Name,Dex\nKara,tough\n", ["row 2", "Kara", "tough"]),
        ("Dex,Pilot,Spot\n14,2,1\n", ["no Name column"]),
        (workbook([["Name", "Dex", "Pilot"], ["Kara", 14, "=2+2"]]), ["C2", "no saved value"]),
        ("Name,UPP\nEneri,777777\n", ["other rules", "UPP"]),
        ("Eneri 787A98 Age 30\nPilot-1\n", ["other rules"]),
        ("Name,Phone\nKara,555\n", ["neither"]),
        ("Dear all,\nthe invoice is 123456\n", ["no character", "line 2"]),
        ("Name,Dex\n", ["no character"]),
        (b"", ["empty"]),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81", ["not a text file"]),
        (workbook(PARTY)[:900], ["workbook"]),
    ],
)
def test_a_bad_file_is_refused_whole_with_the_reason(t20, content, words):
    refused(t20, content, *words)


@pytest.mark.parametrize(
    ("content", "names", "loss"),
    [
        (text(PARTY).replace('"14"', '"quick"'), ["O'Neil"], "row 2 (Zoë Ødegård): dex="),
        (text(PARTY).replace("ly-2", "ly"), ["Zoë Ødegård", "O'Neil"], "'Move Silently' of O'Neil"),
        (text([*PARTY, ["o'neil", "", "7"]]), ["Zoë Ødegård", "O'Neil"], "row 4 (o'neil): row 3"),
        ("Name,Dex\nparty,9\nKara,7\n", ["Kara"], "row 2 (party)"),
    ],
)
def test_one_bad_row_or_skill_does_not_refuse_the_rest(t20, content, names, loss):
    assert f"Skipped {loss}" in bring(t20, content)
    assert [who.name for who in t20.view.party] == names


def test_a_workbooks_escapes_and_unused_formulas_do_no_harm(t20):
    rows = [["Name", "Dex", "Mod", "Skills"], ["Kara", 14, "=B2/2-5", "Pilot-2_x000D_\nSpot-1"]]
    bring(t20, workbook([*rows, ["Total", "=SUM(B2:B2)"]]))
    assert t20.view.party[0].skills == {"Pilot": 2, "Spot": 1}


def test_a_sheet_may_have_a_column_for_each_character(t5):
    bring(t5, "Name,Orla,Tobin\nUPP,787A98,777777\nPilot,2,\nMedic,,3\n")
    assert [(w.name, w.skills) for w in t5.view.party] == [
        ("Orla", {"Pilot": 2}),
        ("Tobin", {"Medic": 3}),
    ]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Лев Орлов", "cp1251"), ("José Núñez", "cp1252"), ("Café", "cp1252"), ("Åå", "cp1252")],
)
def test_a_short_file_keeps_its_alphabet(t5, name, encoding):
    bring(t5, f"Name;UPP\n{name};777777\n".encode(encoding))
    assert list(upps(t5)) == [name]


def test_npcs_come_in_and_are_updated_but_never_replace_a_party_member(t5, cli):
    t5.do("add Orla 777777")
    for level in (1, 2):
        text = f"Orla 787A98 Pilot-3\nGuard 888888 Recon-{level}\n"
        assert "Skipped line 1 (Orla)" in cli("import", "game", "-", "--npc", stdin=text).out
    cast = [(who.name, who.npc, who.skills) for who in t5.reopened().view.cast]
    assert cast == [("Orla", False, {}), ("Guard", True, {"Recon": 2})]


def test_a_t20_party_is_refused_by_t5(t5):
    refused(t5, text(PARTY), "other rules", "Con")


@pytest.mark.parametrize(
    ("cell", "upp"),
    [
        ("69777", "069777"),
        ("69777.0", "069777"),
        ("777,777", "777777"),
        ("7.77E+79", "777E77"),
        ("069e77", "069E77"),
    ],
)
def test_a_upp_that_became_a_number_is_mended_where_certain(t5, cell, upp):
    bring(t5, text([["Name", "UPP"], ["Shana", cell]]))
    assert upps(t5) == {"Shana": upp}


@pytest.mark.parametrize(
    ("cell", "fit"), [("6.90E+78", "069E77"), ("77770", "7777E1"), ("7.78E+10", "778E08")]
)
def test_an_ambiguous_upp_is_named(t5, cell, fit):
    refused(t5, text([["Name", "UPP"], ["Shana", cell]]), "Shana", cell, fit)


def test_a_workbooks_numbers_are_mended_too(t5):
    bring(t5, workbook([["Name", "UPP"], ["Shana", 69777], ["Gani", 7.77e79]]))
    assert upps(t5) == {"Shana": "069777", "Gani": "777E77"}


def test_stat_blocks(t5):
    told = bring(
        t5,
        "Scout Ilse Marr    78A9B7    Age 34\n4 terms   Cr100000\n\n"
        "Skills: Pilot-2, Zero-G-1, Slug Throwers-1,\n  Air/Raft-1\nEquipment: Cloth-1\n\n"
        "† Private Ode    666666    Age 22\nSkills: Blades-1\n\n"
        "Tam Okoro\t777777\tAge 26\nDrifter (2 terms)\tCr2,000\nVacc Suit-0 Admin-3\n\n"
        "Dr Beck FACADE Medic-4, Biology-2\n",
    )
    assert upps(t5) == {"Scout Ilse Marr": "78A9B7", "Tam Okoro": "777777", "Dr Beck": "FACADE"}
    assert [who.skills for who in t5.view.party] == [
        {"Pilot": 2, "Zero-G": 1, "Firearms": 1, "Grav": 1},
        {"Vacc Suit": 0, "Admin": 3},
        {"Medic": 4, "Biology": 2},
    ]
    assert "Private Ode" in told
    assert "dead" in told


def test_the_generators_json_takes_the_files_name(t5):
    skills = [{"name": "ACV", "level": 2}, {"name": "Career: Scout", "level": 3}]
    record = {"upp": "637AA5", "skills": skills, "homeworld": {"name": "Efate"}, "events": [{}]}
    bring(t5, json.dumps(record, indent=2), "old hand")
    assert upps(t5) == {"old hand": "637AA5"}
    assert t5.view.party[0].skills == {"Hovercraft": 2, "Group/Scout": 3}
    with pytest.raises(Refusal, match="not a party"):
        bring(t5, '{"dependencies": {}}')


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        (
            "t20",
            [
                'add "=Jack ""Ace"", Jr" dex=14 stamina=24 tl=12,9 Driving-5',
                'set jack "K/Art, old-1" origin=Efate',
                'feat jack "Skill Focus" Driving',
                'feat jack "Keen (very)" Spot -1',
                "hurt jack 5",
                "add 李小龙",
            ],
        ),
        (
            "t5",
            [
                "add Shana 069E77 Engineering-1 Zero-G-1 Location/876-574-2",
                "hobby Shana Archery",
                "hurt Shana 2 dex",
            ],
        ),
    ],
)
def test_the_party_exports_to_a_csv_that_imports_back_unchanged(
    campaigns, cli, tmp_path, rules, lines
):
    one, other = (Seat(campaigns.create(name, rules)) for name in ("one", "other"))
    one.do(*lines)
    party = one.view.party
    assert cli("export", "one", "-o", tmp_path / "party.csv").status == 0
    for seat in (other, one):
        assert cli("import", seat.folder.name, tmp_path / "party.csv").status == 0
        assert seat.reopened().view.party == party


def test_utf8_is_never_taken_for_another_encoding(t5):
    bring(t5, "Name,UPP\nØdegård,777777\nИван,777777\n")
    assert list(upps(t5)) == ["Ødegård", "Иван"]


@pytest.mark.parametrize(
    ("more", "others", "told"),
    [
        ("\nBo Jones 777A98. Age 34.\nPilot-5", {"Bo Jones": "777A98"}, ""),
        ("\nBo Jones 77ag98 Age 34\nPilot-5", {"Bo Jones": "77AG98"}, ""),
        ("\nBo Jones 777A98-7\nPilot-5", {"Bo Jones": "777A98"}, ""),
        ("\nBo Jones\n777A98 Age 34\nPilot-5", {"Bo Jones": "777A98"}, ""),
        ("\nBo Jones 77A98 Age 34\nPilot-5", {}, "'77A98' is not a UPP"),
        ("\nBo Jones 77IA98\nPilot-5", {}, "'77IA98' is not a UPP"),
        ("Pension 100000 per year\nShip: Scout 100000 tons\nBorn 123-1075", {}, ""),
        ("Cloth armor TL-10\nService History:\nLearned Pilot-1", {}, ""),
    ],
)
def test_what_follows_a_stat_block_does_not_change_it(t5, more, others, told):
    assert told in bring(t5, f"Al Smith 777A98 Age 30\nPilot-2\n{more}")
    assert upps(t5) == {"Al Smith": "777A98", **others}
    assert t5.view.party[0].skills == {"Pilot": 2}


def test_a_list_of_gear_is_no_party_and_skills_can_show_the_other_rules(t20):
    refused(t20, "Name,TL,Cost,Qty\nLaser rifle,9,3500,6\n", "neither")
    refused(t20, 'Name,Str,Skills\nEneri,7,"Vacc Suit-1, JOT-1, Pilot-2"\n', "T5 skills")


def test_helper_columns_and_notes_beside_the_table_are_left_out(t20):
    bring(t20, "Name,Str,Mod,Dex,Mod,Gold,Pilot,\nKara,14 (+2),2,9,1,5,3,joined late\n")
    assert (t20.view.party[0].scores["str"], t20.view.party[0].skills) == (14, {"Pilot": 3})
