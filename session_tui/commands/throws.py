"""Letting the dice fall. Every roll in the program passes through here."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from session_tui.campaign.prospects import Prospect
from session_tui.commands.cup import typed_faces
from session_tui.commands.turn import Turn
from session_tui.refusal import Refusal
from session_tui.rules.rolls import Duration, Roll
from session_tui.rules.terms import Terms, find


class Foreseen(Exception):
    """A line that was only being tried has reached its dice."""


def faces(
    turn: Turn, sides: Sequence[int], terms: Terms, secret: Sequence[bool] = ()
) -> tuple[list[int], bool]:
    """All the faces of a line, and whether they were typed."""
    if replay := turn.replay:
        return replay.faces, replay.typed
    typed = find(terms, "dice")
    given = typed_faces(typed.value, sides) if typed else []
    if turn.step.trial:
        raise Foreseen
    if typed:
        return given, True
    hidden = secret or [turn.secret] * len(sides)
    return [turn.step.cup.face(n, secret=s) for n, s in zip(sides, hidden, strict=True)], False


def throw(
    turn: Turn, prospects: Sequence[Prospect], terms: Terms, secret: Sequence[bool] = ()
) -> list[Roll]:
    turn.prospects = [p for p in prospects if turn.seat.referee or not p.plan.veiled]
    plans = [prospect.plan for prospect in prospects]
    if turn.replay and turn.replay.counts != (counts := [plan.count for plan in plans]):
        needed, had = (" and ".join(map(str, dice)) for dice in (counts, turn.replay.counts))
        raise Refusal(f"That would need other dice: {needed}, not {had}. Undo it and roll again.")
    sides = [plan.sides for plan in plans for _ in range(plan.count)]
    hidden = [flag for plan, flag in zip(plans, secret, strict=False) for _ in range(plan.count)]
    fallen, typed = faces(turn, sides, terms, hidden)
    stream = iter(fallen)
    return [
        replace(
            turn.rules.judge(plan, list(islice(stream, plan.count))),
            typed=typed and bool(plan.count),
            chance=round(odds.success, 6),
        )
        for _, plan, odds in prospects
    ]


def flux(turn: Turn, duration: Duration, given: int | None, *, secret: bool) -> int | None:
    """None where the duration does not vary."""
    if not duration.per_flux:
        return None
    earlier = turn.replay.fluxes.pop(0) if turn.replay and turn.replay.fluxes else None
    if given is not None or earlier is not None:
        return given if earlier is None else earlier
    if turn.replay:
        raise Refusal("That would need a Flux, which the roll did not have. Add one with flux=N.")
    return turn.step.cup.face(6, secret=secret) - turn.step.cup.face(6, secret=secret)


def tie_die(turn: Turn, sides: int, *, secret: bool) -> int:
    """Always rolled by the app. An amendment that leaves a tie as it was keeps its outcome."""
    earlier = turn.replay.tiebreak if turn.replay else []
    reuse = earlier and earlier[0] <= sides
    turn.tiebreak.append(earlier.pop(0) if reuse else turn.step.cup.face(sides, secret=secret))
    return turn.tiebreak[-1]


def roll_off(turn: Turn, tied: Sequence[int], *, secret: bool) -> int:
    """Equals roll again until one stands alone."""
    while len(tied) > 1:
        scores = [turn.rules.roll_off(lambda n: tie_die(turn, n, secret=secret)) for _ in tied]
        tied = [side for side, score in zip(tied, scores, strict=True) if score == max(scores)]
    return tied[0]
