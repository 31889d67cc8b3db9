"""The main screens, staged from the demo scripts. `python -m tests.screenshots` draws them.

The snapshot tests use the same scenes, so a picture in the README is one that is tested.
"""

import asyncio
import os
import re
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from session_tui.client import Client
from session_tui.client.demo import staged
from session_tui.store.campaigns import Campaigns
from session_tui.tui.app import SessionApp
from session_tui.tui.lobby import Lobby

EVENING = 1_798_918_200.0  # 2027-01-02 19:30 UTC
FOLDER = Path(__file__).parent.parent / "screenshots"


class Scene(NamedTuple):
    keys: tuple[str, ...] = ()
    """Each is one key's name, or after `>` some text to type."""
    rules: str = "t20"
    lines: tuple[str, ...] = ()
    who: str | None = None
    theme: str = "night"


FINISH = ("fight end", "round Chase dice=19,9", "session end")
TRADE = ("fight end", "time +2d", "cr +20k the warden's reward", "time +9d", "pay 52k cargo")
TRADE += ("time +20d", "time +6d", "cr +81k cargo sold", "time +8d", "pay 4,500 repairs")
SCENES = {
    "chase": Scene((">k ri dex dc13 at g4 2d6+3",)),
    "t5": Scene((">check Eneri Firearms dex difficult hasty time=2",), rules="t5"),
    "builder": Scene(("tab", *["down"] * 4, "right", "right", "down", "down", "s")),
    "task-form": Scene(
        ("ctrl+t", ">Jump plot", "tab", "tab", *["tab"] * 10, ">10"), lines=("abandon Chase",)
    ),
    "finish": Scene((">round Chase dice=19,9", "enter"), lines=("fight end",), theme="day"),
    "sheet": Scene((">show Eneri", "enter"), rules="t5"),
    "player": Scene(who="Sefa", lines=("round Chase Alien dice=9",)),
    "review": Scene(("f3", "up", "up", "up"), lines=FINISH),
    "ledger": Scene(("ctrl+l",), lines=TRADE),
    "help": Scene(("f1",)),
    "welcome": Scene(rules=""),
}
PHONE = Scene(who="Kara", lines=("cr Kara +350", "ask Kara Spot +2:binoculars")), (44, 30)


@contextmanager
def that_evening():
    with mock.patch("time.time", lambda: EVENING), mock.patch.dict(os.environ, TZ="UTC"):
        time.tzset()
        yield
    time.tzset()


def app_for(scene, home):
    campaigns = Campaigns(home)
    campaigns.remember(theme=scene.theme)
    if not scene.rules:
        return Lobby(campaigns)
    client = staged(campaigns, scene.rules)
    for line in scene.lines:
        client.run(line)
    seat = Client(client.folder, who=scene.who, seed=1)
    return SessionApp(seat, campaigns, confined=bool(scene.who))


async def play(pilot, keys):
    for key in keys:
        await pilot.press(*key[1:]) if key.startswith(">") else await pilot.press(key)
        await pilot.pause()
    await pilot.pause()


async def drawn(scene, size):
    with tempfile.TemporaryDirectory() as home, that_evening():
        app = app_for(scene, Path(home))
        async with app.run_test(size=size) as pilot:
            await play(pilot, scene.keys)
            svg = app.export_screenshot(title="session-tui", simplify=True)
    # Rich links a web font. Without the link the picture needs no network.
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    return svg.replace("Fira Code, monospace", "Fira Code, DejaVu Sans Mono, Menlo, monospace")


def main(folder=FOLDER, size="120x40"):
    width, height = map(int, size.split("x"))
    pictures = {name: (scene, (width, height)) for name, scene in SCENES.items()}
    pictures["chase-80x24"] = SCENES["chase"], (80, 24)
    pictures["phone"] = PHONE
    for name, (scene, its_size) in pictures.items():
        (Path(folder) / f"{name}.svg").write_text(asyncio.run(drawn(scene, its_size)), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
