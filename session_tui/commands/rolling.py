"""What every command that rolls dice shares. All dice in the program fall through here."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from session_tui.campaign import reports
from session_tui.campaign.events import DiceRolled
from session_tui.campaign.odds import RollOdds
from session_tui.campaign.view import View
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.dice_source import Faces, Handful, typed_faces, with_time_die
from session_tui.commands.parse.rollers import Roller
from session_tui.common.refusal import Refusal
from session_tui.common.text import quoted
from session_tui.rules import dice
from session_tui.rules.rolls import Attempt, Duration, Plan, Roll
from session_tui.rules.terms import MODIFIER, Terms


class Rolling(Command, frozen=True):
    """A command that rolls for some characters. `amend` edits these fields and runs it again."""

    rollers: tuple[Roller, ...] = ()
    terms: Terms = ()
    """Those that hold for every roller."""

    def odds(self, context: Context) -> list[RollOdds]:
        """Each roll that it makes, before any die falls."""
        raise NotImplementedError

    def handfuls(self, context: Context, rolls: Sequence[RollOdds]) -> list[Handful]:
        pairs = zip(rolls, self.secrecy(context), strict=False)
        return [_handful(roll.plan, secret=secret) for roll, secret in pairs]

    def secrecy(self, context: Context) -> Iterable[bool]:
        """Whether each roll is secret."""
        return [self.secret] * len(self.rollers)

    def preview(self, context: Context) -> None:
        rolls = self.odds(context)
        context.odds = [roll for roll in rolls if context.seat.referee or not roll.plan.veiled]
        typed_faces(self.handfuls(context, rolls), self.typed(context, rolls))

    def roll(self, context: Context, rolls: Sequence[RollOdds]) -> list[Faces]:
        return context.dice.roll(self.handfuls(context, rolls), self.typed(context, rolls))

    def typed(self, context: Context, rolls: Sequence[RollOdds]) -> Terms:
        """The line's terms, in which a face that was typed for the duration stands apart."""
        if context.rules.time_die and any(roll.plan.duration for roll in rolls):
            return with_time_die(self.terms, self.handfuls(context, rolls), context.rules.time_die)
        return self.terms


def _handful(plan: Plan, *, secret: bool) -> Handful:
    dice, needs_faces = [plan.sides] * plan.count, bool(plan.hidden or plan.keep)
    return Handful(dice, secret, plan.veiled, needs_faces, kept=abs(plan.keep))


def judge(context: Context, roll: RollOdds, faces: Faces) -> Roll:
    judged, chance = context.rules.judge(roll.plan, faces.faces), round(roll.odds.success, 6)
    return replace(judged, dice=faces.known, typed=faces.typed, pips=faces.pips, chance=chance)


def free_handful(expression: str, *, secret: bool, veiled: bool = False) -> Handful:
    read, _ = dice.read(expression)
    return Handful(read.sides, secret, veiled, needs_faces=not read.summed)


def free_roll(expression: str, faces: Faces, terms: Terms = ()) -> DiceRolled:
    """What free dice come to, with any modifiers among the terms."""
    read, _ = dice.read(expression)
    added = [term for term in terms if term.slot == MODIFIER]
    total = read.total(faces.faces) + sum(int(term.word) for term in added)
    written = " ".join([expression, *map(str, added)])
    return DiceRolled(written, faces.known, read.sides, total, typed=faces.typed, pips=faces.pips)


def side_words(view: View, rollers: Sequence[Roller], terms: Terms) -> Iterator[str]:
    """`WHO SKILL WORDS vs WHO SKILL WORDS`, in full."""
    for at, roller in enumerate(rollers):
        if at:
            yield "vs"
        yield from (quoted(view.name(roller.who)), quoted(roller.skill))
        yield from term_words(view, roller.terms)
    yield from term_words(view, terms)


def term_words(view: View, terms: Terms) -> list[str]:
    return [reports.spelt(view, term) for term in terms]


def check_helpers(attempt: Attempt) -> Attempt:
    if any(helper.id == attempt.who.id for helper in attempt.helpers):
        raise Refusal(f"{attempt.who.name} cannot be their own helper.", word="with")
    return attempt


def time_taken(
    context: Context, duration: Duration, typed: int | None, *, secret: bool
) -> tuple[int | None, int]:
    """The variation, or None where the duration has none, and the seconds."""
    variation = context.dice.variation(context.rules, typed, secret) if duration.step else None
    return variation, duration.seconds(variation or 0)


def tie_die(context: Context, sides: int, *, secret: bool) -> int:
    context.tiebreak.append(context.dice.tie_die(sides, secret))
    return context.tiebreak[-1]


def roll_off(
    context: Context, tied: Sequence[int], plans: Sequence[Plan] = (), *, secret: bool
) -> int:
    """Equals roll again until one stands alone. A contest has a plan for each of its sides."""

    def die(sides: int) -> int:
        return tie_die(context, sides, secret=secret)

    while len(tied) > 1:
        scores = [context.rules.roll_off(die, plans[side] if plans else None) for side in tied]
        tied = [side for side, score in zip(tied, scores, strict=True) if score == max(scores)]
    return tied[0]
