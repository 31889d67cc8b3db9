"""What passes between other seats leaves no trace, and a player's turn shows no secret."""

import random
from unittest import mock

import pytest

from tests.campaign.test_secrets import everything_but_the_screen
from tests.plays import FIGHTING, OPENING, PLAYERS, PUBLIC, SECRET, attempt, campaign

pytestmark = pytest.mark.parametrize("rules", OPENING)

_NOT_FOR_KARA = [
    *[("referee", line) for line in ("tell Bram Kara is a spy", "ask Bram edu +1 blind")],
    *[("referee", line) for line in ("unask Bram edu", "secret note between", "tell Mira hush")],
    *[("Bram", line) for line in ("tell referee I take the vial", "tell Mira trust nobody")],
]


def _seen_by_kara(rules, play, *, with_hidden):
    """Each step of a play is a seat, a line, a pause, and whether only one campaign gets it."""
    now = mock.Mock(return_value=1.8e9)
    with mock.patch("time.time", now), campaign(rules) as referee:
        seats = {name: referee.reopened(name, seed=3) for name in ("Kara", "Bram")}
        seats["referee"], answers = referee, []
        for who, line, pause, hidden in play:
            now.return_value += pause
            if with_hidden or not hidden:
                answer = attempt(seats[who], line)
                answers += [answer and (answer.text, answer.fields)] * (who == "Kara")
                if hidden and answer and line.startswith("ask"):
                    _answer_blind(seats)
        return answers, everything_but_the_screen(referee.reopened("Kara", seed=1))


def _answer_blind(seats):
    """Bram rolls, and the referee corrects that, takes it back and brings it back."""
    if attempt(seats["Bram"], "edu"):
        for line in ("amend #~0 +2", "undo #~1", "redo"):
            assert attempt(seats["referee"], line)


@pytest.mark.parametrize("seed", range(6))
def test_whispers_and_blind_rolls_of_other_seats_change_nothing(rules, seed):
    dice = random.Random(seed)
    open_lines = [("referee", line) for line in PUBLIC[rules] if "Mira" not in line]
    own = [("Kara", line) for line in PLAYERS[rules]]
    hers = [("referee", "tell Kara watch him"), ("referee", "ask Kara int blind")]
    play = [("referee", "add Mira", 1, False)]
    for _ in range(40):
        pool = dice.choice([open_lines, own, hers, _NOT_FOR_KARA, _NOT_FOR_KARA])
        pause = dice.choice([1] * 8 + [4 * 3600, 7 * 3600])
        play.append((*dice.choice(pool), pause, pool is _NOT_FOR_KARA))
    without, with_them = (_seen_by_kara(rules, play, with_hidden=on) for on in (False, True))
    assert without == with_them


def test_the_comparison_notices_a_whisper_to_kara(rules):
    play = [("referee", "tell Kara hush", 1, True)]
    without, with_it = (_seen_by_kara(rules, play, with_hidden=on) for on in (False, True))
    assert without != with_it


@pytest.mark.parametrize("seed", range(4))
def test_players_who_end_their_own_turns_learn_nothing_of_secret_combatants(rules, seed):
    dice = random.Random(seed)
    play = [("referee", line, 1, False) for line in ("abandon Chase", "remove Alien")]
    play += [("referee", "task Lift Bram str target=999", 1, False)]
    play += [("referee", "secret npc Assassin +9", 1, True), ("referee", "fight", 1, False)]
    turns = [("Kara", "next"), ("Bram", "next")]
    public = [("referee", line) for line in FIGHTING if "next" not in line and "Goon" not in line]
    hidden = [("referee", line) for line in SECRET[rules] if not line.startswith("ask")]
    for _ in range(60):
        pool = dice.choice([turns, turns, turns, public, hidden, hidden])
        play.append((*dice.choice(pool), 1, pool is hidden))
    without, with_them = (_seen_by_kara(rules, play, with_hidden=on) for on in (False, True))
    assert any(without[0])
    assert without == with_them
