from session_tui.tui.lobby import Lobby
from tests.tui.driver import driving, latest, playing


async def test_a_chase_is_set_up_from_forms_alone(t20):
    async with playing(t20, (80, 24)) as ui:
        await ui.press("ctrl+o")
        await ui.fill(name="Kara Venn", dex="14", skills="Driving-5, Move Silently 2")
        await ui.press("enter", "ctrl+t")
        await ui.fill(name="Chase")
        await ui.tab_to("who1")
        await ui.press("enter", "end", "enter")
        await ui.type("Alien")
        await ui.fill(words1="+5")
        await ui.tab_to("difficulty")
        await ui.press("enter", "down", "enter")
        await ui.fill(checks="4")
        assert all(part in ui.words() for part in ("target 80", "wins 72%", "wins 28%"))
        await ui.press("enter", "ctrl+n")
        assert "round 2" in ui.text("tasks")
        await ui.press("ctrl+z", "ctrl+z")
    assert [(who.name, who.skills) for who in t20.reopened().view.cast] == [
        ("Kara Venn", {"Driving": 5, "Move Silently": 2})
    ]


async def test_the_task_form_works_backwards_from_the_rounds(chase):
    chase.do("task Warm Bram eng time=2m")
    async with playing(chase) as ui:
        await ui.tab_to("tasks")
        await ui.press("end", "e")
        await ui.until("target 300 · about 17 to go")
        await ui.fill(target="200")
        assert "about 11 to go" in ui.text()
        await ui.fill(rounds="10")
        assert "target 175 · about 10 to go" in ui.text()
        await ui.press("enter")
        assert latest(chase).line == "set Warm target=175"


async def test_a_t5_task_with_three_sides_and_in_secret(t5):
    t5.do("add Eneri Grav-3", "add Gani Grav-2", "npc Courier +4")
    async with playing(t5) as ui:
        await ui.press("ctrl+t")
        await ui.fill(name="Race", needs="3", words="time=2")
        await ui.tab_to("who1")
        await ui.press("enter", "g", "enter")
        await ui.tab_to("more")
        await ui.press("enter")
        await ui.press("enter", "c", "enter")
        await ui.tab_to("secret")
        await ui.press("space", "ctrl+s")
    assert (
        latest(t5).line
        == "secret task Race Eneri Grav vs Gani Grav vs Courier Grav average time=2 needs=3"
    )


async def test_a_form_shows_its_mistake_and_stays_open(chase):
    async with playing(chase) as ui:
        await ui.tab_to("party")
        await ui.press("e")
        await ui.fill(dex="nimble")
        await ui.press("enter")
        assert "✗ dex= takes a whole number" in ui.text()
        await ui.fill(dex="16", skills="Driving-5, Pilot-1", name="Kara")
        await ui.press("enter")
    assert latest(chase).line == 'set "Kara Venn" dex=16 drop Spot Pilot-1 name=Kara'


async def test_a_party_is_imported_from_a_paste_and_from_a_file(t20, tmp_path):
    (path := tmp_path / "my party.csv").write_text("Name,Dex\nGani,9\n")
    async with playing(t20) as ui:
        await ui.paste("Name\tDex\tSkills\nKara\t14\tDriving-5\nBram\t9\tSpot-1\n")
        await ui.press("enter")
        assert "Added: Kara and Bram" in ui.text()
        await ui.run(f"import '{path}'")
        await ui.press("enter")
        assert "Gani" in ui.text("party")


async def test_the_export_form_writes_the_players_version_and_asks_before_replacing(
    chase, tmp_path
):
    chase.do("note seen", "secret note unseen")
    (path := tmp_path / "recap.md").write_text("mine")
    async with playing(chase) as ui:
        await ui.run("export")
        await ui.fill(path=str(path))
        await ui.press("enter")
        await ui.until("exists")
        assert path.read_text() == "mine"
        await ui.tab_to("overwrite")
        await ui.press("space", "ctrl+s")
        await ui.until("Wrote")
    assert "Note: seen" in path.read_text()
    assert "unseen" not in path.read_text()


async def test_the_first_screen_offers_a_demo_or_a_new_campaign(campaigns):
    async with driving(lobby := Lobby(campaigns), (80, 24)) as ui:
        await ui.press("down", "enter")
    assert lobby.return_value == "t5"
    async with driving(lobby := Lobby(campaigns), (80, 24)) as ui:
        await ui.press("end", "enter")
        await ui.run("a/b")
        assert "cannot name a campaign" in ui.text()
        await ui.fill(name="Rim [b]")
        await ui.tab_to("rules")
        await ui.press("enter", "down", "enter", "ctrl+s")
    assert lobby.return_value.folder.settings.variant == "official"
    async with driving(lobby := Lobby(campaigns), (80, 24)) as ui:
        assert "Rim [b]" in ui.text()
        await ui.press("enter")
    assert lobby.return_value.folder.name == "Rim [b]"


async def test_a_form_does_not_run_without_a_side_that_has_left(chase):
    async with playing(chase) as ui:
        await ui.press("ctrl+t")
        await ui.fill(name="Race", checks="3")
        await ui.tab_to("who1")
        await ui.press("enter", "pagedown", "pageup", "b", "enter")
        chase.do("remove Bram")
        await ui.until("│ Alien", lacking="│ Bram    ")
        await ui.press("ctrl+s")
        assert "has left" in ui.text()
