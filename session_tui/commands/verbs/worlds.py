"""`world`: where the party is, given outright or looked up in the imported sectors."""

import re
from collections.abc import Iterable, Sequence
from itertools import count

from msgspec.structs import replace

from session_tui.campaign import clock
from session_tui.campaign.answers import Fields
from session_tui.campaign.events import Arrived, Message
from session_tui.campaign.state import State
from session_tui.campaign.view import View
from session_tui.commands import rolling, task_steps
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.dice_source import Handful, typed_faces
from session_tui.commands.parse import options
from session_tui.commands.parse.parser import Parser
from session_tui.commands.registry import Group, verb
from session_tui.common import names
from session_tui.common.prose import counted, listed
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import excerpt, key, quoted
from session_tui.rules.terms import Terms
from session_tui.rules.traveller.worlds import UWP, World
from session_tui.store import sectors


@verb("world", "NAME [UWP] | HEX", "Set the current world", Group.SCENE)
class SetWorld(Command, frozen=True):
    world: World | None = None

    @classmethod
    def parse(cls, parser: Parser) -> "SetWorld":
        return cls(_named(parser, [parser.take("").text for _ in parser.words]))

    def words(self, view: View) -> Iterable[str]:
        if self.world is None:
            return []
        return [quoted(address(self.world)), "" if self.world.sector else self.world.uwp]

    @property
    def only_reads(self) -> bool:
        return self.world is None

    def run(self, context: Context) -> Fields:
        if not (world := self.world or context.state.world):
            raise Refusal("No world is set. Set one with: world NAME UWP")
        if self.world:
            _arrive(context, Arrived(world), context.state)
        else:
            context.said.append([(world.description, "")])
        return fields(world)


@verb("jump", "WORLD [UWP]", "Spend a week or so in jump, and arrive at a world", Group.SCENE)
class Jump(SetWorld, frozen=True):
    terms: Terms = ()

    @classmethod
    def parse(cls, parser: Parser) -> "Jump":
        given: list[str] = []
        terms: Terms = ()
        while parser:
            if typed := options.read_typed_dice(parser):
                terms = options.together([*terms, *typed])
            elif given or not parser.accept("to"):
                given.append(parser.take("").text)
        if given[1:] and re.fullmatch("-?[0-9]", given[0]):
            raise Refusal("'jump' takes the world, and no distance.", word=given[0], instead=[""])
        if (world := _named(parser, given)) is None:
            raise Unfinished("To which world?")
        return cls(world, terms)

    def words(self, view: View) -> Iterable[str]:
        return [*super().words(view), *map(str, self.terms)]

    def _handful(self, context: Context) -> Handful:
        return rolling.free_handful(context.rules.tables.jump_hours, secret=False)

    def preview(self, context: Context) -> None:
        typed_faces([self._handful(context)], self.terms)

    def run(self, context: Context) -> Fields:
        assert self.world
        (faces,) = context.dice.roll([self._handful(context)], self.terms)
        roll, state = rolling.free_roll(context.rules.tables.jump_hours, faces), context.state
        seconds = 3600 * max(0, roll.total)
        parsecs = state.world.parsecs_to(self.world) if state.world else None
        event = Arrived(self.world, seconds, roll, parsecs)
        _arrive(context, event, clock.move(state, state.clock + seconds))
        return fields(self.world) | {"seconds": seconds, "parsecs": parsecs}


def _named(parser: Parser, given: Sequence[str]) -> World | None:
    if not given:
        parser.expect(world.name for world in parser.known_worlds() if world.name)
        return None
    if UWP.fullmatch(given[-1]) and (given[1:] or not parser.view.state.sectors):
        return World(names.checked(" ".join(given[:-1]) or "World"), given[-1].upper())
    return look_up(parser.known_worlds(), " ".join(given), f"{parser.verb} ")


def _arrive(context: Context, event: Arrived, state: State) -> None:
    visited = state.visited | {event.world.key or event.world.hex: event.world}
    context.record(event, replace(state, world=event.world, visited=visited))
    task_steps.mention_stale_prices(context)


def fields(world: World) -> Fields:
    return {"name": world.name or world.hex, "uwp": world.uwp, "law": world.law, "tech": world.tech}


def address(world: World) -> str:
    """What `look_up` finds a world by."""
    return f"{world.name or world.sector}/{world.hex}" if world.sector else world.name


def look_up(worlds: list[World], text: str, before: str = "", after: str = "") -> World:
    """By name or hex; `Sector/1910` tells namesakes apart. The line stands before and after it."""
    if not any(world.sector or names.begins(text, world.name) for world in worlds):
        advice = "Give its UWP, as in: world Regina A788899-C, or import its sector."
        raise Refusal(f"No world '{excerpt(text)}' is known. {advice}", word=text)
    found = list({(w.name, w.hex, w.uwp): w for w in _matching(worlds, text)}.values())
    if len(found) == 1:
        return found[0]
    one_hex = len({(w.sector, w.hex) for w in found}) < len(found)
    choices = {
        f"{w} in {w.sector} {w.hex}": before
        + quoted(f"{w.name if one_hex else w.sector}/{w.hex}")
        + after
        for w in found
    }
    message = f"'{text}' could be {listed(choices)}."
    raise Refusal(message, word=text, lines=choices.values(), choices=choices)


def _matching(worlds: list[World], text: str) -> list[World]:
    wanted = key(text)
    if found := [w for w in worlds if w.hex == text or (wanted and w.key == wanted)]:
        return found
    place, hex_ = wanted[:-4], wanted[-4:]
    at_hex = [w for w in worlds if w.hex == hex_] if place else []
    found = [w for w in at_hex if place in (key(w.sector), w.key)]
    if not found:
        found = [w for w in at_hex if names.begins(place, w.sector) or names.begins(place, w.name)]
    if found:
        return found
    close = {w.name: w.key for w in worlds if wanted in w.key and w.name}
    if not wanted or not names.matching(text, close):
        raise names.unknown(text, dict.fromkeys(w.name for w in worlds if w.name), "world")
    chosen = names.choose(text, close, "world")
    return [w for w in worlds if w.key == chosen]


def add_sector(context: Context, name: str, worlds: Sequence[World]) -> None:
    """A sector of the same name is replaced, unless its worlds show it to be another."""
    folder, imported = context.history.folder, dict(context.state.sectors)
    places = {(world.hex, world.key) for world in worlds}
    for copy in count(1):
        title = name if copy == 1 else f"{name} ({copy})"
        if not (known := names.exact(title, imported)):
            break
        old = {(world.hex, world.key) for world in sectors.worlds(folder, {known: imported[known]})}
        if 2 * len(old & places) >= min(len(old), len(places)):
            del imported[known]
            break
    imported[title] = sectors.save(folder, [replace(world, sector=title) for world in worlds])
    text = f"Sector {title} {'updated' if known else 'imported'}: {counted(len(worlds), 'world')}"
    context.record(Message("", text), replace(context.state, sectors=imported))
    context.said.append([(f"{text}. Go to one with: world NAME", "")])
