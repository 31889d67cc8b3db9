"""`scene`: circumstances and modifiers that last until they are ended."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from session_tui.campaign import reports
from session_tui.campaign.events import (
    Named,
    SceneChanged,
)
from session_tui.campaign.state import SceneTerm
from session_tui.campaign.view import View
from session_tui.commands import task_steps
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.parse import lists, options, vocabulary
from session_tui.commands.parse.parser import Parser
from session_tui.commands.registry import Group, verb
from session_tui.common import names
from session_tui.common.refusal import Refusal
from session_tui.rules.characters import Character
from session_tui.rules.terms import Term, Terms, from_source, merged
from session_tui.rules.traveller import worlds


@verb(
    "scene",
    "WORDS [for WHO] | drop WORD | end",
    "Set circumstances and modifiers that last",
    Group.SCENE,
)
class Scene(Command, frozen=True):
    action: Literal["show", "set", "drop", "end"] = "show"
    terms: Terms = ()
    who: tuple[int, ...] = ()
    """Empty for everyone."""

    @classmethod
    def parse(cls, parser: Parser) -> "Scene":
        who = _read_whose(parser)
        action, held = _read_action(parser), tuple(item.term for item in parser.view.state.scene)
        terms: list[Term] = []
        while parser:
            if not who and (who := _read_whose(parser)):
                continue
            if action == "drop":
                terms += options.read_dropped(parser, held, "the scene")
            elif action == "set":
                terms.append(options.read_term(parser, "scene"))
            else:
                parser.finish()
        if action == "drop":
            if not terms:
                options.read_dropped(parser, held, "the scene")
            return cls(action, tuple(dict.fromkeys(terms)), who)
        parser.expect([*vocabulary.offers(parser, "scene"), "for"] if action == "set" else [])
        terms = list(from_source(options.together(terms), "scene"))
        return cls(action if terms or action == "end" else "show", tuple(terms), who)

    def words(self, view: View) -> Iterable[str]:
        action = [self.action] if self.action in ("drop", "end") else []
        whose = ["for", lists.spell(view, self.who)] if self.who else []
        return [*action, *map(str, self.terms), *whose]

    @property
    def only_reads(self) -> bool:
        return self.action == "show"

    def run(self, context: Context) -> None:
        for identity in self.who or (0,):
            self._run_for(context, context.state.characters.get(identity))
        task_steps.mention_stale_prices(context)

    def _run_for(self, context: Context, who: Character | None) -> None:
        view, scene = context.view, context.state.scene
        theirs = [item for item in scene if who is None or item.who == who.id]
        if self.action == "show":
            items = [
                reports.in_force(view, i.term) + (f" for {view.name(i.who)}" if i.who else "")
                for i in theirs
            ]
            context.said.append(
                [(f"Scene: {', '.join(items)}" if items else "No scene is set.", "")]
            )
            return
        # An NPC's circumstances are among its modifiers, which are the referee's alone.
        terms, for_npcs = self.terms, bool(who and who.npc)
        if self.action == "set":
            scene = self._with_terms(context, who.id if who else None)
        else:
            gone = [item for item in theirs if self.action == "end" or item.term in self.terms]
            scene = tuple(item for item in scene if item not in gone)
            if self.action == "drop":
                if who and not gone:
                    raise Refusal(f"{who.name} has no scene word '{terms[0]}' of their own.")
                party = {None, *(member.id for member in view.party)}
                public = [item for item in gone if item.who in party]
                terms, for_npcs = tuple(dict.fromkeys(i.term for i in public or gone)), not public
        event = SceneChanged(self.action, terms, Named.of(who) if who else None, for_npcs)
        context.record(event, replace(context.state, scene=scene), secret=bool(who and who.secret))

    def _with_terms(self, context: Context, who: int | None) -> tuple[SceneTerm, ...]:
        state = context.state
        for term in self.terms:
            option = context.rules.options.get(term.word)
            if option and option.world and not term.value:
                worlds.reading(state.world, option.world, term.word)
        theirs = merged(tuple(i.term for i in state.scene if i.who == who), self.terms)
        if len(theirs) > options.MOST_MODIFIERS:
            raise Refusal(
                f"A scene has at most {options.MOST_MODIFIERS} words. Drop some, or end it."
            )
        others = (item for item in state.scene if item.who != who)
        return (*others, *(SceneTerm(term, who) for term in theirs))


def _read_whose(parser: Parser) -> tuple[int, ...]:
    return lists.read(parser, "For whom?").ids if parser.accept("for") else ()


def _read_action(parser: Parser) -> Literal["set", "drop", "end"]:
    """Takes `end` or `drop`, or a prefix of one that no circumstance shares."""
    parser.expect(["end", "drop"])
    known = [
        "end",
        "drop",
        *(o.word for o in vocabulary.offered(parser.rules, parser.seat, "scene")),
    ]
    found = list(names.matching(parser.peek().text, {word: word for word in known}, inner=False))
    if options.is_option(parser.peek()) or found not in (["end"], ["drop"]):
        return "set"
    parser.take("")
    return "end" if found == ["end"] else "drop"
