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


@verb(
    "next", "", "End the turn; the last of a round also rolls the tasks", Group.FIGHTS, players=True
)
class Next(Command, frozen=True):
    terms: Terms = ()
    """Typed dice, for the tasks."""

    @classmethod
    def parse(cls, parser: Parser) -> "Next":
        parser.skip("turn")
        if parser.peek().is_keyword("round"):
            raise Refusal(
                "'next' is for a fight's next turn, and 'round' for tasks.", lines=["round"]
            )
        if parser.seat.referee:
            return cls(options.read_typed_dice(parser))
        turns.fight_of(parser.view)
        if not (turn := parser.view.turn) or turn.id != parser.seat.who:
            whose = f"{turn.name}'s turn" if turn else "not your turn"
            raise Refusal(f"It is {whose}. A player ends only their own.")
        return cls()

    def words(self, view: View) -> Iterable[str]:
        return map(str, self.terms)

    def _tasks_round(self, context: Context) -> Round | None:
        """The rolls that are left to make, if this turn is the last of its round."""
        view = context.truth
        ends_round = (
            turns.following(view, context.transaction.seat.who).round > turns.fight_of(view).round
        )
        if ends_round and (rolls := rollers_of(view, view.due_in_fight())):
            return Round(rolls, self.terms, verb="round")
        if self.terms:
            raise Refusal("No task is rolled on this turn.", word="dice", instead=[""])
        return None

    def preview(self, context: Context) -> None:
        if context.seat.referee and (rolls := self._tasks_round(context)):
            rolls.preview(context)
        else:
            turns.advance(context.as_referee(), context.seat.who)

    def run(self, context: Context) -> Fields:
        table, tasks = context.as_referee(), Fields()
        if rolls := self._tasks_round(table):
            table.begin_line(rolls.stored())
            tasks = {"tasks": rolls.run(table)["tasks"]}
            table.begin_line(self.stored())
        turns.advance(table, context.seat.who)
        return answers.fight_fields(context.view) | (tasks if context.seat.referee else {})
