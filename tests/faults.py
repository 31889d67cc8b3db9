"""Faults that must lose nothing. The tests run a little of each; `python -m tests.faults` all."""

import errno
import json
import os
import random
import signal
import subprocess
import tempfile
import time
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from unittest import mock

from session_tui.client.verification import Verification
from session_tui.common.refusal import Refusal
from session_tui.rules.traveller.worlds import World
from session_tui.store.campaigns import Campaigns
from tests.seats import Seat
from tests.store import copies
from tests.store.copies import SHORT_FILES, copy_of, notes
from tests.terminal import PROGRAM


def kills(campaigns, times, seed=1):
    """A writer is killed at a random moment, again and again. Gives the lines acknowledged."""
    dice, folder, acknowledged = random.Random(seed), campaigns.create("kills"), []
    Seat(folder).run("note first")
    for turn in range(times):
        reader, writer = os.pipe()
        if not (child := os.fork()):
            try:
                client = Seat(campaigns.find("kills"))
                for n in count():
                    client.run(f"note {turn}.{n}")
                    os.write(writer, f"{turn}.{n} ".encode())
            finally:
                os._exit(1)
        os.close(writer)
        with open(reader) as pipe:  # noqa: PTH123
            heard = pipe.read(1)
            time.sleep(dice.uniform(0, 0.02))
            os.kill(child, signal.SIGKILL)
            assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
            acknowledged += (heard + pipe.read()).split()
    saved = notes(folder)
    assert len(saved) == len(set(saved)), "an entry was doubled"
    kept = set(acknowledged)
    assert [note for note in saved if note in kept] == acknowledged, "an entry was lost"
    assert len(saved) - len(acknowledged) <= times + 1
    assert Verification(folder).faults == []
    return len(acknowledged)


def failing_writes(campaigns, entries=12):
    """Each call to the disk in each save fails in its turn. Gives the failures tried."""
    client, expected, tried = Seat(campaigns.create("failing")), [], 0
    with SHORT_FILES:
        for n in range(entries):
            for step in count():
                copy = Seat(copy_of(client.folder, campaigns.path / "trial"))
                saved, reached = _run_with_failure(copy, f"note {n}", step)
                assert notes(copy.folder) == [*expected, *[str(n)] * saved]
                copy.run("note after")
                assert notes(copy.folder) == [*expected, *[str(n)] * saved, "after"]
                assert Verification(copy.folder).faults == []
                if not reached:
                    break
                tried += 1
            client.run(f"note {n}")
            expected.append(str(n))
    return tried


def _run_with_failure(client, line, step):
    calls = count()

    def failing(real):
        def call(*arguments, **keywords):
            if next(calls) == step:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments, **keywords)

        return call

    with ExitStack() as patches:
        for name in ("open", "fsync", "replace", "mkdir", "unlink"):
            patches.enter_context(mock.patch(f"os.{name}", failing(getattr(os, name))))
        try:
            saved = bool(client.run(line))
        except Refusal as refusal:
            assert "No space left" in str(refusal)
            saved = False
    return saved, next(calls) > step


def writers(campaigns, each, how_many=8):
    """Processes race for one task and one log. Gives the entries written."""
    client = Seat(campaigns.create("writers"))
    client.do("npc Runner +0", "task Run Runner Climb target=100000")
    script = "".join(f"note {{w}}.{n}\nround Run dice=1\n" for n in range(each))
    with ExitStack() as stack:
        running = []
        for w in range(how_many):
            (source := campaigns.path / f".script{w}").write_text(script.format(w=w))
            pipes = {
                "stdin": stack.enter_context(source.open()),
                "stdout": stack.enter_context(tempfile.TemporaryFile()),
            }
            running.append(
                (subprocess.Popen([*PROGRAM, "do", "writers", "--json"], **pipes), pipes["stdout"])
            )
        totals = []
        for process, output in running:
            assert process.wait() == 0
            output.seek(0)
            totals += [a["totals"]["Runner"] for a in map(json.loads, output) if "totals" in a]
    assert sorted(totals) == list(range(1, how_many * each + 1))
    assert sorted(notes(client.folder)) == sorted(
        f"{w}.{n}" for w in range(how_many) for n in range(each)
    )
    return 2 * how_many * each


def damage(campaigns, each, seed=1):
    """Every stored file is cut short, or has a byte changed. Gives the cases tried."""
    dice, tried = random.Random(seed), 0
    with SHORT_FILES:
        client = Seat(campaigns.create("damage"))
        client.add_sector("Home", [World("Regina", "A788899-C", "1910", "Home")])
        client.do("add Kara Spot-2", "invite Kara", *(f"note {n}" for n in range(9)))
        truth = client.export()
        for path in sorted([*client.folder.path.rglob("*.json"), *client.folder.cache.iterdir()]):
            size = path.stat().st_size
            for at in dice.sample(range(size), min(size, each)):
                for cut in (True, False):
                    copy = copy_of(client.folder, campaigns.path / "trial")
                    _damage_one(
                        copy, copy.path / path.relative_to(client.folder.path), at, cut, dice, truth
                    )
                    tried += 1
    return tried


def _damage_one(folder, path, at, cut, dice, truth):
    whole = path.read_bytes()
    broken = whole[:at] + (
        b"" if cut else bytes([whole[at] ^ dice.randint(1, 255)]) + whole[at + 1 :]
    )
    path.write_bytes(broken)
    try:
        faults = Verification(folder).faults
    except Refusal as refusal:
        faults = [str(refusal)]
    assert any(str(path) in fault for fault in faults), (path, at, cut)
    with suppress(Refusal):
        client = Seat(folder)
        assert client.export() == truth
        client.do("note more", "invite Kara", "world Regina")
    survivors = [p for p in (path, path.with_suffix(".damaged")) if p.exists()]
    assert broken in [p.read_bytes() for p in survivors], f"{path} was overwritten"


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["SESSION_TUI_HOME"] = home
        campaigns = Campaigns(Path(home))
        print(
            f"1,000 kills: {kills(campaigns, 1000):,} acknowledged entries, none lost or doubled",
            flush=True,
        )
        print(
            f"{failing_writes(campaigns, 30):,} failed disk calls: saved whole or not at all",
            flush=True,
        )
        print(f"8 writers at once: {writers(campaigns, 250):,} entries, each once", flush=True)
        print(f"{damage(campaigns, 400):,} damaged files: each reported, and none overwritten")
        print(f"{copies.forks(campaigns, 300)} forks: each named, and both branches saved whole")
        print(f"{copies.mixtures(campaigns, 300)} swapped files: no mixture opened or saved")
        print(f"{copies.restores(campaigns, 300)} restores: explained, and nothing lost")
        print(f"{copies.stale_caches(campaigns, 300)} caches of another history: none used")
        sources = [copies.FORMAT_1, copies.FORMAT_1_DESK]
        killed = sum(copies.killed_upgrades(campaigns, source=source) for source in sources)
        print(f"{killed} killed upgrades: each sound, and finished on the next opening")


if __name__ == "__main__":
    main()
