"""What must hold whatever is played."""

import shutil

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from session_tui.client.completion import complete
from session_tui.client.draft import Draft
from tests import plays
from tests.plays import NUMBERED, PUBLIC, RETRACING, RULES, SECRET, attempt, campaign


def any_play(rules):
    return plays.lines(PUBLIC[rules], SECRET[rules], RETRACING * 2, NUMBERED)


@given(RULES, st.data())
def test_undo_then_redo_changes_nothing(rules, data):
    with campaign(rules) as seat:
        for line in data.draw(any_play(rules)):
            attempt(seat, line)
        state, marks = seat.view.state, dict(seat.history.snapshot.marks)
        players_log = seat.reopened_as_onlooker().export()
        steps = sum(bool(attempt(seat, "undo")) for _ in range(data.draw(st.integers(1, 12))))
        seat.do("time", *["redo"] * steps)
        assert seat.view.state == state
        assert {n: m for n, m in seat.history.snapshot.marks.items() if m != "revealed"} == {
            n: m for n, m in marks.items() if m != "revealed"
        }
        assert seat.reopened_as_onlooker().export() == players_log


@given(RULES, st.data())
def test_undo_restores_the_table_as_it_was(rules, data):
    with campaign(rules) as seat:
        before = []
        corrections = ["amend +2", "reveal", *(line for line in NUMBERED if "undo" not in line)]
        for line in data.draw(plays.lines(PUBLIC[rules], SECRET[rules], corrections)):
            state, last = seat.view.state, seat.log.last
            attempt(seat, line)
            before += [state] * (seat.log.last > last)
        for state in reversed(before):
            seat.do("undo")
            assert replace(seat.view.state, serial=0) == replace(state, serial=0)


@given(RULES, st.data())
def test_state_from_a_snapshot_equals_state_from_replay(rules, data):
    with campaign(rules) as seat:
        states = {}
        for line in [*data.draw(any_play(rules)), "note one", "note two"]:
            attempt(seat, line)
            states[seat.log.last] = seat.view.state
        assert list(seat.folder.cache.glob("state-*"))
        from_snapshot = seat.reopened()
        shutil.rmtree(seat.folder.cache)
        replayed = seat.reopened()
        assert from_snapshot.history.snapshot == replayed.history.snapshot == seat.history.snapshot
        assert {n: replayed.view_at(n).state for n in states} == states


_PIECES = st.sampled_from(
    "check odds task round set add npc roll scene amend secret reveal time world aid lead feat "  # noqa: SIM905
    "train hobby term hurt show session note drop vs for party Kara Bram Alien Chase Driving Grav "
    "str dex easy hasty gear law dice= time= target= with= using= name= home= tl= limit= flux= "
    "= - + : , \" ' # ( ) x 0 1 3 20 99999999999 2D d20 1d0 9D ² ٣ K/ Location/ é 🎲 \x1b ¿".split(
        " "
    )
)


@settings(max_examples=40)
@given(RULES, st.data())
def test_no_line_of_text_crashes_the_parser(rules, data):
    glued = st.lists(st.tuples(_PIECES, st.sampled_from([" ", " ", " ", ""])), max_size=7)
    spliced = glued.map(lambda pairs: "".join(word + gap for word, gap in pairs))
    extended = st.tuples(st.sampled_from(PUBLIC[rules]), spliced).map(" ".join)
    with campaign(rules) as seat:
        for line in data.draw(st.lists(st.text() | spliced | extended, min_size=25, max_size=25)):
            entries = seat.log.last
            foreseen = seat.preview(line)
            complete(seat, line)
            Draft(seat, line).line()
            assert seat.log.last == entries
            if attempt(seat, line) is None:
                assert seat.reopened().log.last == entries
            else:
                assert foreseen.refusal is None
