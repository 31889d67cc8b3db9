"""A text file of command lines is an adventure."""

import pytest

from session_tui.common.refusal import Refusal
from session_tui.imports import import_content, propose
from tests.seats import stored
from tests.tui.driver import playing

DOCKS = """# The docks
add Zoë 787A98 Grav-2

prep npc Rook 777777 Grav-3
npc Goon +1 x2
prep task Chase Zoë Grav vs Rook Grav needs=3
prep clock Tide 4
Zoë Grav
"""


def cast(seat):
    return [who.name for who in seat.reopened().view.cast]


@pytest.mark.parametrize(
    "content",
    [
        DOCKS.encode(),
        DOCKS.replace("\n", "\r\n").encode("utf-8-sig"),
        DOCKS.encode("utf-16"),
        "\n".join(f"  {line[:1].upper()}{line[1:]}" for line in DOCKS.splitlines()).encode(),
    ],
)
def test_it_runs_as_one_step(t5, content):
    assert "adventure of 6 lines" in import_content(t5, content, "docks").text
    assert cast(t5) == ["Zoë", "Rook", "Goon1", "Goon2"]
    assert "Rook" not in t5.reopened("Zoë").export()
    t5.do("undo")
    assert not t5.view.things


def test_the_preview_lists_the_lines_and_changes_nothing(t5):
    before = stored(t5.folder.path)
    summary = propose(t5, DOCKS.encode(), "docks").summary
    assert summary[2] == [("   4  ", "dim"), ("prep npc Rook 777777 Grav-3", "")]
    assert stored(t5.folder.path) == before


@pytest.mark.parametrize("number", [2, 4, 5, 6, 7, 8])
@pytest.mark.parametrize("bad", ["tick Nothing", "Ada Roe 777777 Age 30", "undo"])
def test_a_bad_line_is_refused_by_its_number_in_the_preview(t5, number, bad):
    lines = DOCKS.splitlines()
    lines[number - 1] = bad
    with pytest.raises(Refusal, match=rf"^Line {number} \({bad}\)"):
        propose(t5, "\n".join(lines).encode(), "docks")


@pytest.mark.parametrize(
    "text", ["add Ada 777777 Pilot-1\nAda Pliot\n", "npc Tesk 777777 Pilot-x=\n"]
)
def test_a_short_faulty_adventure_is_not_taken_for_a_party(t5, text):
    with pytest.raises(Refusal, match=r"^Line"):
        import_content(t5, text.encode(), "")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Tag Hollis 777777 Age 30\n", "Tag Hollis"),
        ("Note that Ada is new\nAda Roe 777777 Age 30\nPilot-1\n", "Ada Roe"),
        ("Note Ada is new\nAda Roe 777777 Age 30\n", "Ada Roe"),
        ("name: Ada\nworld: Regina\nnote: new\nupp: '777777'\n", "Ada"),
        ("note\tname\tupp\nnext week\tAda\t777777\n", "Ada"),
        ("note to self,name,upp\nadd later,Ada,777777\n", "Ada"),
    ],
)
def test_a_party_with_words_that_are_verbs_is_still_a_party(t5, text, name):
    import_content(t5, text.encode(), "")
    assert cast(t5) == [name]


def test_the_command_line_takes_one_but_not_as_npcs(t5, cli):
    assert "adventure" in cli("import", "game", "-", "--npc", stdin=DOCKS).err
    assert "Chase is prepared" in cli("import", "game", "-", stdin=DOCKS).out


async def test_the_app_shows_it_first(t5, tmp_path):
    (path := tmp_path / "docks.txt").write_text(DOCKS, "utf-8")
    async with playing(t5) as ui:
        await ui.run(f"import {path}")
        assert "prep clock Tide 4" in ui.text()
        assert cast(t5) == []
        await ui.press("enter")
    assert len(cast(t5)) == 4
