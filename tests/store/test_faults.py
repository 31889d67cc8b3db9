import errno
import os
import shutil
import stat
import subprocess
from unittest import mock

import pytest

from tests import faults
from tests.seats import Seat, stored
from tests.store.copies import journal_files, run_read_only
from tests.systems import needs, posix_only
from tests.terminal import PROGRAM


def run_with_file_size_limit(most, *words):
    needs("limit on the size of files")
    import resource

    return subprocess.run(
        [*PROGRAM, *words],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most, most)),
        capture_output=True,
        text=True,
    )


@posix_only("fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_kills_at_random_moments(campaigns):
    assert faults.kills(campaigns, 25) >= 25


def test_a_write_failing_at_every_step(campaigns):
    assert faults.failing_writes(campaigns, 7) > 40


def test_eight_writers_at_once(campaigns):
    assert faults.writers(campaigns, 15) == 240


def test_each_file_cut_short_or_changed(campaigns):
    assert faults.damage(campaigns, 4) > 70


def test_a_disk_that_fills_in_mid_write(chase):
    before = stored(chase.folder.path)
    done = run_with_file_size_limit(1000, "do", "game", "round")
    assert (done.returncode, done.stdout) == (1, "")
    assert "Could not save" in done.stderr
    assert stored(chase.folder.path) == before


def test_a_read_only_folder_can_be_read_and_says_why_it_cannot_be_written(chase):
    done = run_read_only(chase.folder, "do", "game", "show Chase", "time", "round")
    assert "0/80" in done.stdout
    assert (done.returncode, "Permission denied" in done.stderr) == (1, True)


def test_the_system_clock_set_back(t20):
    for n, now in enumerate([1.8e9, 1.8e9 - 86_400 * 400, 1.8e9 - 86_400 * 400 + 60]):
        with mock.patch("time.time", return_value=now):
            t20.reopened().do(f"note {n}")
    assert faults.notes(t20.folder) == ["0", "1", "2"]
    assert "Note: 2" in t20.do("undo")["text"]
    assert len(t20.log.sessions()) == 1


@pytest.mark.parametrize(("which", "entry"), [(0, 5), (1, 10), (-1, 15)])
def test_a_missing_journal_file_is_reported(short_files, t20, cli, which, entry):
    t20.do(*(f"note {n}" for n in range(17)))
    journal_files(t20.folder)[which].unlink()
    for command in ("verify", "log"):
        call = cli(command, "game")
        assert (call.status, f"entry {entry} is missing" in call.out + call.err) == (1, True)


def test_a_damaged_cache_is_reported_and_rebuilt(short_files, t20, cli):
    t20.do("add Kara", *(f"note {n}" for n in range(6)))
    next(t20.folder.cache.glob("state-*")).write_text("{}")
    call = cli("do", "game", "show Kara")
    assert (call.status, "Nothing is lost" in call.err) == (0, True)
    assert cli("verify", "game").status == 0


def test_a_newer_format_is_refused_and_not_touched(chase, cli):
    settings = chase.folder.path / "campaign.json"
    settings.write_bytes(settings.read_bytes().replace(b'"format":2', b'"format":3'))
    before = stored(chase.folder.path)
    for words in (
        ["do", "game", "note x"],
        ["log", "game"],
        ["verify", "game"],
        ["remove", "game"],
    ):
        assert "newer version" in cli(*words).err
    assert stored(chase.folder.path) == before


def test_a_copy_of_the_folder_is_a_whole_backup(short_files, chase, campaigns):
    chase.do("round", "round", "round Chase Kara", "undo")
    shutil.copytree(chase.folder.path, campaigns.path / "copy")
    copy = Seat(campaigns.find("copy"))
    assert copy.export() == chase.export()
    assert copy.do("redo", "show Chase") == chase.do("redo", "show Chase")


@pytest.mark.parametrize("keep_cache", [True, False])
def test_verify_copies_out_all_that_is_intact(short_files, chase, cli, campaigns, keep_cache):
    chase.do("note five", "add Mira Spot-1", *(f"note n{n}" for n in range(8)), "hurt Kara 3")
    broken = journal_files(chase.folder)[1]
    broken.write_bytes(broken.read_bytes().replace(b'"Spot":1', b'"Spot":7'))
    if not keep_cache:
        shutil.rmtree(chase.folder.cache)
    before = stored(chase.folder.path)
    assert "--copy-to" in cli("verify", "game").out
    assert "14 entries" in cli("verify", "game", "--copy-to", "mended").out
    assert stored(chase.folder.path) == before
    assert cli("verify", "mended").status == 0
    mended = Seat(campaigns.find("mended"))
    assert faults.notes(mended.folder) == ["five", *(f"n{n}" for n in range(8))]
    assert mended.do("show Kara")["pools"]["stamina"] == 7
    assert [who.skills for who in mended.view.party[2:]] == [{"Spot": 1}] * keep_cache
    assert mended.do("round")["tasks"][0]["round"] == 1


def test_verify_copies_a_campaign_whose_settings_are_gone(t5, cli, campaigns):
    t5.do("add Eneri 777A98")
    (t5.folder.path / "campaign.json").write_bytes(b"")
    assert cli("verify", "game", "--copy-to", "mended").status == 1
    assert Seat(campaigns.find("mended")).do("show Eneri")["characteristics"]["int"] == 10


def test_a_player_cannot_fill_the_disk(chase, monkeypatch):
    monkeypatch.setattr("session_tui.commands.transaction.SEAT_ALLOWANCE", 70_000)
    player, line = chase.reopened("Kara"), "note " + "x" * 9000
    player.do(line, line)
    player.refuses(line, "this game session")
    chase.reopened("Bram").do(line)
    chase.do("session start")
    assert player.do(line)


def test_house_rules_are_started_whole_or_not_at_all(t20, cli):
    done = run_with_file_size_limit(0, "rules", "game")
    assert (done.returncode, t20.folder.house_rules.exists()) == (1, False)
    assert "Wrote a starter" in cli("rules", "game").out


def test_a_folder_that_cannot_be_flushed_still_saves(short_files, t20):
    def fsync(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(errno.EINVAL, "Invalid argument")

    with mock.patch("os.fsync", fsync):
        t20.do("add Kara", "invite Kara", *(f"note {n}" for n in range(6)))
    assert faults.notes(t20.folder) == list("012345")


@posix_only("fcntl")
@pytest.mark.parametrize(("answer", "fsyncs"), [(None, 0), (OSError(errno.ENOTSUP, "No"), 2)])
def test_macos_flushes_the_drive_where_the_file_system_can(t20, answer, fsyncs):
    t20.do("note first")
    with (
        mock.patch("sys.platform", "darwin"),
        mock.patch("fcntl.F_FULLFSYNC", 51, create=True),
        mock.patch("fcntl.fcntl", side_effect=answer) as fcntl,
        mock.patch("os.fsync") as fsync,
    ):
        t20.do("note second")
    assert [call.args[1] for call in fcntl.call_args_list] == [51, 51]
    assert fsync.call_count == fsyncs


@posix_only("flock")
@pytest.mark.parametrize("number", [errno.ENOLCK, errno.ENOTSUP, errno.ENOSYS])
def test_a_folder_without_locks_can_be_read_and_says_why_it_cannot_be_written(chase, cli, number):
    with mock.patch("fcntl.flock", side_effect=OSError(number, os.strerror(number))):
        assert cli("do", "game", "show Chase").status == 0
        call = cli("do", "game", "note x")
    assert (call.status, os.strerror(number) in call.err) == (1, True)
