"""Mutated lines and files. The tests try a few; `python -m tests.fuzz SECONDS` goes on longer."""

import random
import sys
import time
from itertools import count

from session_tui.client.completion import complete
from session_tui.client.draft import Draft
from session_tui.common.refusal import Refusal
from session_tui.exports import FORMATS
from session_tui.imports import import_content
from tests import plays
from tests.imports import test_characters, test_sectors

FILES = [
    *(f if isinstance(f, bytes) else f.encode() for f in test_characters.FORMS.values()),
    *(form.encode() for form in test_sectors.FORMS.values()),
    b"Name,UPP,Str,Hobby,Wounds,Feats,Home,Pilot\nGani,69777,0,Boat,dex 2,Ace (Pilot) +1,Efate,2",
    "Scout Ilse  78A9B7  Age 34\nSkills: Pilot-2, Zero-G-1\n\n† Ode 666666 Age 22\n".encode(),
    b'{"name": "Gani", "upp": "637AA5", "skills": [{"name": "Pilot", "level": 2}]}',
    b"# The docks\nprep npc Rook +5 x2\nprep clock Tide 4\n\nnpc Tesk\ntag Tesk wary -1 2d\n",
]
LINES = [
    *["roll 30+(flux x5)", "roll 3d6kh2*D66-d% label dice=1", "time 123-1105 14:00", "help check"],
    *['set Chase Kara=9 name="A B" limit=2 drop easy', 'feat Kara "Skill Focus" Driving +1'],
    *[
        "set Kara home=Ménard tl=1,F upp=777777 hobby=Boat drop Spot",
        "train Kara Turrets via=Gunner",
    ],
    *["odds Kara Driving gear=F law-helps by-hand take10 levels=-2", "world 0101", "show Kara"],
    *["check Kara Grav with=Bram using=x 3D extra-hasty time=2 flux=1 meanwhile", "uninvite Kara"],
    *[
        "task T Kara str start=1 vs Bram dex +1:a tiebreak=roll target=2 every=1h",
        "hobby Kara Boat",
    ],
    *["amend #6 +2 drop smoke", "amend #9 Kara easy", "undo #7", "undo #12", "reveal #8"],
    *["Kara Driving dc 18 under fire + 2 secret", "2d6>=8 damage DM+2", "time +1 day 30 min"],
    *["fight Kara,Bram,Goons dice=3,4", "next dice=12", "tag party,Alien badly shaken -2 10m"],
    *["clock Siege 6 hidden", "tick Siege -2", "set Siege size=3 name=Raid", "start Heist"],
    *["round Chase Kara skill=Pilot", "heal Kara,Bram 2d6+1 dice=1,2", "reveal Spy", "start Rooks"],
    *["ask everyone to roll a Spot blind", "roll for Kara dice=3", "tell Kara,Bram: and hush"],
]
_SPARE = [
    *"=-+:,;\"'#()/|†\t\n\r\x00 0 9 E ² ٣ é ß İ 🎲 ¿",
    "99999999999",
    " vs ",
    " for ",
    " drop ",
    "1e400",
]


def mutated(dice, seeds):
    data = dice.choice(seeds)
    for _ in range(dice.randint(1, 4)):
        at, other = dice.randint(0, len(data)), dice.choice(seeds)
        start = dice.randint(0, len(other))
        spare = dice.choice(_SPARE)
        piece = dice.choice(
            [
                other[start : start + dice.randint(0, 14)],
                spare if isinstance(data, str) else spare.encode(),
            ]
        )
        data = data[:at] + piece + data[at + dice.choice([0, 0, 1, 3, 9]) :]
    return data


def _shuffled(dice, seeds):
    words = dice.choice(seeds).split()
    for _ in range(dice.randint(0, 3)):
        words.insert(dice.randint(1, len(words)), dice.choice(dice.choice(seeds).split()))
    return " ".join(words)


def _whole_or_nothing(seat, action, given):
    state, entries = seat.view.state, seat.log.last
    try:
        action()
    except Refusal:
        assert (seat.view.state, seat.reopened().log.last) == (state, entries), given
        return 0
    except Exception as error:
        raise AssertionError(f"crashed on {given!r}") from error
    assert len({seat.history.journal[n].step for n in range(entries + 1, seat.log.last + 1)}) < 2
    return 1


def files(seed, how_many=60):
    """Gives how many were accepted."""
    dice = random.Random(seed)
    with plays.campaign(dice.choice(list(plays.OPENING))) as seat:
        inputs = [mutated(dice, FILES) for _ in range(how_many)]
        return sum(
            _whole_or_nothing(seat, lambda d=d: import_content(seat, d, "f"), d) for d in inputs
        )


def lines(seed, how_many=150):
    """Gives how many were accepted."""
    dice = random.Random(seed)
    rules = dice.choice(list(plays.OPENING))
    seeds = [*LINES, *plays.PUBLIC[rules], *plays.SECRET[rules], *plays.RETRACING]

    def typed(seat, line):
        complete(seat, line), Draft(seat, line).line(), seat.preview(line)
        seat.run(line)

    with plays.campaign(rules) as referee:
        import_content(referee, test_sectors.FORMS["tabs"].encode(), "Rim")
        seats, accepted = [referee, referee, referee, referee.reopened("Kara")], 0
        for _ in range(how_many):
            seat, line = dice.choice(seats), dice.choice([mutated, _shuffled])(dice, seeds)
            seat.catch_up()
            accepted += _whole_or_nothing(seat, lambda s=seat, t=line: typed(s, t), line)
        assert all(seat.export(form) for seat in seats[2:] for form in FORMATS)
        assert all(list(s.statistics().lines()) for s in seats[2:])
    return accepted


def main(seconds=60):
    end, first = time.monotonic() + float(seconds), random.randrange(10**6)
    for seed in count(first):
        if time.monotonic() > end:
            runs = seed - first
            print(f"From seed {first}: {runs * 150:,} lines and {runs * 60:,} files, no fault")
            return
        try:
            lines(seed), files(seed)
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise


if __name__ == "__main__":
    main(*sys.argv[1:])
