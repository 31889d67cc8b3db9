import pytest

from session_tui.client.completion import complete
from session_tui.common.refusal import Refusal
from tests.imports.test_characters import bring, workbook

WORLDS = [
    ("Far Haven Dock", "0101", "A788899-C"),
    ("Ménard", "0214", "B56747?-9"),
    ("", "1530", "???????-?"),
]
FORMS = {
    "tabs": '# A comment\n\nUWP\tRemarks\tName\tHex\nA788899-C\t"Old\tFar Haven Dock\t0101\n'
    "B56747?-9\t-\tMénard\t0214\n???????-?\t\t-\t1530\n",
    "columns": "Hex  Name           UWP       Remarks\n"
    "---- -------------- --------- -------\n"
    "0101 Far Haven Dock A788899-C Ri\n# between\n"
    "0214 Ménard         B56747?-9\n"
    "1530                ???????-?\n",
    "legacy": "A SECTOR, AS OF 1105\n 1-14: Name\n$ a note 0909 A000000-0\n@ another\n"
    "Far Haven Dock0101 A788899-C  N Ri O:0214  123 Im\n"
    "Ménard   0214 B56747?-9 Ni\n   1530 ???????-?\n",
    "all quoted": '"Name"\t"Hex"\t"UWP"\n"Far Haven Dock"\t"101.0"\t"A788899-C"\n'
    '"Ménard"\t"214"\t"B56747?-9"\n""\t"1,530"\t"???????-?"\n',
    "saved as csv": "Name;Hex;UWP\nFar Haven Dock;101;A788899-C\n"
    "Ménard;214;B56747?-9\n;1530;???????-?\n",
}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("form", FORMS)
def test_each_format_gives_the_same_worlds(t20, form, encoding):
    assert "imported: 3 worlds" in bring(t20, FORMS[form].encode(encoding))
    found = [t20.do(f"world {hex_}") for _, hex_, _ in WORLDS]
    assert [(w["name"], w["uwp"]) for w in found] == [
        (name or hex_, uwp) for name, hex_, uwp in WORLDS
    ]
    assert [(w["law"], w["tech"]) for w in found] == [(9, 12), (None, 9), (None, None)]


def test_a_workbook_and_an_illegal_digit(t20):
    bring(t20, workbook([["Hex", "Name", "UWP"], ["0101", "Odd", "A78889I-O"]]))
    assert t20.do("world odd")["law"] is None


def test_a_bad_row_is_reported(t20):
    assert "Skipped line 3" in bring(t20, "Hex\tUWP\n0101\tA788899-C\n0102\tA7888\n")


def test_a_world_completes_and_fills_in_law_gear_and_a_mastery(chase):
    bring(chase, FORMS["tabs"])
    assert complete(chase, "world hav").offers == ("Far Haven Dock",)
    chase.do("world far haven", "set Bram home=menard")
    assert chase.do("odds Bram eng law gear")["dc"] == 15 + 10 + 15
    chase.refuses("world Manard", "Ménard")
    chase.refuses("set Bram home=1530", "unknown")


def test_a_name_that_two_worlds_share_is_asked_about(t20):
    bring(t20, FORMS["tabs"], "Rim")
    bring(t20, "Hex\tName\tUWP\n0909\tMenard\tC000000-5\n", "Outer Core")
    with pytest.raises(Refusal, match=r"Rim 0214.*Outer Core 0909") as asked:
        t20.run("world Menard")
    assert [t20.do(line)["tech"] for line in asked.value.choices.values()] == [9, 5]
    assert t20.do("world Menard 0214")["tech"] == 9


def test_a_sector_is_one_undoable_step_and_importing_again_replaces_it(t20):
    bring(t20, FORMS["tabs"], "Rim")
    bring(t20, FORMS["tabs"].replace("899-C", "899-D"), "Rim")
    assert t20.do("world 0101")["tech"] == 13
    assert t20.do("undo", "undo", "world 0101")["tech"] == 12
    t20.do("undo", "undo")
    t20.refuses("world 0101", "No world")


def test_another_sector_in_a_file_of_the_same_name_is_kept_beside_the_first(t20):
    bring(t20, FORMS["tabs"], "sector")
    assert "sector (2) imported" in bring(t20, "Hex\tName\tUWP\n0909\tOut\tC000000-5\n", "sector")
    assert [t20.do(f"world {name}")["tech"] for name in ("far", "out")] == [12, 5]


def test_a_legacy_name_loses_its_marks_and_a_row_of_dashes_is_no_world(t20):
    bring(t20, "Arden.  0101 A788899-C\nBel+    0102 A788899-C\n.       0103 A788899-C\n")
    assert [t20.do(f"world 010{n}")["name"] for n in (1, 2, 3)] == ["Arden", "Bel", "0103"]
    assert "Skipped" not in bring(t20, "| Hex | UWP |\n| --- | --- |\n| 0202 | B564789-9 |\n", "b")
