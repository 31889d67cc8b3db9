"""What a sheet gathers from the log."""

from tests import plays


def test_a_note_belongs_to_those_that_it_names_as_whole_words(t20):
    t20.do("note Find Tesk at the port", 'npc "Anton Tesk" +2 # patron', "npc Ant +1")
    t20.do("note Teskovich is late", "note anton tesk's ship is red", "todo Pay Tesk")
    sheet = t20.do("show Tesk")["text"]
    assert all(word in sheet for word in ("the port", "is red", "Pay Tesk", "patron"))
    assert "Teskovich" not in sheet
    assert "is red" not in t20.do("show Ant")["text"]


def test_notes_follow_a_rename_but_the_old_name_is_then_free(t20):
    t20.do("npc Stranger +2", "note The Stranger paid", "set Stranger name=Tesk")
    sheet = t20.do("note Another Stranger came", "show Tesk")["text"]
    assert "paid" in sheet
    assert "Another" not in sheet


def test_players_do_not_learn_a_name_that_was_changed_in_secret(t20):
    t20.do("add Kara", "note The Assassin struck", "secret npc Assassin +9")
    t20.do("set Assassin name=Butler", "reveal Butler")
    assert "struck" in t20.do("show Butler")["text"]
    assert "struck" not in t20.reopened("Kara").do("show Butler")["text"]


def test_a_sheet_has_a_notes_latest_wording_and_none_that_was_undone(t20):
    t20.do(
        "npc Tesk +2", "note Tesk owes 50", "amend #2 Tesk owes 500", "note Tesk is dead", "undo"
    )
    assert t20.do("show Tesk")["text"].splitlines()[2:] == ["001-1105 Tesk owes 500"]


def test_a_world_has_a_sheet_once_it_is_visited(t20):
    t20.do("world Regina A788899-C # home", "note Left Regina", "jump Efate A646930-D")
    sheet = t20.do("show reg")
    assert sheet["law"] == 9
    assert all(word in sheet["text"] for word in ("home", "Left Regina"))


def test_old_notes_are_found_across_journal_files_with_or_without_the_cache():
    with plays.campaign("t20") as seat:
        for n in range(4):
            seat.do(f"note Kara did deed{n}", *["roll 2D"] * 7)
            sheets = [each.do("show Kara")["text"] for each in (seat, seat.reopened())]
            assert [sheet.count("deed") for sheet in sheets] == [n + 1, n + 1]
        assert len(list(seat.folder.cache.glob("memos-*"))) == 1
