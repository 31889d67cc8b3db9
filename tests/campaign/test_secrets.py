"""Secrets leave no trace, and a player may do only a player's part."""

import asyncio
import json
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from session_tui.client.completion import complete
from session_tui.common.refusal import Refusal
from session_tui.exports import FORMATS
from session_tui.review.sessions import game_dates, summary
from session_tui.review.statistics import Statistics
from session_tui.store.campaigns import Campaigns
from session_tui.tui.app import SessionApp
from tests.plays import FIGHTING, PUBLIC, RULES, SECRET, attempt, campaign
from tests.tui.driver import settle

_QUESTIONS = [
    *["show Chase", "show Fix", "show Bomb", "show Assassin", "show Alien", "show k", "show a"],
    *["time", "odds Kara str", "odds Kara Driving", "odds Kara Grav", "round Bomb Kara", "help"],
    *["check Karla str", "aid Kara Spot for Assassin", "check Kara Grav with=Assassin"],
    *["check Kara dex", "round Chase Kara", "note mine"],
    *["fight", "show Spy", "show Rooks", "show Doom", "show Plot", "show Heist", "show Goons"],
    *["cr", "cr Kara", "stock", "stock Bombs", "threads", "show Kara", "find Kara", "cr Kara +1"],
]
_HALF_TYPED = ["", "show ", "show a", "show k", "round ", "check ", "check Kara Grav with="]
_PAUSES = [1, 1, 1, 1, 4 * 3600, 7 * 3600]


def _plays(rules):
    """Lines of play, each after a pause, and each flagged if only one campaign gets it."""
    public = st.tuples(st.sampled_from(PUBLIC[rules]), st.just(False))
    hidden = st.tuples(st.sampled_from(SECRET[rules]), st.just(True))
    return st.lists(st.tuples(public | hidden, st.sampled_from(_PAUSES)), min_size=8, max_size=30)


def _play(seat, line):
    """A secret combatant's turn costs the referee one more `next`."""
    while line == "next" and _a_public_turn_is_waiting(seat.view):
        seat.do(line)
    attempt(seat, line)


def _a_public_turn_is_waiting(view):
    """If its owner can no longer act, one `next` ends the secret turn and passes over theirs."""
    turns = view.state.fight.turns if view.state.fight else ()
    return turns[1:] and any(who.id == turns[-1].who and view.can_act(who) for who in view.cast)


def _twins(rules, play, observe):
    """What Kara's player observes without the secrets, and with them."""
    seen = []
    for with_secrets in (False, True):
        now = mock.Mock(return_value=1.8e9)
        with mock.patch("time.time", now), campaign(rules) as seat:
            for (line, secret), pause in play:
                now.return_value += pause
                if with_secrets or not secret:
                    _play(seat, line)
            seen.append(observe(seat.reopened("Kara", seed=1)))
    return seen


def _answer(player, line):
    try:
        return player.do(line)
    except Refusal as refusal:
        return str(refusal), refusal.offers


def everything_but_the_screen(player):
    log = player.log
    return {
        "exports": [player.export(form) for form in FORMATS],
        "searches": [player.export("text", q) for q in ("is:secret", "patron", "who:a", "task:b")],
        "sessions": [(s.number, s.at, game_dates(log, s), summary(log, s)) for s in log.sessions()],
        "statistics": list(Statistics(log, log.tallies(range(1, log.last + 1))).lines()),
        "completions": [complete(player, line) for line in _HALF_TYPED],
        "answers": [_answer(player, line) for line in _QUESTIONS],
        "afterwards": player.export("json"),
    }


@settings(max_examples=80)
@given(RULES, st.data())
def test_secrets_change_no_answer_completion_or_log(rules, data):
    without, with_them = _twins(rules, data.draw(_plays(rules)), everything_but_the_screen)
    assert without == with_them


@settings(max_examples=40)
@given(RULES, st.data())
def test_secret_combatants_change_nothing_in_a_fight(rules, data):
    opening = [("secret npc Assassin +9", True), ("secret npc Spy +2 x2", True), ("fight", False)]
    public = st.tuples(st.sampled_from(FIGHTING), st.just(False))
    hidden = st.tuples(st.sampled_from(SECRET[rules]), st.just(True))
    lines = data.draw(st.lists(public | public | hidden, min_size=15, max_size=40))
    play = [(line, 1) for line in (*opening, *lines)]
    without, with_them = _twins(rules, play, everything_but_the_screen)
    assert without == with_them


async def _screens(player):
    app = SessionApp(player, Campaigns(), confined=True)
    async with app.run_test(size=(110, 40)) as pilot:
        pictures = []
        for keys in ([], ["s", "h", "space"], ["f3"], ["home", "down"]):
            await pilot.press(*keys)
            await settle(pilot)
            pictures.append(app.export_screenshot())
        return pictures


@settings(max_examples=5)
@given(RULES, st.data())
def test_secrets_change_no_screen(rules, data):
    always = [((line, True), 1) for line in SECRET[rules][::-1]]
    play = [*always, *data.draw(_plays(rules)), *always]
    without, with_them = _twins(rules, play, lambda player: asyncio.run(_screens(player)))
    assert without == with_them


def test_the_comparison_notices_a_line_that_is_not_secret():
    play = [(("note the patron lies", True), 1)]
    without, with_it = _twins("t20", play, everything_but_the_screen)
    assert without["exports"] != with_it["exports"]


@pytest.mark.parametrize(
    ("rules", "one", "other"),
    [
        (
            "t20",
            ["set Alien +5", "check Alien Spot dice=12"],
            ["set Alien +9", "check Alien Spot dice=8"],
        ),
        ("t20", ["round Chase Alien +3 dice=9"], ["round Chase Alien dice=12"]),
        (
            "t20",
            ["check Kara Spot vs Alien Spot +4 dice=3,5"],
            ["check Kara Spot vs Alien Spot dice=3,9"],
        ),
        ("t20", ["set Chase Alien +4", "scene -2 for Alien", "hurt Alien 3"], ["time"]),
        ("cepheus", ["Alien Grav dice=4,3"], ["Alien Grav easy -3 dex dice=2,4"]),
        ("mongoose", ["Alien Grav dice=4,3"], ["Alien Grav boon easy +1 dice=1,2,4"]),
        ("mongoose", ["round Chase Alien dice=4,4"], ["round Chase Alien bane +2 dice=3,3,6"]),
        ("t5", ["check Alien Grav dice=2,3"], ["check Alien Grav +2 dice=5,4"]),
        ("t5", ["check Kara Grav uncertain=1 dice=1,1"], ["check Kara Grav uncertain=1 dice=1,6"]),
        ("t5", ["check Kara Grav uncertain=2 dice=2,2"], ["check Kara Grav uncertain=2 dice=6,6"]),
        (
            "t5",
            ["check Kara Grav with=Alien dice=2,3"],
            ["set Alien +1", "check Kara Grav with=Alien dice=2,3"],
        ),
    ],
)
def test_npc_details_and_uncertain_dice_leave_no_trace(rules, one, other):
    seen = []
    for lines in (one, other):
        with mock.patch("time.time", return_value=1.8e9), campaign(rules) as seat:
            seat.do(*lines)
            seen.append(everything_but_the_screen(seat.reopened("Kara", seed=1)))
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    "line",
    [
        *[
            "check Bram str",
            "check party Spot",
            "check Kara Hide vs Alien Spot",
            "round",
            "round Chase",
        ],
        *["round Chase Alien", "check Kara T/Medical untrained", "check Kara Spot dice=20"],
        *["roll d20 dice=20", "aid Bram Spot for Kara", "time +1h", "amend +5", "undo", "redo"],
        *["scene end", "world X A000000-0", "hurt Alien 5", "heal Kara 5", "reveal", "pause Chase"],
        *[
            "secret roll d6",
            "invite Kara own-dice",
            "session end",
            "add Ally",
            "odds Alien Driving",
        ],
    ],
)
def test_a_player_is_refused_the_referees_lines(chase, line):
    chase.reopened("Kara").refuses(line)
    chase.run("time")


def test_a_players_lines_are_logged_under_their_seat(chase):
    chase.reopened("Bram").do("aid Bram Spot for Kara", "note Hold on", "roll 2D")
    entries = json.loads(chase.export("json"))["entries"]
    assert [entry["seat"] for entry in entries[-4:]] == ["referee", "Bram", "Bram", "Bram"]
    assert "from Bram's seat" in chase.export()


def test_own_dice_come_with_the_invitation_and_go_with_it(chase):
    chase.do("invite Kara own-dice")
    player = chase.reopened("Kara")
    assert player.do("check Kara Driving dice=11")["total"] == 18
    chase.do("uninvite Kara")
    player.refuses("check Kara Driving dice=11", "own-dice")


def test_a_players_timed_check_leaves_the_clock(t5):
    t5.do("add Eneri Mechanic-3")
    assert t5.reopened("Eneri").do("check Eneri Mechanic time=4")["seconds"] > 0
    assert t5.do("time")["clock"] == "00:00:00"


def test_a_secret_roll_neither_uses_nor_spends_aid(chase):
    chase.do("aid Bram Spot for Kara dice=12")
    assert chase.do("secret check Kara Driving dice=10")["total"] == 17
    assert chase.do("check Kara Driving dice=10")["total"] == 19


def test_reveal_shows_secrets_one_at_a_time_latest_first_and_can_be_undone(chase):
    chase.do("secret note first", "secret npc Assassin +9", "secret note second", "note between")
    player = chase.reopened("Kara")
    chase.do("reveal")
    assert "second" in player.export()
    assert "Assassin" not in player.export()
    chase.do("reveal")
    assert player.do("show Assassin") == {
        "text": "Assassin · NPC",
        "name": "Assassin",
        "away": False,
    }
    assert "first" not in player.export()
    chase.do("undo", "undo")
    assert "second" not in player.export()
    player.refuses("show Assassin", "No character")


def test_a_secret_line_in_a_block_stays_secret(chase):
    chase.run_block(["note seen", "secret note unseen", "npc Guard +3 # is the traitor"])
    log = chase.reopened("Kara").export("json")
    assert "seen" in log
    assert "unseen" not in log
    assert "traitor" not in log


def test_a_secret_npc_cannot_be_told_from_an_unknown_seat(chase, cli):
    before = cli("log", "game", "--as", "Assassin")
    chase.do("secret npc Assassin +9")
    assert cli("log", "game", "--as", "Assassin") == before
    assert before.status == 1


def test_typed_dice_for_a_bare_round_need_not_cover_a_secret_task(chase):
    rolled = chase.do("secret task Bomb Bram eng checks=9", "round dice=5,6")["tasks"]
    assert [[roll["typed"] for roll in task["rolls"]] for task in rolled] == [[True, True], [False]]


def test_an_npcs_circumstances_are_not_itemised_for_players(chase):
    chase.do("set Alien tl=9", "scene gear=12", "scene no-parts for Alien")
    chase.do("task Race Alien Hide vs Bram Spot checks=3", "round Race")
    player = chase.reopened("Bram")
    player.refuses("lead Bram for Alien easy", "referee")
    chase.do("lead Bram for Alien easy")
    told = player.export("json")
    assert not any(word in told for word in ("TL 12", "no parts", "no-parts"))
    assert "TL 12" in chase.export()


def test_seeded_public_dice_do_not_depend_on_how_many_an_npc_rolled():
    seen = []
    for level in ("+0", "+5"):
        with campaign("t5") as seat:
            seen.append(seat.do(f"set Alien {level}", "check Alien Pilot", "roll 20D")["dice"])
    assert seen[0] == seen[1]
