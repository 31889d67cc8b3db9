"""Letting the dice fall. Every roll in the program passes through here."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from session_tui.campaign.prospects import Prospect
from session_tui.commands.cup import Fall, count_typed, typed_faces
from session_tui.commands.turn import Turn
from session_tui.refusal import Refusal
from session_tui.rules.rolls import Duration, Roll
from session_tui.rules.terms import Terms, find


class Foreseen(Exception):
    """A line that was only being tried has reached its dice."""


class Handful(NamedTuple):
    """One roller's dice."""

    sides: Sequence[int]
    secret: bool
    veiled: bool = False


def fall(turn: Turn, handfuls: Sequence[Handful], terms: Terms) -> list[Fall]:
    if turn.replay:
        return _again(turn.replay.falls, handfuls)
    by_hand: list[Handful] = []
    faces: list[int] = []
    if typed := find(terms, "dice"):
        # Faces for the public rolls alone leave the secret ones to the app.
        public = [handful for handful in handfuls if not handful.secret]
        enough = sum(len(handful.sides) for handful in public) == count_typed(typed.value)
        by_hand = public if enough else list(handfuls)
        faces = typed_faces(typed.value, [n for handful in by_hand for n in handful.sides])
    if turn.step.trial:
        raise Foreseen
    given, cup = iter(faces), turn.step.cup
    return [
        Fall(tuple(islice(given, len(handful.sides))), typed=bool(handful.sides))
        if handful in by_hand
        else Fall(tuple(cup.face(n, handful.secret, handful.veiled) for n in handful.sides))
        for handful in handfuls
    ]


def _again(falls: list[Fall], handfuls: Sequence[Handful]) -> list[Fall]:
    needed = " and ".join(str(len(handful.sides)) for handful in handfuls)
    if needed != (had := " and ".join(str(len(each.faces)) for each in falls)):
        raise Refusal(f"That would need other dice: {needed}, not {had}. Undo it and roll again.")
    return falls


def throw(
    turn: Turn, prospects: Sequence[Prospect], terms: Terms, secret: Sequence[bool] = ()
) -> list[Roll]:
    """`secret` says it of each roll, where they differ."""
    turn.prospects = [p for p in prospects if turn.seat.referee or not p.plan.veiled]
    if len(turn.prospects) < len(prospects) and find(terms, "dice") and not turn.replay:
        raise Refusal("An NPC has a part in this roll, so the app rolls it.", word="dice")
    handfuls = [
        Handful([plan.sides] * plan.count, secret[at] if secret else turn.secret, plan.veiled)
        for at, (_, plan, _) in enumerate(prospects)
    ]
    return [
        replace(turn.rules.judge(plan, faces), typed=typed, chance=round(odds.success, 6))
        for (_, plan, odds), (faces, typed) in zip(
            prospects, fall(turn, handfuls, terms), strict=True
        )
    ]


def flux(turn: Turn, duration: Duration, given: int | None, *, secret: bool) -> int | None:
    """None where the duration does not vary."""
    if not duration.per_flux:
        return None
    if turn.replay is None:
        cup = turn.step.cup
        return cup.face(6, secret) - cup.face(6, secret) if given is None else given
    earlier = turn.replay.fluxes.pop(0) if turn.replay.fluxes else given
    if earlier is None:
        raise Refusal("That would need a Flux, which the roll did not have. Add one with flux=N.")
    if given not in (None, earlier):
        raise Refusal("An amendment keeps the Flux. For another, undo and roll again.", word="flux")
    return earlier


def tie_die(turn: Turn, sides: int, *, secret: bool) -> int:
    """Always rolled by the app. An amendment that leaves a tie as it was keeps its outcome."""
    earlier = turn.replay.tiebreak if turn.replay else []
    reuse = earlier and earlier[0] <= sides
    turn.tiebreak.append(earlier.pop(0) if reuse else turn.step.cup.face(sides, secret))
    return turn.tiebreak[-1]


def roll_off(turn: Turn, tied: Sequence[int], *, secret: bool) -> int:
    """Equals roll again until one stands alone."""
    while len(tied) > 1:
        scores = [turn.rules.roll_off(lambda n: tie_die(turn, n, secret=secret)) for _ in tied]
        tied = [side for side, score in zip(tied, scores, strict=True) if score == max(scores)]
    return tied[0]
