"""In the app, an import shows what it read before it changes anything."""

import pytest

from tests.tui.driver import playing

TEXT = "Ada Roe\nStr 7 Dex 8 End 7\nEngineering-2\nHob (age 20): Medic-1\n"


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "my crew.txt").write_text(TEXT)
    return path


def cast(seat):
    return [(who.name, who.npc) for who in seat.reopened().view.cast]


async def test_a_paste_is_shown_first_and_can_be_cancelled_or_ticked_as_npcs(t5):
    async with playing(t5) as ui:
        await ui.paste(TEXT)
        assert "Engineer-2" in ui.text()
        assert "Skipped line 4" in ui.text()
        await ui.press("ctrl+c")
        assert cast(t5) == []
        await ui.paste(TEXT)
        await ui.press("shift+tab", "space")
        assert "Read 1 NPC" in ui.text()
        await ui.press("tab", "enter")
    assert cast(t5) == [("Ada Roe", True)]


@pytest.mark.parametrize(
    ("line", "npc"), [("import {}", False), ("import {} --npc", True), ("import --npc '{}'", True)]
)
async def test_a_file_at_the_prompt_is_shown_first(t5, path, line, npc):
    async with playing(t5) as ui:
        await ui.run(line.format(path))
        assert "Engineer-2" in ui.text()
        assert cast(t5) == []
        await ui.press("enter")
    assert cast(t5) == [("Ada Roe", npc)]


async def test_an_unreadable_paste_opens_the_form_which_leads_to_the_preview(t5, path):
    async with playing(t5) as ui:
        await ui.paste("Zzz zzz\nzzz\n")
        assert "neither a party nor a sector" in ui.text()
        await ui.fill(path=str(path))
        await ui.press("enter")
        assert "Engineer-2" in ui.text()
        assert cast(t5) == []
        await ui.press("enter")
    assert cast(t5) == [("Ada Roe", False)]
