"""Progress clocks."""

import pytest


@pytest.fixture
def alarm(t5):
    t5.do("add Eneri", "clock Alarm 6")
    return t5


def test_it_stops_at_full_and_at_empty(alarm):
    lines = ["tick Alarm", "tick Alarm 9", "tick Alarm -2", "tick Alarm -9"]
    assert [(answer["filled"], answer["status"]) for answer in map(alarm.do, lines)] == [
        (1, "running"),
        (6, "done"),
        (4, "running"),
        (0, "running"),
    ]
    alarm.refuses("tick Alarm -1", "0/6")


def test_undo_redo_and_a_restart(alarm):
    assert alarm.do("tick Alarm 2", "tick Alarm", "undo", "show Alarm")["filled"] == 2
    assert alarm.reopened().do("redo", "show Alarm")["filled"] == 3


def test_it_can_be_edited_and_removed(alarm):
    answer = alarm.do("tick Alarm 4", "set Alarm size=3 name=Siren")
    assert (answer["name"], answer["filled"], answer["status"]) == ("Siren", 3, "done")
    alarm.do("remove Siren")
    alarm.refuses("show Siren")


def test_a_hidden_ones_ticks_leave_no_trace_until_it_is_revealed(alarm):
    alarm.do("clock Doom 4 hidden")
    eneri = alarm.reopened("Eneri")
    before = eneri.export("json"), eneri.do("show Doom")
    alarm.do("tick Doom 4 # the end")
    assert (eneri.export("json"), eneri.do("show Doom")) == before
    alarm.do("reveal Doom")
    assert eneri.do("show Doom")["filled"] == 4
    eneri.refuses("tick Alarm", "referee")


def test_limits(alarm):
    alarm.refuses("clock Long 101", "1 to 100")
    alarm.refuses("clock Eneri 4", "taken")
    alarm.run_block([f"clock C{n} 100" for n in range(39)])
    alarm.refuses("clock More 4", "40")
