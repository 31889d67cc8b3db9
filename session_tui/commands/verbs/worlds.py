"""`world`: where the party is, given outright or looked up in the imported sectors."""

from collections.abc import Iterable, Sequence
from itertools import count

from msgspec.structs import replace

from session_tui.campaign.events import Arrived, Message
from session_tui.campaign.reports import Fields
from session_tui.campaign.view import View
from session_tui.commands import task_steps
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.parse.parser import Parser
from session_tui.commands.registry import Group, verb
from session_tui.common import names
from session_tui.common.prose import counted, listed
from session_tui.common.refusal import Refusal
from session_tui.common.text import excerpt, key, quoted
from session_tui.rules.traveller.worlds import UWP, World
from session_tui.store import sectors


@verb("world", "NAME [UWP] | HEX", "Set the current world", Group.SCENE)
class SetWorld(Command, frozen=True):
    world: World | None = None

    @classmethod
    def parse(cls, parser: Parser) -> "SetWorld":
        if not (given := [parser.take("").text for _ in parser.words]):
            parser.expect(world.name for world in parser.known_worlds() if world.name)
            return cls()
        if UWP.fullmatch(given[-1]) and (given[1:] or not parser.view.state.sectors):
            return cls(World(names.checked(" ".join(given[:-1]) or "World"), given[-1].upper()))
        return cls(look_up(parser.known_worlds(), " ".join(given), "world "))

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
            context.record(Arrived(world), replace(context.state, world=world))
            task_steps.mention_stale_prices(context)
        else:
            context.said.append([(world.description, "")])
        return {
            "name": world.name or world.hex,
            "uwp": world.uwp,
            "law": world.law,
            "tech": world.tech,
        }


def address(world: World) -> str:
    """What `look_up` finds a world by."""
    return f"{world.name or world.sector}/{world.hex}" if world.sector else world.name


def look_up(worlds: list[World], text: str, before: str = "", after: str = "") -> World:
    """By name or hex; `Sector/1910` tells namesakes apart. The line stands before and after it."""
    if not any(world.sector or world.key == key(text) for world in worlds):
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
    if found := found or [
        w for w in at_hex if names.begins(place, w.sector) or names.begins(place, w.name)
    ]:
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
