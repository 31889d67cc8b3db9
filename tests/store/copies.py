"""What syncing and restoring do to a campaign's folder. `tests.faults` runs these in full."""

import os
import random
import re
import shutil
import signal
import subprocess
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from unittest import mock

from session_tui.client.verification import Verification
from session_tui.common.refusal import Refusal
from session_tui.store.folder import Folder
from tests.seats import Seat
from tests.systems import needs
from tests.terminal import PROGRAM

SHORT_FILES = mock.patch("session_tui.store.journal.MOST_ENTRIES", 5)
FORMAT_1 = Path(__file__).parent.parent / "campaigns" / "format-1-t20"
FORMAT_1_DESK, FORMAT_1_LAPTOP = (
    Path(__file__).parent / "format-1" / n for n in ("desk", "laptop")
)
"""One campaign with Kara invited, which version 0.1.0 then played on in two places."""
CONFLICT_NAMES = [
    "{}.sync-conflict-20270102-211500-ABCDEFG.json",
    "{} (conflicted copy 2027-01-02).json",
    "{} copy.json",
    "{} (1).json",
    "{}.json.orig",
]


def notes(folder):
    return re.findall(r"Note: (\S+)", Seat(folder).export())


def journal_files(folder):
    """Oldest first."""
    return sorted(folder.journal.rglob("*.json"), key=lambda path: path.name)


def copy_of(folder, path):
    shutil.rmtree(path, ignore_errors=True)
    return Folder(shutil.copytree(folder.path, path))


def copy_over(source, target):
    shutil.copytree(source.path, target.path, dirs_exist_ok=True)


def run_read_only(folder, *words):
    """The program, on a folder that it cannot write. Root could, so it loses that capability."""
    needs("read-only folders")
    paths = [folder.path, *folder.path.rglob("*")]
    for path in paths:
        path.chmod(0o500)
    powerless = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    try:
        return subprocess.run([*powerless, *PROGRAM, *words], capture_output=True, text=True)
    finally:
        for path in paths:
            path.chmod(0o700)


def _play(folder, dice, name, fewest=1):
    """Some notes, and wounds so that the state differs too."""
    seat = Seat(folder)
    for n in range(dice.randint(fewest, 9)):
        seat.do(f"note {name}{n}", *[f"hurt Kara {dice.randint(1, 3)}"] * dice.randint(0, 1))


def _story(folder):
    seat = Seat(folder)
    return seat.export(), seat.do("show Kara")["text"]


def _two_machines(campaigns, dice, *, both_play=True):
    shutil.rmtree(campaigns.path / ".copies", ignore_errors=True)
    home = type(campaigns)(campaigns.path / ".copies")
    here = home.create("here")
    Seat(here).do("add Kara stamina=500")
    _play(here, dice, "shared", fewest=0)
    there = copy_of(here, home.path / "there")
    _play(here, dice, "here")
    if both_play:
        _play(there, dice, "there")
    return home, here, there


def _saved_branches(home, folder):
    copies = Verification(folder).copy_branches(home, "branch")
    folders = [home.find(name) for name, _, _ in copies]
    assert [Verification(copy).faults for copy in folders] == [[]] * len(folders)
    return sorted(map(_story, folders))


def forks(campaigns, times, seed=1):
    """Two machines play on, and one's files reach the other's folder, under any names."""
    dice = random.Random(seed)
    with SHORT_FILES:
        for turn in range(times):
            home, here, there = _two_machines(campaigns, dice)
            truths, app = [_story(here), _story(there)], Seat(here)
            if turn % 2:
                copy_over(there, here)
            else:
                for path in journal_files(there):
                    name = dice.choice(CONFLICT_NAMES).format(path.stem)
                    shutil.copyfile(path, here.journal / name)
            assert "verify" in " ".join(Seat(here).history.warnings)
            assert _story(here) in truths
            assert Verification(here).faults
            assert _saved_branches(home, here) == sorted(truths)
            before = notes(here)
            with suppress(Refusal):
                app.do("note late")
                before.append("late")
            assert notes(here) == before
    return times


def mixtures(campaigns, times, seed=1):
    """Some of each machine's files, and an app left open. What opens is a history that was."""
    dice = random.Random(seed)
    with SHORT_FILES:
        for _ in range(times):
            _, here, there = _two_machines(campaigns, dice)
            truths, app = [notes(here), notes(there)], Seat(here)
            ours, theirs = journal_files(here), journal_files(there)
            at = dice.randrange(min(len(ours), len(theirs)))
            if dice.random() < 0.5:
                shutil.copyfile(theirs[at], ours[at])
            else:
                ours[at].unlink()
                shutil.copyfile(theirs[at], ours[at].with_name(theirs[at].name))
            with suppress(Refusal):
                app.do("note late")
                truths[0].append("late")
            try:
                opened = notes(here)
            except Refusal:
                assert Verification(here).faults
            else:
                # Where the newest file was swapped, the other's earlier point may be left.
                earlier = ours[at] == ours[-1] and opened == truths[1][: len(opened)]
                assert opened in truths or earlier
    return times


def restores(campaigns, times, seed=1):
    """A backup is copied over a folder that has moved on, or the other way round."""
    dice = random.Random(seed)
    with SHORT_FILES:
        for turn in range(times):
            _, later, backup = _two_machines(campaigns, dice, both_play=False)
            truth, noted = _story(later), notes(later)
            source, target = (backup, later) if turn % 2 else (later, backup)
            app = Seat(target)
            copy_over(source, target)
            assert "earlier copy" in " ".join(Seat(target).history.warnings)
            assert (_story(target), Verification(target).faults) == (truth, [])
            app.do("note late")
            assert (notes(target), Seat(target).history.warnings) == ([*noted, "late"], [])
    return times


def stale_caches(campaigns, times, seed=1):
    """The cache is another history's, under its own names or under this one's."""
    dice = random.Random(seed)
    with SHORT_FILES:
        for turn in range(times):
            home, here, there = _two_machines(campaigns, dice)
            for folder in (here, there):
                _play(folder, dice, "more", fewest=6)
            truth, ours = _story(here), sorted(here.cache.iterdir())
            found = Seat(here).export(query="here")
            shutil.rmtree(here.cache)
            shutil.copytree(there.cache, here.cache)
            if turn % 2:
                for path in ours:
                    shutil.copyfile(dice.choice(sorted(there.cache.iterdir())), path)
            assert _saved_branches(home, here) == [truth]
            assert (_story(here), Seat(here).export(query="here")) == (truth, found)
    return times


def killed_upgrades(campaigns, every=1, source=FORMAT_1):
    """An upgrade is killed before each of its calls to the disk in turn. Gives the kills."""
    whole = copy_of(Folder(source), campaigns.path / "old")
    truth = Seat(whole).export(), Seat(whole).history.invitations.all()
    names = [path.name for path in journal_files(whole)]
    for kills, step in enumerate(count(0, every)):
        folder = copy_of(Folder(source), campaigns.path / "old")
        if not (child := os.fork()):
            try:
                _open_until_killed(folder, step)
                os._exit(0)
            finally:
                os._exit(1)
        if not (status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])):
            return kills
        assert status == -signal.SIGKILL
        assert Verification(Folder(folder.path)).faults == [], step
        seat = Seat(Folder(folder.path))
        assert (seat.export(), seat.history.invitations.all()) == truth, step
        assert [path.name for path in journal_files(folder)] == names, step
        assert Folder(folder.path).settings.format == 2
        seat.do("note after")
        assert Verification(seat.folder).faults == [], step
    return None


def _open_until_killed(folder, step):
    calls = count()

    def deadly(real):
        def call(*arguments, **keywords):
            if next(calls) == step:
                os.kill(os.getpid(), signal.SIGKILL)
            return real(*arguments, **keywords)

        return call

    with ExitStack() as patches:
        for name in ("open", "fsync", "replace", "mkdir", "unlink", "rmdir"):
            patches.enter_context(mock.patch(f"os.{name}", deadly(getattr(os, name))))
        Seat(folder)
