"""Campaigns that version 0.1.0 saved. `test_formats` checks what their entries become."""

import errno
import shutil
import subprocess
from unittest import mock

import pytest

from session_tui.store.folder import Folder
from tests.seats import Seat, stored
from tests.store import copies
from tests.store.copies import (
    FORMAT_1,
    FORMAT_1_DESK,
    FORMAT_1_LAPTOP,
    copy_of,
    copy_over,
    notes,
    run_read_only,
)
from tests.systems import posix_only
from tests.terminal import PROGRAM

FIRST = "000000001.json"


@pytest.fixture
def desk(campaigns):
    return copy_of(Folder(FORMAT_1_DESK), campaigns.path / "desk")


def users(folder):
    return [each.user for each in Seat(Folder(folder.path)).history.invitations.valid()]


@posix_only("fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("source", [FORMAT_1, FORMAT_1_DESK], ids=lambda path: path.name)
def test_a_kill_at_any_step(campaigns, source):
    assert copies.killed_upgrades(campaigns, every=3, source=source) > 8


def test_it_is_told_once_and_leaves_nothing_of_format_1(desk, cli):
    assert "upgraded to format 2" in cli("log", "desk").err
    assert cli("log", "desk").err == ""
    assert b'"format":2' in desk.settings_file.read_bytes()
    left = {path.name for path in desk.path.rglob("*")}
    assert not left & {FIRST, "bookmark.json", "invitations.json", ".upgrade"}


def test_several_processes_at_once(desk):
    command = [*PROGRAM, "do", "desk"]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    running = [subprocess.Popen([*command, f"note {n}"], **pipes) for n in range(4)]
    said = sorted(process.communicate()[1] for process in running)
    assert (said[:3], "upgraded" in said[3]) == (["", "", ""], True)
    assert sorted(notes(desk)) == [*"0123", "desk", "shared"]


def test_two_machines_that_each_upgrade_have_the_same_files(desk, tmp_path):
    other = copy_of(desk, tmp_path / "other")
    subprocess.run([*PROGRAM, "log", "desk"], capture_output=True, check=True)
    Seat(other)
    ours, theirs = ({p.name: c for p, c in stored(f.path).items()} for f in (desk, other))
    assert ours == theirs


def test_a_format_1_backup_copied_over_later_play(desk, cli):
    cli("do", "desk", "uninvite Kara", "note later")
    copy_over(Folder(FORMAT_1_DESK), desk)
    assert cli("verify", "desk").status == 0
    assert "earlier copy" in cli("log", "desk").err
    assert (notes(desk), users(desk)) == (["shared", "desk", "later"], ["bram"])
    assert b'"format":2' in desk.settings_file.read_bytes()


def test_a_format_1_branch_copied_over_later_play(desk, cli, campaigns):
    cli("do", "desk", "note later")
    copy_over(Folder(FORMAT_1_LAPTOP), desk)
    for name in ("before", "after"):
        assert cli("verify", "desk", "--copy-to", name).status == 1
        assert notes(campaigns.find(name)) == ["shared", "desk", "later"]
        assert notes(campaigns.find(f"{name} 2")) == ["shared", "laptop", "again"]
        assert "more than one place" in cli("log", "desk").err
    assert users(desk) == ["kara", "bram"]


def test_a_newest_file_that_arrives_from_0_1_0_after_the_upgrade(campaigns, cli):
    folder = copy_of(Folder(FORMAT_1), campaigns.path / "old")
    whole = Seat(copy_of(folder, campaigns.path / "whole")).export()
    newest = folder.journal / "000000026.json"
    newest.unlink()
    shutil.copyfile(FORMAT_1_DESK / "journal" / "bookmark.json", folder.format_1_bookmark)
    cli("do", "old", "note later")
    shutil.copyfile(FORMAT_1 / "journal" / newest.name, newest)
    assert newest.name in cli("log", "old").err
    cli("verify", "old", "--copy-to", "split")
    assert whole in [Seat(campaigns.find(name)).export() for name in ("split", "split 2")]


@pytest.mark.parametrize("merged", [False, True])
def test_a_fork_in_format_1_is_not_upgraded_but_split(desk, cli, campaigns, merged):
    ours, theirs = ((at / "journal" / FIRST).read_bytes() for at in (desk.path, FORMAT_1_LAPTOP))
    path = desk.journal / (FIRST if merged else "000000001.sync-conflict-20270102-ABCDEFG.json")
    sides = b"<<<<<<< HEAD\n%s\n=======\n%s\n>>>>>>> laptop\n" % (ours, theirs)
    path.write_bytes(sides if merged else theirs)
    before = stored(desk.path)
    for call in (cli("log", "desk"), cli("verify", "desk", "--copy-to", "split")):
        assert (call.status, path.name in call.out + call.err) == (1, True)
    assert stored(desk.path) == before
    assert notes(campaigns.find("split")) == ["shared", "laptop", "again"]
    assert notes(campaigns.find("split 2")) == ["shared", "desk"]


def test_damage_in_format_1_is_left_as_it_is_and_the_rest_rescued(desk, cli, campaigns):
    (path,) = desk.format_1_files()
    path.write_bytes(path.read_bytes().replace(b"shared", b"shaved"))
    desk.settings_file.write_bytes(b"")
    before = stored(desk.path)
    assert cli("log", "desk").status == 1
    assert "1 in between" in cli("verify", "desk", "--copy-to", "mended").out
    assert (stored(desk.path), notes(campaigns.find("mended"))) == (before, ["desk"])


def test_a_missing_format_1_file_is_named(campaigns, cli):
    folder = copy_of(Folder(FORMAT_1), campaigns.path / "old")
    (newest := folder.format_1_files()[-1]).unlink()
    assert f"{newest} is damaged: it is missing" in cli("log", "old").err


def test_invitations_carry_over(desk):
    assert users(desk) == ["kara", "bram"]
    assert Seat(Folder(desk.path), who="Kara").seat.own_dice


def test_an_invitation_from_another_history_does_not(campaigns, cli):
    laptop = copy_of(Folder(FORMAT_1_LAPTOP), campaigns.path / "laptop")
    shutil.copyfile(FORMAT_1_DESK / "invitations.json", laptop.path / "invitations.json")
    assert "bram" in cli("log", "laptop").err
    assert users(laptop) == ["kara"]


def test_a_read_only_one_can_be_read_and_says_why_it_cannot_be_written(desk):
    before = stored(desk.path)
    assert "Note: desk" in run_read_only(desk, "log", "desk").stdout
    assert "is sound: 6 entries" in run_read_only(desk, "verify", "desk").stdout
    done = run_read_only(desk, "do", "desk", "show Kara", "note x")
    assert ("Spot" in done.stdout, "Permission denied" in done.stderr) == (True, True)
    assert stored(desk.path) == before


def test_a_full_disk_leaves_it_in_format_1(desk, cli):
    before = stored(desk.path)
    with mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        assert "No space left" in cli("do", "desk", "note x").err
    assert stored(desk.path) == before


def test_one_that_was_never_played(campaigns, cli):
    folder = copy_of(Folder(FORMAT_1_DESK.with_name("unplayed")), campaigns.path / "old")
    assert "is sound: 0 entries" in cli("verify", "old").out
    assert cli("do", "old", "note first").status == 0
    assert notes(folder) == ["first"]
