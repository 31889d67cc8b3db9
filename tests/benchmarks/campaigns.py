"""A first night and a tenth year, both played line by line through the real table."""

import random
import shutil
import tempfile
from itertools import count
from pathlib import Path
from unittest import mock

from session_tui.client import Client
from session_tui.common.refusal import Refusal
from session_tui.store.cache import VERSION
from session_tui.store.campaigns import Campaigns

KEPT = Path(tempfile.gettempdir()) / f"session-tui-benchmarks-v{VERSION}"
SIZES = {"small": (100, 1, 6), "large": (100_000, 500, 300)}
"""Entries, sessions and characters."""

_PARTY = ["Kara Venn", "Bram Oso", "Mira Tal", "Zoë Aßmann", "Gani"]
_SKILLS = ["Driving", "Spot", "Bluff", "Pilot", "T/Engineering", "Hide"]
_CREWS = ["Dock", "Port", "Fleet", "Scout"]
_WORDS = [
    "cargo",
    "patron",
    "starport",
    "jump",
    "drive",
    "customs",
    "bribe",
    "ambush",
    "relic",
    "signal",
    "vault",
    "reactor",
]
_ENDING = [
    "heal party,Alien all",
    "scene end",
    'task "Warm up" Bram T/Engineering average target=400',
    "task Chase Kara Driving vs Alien Driving difficult checks=20",
    "round",
]


def _sheet(dice):
    skills = " ".join(f"{skill}-{dice.randint(1, 8)}" for skill in _SKILLS)
    return f"dex={dice.randint(8, 18)} edu={dice.randint(8, 18)} tl=12 {skills}"


def _fight_lines(who, skill):
    return {
        "next": 12,
        f"{who} {skill} dc=12 at Alien 1d4": 4,
        "heal Alien all": 2,
        "fight end": 2,
    }


def _usual_lines(client, dice, serial, who, skill):
    words = " ".join(dice.sample(["difficult", "no-tools", "+2:kit", "-1:rain", "light-fire"], 2))
    text, threads = " ".join(dice.choices(_WORDS, k=9)), client.view.state.threads.values()
    promise = next((thread.text for thread in threads if not thread.every), "")
    return {
        f"check {who} {skill} {words}": 55,
        f"note {text}": 12,
        f"secret check {who} Spot": 5,
        f"roll 2D+{dice.randint(0, 5)} damage": 8,
        f"aid Gani {skill} for {who}": 5,
        f"hurt {who} {dice.randint(1, 6)}": 3,
        f"heal {who} all": 3,
        f"task Race{serial} {who} {skill} vs Alien {skill} difficult checks=4": 3,
        f"time +{dice.randint(1, 30)}h": 3,
        "undo": 3,
        f"cr {dice.choice('+-')}{dice.randint(1, 900)} {dice.choice(_WORDS)}": 3,
        f"pay {dice.randint(1, 90)} to {who} wages": 1,
        f"stock Fuel {dice.choice('++-')}{dice.randint(1, 9)}": 1,
        f"tag {who} {dice.choice(['stunned -2 3r', 'prone 10m'])}": 2,
        "fight party,Alien": 1.5,
        f"todo Find the {dice.choice(_WORDS)} {serial}": 1,
        f"done {promise}": 1.2,
        f"tell {who} {text[:30]}": 3,
        f"ask {who} Spot": 2,
    }


def _line(client, dice, serial):
    """Each kind of line is as likely as its weight."""
    who, skill = dice.choice(_PARTY).split()[0], dice.choice(_SKILLS)
    if any(task.live for task in client.view.tasks) and dice.random() < 0.5:
        return "round"
    if client.view.state.fight and dice.random() < 0.7:
        lines = _fight_lines(who, skill)
    else:
        lines = _usual_lines(client, dice, serial, who, skill)
    return dice.choices(list(lines), list(lines.values()))[0]


def generate(campaigns, name, entries, sessions, characters):
    dice, client = random.Random(name), Client(campaigns.create(name), seed=1)
    for who in _PARTY:
        client.run(f'add "{who}" {_sheet(dice)}')
    client.run("npc Alien +5")
    client.run("due +30d every=30d cr=-150k Mortgage")
    for serial in count():
        done = client.log.last
        if done >= entries - len(_ENDING) - sum(task.live for task in client.view.tasks) - 1:
            break
        state = client.view.state
        if len(state.sessions) <= done * sessions // entries:
            line = f"session start {' '.join(dice.sample(_WORDS, 2)).title()}"
        elif len(state.characters) < min(characters, 7 + done * characters * 11 // 10 // entries):
            line = f'npc "{dice.choice(_CREWS)} hand {serial}" {_sheet(dice)}'
        else:
            line = _line(client, dice, serial)
        try:
            client.run(line)
        except Refusal:
            continue
    if client.view.state.fight:
        client.run("fight end")
    for line in [*(f"abandon {task.name}" for task in client.view.tasks if task.live), *_ENDING]:
        client.run(line)


def fresh_copies(home):
    """Generated once, since that takes minutes, and copied for each run."""
    if not KEPT.exists():
        print(f"Generating the campaigns in {KEPT}; this takes a few minutes, once.", flush=True)
        with tempfile.TemporaryDirectory() as aside, mock.patch("os.fsync", lambda _: None):
            for name, size in SIZES.items():
                generate(Campaigns(Path(aside)), name, *size)
            shutil.copytree(aside, KEPT)
    shutil.copytree(KEPT, home, dirs_exist_ok=True)
    return Campaigns(home)
