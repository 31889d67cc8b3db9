from tests.seats import stored
from tests.tui.driver import playing


async def test_stepping_shows_the_table_as_it_stood(evenings):
    evenings.do("hurt Zoë 3")
    before = stored(evenings.folder.path)
    async with playing(evenings, reviewing=True) as ui:
        assert all(
            part in ui.text("sessions") for part in ("The Run", "Landfall", "002-1105", "2 rolls")
        )
        assert "⚑ Zoë wins" in ui.text("tasks")
        hurt = ui.text("party")
        await ui.press("up")
        assert ui.text("party") != hurt
        await ui.press("slash", *"#10", "enter")
        assert "round 2" in ui.text("tasks")
        assert all(
            part in ui.text("race") for part in ("total", "chance to win", "Z Zoë", "round 1")
        )
        await ui.press("left")
        assert "Entry 1 " in ui.text("message")
        assert "Nobody yet" in ui.text("party")
        await ui.press("right")
        assert "Entry 7 " in ui.text("message")
        await ui.tab_to("tasks")
        await ui.press("enter", "p", "ctrl+n", "ctrl+z")
    assert stored(evenings.folder.path) == before


async def test_search_as_you_type_with_filters(evenings):
    async with playing(evenings, (80, 24)) as ui:
        await ui.press("f3", "slash", *"CAFE")
        await ui.until("1 entry found", "café")
        await ui.press("ctrl+u", *"zoe", "enter", "f", *"spec", "enter")
        await ui.until("1 entry found", "Spectacular Success")
        await ui.press("ctrl+c", "f", "enter", "a", "l", "enter")
        await ui.until("4 entries found")
        await ui.press("slash", *" zzz")
        await ui.until("Nothing found")
        await ui.press("f3")
        assert "Modifiers" in ui.text()


async def test_statistics_and_the_chart_on_a_small_screen(evenings):
    async with playing(evenings, (80, 24), reviewing=True) as ui:
        await ui.press("s")
        await ui.until("Zoë: 3 rolls")
        await ui.press("tab")
        await ui.until("Zoë: 5 rolls", "too few to tell")
        await ui.press("enter", "c")
        assert "chance to win" in ui.text()


async def test_a_players_review_has_no_secrets(evenings):
    async with playing(evenings, who="Zoë", reviewing=True) as ui:
        assert "total" in ui.text("race")
        assert not any(word in ui.text() for word in ("mole", "chance to win", "◆"))


async def test_an_export_of_secrets_for_the_players_is_refused(evenings, tmp_path):
    async with playing(evenings, reviewing=True) as app:
        await app.press("slash")
        await app.paste("is:secret")
        await app.until("found")
        await app.press("enter", "x")
        await app.fill(path=str(path := tmp_path / "secrets.md"))
        await app.press("enter")
        await app.until("has no secrets")
    assert not path.exists()
