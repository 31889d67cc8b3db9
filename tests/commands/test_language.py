from unittest import mock

import pytest

from session_tui.client.completion import complete


@pytest.mark.parametrize(
    "skill", ['"Vacc Suit"', "vaccsuit", "VACC-SUIT", "'vacc suit'", "“Vacc Suit”", "suit"]
)
def test_spellings_of_one_skill(t5, skill):
    t5.do('add Eneri "Vacc Suit"-2')
    assert t5.do(f"odds eneri {skill}")["target"] == 9


def test_an_exact_name_wins_and_then_a_held_skill(t20):
    t20.do("add Kar Search-1", "add Kara Swim-4", 'add "李 小龙" Spot-3')
    assert t20.do("odds kar sw")["name"] == "Kar"
    assert t20.do("odds kara s")["modifier"] == 4
    assert t20.do("odds 小 sp")["modifier"] == 3
    t20.refuses("odds kara b", "Balance", "Bluff")


def test_a_remark_is_logged_and_a_hash_inside_a_word_is_not_one(chase):
    chase.do("add Guard#2", "check Guard#2 Spot # by the #3 door")
    assert chase.export().rstrip().endswith("# by the #3 door")


def test_control_and_bidi_characters_are_dropped(t20):
    t20.do('add "Ka\x1b[31m\u202era\x9b"', "note a\x07b\tc\nundo")
    assert t20.view.party[0].name == "Kara"
    assert "Note: ab c undo" in t20.export()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("chekc Kara Spot", "check"),
        ("re Chase", "could be"),
        ('check "Kara Spot', "never closed"),
        ("check Kara Spot 2", "needs a sign"),
        ("check Kara Spot easy hopeless", "Keep one"),
        ("check Kara Spot checks=4", "does not apply"),
        ("check Kara Spot dice=3,4", "1 die"),
        ("add dex=14", "cannot be a name"),
        ("add party", "cannot be a name"),
        ("add Mira Driving", "Driving-2"),
        ("add Mira dex=high", "dex="),
        ("hurt Kara lots", "whole number"),
        ("show Kara Bram", "left over"),
        ("time +2 months", "length of time"),
        ("time 25:00", "0 to 23"),
        ("scene drop rain", "rain"),
        ("secret hurt Kara 3", "secret command"),
        ("world Regina", "UWP"),
        ("import party.csv", "app"),
    ],
)
def test_a_refusal_names_its_cause(chase, line, cause):
    chase.refuses(line, cause)


def test_a_scene_replaces_a_label_and_drops_by_it(chase):
    chase.do("scene -1:smoke levels=+1", "scene -3:Smoke")
    answer = chase.do("odds Kara Driving levels=+1")
    assert (answer["modifier"], answer["dc"]) == (4, 25)
    assert chase.do("scene drop smoke", "odds Kara Driving")["modifier"] == 7


def test_sessions_start_by_hand_or_after_six_hours(t20):
    def note(hours):
        with mock.patch("time.time", return_value=1.8e9 + hours * 3600):
            t20.do(f"note at {hours}")

    for hours in (0, 5, 10.9, 17):
        note(hours)
    assert len(t20.log.sessions()) == 2
    with mock.patch("time.time", return_value=1.8e9 + 18 * 3600):
        t20.do("session start The Heist", "session end")
        t20.refuses("session end", "No session")
    note(18)
    assert [session.title for session in t20.log.sessions()] == ["", "", "The Heist", ""]


def test_setting_up_does_not_use_up_the_first_session(chase):
    assert chase.do("session start Opening")["session"] == 1
    assert chase.do("session start Next")["session"] == 2
    assert chase.do("undo", "note on")["text"]
    assert len(chase.log.sessions()) == 1


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("ch", ("check",)),
        ("check v", ("Kara Venn",)),
        ('check "kara v', ("Kara Venn",)),
        ("check bram eng", ("T/Engineering", "Combat Engineering")),
        ("check kara dr no", ("no-tools", "no-parts")),
        ("round ", ("Chase",)),
        ("round chase a", ("Alien",)),
        ("add Mira Gam", ("Gambling-",)),
        ("note ch", ()),
    ],
)
def test_completion_follows_the_grammar(chase, line, offers):
    assert complete(chase, line).offers == offers


def test_a_characters_own_scene_outranks_everyones(chase):
    assert chase.do("scene law=4 for Kara", "scene law=0", "odds Kara Spot")["dc"] == 20
    assert chase.do("scene en", "odds Kara Spot")["dc"] == 15


def test_long_names_of_abilities_and_dice_beside_each_side(chase):
    chase.do("set Kara strength=16")
    assert chase.do("odds Kara Strength")["modifier"] == 3
    rolls = chase.do("check Kara Hide strength dice=3 vs Alien Spot dice=4")["rolls"]
    assert [roll["total"] for roll in rolls] == [6, 9]
