"""Letting the dice fall. Every roll in the program passes through here."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from session_tui.campaign.odds import RollOdds
from session_tui.commands.context import Context
from session_tui.commands.dice_source import Faces, count_typed, typed_faces
from session_tui.common.refusal import Refusal
from session_tui.rules.rolls import Duration, Roll
from session_tui.rules.terms import Terms, find


class Foreseen(Exception):
    """A line that was only being tried has reached its dice."""


class Handful(NamedTuple):
    """One roller's dice."""

    sides: Sequence[int]
    secret: bool
    veiled: bool = False


def fall(context: Context, handfuls: Sequence[Handful], terms: Terms) -> list[Faces]:
    if context.replay:
        return _again(context.replay.falls, handfuls)
    by_hand: list[Handful] = []
    faces: list[int] = []
    if typed := find(terms, "dice"):
        # Faces for the public rolls alone leave the secret ones to the app.
        public = [handful for handful in handfuls if not handful.secret]
        enough = sum(len(handful.sides) for handful in public) == count_typed(typed.value)
        by_hand = public if enough else list(handfuls)
        faces = typed_faces(typed.value, [n for handful in by_hand for n in handful.sides])
    if context.step.trial:
        raise Foreseen
    given, cup = iter(faces), context.step.cup
    return [
        Faces(tuple(islice(given, len(handful.sides))), typed=bool(handful.sides))
        if handful in by_hand
        else Faces(tuple(cup.face(n, handful.secret, handful.veiled) for n in handful.sides))
        for handful in handfuls
    ]


def _again(falls: list[Faces], handfuls: Sequence[Handful]) -> list[Faces]:
    needed = " and ".join(str(len(handful.sides)) for handful in handfuls)
    if needed != (had := " and ".join(str(len(each.faces)) for each in falls)):
        raise Refusal(f"That would need other dice: {needed}, not {had}. Undo it and roll again.")
    return falls


def throw(
    context: Context, prospects: Sequence[RollOdds], terms: Terms, secret: Sequence[bool] = ()
) -> list[Roll]:
    """`secret` says it of each roll, where they differ."""
    context.prospects = [p for p in prospects if context.seat.referee or not p.plan.veiled]
    if len(context.prospects) < len(prospects) and find(terms, "dice") and not context.replay:
        raise Refusal("An NPC has a part in this roll, so the app rolls it.", word="dice")
    handfuls = [
        Handful([plan.sides] * plan.count, secret[at] if secret else context.secret, plan.veiled)
        for at, (_, plan, _) in enumerate(prospects)
    ]
    return [
        replace(context.rules.judge(plan, faces), typed=typed, chance=round(odds.success, 6))
        for (_, plan, odds), (faces, typed) in zip(
            prospects, fall(context, handfuls, terms), strict=True
        )
    ]


def flux(context: Context, duration: Duration, given: int | None, *, secret: bool) -> int | None:
    """None where the duration does not vary."""
    if not duration.per_flux:
        return None
    if context.replay is None:
        cup = context.step.cup
        return cup.face(6, secret) - cup.face(6, secret) if given is None else given
    earlier = context.replay.fluxes.pop(0) if context.replay.fluxes else given
    if earlier is None:
        raise Refusal("That would need a Flux, which the roll did not have. Add one with flux=N.")
    if given not in (None, earlier):
        raise Refusal("An amendment keeps the Flux. For another, undo and roll again.", word="flux")
    return earlier


def tie_die(context: Context, sides: int, *, secret: bool) -> int:
    """Always rolled by the app. An amendment that leaves a tie as it was keeps its outcome."""
    earlier = context.replay.tiebreak if context.replay else []
    reuse = earlier and earlier[0] <= sides
    context.tiebreak.append(earlier.pop(0) if reuse else context.step.cup.face(sides, secret))
    return context.tiebreak[-1]


def roll_off(context: Context, tied: Sequence[int], *, secret: bool) -> int:
    """Equals roll again until one stands alone."""
    while len(tied) > 1:
        scores = [
            context.rules.roll_off(lambda n: tie_die(context, n, secret=secret)) for _ in tied
        ]
        tied = [side for side, score in zip(tied, scores, strict=True) if score == max(scores)]
    return tied[0]
