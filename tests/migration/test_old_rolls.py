"""Rolls that version 0.1.0 saved can still be corrected.

That version played the campaigns in `format-1`, with abbreviations and house rules. Beside each is
what it answered when each roll, then the latest, was amended.
"""

import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from session_tui.campaign.entries import VOID
from session_tui.campaign.events import rolls_of
from tests.seats import Seat

SAVED = Path(__file__).parent / "format-1"


@pytest.fixture(params=["t20", "t5"])
def old(request, campaigns):
    shutil.copytree(SAVED / request.param, campaigns.path / request.param)
    return Seat(campaigns.find(request.param))


def results(entry):
    return [
        (r.dice, r.total, r.success, r.margin, r.grade, r.bonus, r.plan.goal)
        for r in rolls_of(entry.event)
    ]


def table(seat):
    return replace(seat.view.state, sessions={}, played=0, serial=0)


def test_an_amendment_gives_what_it_gave_in_that_version(old):
    answers = SAVED / f"{old.folder.settings.rules}.json"
    for line, rolls in json.loads(answers.read_text("utf-8")):
        answer = json.loads(json.dumps(old.do(line)))
        for then, now in zip(rolls, answer.get("rolls", [answer]), strict=True):
            assert then.items() <= now.items(), line
        old.do("undo")


def test_an_amendment_by_nothing_changes_no_result(old):
    standing = [r.entry for r in old.log.backwards() if r.mark not in VOID and results(r.entry)]
    assert len(standing) > 10
    for entry in standing:
        before, who = table(old), entry.event.rolls[0].plan.who
        n = old.do(f'amend #{entry.n} "{who}" +0')["entry"]
        assert (results(old.history.journal[n]), table(old)) == (results(entry), before), entry.line


def test_an_old_undo_can_be_redone_and_old_lines_undone(old):
    undone = old.log.last - 1
    old.do("redo")
    assert old.log.mark(undone) == ""
    old.do("undo", "undo", "undo")
    assert [old.log.mark(undone - back) for back in range(4)] == [*["undone"] * 3, ""]
    assert replace(old.view.state, serial=0) == replace(old.view_at(undone - 3).state, serial=0)


def test_an_old_secret_can_be_revealed(old):
    n = next(r.number for r in old.log.backwards() if r.entry.remark == "psst")
    kara = old.reopened("Kara")
    assert "psst" not in kara.export()
    old.do(f"reveal #{n}")
    assert "psst" in kara.export()


def test_an_old_undo_can_be_redone_and_all_play_undone(old):
    undone = old.log.last - 1
    old.do("redo")
    assert old.log.mark(undone) == ""
    for record in list(old.log.backwards()):
        if record.entry.seat is not None:
            old.do(f"undo #{record.number}")
    while old.view.cast:
        old.do("undo")
    assert (old.view.state.tasks, old.view.state.pending) == ({}, {})
