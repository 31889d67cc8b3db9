"""The store, the odds and the importer, without a terminal."""

import json
import random
import subprocess
import time
from functools import partial
from statistics import mean, median

import msgspec
from tinydb import TinyDB

from session_tui.client import Client
from session_tui.rules.forecast import Racer, forecast, gains
from tests import oracle
from tests.terminal import PROGRAM


def _timed(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def store(campaigns, report):
    """The mean of 400 actions, so that starting new files, with their snapshots, is counted."""
    tables = {name: Client(campaigns.find(name)) for name in ("small", "large")}
    times = {name: [] for name in tables}
    for _ in range(400):
        for name, client in tables.items():
            times[name].append(
                _timed(lambda client=client: client.run("check kara driving +2:kit"))
            )
    small, large = mean(times["small"]), mean(times["large"])
    detail = f"{large * 1000:.2f} ms against {small * 1000:.2f} ms"
    report("Durable action, large over small", large / small, 1.5, "x", detail)
    journal = tables["large"].history.journal
    documents = [json.loads(msgspec.json.encode(journal[n])) for n in range(1, 10_001)]
    with TinyDB(campaigns.path / "stock.json") as stock:
        stock.insert_multiple(documents)
        theirs = median(_timed(lambda: stock.insert(documents[-1])) for _ in range(7))
    detail = f"{theirs * 1000:.0f} ms an insert"
    report("Against stock TinyDB at 10,000", theirs / large, 50, "x faster", detail, at_least=True)


def memory(campaigns, report):
    """Each line is timed on a campaign that has just been opened."""
    for line in (
        "show Kara",
        "show Alien",
        "threads",
        "cr",
        "recap",
        "find reactor",
        "find nobody",
    ):
        seconds = median(
            _timed(partial(Client(campaigns.find("large")).run, line)) for _ in range(5)
        )
        report(
            f"`{line}` on the large campaign",
            seconds * 1000,
            100 if "find" in line else 50,
            "ms",
            "",
        )


def turns(campaigns, report):
    client = Client(campaigns.create("melee"))
    client.run_block(["add Kara Spot-3", "npc Goon +3 x39", "tag Goons slow -1 999r", "fight"])
    times = {"next": [], "Kara Spot": []}
    for line in [*times] * 400:
        times[line].append(_timed(partial(client.run, line)))
    turn, roll = map(mean, times.values())
    detail = f"{turn * 1000:.2f} ms against {roll * 1000:.2f} ms"
    report("A turn among 40 combatants, over a roll", turn / roll, 1.1, "x", detail)


def odds(campaigns, report):
    for modifiers, target in (((7, 5), 80), ((7, 5, 6, 4), 300)):
        steps = [gains((face + m, 0.05) for face in range(1, 21)) for m in modifiers]
        racers = tuple(Racer(0, m, (step,), step) for m, step in zip(modifiers, steps, strict=True))
        ours = min(
            _timed(lambda r=racers, t=target: forecast.__wrapped__(r, t, None)) for _ in range(9)
        )
        theirs = min(_timed(lambda m=modifiers, t=target: oracle.race(m, t)) for _ in range(3))
        what = f"Forecast of {len(modifiers)} sides to {target}, against icepool"
        detail = f"{ours * 1000:.2f} ms against {theirs * 1000:.0f} ms"
        report(what, theirs / ours, 5, "x faster", detail, at_least=True)
    client = Client(campaigns.create("odds", "t5"))
    client.run("add Eneri 777777 Pilot-15")
    seconds = _timed(lambda: client.run("odds Eneri Pilot 19D +40"))
    report("T5 odds for 20 dice, first time", seconds * 60, 1, "frames", f"{seconds * 1000:.1f} ms")


def sector(campaigns, report):
    dice, path = random.Random(1), campaigns.path / "full.tab"
    hexes = [f"{x:02}{y:02}" for x in range(1, 33) for y in range(1, 41)]
    rows = [f"{h}\tWorld {h}\tA{dice.randrange(10**6):06}-C\tNi Ag Ri\tG2 V M0 V" for h in hexes]
    path.write_text("\n".join(["Hex\tName\tUWP\tRemarks\tStars", *rows]))
    command = [*PROGRAM, "import", "large", str(path)]
    seconds = median(
        _timed(lambda: subprocess.run(command, check=True, capture_output=True)) for _ in range(3)
    )
    report("Import of 1,280 worlds, whole process", seconds, 0.5, "s", "")
