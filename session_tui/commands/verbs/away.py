"""`away` and `back`: who is present."""

from collections.abc import Iterable

from msgspec.structs import replace

from session_tui.campaign.answers import Fields
from session_tui.campaign.events import (
    Named,
    WentAway,
)
from session_tui.campaign.view import View
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.parse import lists
from session_tui.commands.parse.parser import Parser
from session_tui.commands.registry import Group, verb
from session_tui.commands.verbs import characters
from session_tui.common.refusal import Refusal


@verb("back", "WHO", "Bring back someone who was away", Group.CHARACTERS)
@verb("away", "WHO", "Leave someone out of the party's rolls and of fights", Group.CHARACTERS)
class Away(Command, frozen=True):
    who: tuple[int, ...]

    @classmethod
    def parse(cls, parser: Parser) -> "Away":
        return cls(lists.read(parser, down=True, away=True).ids)

    def words(self, view: View) -> Iterable[str]:
        return [lists.spell(view, self.who)]

    def run(self, context: Context) -> Fields:
        back, cast = self.verb == "back", [context.state.characters[i] for i in self.who]
        if not (moving := [who for who in cast if who.away == back]):
            raise Refusal(f"{cast[0].name} is {'not away' if back else 'away already'}.")
        for who in moving:
            context.record_for(WentAway(Named.of(who), back), replace(who, away=not back))
        return characters.answer(context, [who.id for who in moving])
