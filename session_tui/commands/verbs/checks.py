"""Checks: plain, opposed, for the whole party, and in answer to a call."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from msgspec.structs import replace

from session_tui.campaign import answers, clock, reports
from session_tui.campaign.answers import Fields
from session_tui.campaign.calls import Call
from session_tui.campaign.events import (
    Checked,
)
from session_tui.campaign.odds import RollOdds, odds_of
from session_tui.campaign.state import State
from session_tui.campaign.view import View
from session_tui.commands import rolling
from session_tui.commands.attacks import Attack
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.dice_source import Handful
from session_tui.commands.parse import lists, options, rollers
from session_tui.commands.parse.parser import PARTY, FirstRoller, Parser
from session_tui.commands.parse.rollers import Roller
from session_tui.commands.registry import Group, verb
from session_tui.commands.rolling import Rolling, side_words, term_words
from session_tui.common.refusal import Refusal
from session_tui.common.text import quoted
from session_tui.rules.rolls import Attempt
from session_tui.rules.terms import DICE, VARIATION, Terms, find, helper_skills, value_of

USAGE = "WHO SKILL [WORDS] [vs WHO SKILL | at WHO DICE]"


@verb(
    "check",
    USAGE,
    "Roll a check; the verb may be left out",
    Group.ROLLS,
    players=True,
    secret=True,
    roller=True,
)
class Check(Rolling, frozen=True):
    """A roll of a skill: by one, by rivals, or by several at once. Other rolls build on it."""

    party: bool = False
    """Whether several roll at once, each alone."""
    listed: bool = False
    """Whether they were a list or a group, and not the party."""
    attack: Attack | None = None
    call: int = 0
    """The call for a roll that it answers."""

    @classmethod
    def parse(cls, parser: Parser) -> Command:
        """A check of a skill that was asked for answers that call.

        The referee's does not if it has terms of its own.
        """
        check = cls.read(parser)
        if cls is not Check or (parser.seat.referee and not check._is_plain(parser)):
            return check
        roller = check.rollers[0]
        for call in parser.view.calls_of(roller.who):
            if call.skill == roller.skill:
                return AnswerCalls.of(parser, [call], check.terms)
        return check

    def _is_plain(self, parser: Parser) -> bool:
        only_dice = all(term.slot in (DICE, VARIATION) for term in self.terms)
        return only_dice and self.form == "check" and not (self.attack or parser.secret)

    @classmethod
    def read(cls, parser: Parser) -> Self:
        opposed, start = rollers.has_rival(parser), parser.at
        if parser.peek().is_keyword(PARTY):
            parser.referee_only("A check for the whole party")
        if parser.seat.referee and (named := lists.read(parser)).several:
            return cls._parse_several(parser, named)
        parser.at = start
        _refuse_if_aid(parser)
        if opposed:
            parser.referee_only("An opposed check")
        sides, terms = rollers.read_sides(parser, "opposed" if opposed else "check")
        parser.expect(["at"] if parser.seat.referee and not opposed else [])
        if not options.at_target(parser):
            return cls(sides, terms)
        if opposed:
            raise Refusal("An attack is against a difficulty, and not opposed.", word="at")
        attack = Attack.parse(parser, sides[0].who)
        terms = options.together([*terms, *options.read_terms(parser, "check")])
        return cls(sides, terms, attack=attack)

    @classmethod
    def _parse_several(cls, parser: Parser, named: lists.Listed) -> Self:
        cast = [parser.on_stage(who) for who in named.characters]
        listed = cast != [who for who in parser.view.party if parser.view.can_act(who)]
        parser.first_roller = FirstRoller(None, "", (), parser.at, named.ids if listed else ())
        held = {skill: 0 for who in cast for skill in who.skills}
        anyone = replace(cast[0], name=cast[0].group or "the party", skills=held)
        skill = rollers.read_skill(parser, anyone)
        terms = tuple(rollers.read_roller_terms(parser, anyone, skill, "check"))
        if helper_skills(terms):
            raise Refusal("In a party check each rolls alone.", word="with", instead=[""])
        if parser.peek().is_keyword("at", *options.VERSUS):
            word = parser.peek().text
            raise Refusal(f"'{word}' is for one roller, such as {cast[0].name}.", word=word)
        sides = tuple(Roller(who.id, rollers.held_as(who, skill)) for who in cast)
        return cls(sides, options.together(terms), party=True, listed=listed)

    def words(self, view: View) -> Iterable[str]:
        if self.party:
            who = lists.spell(view, [r.who for r in self.rollers]) if self.listed else PARTY
            return [who, quoted(self.rollers[0].skill), *term_words(view, self.terms)]
        attack = self.attack.words(view) if self.attack else []
        return [*side_words(view, self.rollers, self.terms), *attack]

    def handfuls(self, context: Context, rolls: Sequence[RollOdds]) -> list[Handful]:
        damage = [self.attack.handful(rolls[0], secret=self.secret)] if self.attack else []
        return [*super().handfuls(context, rolls), *damage]

    @property
    def form(self) -> str:
        if self.party:
            return PARTY
        return "opposed" if self.rollers[1:] else "check"

    def attempt(self, context: Context, roller: Roller) -> Attempt:
        who, terms = context.state.characters[roller.who], (*self.terms, *roller.terms)
        context.notice(*reports.withdrawn_notices(context.view, context.view.scene(who.id)))
        attempt = context.truth.attempt(self.form, who, roller.skill, terms, secret=self.secret)
        return rolling.check_helpers(attempt)

    def odds(self, context: Context) -> list[RollOdds]:
        attempts = [self.attempt(context, roller) for roller in self.rollers]
        rolls = odds_of(context.rules, _able(context, attempts) if self.party else attempts)
        if (typed := find(self.terms, VARIATION)) and not rolls[0].plan.duration:
            raise Refusal(
                f"{typed.word}= is for a duration; give one with time=N.", word=typed.word
            )
        context.notice(*context.rules.notices(rolls[0].attempt))
        named = [r.who for r in self.rollers] + ([self.attack.target] if self.attack else [])
        context.notice(*reports.absence_notices(context.view, named))
        return rolls

    def unable(self, context: Context, rolls: Sequence[RollOdds]) -> tuple[str, ...]:
        able = {roll.plan.id for roll in rolls}
        return tuple(context.truth.name(r.who) for r in self.rollers if r.who not in able)

    def run(self, context: Context) -> Fields:
        rolls = self.odds(context)
        self._mention_calls(context)
        self._mention_tasks(context)
        fallen = self.roll(context, rolls)
        made = (rolling.judge(context, *pair) for pair in zip(rolls, fallen, strict=False))
        event = Checked(tuple(made), unable=self.unable(context, rolls))
        if self.form == "opposed":
            event = self._with_winner(context, event)
        if duration := rolls[0].plan.duration:
            typed = value_of(self.typed(context, rolls), VARIATION)
            variation, seconds = rolling.time_taken(context, duration, typed, secret=self.secret)
            event = replace(event, variation=variation, seconds=seconds)
        state = context.state.without_calls(self.call) if self.call else context.state
        if not self.secret:
            for attempt, _, _ in rolls:
                state = state.with_pending(attempt.who.id, context.rules.unspent(attempt))
            by_referee = context.transaction.seat.referee and not self.call
            if event.seconds and by_referee and not find(self.terms, "meanwhile"):
                state = clock.move(state, state.clock + event.seconds)
        if self.attack:
            seen = self.attack.record(context, event, state, fallen[-1])
        else:
            seen = context.record(*self.outcome(context, rolls[0].attempt, event, state))
        assert isinstance(seen, Checked)
        return answers.check_fields(seen, context.view.notation)

    def _mention_calls(self, context: Context) -> None:
        """The referee's own roll of a skill that was asked for leaves the call waiting."""
        if self.call or not context.seat.referee:
            return
        rolled = [(roller.who, roller.skill) for roller in self.rollers]
        for call in context.view.calls:
            if (call.who, call.skill) in rolled:
                name = quoted(context.view.name(call.who))
                context.notice(f"That left a call waiting. Say roll for {name}, or unask {name}.")

    def _mention_tasks(self, context: Context) -> None:
        """A player may well take a check of a task's skill for their round of it."""
        who, skill = context.seat.who, self.rollers[0].skill
        for task in context.view.awaiting(who) if self.form == "check" else ():
            if any((side.id, side.skill) == (who, skill) for side in task.sides):
                line = reports.round_line(task, context.seat.name)
                context.notice(f"That did not count for {task.name}. For its round: {line}")

    def outcome(
        self, context: Context, attempt: Attempt, event: Checked, state: State
    ) -> tuple[Checked, State]:
        """What is recorded. A roll that prepares another adds to it."""
        return event, state

    def _with_winner(self, context: Context, event: Checked) -> Checked:
        plans = [roll.plan for roll in event.rolls]
        rolls, winner = context.rules.contest(
            event.rolls, lambda tied: rolling.roll_off(context, tied, plans, secret=self.secret)
        )
        name = None if winner is None else rolls[winner].plan.who
        return Checked(tuple(rolls), winner=name, tiebreak=tuple(context.tiebreak))


class AnswerCalls(Command, frozen=True):
    """Rolls what was asked for. Each call becomes a plain check, which the journal keeps."""

    calls: tuple[int, ...]
    terms: Terms = ()
    """Typed dice."""

    @classmethod
    def of(cls, parser: Parser, calls: Sequence[Call], terms: Terms) -> "AnswerCalls":
        if own := next((term for term in terms if term.slot not in (DICE, VARIATION)), None):
            message = f"The referee has set the terms of {calls[0].skill}, without {own}."
            raise Refusal(message, word=own.word, lines=["roll"])
        if terms and calls[0].blind and not parser.seat.referee:
            raise Refusal("The app rolls a blind roll.", word="dice", lines=["roll"])
        if terms and calls[1:]:
            raise Refusal("With typed dice, roll for one at a time.", word="dice")
        return cls(tuple(call.id for call in calls), terms)

    def words(self, view: View) -> Iterable[str]:
        calls = [view.state.calls[identity] for identity in self.calls]
        who = lists.spell(view, [call.who for call in calls])
        which = ["for", who] if self.verb == "roll" else [who, quoted(calls[0].skill)]
        return [*which, *map(str, self.terms)]

    def _checks(self, context: Context) -> Iterator[Check]:
        for call in [context.state.calls[identity] for identity in self.calls]:
            attack = Attack(call.target, call.damage) if call.target else None
            sides, terms = (Roller(call.who, call.skill),), (*call.terms, *self.terms)
            yield Check(sides, terms, attack=attack, call=call.id, verb="check", secret=call.blind)

    def preview(self, context: Context) -> None:
        table, rolls = context.as_referee(), []
        for check in self._checks(context):
            check.preview(table)
            is_open = not (check.secret or table.odds[0].plan.veiled)
            if is_open or context.seat.referee:
                rolls += table.odds
        context.odds = rolls

    def run(self, context: Context) -> Fields:
        each = []
        for check in self._checks(context):
            context.begin_line(check.stored())
            context.secret, context.to = check.secret, (check.rollers[0].who,)
            each.append(check.run(context))
        if not context.seat.referee:
            context.said.clear()  # Notices are about the terms, which are the referee's affair.
        return ({"rolls": each} if each[1:] else each[0]) | answers.call_fields(context.view)


def _refuse_if_aid(parser: Parser) -> None:
    """`Bram helps Kara Pilot` has a verb of its own, where the rules have one."""
    who, does, whom, *rest = [*(word.text for word in parser.words[parser.at :]), "", "", ""]
    if does.lower() in ("aids", "helps", "assists") and (aid := parser.rules.helpers_roll()):
        line = f"{aid} {who} {' '.join(rest).strip() or 'SKILL'} for {whom}"
        raise Refusal(f"Help is rolled with: {aid} WHO SKILL for WHO.", word=does, lines=[line])


def _able(context: Context, attempts: list[Attempt]) -> list[Attempt]:
    """Those of the party who may try. If nobody may, the check is refused."""
    able, refusals = [], []
    for attempt in attempts:
        try:
            context.rules.plan(attempt)
            able.append(attempt)
        except Refusal as refusal:
            refusals.append(refusal)
    if not able:
        raise refusals[0]
    context.notice(*map(str, refusals[:1]))
    return able
