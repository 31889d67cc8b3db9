"""`fight`: rolling initiative, and ending a fight."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal

from msgspec.structs import replace

from session_tui.campaign import answers, reports
from session_tui.campaign.answers import Fields
from session_tui.campaign.events import (
    FightChanged,
    InitiativeRoll,
    Named,
)
from session_tui.campaign.fights import MOST_COMBATANTS, Combatant, Fight
from session_tui.campaign.view import View
from session_tui.commands import rolling, turns
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.dice_source import Faces, Handful, typed_faces
from session_tui.commands.parse import lists, options, sheet_words
from session_tui.commands.parse.parser import Parser
from session_tui.commands.registry import Group, verb
from session_tui.common import names
from session_tui.common.patterns import lazy_pattern
from session_tui.common.refusal import Refusal
from session_tui.common.text import quoted
from session_tui.rules.characters import Character
from session_tui.rules.terms import (
    Terms,
)
from session_tui.rules.value import number

_INITIATIVE = lazy_pattern(r"init(?:iative)?(?P<change>[+\-−]?=.*)?", re.IGNORECASE)
_HIGHEST = 999


@verb(
    "fight",
    "[WHO] [init=N] | end",
    "Roll initiative, bring more into the fight, show it, or end it",
    Group.FIGHTS,
    players=True,
)
class FightCommand(Command, frozen=True):
    action: Literal["show", "join", "end"] = "show"
    who: tuple[int, ...] = ()
    """Empty for all who can act."""
    initiative: int | None = None
    terms: Terms = ()

    @classmethod
    def parse(cls, parser: Parser) -> "FightCommand":
        if not parser and (parser.view.state.fight or not parser.seat.referee):
            parser.expect(["end", *parser.view.cast_ids] if parser.seat.referee else [])
            return cls()
        parser.referee_only("Running a fight")
        if parser.accept("end", "stop", "over"):
            return cls("end")
        if parser.peek().is_keyword("remove", "drop", "leave") and parser.peek(1).text:
            line = f"away {parser.line[parser.peek(1).start :]}"
            raise Refusal("Whoever is away takes no part in a fight.", lines=[line])
        if not names.exact(parser.peek().text, parser.view.cast_ids):
            parser.accept("all", "start", "everyone")
        parser.expect(lists.known(parser.view))
        if (terms := options.read_typed_dice(parser)) or not parser:
            return cls("join", terms=terms)
        return cls.for_those(parser, lists.read(parser).characters)

    @classmethod
    def for_those(cls, parser: Parser, cast: Sequence[Character]) -> "FightCommand":
        """Reads what follows WHO."""
        parser.verb, ids = "fight", tuple(parser.on_stage(who).id for who in cast)
        if away := next((who for who in cast if who.away), None):
            raise Refusal(f"{away.name} is away. First: back {quoted(away.name)}")
        if not gives_initiative(parser):
            return cls("join", ids, terms=options.read_typed_dice(parser))
        text = parser.take("").text
        value = text.partition("=")[2] or parser.take("Which number?").text
        if change := sheet_words.read_change(text):
            held = {c.initiative for who, c in parser.view.order if who.id in ids}
            if len(held) != 1:
                raise Refusal("There is no one initiative to change. Give it outright.", word=text)
            value = str(held.pop() + change[1])
        return cls("join", ids, number(value, "An initiative", -_HIGHEST, _HIGHEST))

    def words(self, view: View) -> Iterator[str]:
        everyone = "all" if self.action == "join" and view.state.fight else ""
        yield "end" if self.action == "end" else lists.spell(view, self.who) or everyone
        if self.initiative is not None:
            yield f"init={self.initiative}" if self.initiative >= 0 else f"init {self.initiative}"
        yield from map(str, self.terms)

    @property
    def only_reads(self) -> bool:
        return self.action == "show"

    def preview(self, context: Context) -> None:
        if self.action == "join" and self.initiative is None:
            typed_faces([_handful(context, team) for team in self._teams(context)], self.terms)
        else:
            self.run(context)

    def run(self, context: Context) -> Fields:
        if self.action == "join":
            self._join(context)
        elif self.action == "end":
            _end(context)
        else:
            turns.fight_of(context.view)
            context.said += reports.fight_lines(context.view)
        return answers.fight_fields(context.view)

    def _teams(self, context: Context) -> list[list[Character]]:
        """Those who come in, each group together, since it rolls once."""
        view, fight = context.truth, context.state.fight
        cast = [view.state.characters[i] for i in self.who] or list(filter(view.can_act, view.cast))
        if fight and self.initiative is None:
            cast = [who for who in cast if who.id not in fight.ids]
        if fight and not cast:
            raise Refusal("They are in the fight already. To move one: set WHO init=N")
        if not fight and not any(view.can_act(who) and not who.secret for who in cast):
            raise Refusal("A fight needs someone who can act, and whom the players can see.")
        if len({who.id for who in (*cast, *(who for who, _ in view.order))}) > MOST_COMBATANTS:
            raise Refusal(f"A fight has at most {MOST_COMBATANTS} combatants.")
        teams: dict[object, list[Character]] = {}
        for who in cast:
            teams.setdefault((who.group or who.id, who.secret), []).append(who)
        return list(teams.values())

    def _join(self, context: Context) -> None:
        teams, begins = self._teams(context), context.state.fight is None
        rolled: dict[bool, list[InitiativeRoll]] = {}
        for team, faces in zip(teams, self._dice(context, teams), strict=True):
            rolled.setdefault(team[0].secret, []).extend(self._rolls(context, team, faces))
        for secret, rolls in sorted(rolled.items()):
            placed = (_combatant(context, who.id, r.total) for r in rolls for who in r.who)
            fight = (context.state.fight or Fight()).with_combatants(placed)
            event = FightChanged("start" if begins and not secret else "join", tuple(rolls))
            context.record(event, replace(context.state, fight=fight), secret=secret)
        turns.reorder(context, [who for team in teams for who in team])

    def _dice(self, context: Context, teams: list[list[Character]]) -> Sequence[Faces | None]:
        if self.initiative is not None:
            return [None] * len(teams)
        return context.dice.roll([_handful(context, team) for team in teams], self.terms)

    def _rolls(
        self, context: Context, team: list[Character], faces: Faces | None
    ) -> Iterator[InitiativeRoll]:
        """Each adds their own modifier to the group's dice."""
        for rule, alike in groupby(team, context.rules.initiative):
            named = tuple(map(Named.of, alike))
            if faces is None:
                yield InitiativeRoll(named, self.initiative or 0)
            else:
                roll = rolling.free_roll(f"{rule.dice}{rule.modifier:+}".removesuffix("+0"), faces)
                yield InitiativeRoll(named, roll.total, roll)


def gives_initiative(parser: Parser) -> bool:
    parser.expect(["init="] if parser.view.state.fight else [])
    return bool(_INITIATIVE.fullmatch(parser.peek().text))


def _handful(context: Context, team: Sequence[Character]) -> Handful:
    first = team[0]
    expression = context.rules.initiative(first).dice
    return rolling.free_handful(expression, secret=first.secret, veiled=first.npc)


def _combatant(context: Context, identity: int, initiative: int) -> Combatant:
    """A tie goes to the higher score, then to the party, then to whoever was known first."""
    who = context.state.characters[identity]
    score = context.rules.initiative(who).tiebreak
    return Combatant(identity, initiative, (score, int(not who.npc), -who.place))


def _end(context: Context) -> None:
    """Conditions that were counted in rounds go on by the clock."""
    fight, state = turns.fight_of(context.truth), context.state
    cast = (
        replace(who, tags=tuple(replace(tag, round=0, turn=0) for tag in who.tags))
        for who in state.characters.values()
    )
    event = FightChanged("end", round=fight.round)
    context.record(event, replace(state.with_characters(*cast), fight=None))
