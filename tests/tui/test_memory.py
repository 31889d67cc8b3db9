import pytest

from tests.tui.driver import latest, playing

SMALL = (80, 24)


@pytest.fixture
def trader(t20):
    t20.do(
        "time 100-1105",
        "world Regina A788899-C",
        "add Kara Driving-5",
        "npc Tesk +2 # a broker with one eye",
        "cr +27,500 advance",
        "stock Fuel +40",
        "due +3d Bring Tesk the core",
        "due +30d every=30d cr=-150k Mortgage",
        "note Tesk owes the Regina yard",
    )
    return t20


async def test_the_status_line_and_the_tasks_pane_follow_the_clock(trader):
    async with playing(trader, SMALL) as ui:
        assert all(part in ui.text("status") for part in ("Cr 27,500", "Fuel 40", "Regina"))
        assert "Due in 3 days: Bring Tesk" in ui.text("tasks")
        assert "Mortgage" not in ui.text("tasks")
        await ui.run("time +31d")
        assert "-Cr 122,500 in debt" in ui.text("status")
        assert "Overdue: Bring Tesk" in ui.text("tasks")
        await ui.tab_to("tasks")
        await ui.press("enter")
        assert "Mortgage" in ui.text("box")
        await ui.press("enter", "o")
        assert latest(trader).event.action == "done"
        assert "Tesk" not in ui.text("tasks")


async def test_the_key_closes_only_the_thread_under_the_cursor(t20):
    t20.do("due +1d Rent", "due +2d Rent", 'due +3d Dock "B" #4 rent')
    async with playing(t20) as ui:
        await ui.tab_to("tasks")
        await ui.press("down", "o")
        assert len(t20.reopened().view.threads) == 3
        await ui.press("down", "o")
        assert [thread.text for thread in t20.reopened().view.threads] == ["Rent", "Rent"]


async def test_the_balance_outlasts_many_stocks_and_dates_fold(trader):
    trader.do(*(f'stock "Spare{c}" +1000' for c in "ABCDEF"), *(f"due +1d Job {n}" for n in "abc"))
    async with playing(trader, SMALL, who="Kara") as ui:
        assert all(part in ui.text("status") for part in ("Cr 27,500", "Fuel 40", "100-1105"))
        assert "2 more overdue or due soon" in ui.text("tasks")


async def test_the_ledger_turns_through_accounts_and_reaches_its_first_line(trader):
    trader.do(*(f"pay {n} toll" for n in range(1, 50)), "pay 500 to Kara")
    async with playing(trader, SMALL) as ui:
        await ui.press("ctrl+l")
        assert all(part in ui.text("box") for part in ("Cr 25,775", "to Kara", "┤"))
        await ui.press("end", "end")
        assert "advance" in ui.text("box")
        await ui.press("right")
        assert "Fuel: 40" in ui.text("box")
        await ui.press("enter")
        await ui.run("cr Kara")
        assert "Kara's purse: Cr 500" in ui.text("box")


async def test_review_shows_money_and_threads_as_they_stood(trader):
    trader.do("done core", "time +2d", "pay 500 berthing")
    async with playing(trader) as ui:
        await ui.press("f3")
        assert all(part in ui.text("race") for part in ("purse", "Cr 27,500┤", "102-1105"))
        await ui.press("up", "up", "up")
        assert "Cr 27,500" in ui.text("status")
        await ui.press("ctrl+l")
        assert "advance" in ui.text("box")
        assert "berthing" not in ui.text("box")
        await ui.press("enter", "ctrl+g")
        assert "Bring Tesk the core" in ui.text("box")


async def test_a_player_sees_no_trace_of_secret_payments_or_threads(trader):
    async def screens():
        seen = []
        async with playing(trader, who="Kara") as ui:
            for keys in ("", "ctrl+l", "right", "right", "q ctrl+g", "q f3", "ctrl+l", "q ctrl+g"):
                await ui.press(*keys.split())
                seen.append(ui.text())
        return seen

    before = await screens()
    trader.do("secret pay 777 bribe", "secret due +1d Ambush", "secret stock Poison +3")
    trader.do("secret cr Kara +9 hush")
    assert await screens() == before
    async with playing(trader) as ui:
        assert "Cr 26,723 ◆" in ui.text("status")
        assert "◆ Ambush" in ui.text("tasks")


async def test_sheets_and_the_recap_open_on_a_small_screen(trader):
    async with playing(trader, SMALL) as ui:
        for line, parts in {
            "show Tesk": ("one eye", "Open: Bring Tesk", "owes the Regina yard"),
            "show Regina": ("A788899-C", "owes the Regina yard"),
            "recap": ("Recap", "Cr 27,500", "Bring Tesk the core"),
        }.items():
            await ui.run(line)
            assert all(part in ui.words("box") for part in parts)
            await ui.press("q")
        await ui.run("recap 9")
        assert ui.prompt == "recap 9"


@pytest.mark.parametrize("who", [None, "Kara"])
async def test_a_hit_opens_in_review(trader, who):
    trader.do("secret note the yard is watched", "note Left the yard", "note Lunch")
    number = next(r.number for r in trader.reopened(who).log.backwards() if "owes" in str(r))
    async with playing(trader, SMALL, who=who) as ui:
        await ui.run("find yard")
        assert ("watched" in ui.text()) == (who is None)
        await ui.press("down", "down", "enter")
        assert f"Entry {number} " in ui.text("message")
        await ui.press("q", "q")
        await ui.run(f"review #{number + 1}")
        assert f"Entry {number + 1} " in ui.text("message")


async def test_previously_is_short_and_says_where_play_stopped(chase):
    chase.do("note Into the market", "clock Alarm 6", "tick Alarm 2", "round Chase Kara dice=13")
    async with playing(chase, SMALL) as ui:
        await ui.until("Previously ·")
        ending = ui.text("log").partition("Previously")[2]
        assert len(ending.splitlines()) <= 6
        assert all(part in ui.words("log") for part in ("Chase 20:0/80", "Alarm 2/6"))


@pytest.mark.parametrize(("choice", "name"), [("ledger", "ledger.csv"), ("recap", "recap.md")])
async def test_the_ledger_and_the_recap_are_exported_for_players(
    trader, tmp_path, monkeypatch, choice, name
):
    trader.do("secret pay 777 bribe")
    monkeypatch.chdir(tmp_path)
    async with playing(trader) as ui:
        await ui.run("export")
        await ui.tab_to("format")
        await ui.press("enter", *["down"] * {"recap": 5, "ledger": 8}[choice], "enter")
        await ui.tab_to("submit")
        await ui.press("enter")
        await ui.until("Wrote")
    (written,) = tmp_path.glob(f"game*{name}")
    assert "advance" in written.read_text("utf-8")
    assert "bribe" not in written.read_text("utf-8")
