"""`next`: the next turn of a fight."""

from collections.abc import Iterable

from session_tui.campaign import answers
from session_tui.campaign.answers import Fields
from session_tui.campaign.view import View
from session_tui.commands import turns
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.parse import options
from session_tui.commands.parse.parser import Parser
from session_tui.commands.registry import Group, verb
from session_tui.commands.verbs.rounds import Round, rollers_of
from session_tui.common.refusal import Refusal
from session_tui.rules.terms import Terms


@verb("next", "", "The next turn; the last of a round also rolls the tasks", Group.FIGHTS)
class Next(Command, frozen=True):
    terms: Terms = ()
    """Typed dice, for the tasks."""

    @classmethod
    def parse(cls, parser: Parser) -> "Next":
        parser.at += parser.peek().is_keyword("turn")
        if parser.peek().is_keyword("round"):
            raise Refusal(
                "'next' is for a fight's next turn, and 'round' for tasks.", lines=["round"]
            )
        return cls(options.read_typed_dice(parser))

    def words(self, view: View) -> Iterable[str]:
        return map(str, self.terms)

    def _tasks_round(self, context: Context) -> Round | None:
        """The rolls that are left to make, if this turn is the last of its round."""
        view = context.truth
        ends_round = turns.following(view).round > turns.fight_of(view).round
        if ends_round and (rolls := rollers_of(view, view.due_in_fight())):
            return Round(rolls, self.terms, verb="round")
        if self.terms:
            raise Refusal("No task is rolled on this turn.", word="dice", instead=[""])
        return None

    def preview(self, context: Context) -> None:
        if rolls := self._tasks_round(context):
            rolls.preview(context)
        else:
            self.run(context)

    def run(self, context: Context) -> Fields:
        tasks: Fields = {}
        if rolls := self._tasks_round(context):
            context.begin_line(rolls.stored())
            tasks = rolls.run(context)
            context.begin_line(self.stored())
        turns.advance(context)
        return answers.fight_fields(context.view) | tasks
