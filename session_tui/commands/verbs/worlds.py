"""`world`: where the party is, given outright or looked up in the imported sectors."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from session_tui.campaign.entries import Message
from session_tui.campaign.reports import Fields
from session_tui.commands.context import Context
from session_tui.commands.parse.words import Words
from session_tui.commands.registry import verb
from session_tui.commands.verbs import scenes, tasks
from session_tui.common import names
from session_tui.common.prose import counted, listed
from session_tui.common.refusal import Refusal
from session_tui.common.text import excerpt, key, quoted
from session_tui.rules.traveller.worlds import UWP, World
from session_tui.store import sectors


@verb("world", "NAME [UWP] | HEX", "Set the current world", scenes.GROUP, asks=True)
def world(context: Context, words: Words) -> Fields:
    given = words.texts()
    if not given:
        if not (current := context.state.world):
            raise Refusal("No world is set. Set one with: world NAME UWP")
        context.said.append([(_described(current), "")])
    else:
        if UWP.fullmatch(given[-1]) and (given[1:] or not context.state.sectors):
            current = World(names.checked(" ".join(given[:-1]) or "World"), given[-1].upper())
        else:
            current = look_up(context, given, "world ")
        context.record(
            Message(f"The world is {_described(current)}"), replace(context.state, world=current)
        )
        tasks.mention_stale_prices(context)
    return {
        "name": current.name or current.hex,
        "uwp": current.uwp,
        "law": current.law,
        "tech": current.tech,
    }


def _described(world: World) -> str:
    law, tech = ("unknown" if digit is None else digit for digit in (world.law, world.tech))
    place = f" ({world.sector} {world.hex})" if world.sector else ""
    return f"{world}{place}: law {law}, TL {tech}"


def look_up(context: Context, given: Sequence[str], line: str) -> World:
    """By name or hex; `Sector/1910` tells namesakes apart. `line` leads up to the world's word."""
    text = " ".join(given)
    worlds = sectors.worlds(context.step.history.folder, context.state.sectors)
    if not worlds:
        if (current := context.state.world) and key(text) == key(current.name):
            return current
        advice = "Give its UWP, as in: world Regina A788899-C, or import its sector."
        raise Refusal(f"No world '{excerpt(text)}' is known. {advice}", word=given[-1])
    found = list({(w.name, w.hex, w.uwp): w for w in _matching(worlds, text)}.values())
    if len(found) > 1:
        one_hex = len({(w.sector, w.hex) for w in found}) < len(found)
        choices = {
            f"{w} in {w.sector} {w.hex}": line
            + quoted(f"{w.name if one_hex else w.sector}/{w.hex}")
            for w in found
        }
        advice = f"Say which, as in: {next(iter(choices.values()))}"
        message = f"'{text}' could be {listed(choices)}. {advice}"
        raise Refusal(message, word=text, choices=choices)
    return found[0]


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
    folder, imported = context.step.history.folder, dict(context.state.sectors)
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
