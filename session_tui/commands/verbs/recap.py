"""`recap`: a game session on one screen."""

from collections.abc import Iterable

from session_tui.campaign.answers import Fields
from session_tui.campaign.view import View
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.parse.parser import Parser
from session_tui.commands.registry import Group, verb
from session_tui.rules.value import number


@verb("recap", "[N]", "Tell the latest game session, or session N", Group.LOG, players=True)
class ShowRecap(Command, frozen=True):
    session: int | None = None

    @classmethod
    def parse(cls, parser: Parser) -> "ShowRecap":
        if not parser:
            return cls()
        parser.accept("session")
        return cls(number(parser.take("Which session?").text, "The session", 1, 999_999))

    def words(self, view: View) -> Iterable[str]:
        return [] if self.session is None else [str(self.session)]

    @property
    def only_reads(self) -> bool:
        return True

    def run(self, context: Context) -> Fields:
        from session_tui.memory import recap, recap_brief

        told = recap.recap_of(context.history, context.view, self.session)
        context.said += recap_brief.screen(told)
        return {"session": told.session.number}
