"""Random keys, bytes, clicks and window sizes, sent to the app in a real pseudo-terminal.

`python -m tests.keys SECONDS [FIRST_SEED]` plays each kind of seat in turn for that long.
"""

import itertools
import os
import random
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import pexpect

from session_tui.client import Client
from session_tui.store.campaigns import Campaigns
from tests.terminal import PATIENCE, PROGRAM

SEATS = [("t20", None), ("t5", "Kara"), ("t5", None), ("t20", "Kara")]
_TABLES = {
    "t20": ["add Kara Driving-5", "task Chase Kara Driving vs Alien Driving target=900"],
    "t5": ["add Kara Grav-3", "task Chase Kara Grav vs Alien Grav needs=30"],
}
_KEYS = [
    *"\t\t\t\t\t\r\r\r  \x7f\x03\x03\x07\x0c\x0e\x0e\x0f\x10\x12\x13\x14\x15\x19\x1a",
    *'abcdefhijlopqrstuvwx-/#="ж語',
    *(f"\x1b[{key}" for key in [*"AABBBCCDHFZ", "3~", "5~", "6~"]),
    *(f"\x1bO{key}" for key in "PQRS"),
]
_LINES = ["check Kara dex", "roll 2d6", "note a", "show Kara", "help round", "remove Alien", "log"]
_LINES += ["fight", "npc Goon +3 x4", "tag prone", "hurt Alien 30", "prep clock Alarm 4", "tick"]
_LINES += ["cr +2D*100", "pay 900", "stock Fuel +3", "due +1d Rent", "find a", "recap", "time +2d"]
_QUIT = b"\x11"


def _input(rng, size):
    """One action: its kind, and what the terminal sends for it."""
    kind = rng.choices(["keys", "lines", "clicks", "bytes"], [14, 2, 2, 2])[0]
    if kind == "keys":
        return kind, rng.choice(_KEYS).encode()
    if kind == "lines":
        return kind, (rng.choice(_LINES) + rng.choice(["\r", " "])).encode()
    if kind == "clicks":
        x, y = (rng.randint(1, most) for most in size)
        spot = f"\x1b[<{rng.choice([0, 0, 64, 65])};{x};{y}"
        return kind, f"{spot}M{spot}m".encode()
    start = rng.choice([b"", b"", b"\x1b", b"\x1b[", b"\x1b[M"])
    return kind, start + rng.randbytes(rng.randint(1, 6)).replace(_QUIT, b"")


def _drain(child, quiet):
    """Reads until the app falls silent. False if it has ended."""
    deadline = time.monotonic() + PATIENCE
    try:
        while time.monotonic() < deadline:
            child.read_nonblocking(65536, quiet)
    except pexpect.TIMEOUT:
        return True
    except pexpect.EOF:
        return False
    raise AssertionError("the app never stops painting")


def play(campaigns, rules, who, seed, bursts):
    """Fails if the app logs a fault, ends badly, or cannot be quit. Gives counts of the actions."""
    rng, counts, size = random.Random(seed), Counter(), (80, 24)
    table = Client(folder := campaigns.create(f"keys{seed}", rules), seed=seed)
    for line in ["npc Alien +3", "secret npc Spy +1", "add Bram", *_TABLES[rules], "round"]:
        table.run(line)
    # Confined, or random keys could export to any file.
    words = [*PROGRAM[1:], "open", folder.name, "--confined", *(["--as", who] if who else [])]
    environment = {**os.environ, "SESSION_TUI_HOME": str(folder.path.parent), "TERM": "xterm"}
    with pexpect.spawn(PROGRAM[0], words, env=environment, timeout=PATIENCE) as child:
        child.delaybeforesend = None
        child.expect("Modifiers")
        for _ in range(bursts):
            if rng.random() < 0.4:
                size = rng.randint(1, rng.choice([8, 40, 160])), rng.randint(1, rng.choice([8, 50]))
                child.setwinsize(size[1], size[0])
                counts["sizes"] += 1
            actions = [_input(rng, size) for _ in range(rng.randint(1, 12))]
            counts.update(kind for kind, _ in actions)
            child.send(b"".join(data for _, data in actions))
            if not _drain(child, 0.1):
                break  # The keys happened on `quit`.
        for _ in range(PATIENCE):
            if not _drain(child, 0.2):
                break
            child.send(_QUIT)
            _drain(child, 1)
    report = folder.crashes.read_text() if folder.crashes.exists() else ""
    assert (child.exitstatus, report) == (0, ""), f"{rules}, {who}, seed {seed}:\n{report}"
    return counts


def main(seconds, first_seed=0):
    deadline, counts = time.monotonic() + seconds, Counter()
    with TemporaryDirectory() as home:
        for seed in itertools.count(first_seed):
            counts += play(Campaigns(Path(home)), *SEATS[seed % len(SEATS)], seed, bursts=40)
            counts["runs"] += 1
            if time.monotonic() > deadline:
                break
    print(", ".join(f"{count:,} {kind}" for kind, count in counts.items()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
