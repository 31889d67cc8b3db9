"""Campaigns in folders that are synced, merged and restored."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.seats import Seat, stored
from tests.store import copies
from tests.store.copies import copy_of, copy_over, journal_files, notes
from tests.terminal import PROGRAM


@pytest.mark.parametrize(
    "fault", [copies.forks, copies.mixtures, copies.restores, copies.stale_caches]
)
def test_a_seeded_part_of_the_fault_run(campaigns, fault):
    fault(campaigns, 8)


@pytest.fixture
def laptop(chase, tmp_path):
    """A copy of the campaign, elsewhere."""
    return Seat(copy_of(chase.folder, tmp_path / "laptop"))


def test_a_conflict_copy_is_named_to_the_referee_and_saved_as_a_branch(
    chase, laptop, cli, campaigns
):
    chase.do("note desk")
    laptop.do("note laptop", "note again")
    name = "000000001.sync-conflict-20270102-211500-ABCDEFG.json"
    shutil.copyfile(journal_files(laptop.folder)[-1], chase.folder.journal / name)
    assert name in cli("log", "game").err
    assert cli("log", "game", "--as", "Kara").err == ""
    before = stored(chase.folder.path)
    call = cli("verify", "game", "--copy-to", "split")
    assert (call.status, f"{name} is a stray file, and holds 2 entries" in call.out) == (1, True)
    assert stored(chase.folder.path) == before
    assert notes(campaigns.find("split")) == ["laptop", "again"]
    assert "Note: desk" in Seat(campaigns.find("split 2")).do("undo")["text"]


def test_no_branch_is_copied_if_one_of_the_names_is_taken(chase, laptop, cli, campaigns):
    chase.do("note desk")
    laptop.do("note laptop")
    copy_over(laptop.folder, chase.folder)
    campaigns.create("split 2")
    assert "exists already" in cli("verify", "game", "--copy-to", "split").err
    assert [folder.name for folder in campaigns.all()] == ["game", "split 2"]


def test_play_goes_on_in_the_branch_played_last_and_leaves_the_other_alone(chase, laptop):
    laptop.do("note laptop", "note longer", "note still")
    chase.do("note desk")
    copy_over(laptop.folder, chase.folder)
    chase.do("note more")
    assert "more than one place" in chase.history.warnings[0]
    assert notes(chase.folder) == ["desk", "more"]
    assert (chase.folder.journal / journal_files(laptop.folder)[-1].name).exists()


def test_an_open_app_saves_nothing_once_the_folder_is_put_back(chase, laptop):
    chase.do("hurt Kara 3")
    shutil.rmtree(chase.folder.path)
    copy_over(laptop.folder, chase.folder)
    assert chase.history.journal.changed()
    chase.refuses("note late", "open it again")
    assert chase.reopened().export() == laptop.export()


def test_another_campaigns_settings_are_not_taken_for_this_ones(chase, cli, campaigns):
    shutil.copyfile(campaigns.create("other", "t5").settings_file, chase.folder.settings_file)
    assert "other rules" in cli("log", "game").err
    assert cli("verify", "game", "--copy-to", "mended").status == 1
    assert "Chase" in cli("do", "mended", "round").out


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_both_sides_of_a_git_merge_are_saved(chase, cli, campaigns):
    def git(*words):
        settings = ["-c", "user.name=Referee", "-c", "user.email=referee@example.org"]
        subprocess.run(["git", *settings, *words], cwd=chase.folder.path, capture_output=True)

    git("init", "-b", "desk")
    for step in (["checkout", "-b", "laptop"], ["checkout", "desk"], ["merge", "laptop"]):
        git("add", "-A")
        git("commit", "-m", "Play")
        git(*step)
        if step[0] == "checkout":
            chase.reopened().do(f"note {step[-1]}")
    assert "verify" in cli("log", "game").err
    assert cli("verify", "game", "--copy-to", "side").status == 1
    assert [notes(campaigns.find(name)) for name in ("side", "side 2")] == [["desk"], ["laptop"]]


def test_a_rescued_copy_put_back_over_the_original_is_the_same_history(short_files, chase, cli):
    chase.run_block([f"note block{n}" for n in range(7)])
    chase.do("secret note hidden", *(f"note single{n}" for n in range(9)))
    cli("verify", "game", "--copy-to", "copy")
    before = cli("log", "game", "--search", "single", "--as", "Kara").out
    shutil.copytree(chase.folder.path.with_name("copy"), chase.folder.path, dirs_exist_ok=True)
    chase.do("note last")
    assert cli("log", "game", "--search", "single", "--as", "Kara").out == before
    assert cli("verify", "game").status == 0


def test_an_invitation_never_opens_the_seat_of_a_character_who_reuses_the_id(chase, laptop):
    chase.do("invite Kara")
    copy_over(chase.folder, laptop.folder)
    chase.do("add Gani", "invite Gani")
    shutil.rmtree(chase.folder.journal)
    shutil.copytree(laptop.folder.journal, chase.folder.journal)
    restored = chase.reopened()
    restored.do("add Gani", "note one", "note two")
    assert restored.view.party[-1].id == chase.view.party[-1].id
    assert [each.user for each in restored.history.invitations.all()] == ["karavenn"]


def test_a_backup_neither_revives_an_invitation_nor_loses_one(chase, tmp_path):
    chase.do("invite Kara")
    backup = copy_of(chase.folder, tmp_path / "backup")
    chase.do("uninvite Kara", "invite Bram")
    copy_over(backup, chase.folder)
    assert [each.user for each in chase.reopened().history.invitations.all()] == ["bram"]


def test_the_manuals_query_with_stock_tinydb(short_files, chase):
    chase.do("note The patron lies", "note one", "note two", "note A patron pays")
    page = (Path(__file__).parents[2] / "docs" / "campaigns.md").read_text("utf-8")
    (example,) = re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    before = stored(chase.folder.path)
    printed = subprocess.check_output([sys.executable, "-c", example], cwd=chase.folder.path)
    assert printed.decode().splitlines() == ["5 The patron lies", "8 A patron pays"]
    assert stored(chase.folder.path) == before


def test_rename_and_remove_refuse_a_campaign_that_a_script_has_open(chase, cli):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, "do", "game"], bufsize=0, **pipes) as script:
        script.stdin.write(b"time\n")
        script.stdout.readline()
        assert "is open" in cli("rename", "game", "other").err
        assert "is open" in cli("remove", "game").err
        script.kill()
    assert cli("remove", "game").status == 0
