"""Rolls that leave something pending for a later one, such as aid and practice."""

from collections.abc import Iterable

from msgspec.structs import replace

from session_tui.campaign.events import Checked
from session_tui.campaign.state import State
from session_tui.campaign.view import View
from session_tui.commands.context import Context
from session_tui.commands.parse import options, rollers, vocabulary
from session_tui.commands.parse.parser import Parser
from session_tui.commands.parse.rollers import Roller
from session_tui.commands.registry import Group, kind
from session_tui.commands.rolling import term_words
from session_tui.commands.seat import Seat
from session_tui.commands.verbs.checks import Check
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import quoted
from session_tui.rules.rolls import Attempt
from session_tui.rules.terms import DIFFICULTY, Term, find


@kind("rehearse", Group.ROLLS, players=True, roller=True)
class Rehearse(Check, frozen=True):
    """A roll that prepares the roller's own next attempt."""

    @classmethod
    def parse(cls, parser: Parser) -> "Rehearse":
        if rollers.has_rival(parser):
            raise Refusal(f"'{parser.verb}' is for one roller, and takes no 'vs'.", word="vs")
        sides, terms = rollers.read_sides(parser, parser.verb)
        rollers.limit_players_modifiers(parser, terms)
        return cls(sides, terms)

    @property
    def form(self) -> str:
        return self.verb

    def outcome(
        self, context: Context, attempt: Attempt, event: Checked, state: State
    ) -> tuple[Checked, State]:
        served = (attempt.aided or attempt).who
        event = replace(event, aided=served.name if attempt.aided else "")
        if self.secret:
            context.notice("A secret roll leaves nothing pending; give its effect by hand.")
            return event, state
        return event, state.with_pending(served.id, context.rules.earned(attempt, event.rolls[0]))


@kind("assist", Group.ROLLS, players=True, roller=True)
class Assist(Rehearse, frozen=True):
    """A roll that prepares someone else's."""

    aided: int = 0

    @classmethod
    def parse(cls, parser: Parser) -> "Assist":
        use, fixed_skill = parser.verb, parser.rules.tables.verbs[parser.verb].skill
        who = rollers.read_who(parser)
        aided = parser.character("For whom?") if parser.accept("for") else None
        skill = fixed_skill or rollers.read_skill(parser, who)
        terms = list(rollers.read_roller_terms(parser, who, skill, use))
        if aided is None:
            if not parser.accept("for"):
                others = (each.name for each in parser.view.party if each.id != who.id)
                guess = next((f"for {quoted(name)}" for name in others), "")
                raise Unfinished(f"Say whom {who.name} helps: for WHO.", add=guess)
            aided = parser.character("For whom?")
            terms += options.read_terms(parser, use, rollers.matters(parser, who, skill, use))
        if aided.id == who.id:
            raise Refusal(f"{who.name} cannot {use} for themselves.")
        if aided.npc and DIFFICULTY in {
            o.slot for o in vocabulary.offered(parser.rules, Seat(), use)
        }:
            parser.referee_only(f"To {use} for an NPC")  # The difficulty would be the NPC's own.
        rollers.limit_players_modifiers(parser, tuple(terms))
        return cls((Roller(who.id, skill),), options.together(terms), aided=aided.id)

    def words(self, view: View) -> Iterable[str]:
        (roller,) = self.rollers
        skill = [] if view.rules.tables.verbs[self.verb].skill else [quoted(roller.skill)]
        aided = ["for", quoted(view.name(self.aided))]
        return [quoted(view.name(roller.who)), *skill, *aided, *term_words(view, self.terms)]

    def attempt(self, context: Context, roller: Roller) -> Attempt:
        """With the roll being helped: as the line describes it, or else as its task does."""
        attempt, truth = super().attempt(context, roller), context.truth
        terms = (*self.terms, *roller.terms)
        theirs = [
            task
            for task in truth.tasks
            if task.status == "running"
            and (self.secret or not task.secret)
            and any(side.id == self.aided for side in task.sides)
        ]
        if not find(terms, DIFFICULTY) and len({task.goal for task in theirs}) == 1:
            usual = Term(DIFFICULTY, context.rules.tables.usual_difficulty)
            terms = (usual, *theirs[0].terms, *terms)
        aided = context.state.characters[self.aided]
        return replace(attempt, aided=truth.attempt("check", aided, "", terms, secret=self.secret))
