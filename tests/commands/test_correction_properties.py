"""What must hold of corrections, whatever was played before them."""

import random
import shutil

import pytest
from msgspec.structs import replace

from session_tui.campaign.state import State, applied
from session_tui.common.text import key
from tests.plays import NUMBERED, PLAYERS, PUBLIC, RETRACING, SECRET, attempt, campaign, seeded

pytestmark = pytest.mark.parametrize(("rules", "seed"), seeded(12))


def play(referee, rules, seed, corrections, length):
    """Gives each line as it is accepted."""
    dice, player = random.Random(seed), referee.reopened("Kara", seed=seed)
    pools = [PUBLIC[rules], PUBLIC[rules], SECRET[rules], ["round"], PLAYERS[rules], *corrections]
    for _ in range(length):
        pool = dice.choice(pools)
        if attempt(player if pool is PLAYERS[rules] else referee, line := dice.choice(pool)):
            referee.catch_up()
            yield line


def table(seat):
    """The state and what counts in the log, without the id counter, which never goes back."""
    marks = {n: mark for n, mark in seat.history.snapshot.marks.items() if mark != "undone"}
    return replace(seat.view.state, serial=0), marks


def assert_sound(state, why):
    names = [key(thing.name) for thing in (*state.characters.values(), *state.tasks.values())]
    assert len(names) == len(set(names)), why
    assert {*state.pending, *(item.who for item in state.scene)} <= {None, *state.characters}, why
    for task in state.tasks.values():
        assert all(side.total >= 0 for side in task.sides), why
        assert task.round >= 0, why
        if task.live:
            assert set(task.team) <= state.characters.keys(), why
            assert not all(side.rolled for side in task.sides), why
            assert task.secret or not any(state.characters[i].secret for i in task.team), why
        assert (task.winner is not None) == (task.status == "done"), why
    assert all(hurt >= 0 for who in state.characters.values() for hurt in who.wounds.values()), why


def test_a_correction_and_its_undo_change_nothing(rules, seed):
    with campaign(rules) as seat:
        played = list(play(seat, rules, seed, [NUMBERED], 24))
        tried = set()
        for n in range(1, seat.log.last + 1):
            for line, back in [
                (f"amend #{n} +9", "undo"),
                (f"amend #{n} Kara -9", "undo"),
                (f"reveal #{n}", "undo"),
                (f"undo #{n}", "redo"),
            ]:
                before = table(seat)
                if attempt(seat, line):
                    assert_sound(seat.view.state, (played, line))
                    seat.do(back)
                    tried.add(back)
                assert table(seat) == before, (played, line)
        assert tried == {"undo", "redo"}


def test_after_any_corrections_the_state_is_sound_and_equals_a_replay(rules, seed):
    with campaign(rules) as seat:
        played = []
        for line in play(seat, rules, seed, [NUMBERED, NUMBERED, RETRACING], 90):
            played.append(line)
            assert_sound(seat.view.state, played)
        assert any("#" in line for line in played)
        shutil.rmtree(seat.folder.cache)
        replayed, state = seat.reopened(), State()
        for n in range(1, replayed.log.last + 1):
            state = applied(state, replayed.history.journal[n].change)
        assert state == seat.view.state
        assert replayed.history.snapshot == seat.history.snapshot


def test_correcting_a_secret_line_changes_nothing_for_players(rules, seed):
    with campaign(rules) as seat:
        seat.do("secret 2d6")
        played = list(play(seat, rules, seed, [SECRET[rules]], 30))
        kara, accepted = seat.reopened("Kara"), 0
        before = kara.export("json"), kara.view.state
        entries = [record.entry for record in seat.log.backwards()]
        known = {e.step for e in entries if not e.secret or kara.seat.who in e.to}
        for n in sorted({e.step for e in entries} - known):
            for line in (f"amend #{n} +9", f"undo #{n}"):
                accepted += bool(attempt(seat, line))
                assert (kara.export("json"), kara.view.state) == before, (played, line)
        assert accepted


def test_undo_can_go_all_the_way_back_after_any_corrections(rules, seed):
    with campaign(rules) as seat:
        played = list(play(seat, rules, seed, [NUMBERED, NUMBERED], 40))
        while seat.view.cast:
            theirs = (r.number for r in seat.log.backwards() if r.entry.seat and r.mark != "undone")
            went_back = attempt(seat, "undo") or attempt(seat, f"undo #{next(theirs, 0)}")
            assert went_back, (seat.preview("undo").refusal, played)
