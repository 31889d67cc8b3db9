"""A race's course, when its sides change."""

import re

import pytest

from session_tui.common.prose import plain
from session_tui.review.races import race_until
from session_tui.tui.widgets.chart import race_chart


@pytest.fixture
def changed(t20):
    t20.do("add Kara Driving-5", "add Sefa Driving-2", "add Rook Driving-0", "add Cop Driving-1")
    t20.do("task Chase Rook Driving vs Kara Driving target=200", "round dice=10,10")
    t20.do("set Chase swap Kara Sefa", "set Chase vs Cop Driving start=5", "round dice=10,10,10")
    t20.do("set Chase drop Rook", "round dice=10,10")
    return t20


def race_of(seat):
    return race_until(seat.log, seat.view.tasks[0].id, seat.log.last)


def test_each_side_keeps_its_own_line(changed):
    assert {side.name: side.totals for side in race_of(changed).series()} == {
        "Rook (out)": [0, 10, 20, None],
        "Sefa": [0, 15, 27, 39],
        "Cop": [None, 5, 16, 27],
    }


def test_an_undone_drop_leaves_no_mark(changed):
    changed.do("undo", "undo")
    assert [side.name for side in race_of(changed).series()] == ["Rook", "Sefa", "Cop"]


def test_the_text_chart_ends_each_line_where_its_side_stopped(changed):
    legend, *rows = map(plain, race_chart(race_of(changed), 100, 12))
    assert legend.split() == ["Chase", "R", "Rook", "(out)", "S", "Sefa", "C", "Cop"]
    column = {letter: row.index(letter) for row in rows for letter in "RSC" if letter in row[:50]}
    assert column["R"] < column["S"] == column["C"]


def test_the_page_draws_each_side_for_its_own_rounds(changed):
    page = changed.export("html")
    assert [len(p.split()) for p in re.findall(r'points="(.*?)"', page)] == [3, 4, 3, 2, 4, 3]
    assert all(key in page for key in ("Rook (out) 20", "Sefa 39", "Cop 27"))


def test_a_chart_takes_more_sides_in_all_than_a_task_has_at_once(chase):
    for _ in range(40):
        chase.do("set Chase vs Bram Spot", "set Chase drop Bram")
    assert len(race_chart(race_of(chase), 80, 6)) == 6
