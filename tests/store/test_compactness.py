"""Entries are stored short, and the cache is thinned. Nothing that is read back may differ."""

import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace
from tinydb import Query, TinyDB

from session_tui.campaign.entries import VOID, Entry
from session_tui.campaign.snapshot import Snapshot
from session_tui.campaign.state import State
from session_tui.campaign.tally import Tally
from session_tui.commands.parse.rollers import Roller
from session_tui.review.statistics import Statistics
from session_tui.store import bodies
from session_tui.store.salvage import intact_records
from tests import plays
from tests.campaign.test_structure import structs_in
from tests.store.copies import journal_files

LISTS = Path(__file__).with_name("lists.txt")


@pytest.fixture(scope="module", params=plays.OPENING)
def played(request):
    """Over twenty files of every kind of line, with corrections of files long finished."""
    rules = request.param
    with plays.campaign(rules) as seat:
        kara = seat.reopened("Kara", seed=3)
        for line in [*plays.SECRET[rules], *plays.PUBLIC[rules], "fight end", "unask"]:
            plays.attempt(seat, line)
        seat.do("heal party all", "ask Kara dex blind", "tell Kara Look out")
        kara.do("check Kara dex", "roll 3d6")
        rolls = [seat.do("check Kara dex", "secret check Kara dex")["entry"] for _ in range(9)]
        for line in [*plays.NUMBERED, *plays.RETRACING, *plays.PUBLIC[rules]]:
            plays.attempt(seat, line)
        seat.statistics()
        seat.do(f"undo #{rolls[1] - 1}", f"amend #{rolls[3] - 1} +9", f"reveal #{rolls[6]}")
        assert len(seat.history.journal.finished) > 20
        yield seat


def test_every_entry_reads_back_as_it_was_made(played):
    for entry in (record.entry for record in played.log.backwards()):
        for each in (entry, replace(entry, step=0, previous=0, part=0, public=1, marks={})):
            assert bodies.decode(each.n, bodies.encode(each)) == each
    assert played.reopened().history.snapshot == played.history.snapshot


def test_the_fields_of_what_is_stored_as_a_list_keep_their_order():
    stored = structs_in(State | Entry | Roller, set())
    lists = {kind.__name__: kind for kind in stored if kind.__struct_config__.array_like}
    pinned = dict(line.split(": ") for line in LISTS.read_text("utf-8").splitlines())
    assert lists.keys() == pinned.keys(), f"add it to {LISTS}"
    for name, fields in pinned.items():
        assert " ".join(lists[name].__struct_fields__).startswith(fields), "new fields go last"


def test_few_snapshots_are_kept_and_every_past_table_is_right(played):
    files = len(played.history.journal.finished)
    history, replay = played.reopened().history, Snapshot()
    assert len(list(played.folder.cache.glob("state-*"))) == -(-files // 10)
    for n in range(1, played.log.last + 1):
        replay.take(history.journal[n])
        assert (history.state_at(n), history.marks_at(n)) == (replay.state, replay.marks)


def _counted_one_by_one(log, span):
    tally = Tally()
    for record in log.records(span):
        if record.mark not in VOID and not (log.referee and record.entry.reveals):
            tally.count(record.entry, log.notation)
    return list(Statistics(log, [tally]).lines())


def test_statistics_from_the_cache_equal_those_of_the_seats_own_log(played):
    last, told = played.log.last, []
    for _ in ("with the cache", "without"):
        for seat in (played.reopened(), played.reopened("Kara"), played.reopened_as_onlooker()):
            for span in (range(13, last - 7), range(1, last + 1)):
                lines = list(Statistics(seat.log, seat.log.tallies(span)).lines())
                assert lines == _counted_one_by_one(seat.log, span)
            told.append(lines)
        shutil.rmtree(played.folder.cache)
    assert told[0] != told[1] != told[2]


def test_statistics_read_no_finished_file(short_files, chase, cli):
    chase.do(*["Kara Spot"] * 12)
    told = cli("stats", "game").out
    journal_files(chase.folder)[1].write_bytes(b"")
    assert ("Kara Venn: 12 rolls" in told, cli("stats", "game").out) == (True, told)


def test_a_balance_beyond_64_bits_is_cached(short_files, t20):
    t20.do("due +1s every=1s cr=+1000000000000000 Riches", "time +3h")
    t20.run_block(["note x"] * 5)
    balance = t20.do("note y", "cr")["balance"]
    assert (balance > 2**63, t20.reopened().do("cr")["balance"]) == (True, balance)


def test_stock_tinydb_finds_a_characters_rolls(chase):
    chase.do("Kara Spot dice=9", "Bram Leader dice=4")
    event = Query().body.event
    karas = (event.kind == "check") & event.rolls.test(lambda r: r[0][0][1] == "Kara Venn")
    with TinyDB(journal_files(chase.folder)[0], access_mode="r", encoding="utf-8") as database:
        (record,) = database.table("records").search(karas)
    assert record["body"]["event"]["rolls"][0][1:4] == [[9], 11, False]


def test_a_changed_byte_anywhere_costs_at_most_one_entry(chase):
    whole = journal_files(chase.folder)[0].read_bytes()
    sound = intact_records(whole)
    assert list(sound) == [1, 2, 3, 4]
    for at in range(len(whole)):
        left = intact_records(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        assert (len(left) >= 3, left.items() <= sound.items()) == (True, True), at
