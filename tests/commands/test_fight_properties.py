"""What must hold of a fight, whatever is played and corrected in it."""

import random

import pytest

from session_tui.exports import FORMATS
from tests.plays import FIGHTING, NUMBERED, PUBLIC, RETRACING, SECRET, attempt, campaign, seeded


def assert_sound(seat, why):
    state = seat.view.state
    assert all(0 <= clock.filled <= clock.size for clock in state.clocks.values()), why
    assert all(len(task.slots) == len(task.sides) for task in state.tasks.values()), why
    if fight := state.fight:
        assert len(fight.ids) == len(set(fight.ids)), why
        assert len(fight.acted) == len(set(fight.acted)), why
        assert not any(who.prepared for who, _ in seat.view.order), why
        assert seat.do("fight")["round"] >= 1


@pytest.mark.parametrize(("rules", "seed"), seeded(8))
def test_a_corrected_fight_is_sound_and_can_be_read_by_every_seat(rules, seed):
    dice, played = random.Random(seed), []
    pools = [FIGHTING, FIGHTING, FIGHTING, PUBLIC[rules], SECRET[rules], NUMBERED, RETRACING]
    with campaign(rules) as seat:
        seat.do("secret npc Assassin +9", "fight")
        for _ in range(80):
            if attempt(seat, line := dice.choice(dice.choice(pools))):
                played.append(line)
                assert_sound(seat, played)
        assert seat.reopened().view.state == seat.view.state
        for reader in (seat, seat.reopened_as_onlooker()):
            assert all(reader.export(form) for form in FORMATS)
