"""Strategies for lines of play. Many are refused, which is part of what is tried."""

import re
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest import mock

from hypothesis import strategies as st

from session_tui.common.refusal import Refusal
from session_tui.store.campaigns import Campaigns
from tests.seats import Seat

OPENING = {
    "t20": [
        "add Kara dex=14 tl=12 Driving-5 Spot-2",
        "add Bram Driving-2 Leader-4",
        "npc Alien +5",
        "task Chase Kara Driving vs Alien Driving target=45",
    ],
    "t5": [
        "add Kara 787A98 Grav-2 Driver-2 JOT-2",
        "add Bram 777777 Mechanic-3",
        "npc Alien +4",
        "task Chase Kara Grav vs Alien Grav needs=3",
    ],
    "cepheus": [
        "add Kara 787A98 Grav-Vehicle-2 Recon-1 JoT-1",
        "add Bram 777777-9 Mechanics-3",
        "npc Alien +2",
        "task Chase Kara Grav dex vs Alien Grav needs=3",
    ],
    "mongoose": [
        "add Kara 787A98 Grav-2 Recon-1 JoT-1",
        "add Bram 777777-9 Mechanic-3",
        "npc Alien +2",
        "task Chase Kara Grav vs Alien Grav needs=3",
    ],
}
FIGHTING = [
    *["npc Goon +1 x3", "hurt Goons 1d6", "remove Goon2", "away Bram", "back Bram", "hurt Kara 30"],
    *["heal party all", "tag Kara dazed -1 1r", "tag Alien slow -2 2r", "untag Kara dazed"],
    *["fight", "fight Kara,Alien", "fight Bram", "fight end", "set Kara init=30", *["next"] * 6],
    *["Kara str at Alien 1d6", "Alien str at Kara 1d6"],
]
_BOTH = [
    *["round", "round", "round Chase", "round Chase Kara", "round Chase Alien", "roll 2D+1"],
    *["note Kara waits", "scene -1:smoke", "scene +1 for Kara", "scene end", "scene drop smoke"],
    *["hurt Kara 2", "heal Kara 1", "set Chase target=7", "pause Chase", "resume Chase"],
    *["abandon Chase", "time +2h", "session start Next", "session end", "set Bram dex=9"],
    *["world Regina A788899-C", "add Mira", "remove Mira", "set Mira name=Tal", "check party str"],
    *["check Kara str vs Alien str", "check Alien dex", "hurt Alien 1", "npc Guard +2"],
    *FIGHTING,
    *["clock Alarm 4", "tick Alarm", "remove Alarm", "set Chase swap Kara Bram"],
    *["set Chase vs Bram str", "set Chase drop Alien", "round Lift"],
    *[
        "cr +500",
        "cr =900",
        "pay 40 to Kara",
        "stock Fuel +9",
        "todo Find Kara's ship",
        "done ship",
    ],
    *["due +1h every=3h cr=-11 Upkeep", "jump Efate A646930-D"],
    *["ask Kara dex +1", "ask party str", "roll for Kara", "unask Kara", "tell Kara he is armed"],
    *["ask Kara int blind", "ask Kara str at Alien 1d6"],
]
_TWO_D6 = [
    *_BOTH,
    *["check Kara Grav time=minutes hasty", "aid Bram Recon for Kara", "aid Alien Recon for Bram"],
    *["Kara Recon +1 vs Alien Recon", "task Fix Bram Mechanic needs=2 time=hours cautious"],
    "task Chase Kara Grav vs Bram Grav 10+ needs=2 limit=3",
    "task Lift Kara Grav with=Bram:Mechanic needs=4",
]
PUBLIC = {
    "cepheus": [*_TWO_D6, "check Kara Admin law", "scene levels=+1"],
    "mongoose": [*_TWO_D6, "Kara Grav boon", "scene bane for Kara", "round Chase Alien boon"],
    "t20": [
        *_BOTH,
        *["check Kara Driving difficult", "aid Bram Spot for Kara", "lead Bram for Kara easy"],
        *["scene under-fire", "reprice Chase", "task Fix Bram Craft checks=3 every=1m"],
        "task Chase Kara Driving vs Bram Driving checks=2 limit=3",
        "task Lift Kara Driving with=Bram target=60",
    ],
    "t5": [
        *_BOTH,
        *["check Kara Grav time=2", "practice Kara Grav", "train Kara Beams", "term Bram Navy"],
        *["check Bram Mechanic uncertain=1", "task Fix Bram Mechanic needs=2 time=3"],
        "task Chase Kara Grav vs Bram Grav needs=2 limit=3",
        "task Lift Kara Grav with=Bram:Mechanic needs=4",
    ],
}
NUMBERED = [
    *["undo #~1", "undo #~2", "undo #~3", "undo #~5", "undo #~8", "reveal #~1", "reveal #~3"],
    *["amend #~1 +3", "amend #~2 -4", "amend #~4 +9", "amend #~1 Kara -9", "amend #~3 Kara +20"],
    *["amend #~2 easy", "amend #~1 drop smoke", "amend #~2 Alien +7", "amend #~1 boon"],
]
"""`attempt` turns `#~2` into the number of the entry two before the latest."""
RETRACING = ["undo", "undo", "redo", "amend +2", "amend Kara +1", "reveal"]
_ANSWERS = ["2d6", "note hm", "roll", "roll", "next", "tell referee I take it", "tell Bram duck"]
PLAYERS = {
    "cepheus": ["round Chase Kara", "Grav +1 time=hours", "aid Kara Recon for Bram", *_ANSWERS],
    "mongoose": ["round Chase Kara", "Grav +1 boon", "aid Kara Recon for Bram", *_ANSWERS],
    "t20": ["round Chase Kara", "Driving +1", "aid Kara Spot for Bram", *_ANSWERS],
    "t5": ["round Chase Kara", "Grav +1", "practice Kara Grav", *_ANSWERS],
}
"""Lines for Kara's seat."""
_HIDDEN = [
    *["secret cr -33", "secret pay 8 to Kara", "secret stock Fuel +2", "secret stock Bombs +2"],
    *["secret due +1h every=2h cr=+7 Skim Kara", "secret todo Kara is watched", "cr Alien +5"],
    *["secret note the patron lies", "secret roll 3D", "secret npc Assassin +9", "round Bomb"],
    *["hurt Assassin 2", "scene -2 for Assassin", "check Assassin str", "remove Assassin"],
    *["check Kara str vs Assassin str", "pause Bomb", "abandon Bomb", "set Bomb target=9"],
    *["secret npc Karla", "secret check party dex", "set Assassin dex=9"],
    *["secret npc Spy +2 x2", "tag Assassin aiming +2 1r", "away Assassin", "hurt Spy 30"],
    *["fight Assassin", "fight Spy init=40", "set Assassin init=1", "prep npc Rook +5 x2"],
    *["prep note the vault", "prep clock Doom 4", "secret start Doom", "secret clock Plot 3"],
    *["tick Plot", "tick Doom", "secret start Heist", "round Heist", "remove Rooks"],
    *["tell Bram Kara is a spy", "ask Bram edu -1 blind", "unask Bram edu"],
]
_HIDDEN_2D6 = [
    *_HIDDEN,
    *["secret Kara Grav time=days", "aid Assassin Recon for Kara", "aid Kara Recon for Assassin"],
    *["secret task Bomb Kara Grav needs=9 every=1s", "task Bomb Assassin Grav needs=4 time=hours"],
    "prep task Heist Rook1 Grav vs Kara Grav needs=4",
]
SECRET = {
    "cepheus": _HIDDEN_2D6,
    "mongoose": [*_HIDDEN_2D6, "secret Kara Recon bane", "scene boon for Assassin"],
    "t20": [
        *_HIDDEN,
        *["secret check Kara Driving", "aid Assassin Spot for Kara", "aid Kara Spot for Assassin"],
        *["secret task Bomb Kara Driving target=90 every=1s", "task Bomb Assassin Hide target=50"],
        "prep task Heist Rook1 Hide vs Kara Spot target=40",
    ],
    "t5": [
        *_HIDDEN,
        *[
            "secret check Kara Grav time=4",
            "check Kara Grav with=Assassin",
            "practice Assassin Grav",
        ],
        *["secret task Bomb Kara Grav needs=9 time=0", "task Bomb Assassin Grav needs=4 time=5"],
        "prep task Heist Rook1 Grav vs Kara Grav needs=4",
    ],
}
RULES = st.sampled_from(list(OPENING))


def seeded(runs):
    """Rules and seeds. The 2D6 editions are one package, and so share one system's runs."""
    share = {"t20": runs, "t5": runs, "cepheus": runs // 2, "mongoose": runs // 2}
    return [(rules, seed) for rules in OPENING for seed in range(share[rules])]


def lines(*pools, most=25):
    return st.lists(
        st.sampled_from([line for pool in pools for line in pool]), min_size=5, max_size=most
    )


@contextmanager
def campaign(rules):
    """A throwaway with short journal files. Nothing here is about durability, so no flushing."""
    with (
        tempfile.TemporaryDirectory() as home,
        mock.patch("session_tui.store.journal.MOST_ENTRIES", 5),
        mock.patch("os.fsync", lambda _: None),
    ):
        seat = Seat(Campaigns(Path(home)).create("game", rules), seed=7)
        seat.do(*OPENING[rules])
        yield seat


def numbered(seat, line):
    seat.catch_up()
    return re.sub(r"#~([0-9])", lambda back: f"#{seat.log.last - int(back[1])}", line)


def attempt(seat, line):
    """The answer, or None if the line was refused."""
    with suppress(Refusal):
        return seat.run(numbered(seat, line))
    return None
