"""`world`: where the party is, given outright or looked up in the imported sectors."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from session_tui import names
from session_tui.campaign.entries import Told
from session_tui.campaign.reports import Fields
from session_tui.commands import scenes, tasks
from session_tui.commands.registry import verb
from session_tui.commands.turn import Turn
from session_tui.commands.words import Words
from session_tui.prose import counted, listed
from session_tui.refusal import Refusal
from session_tui.rules.worlds import UWP, World
from session_tui.store import atlas
from session_tui.text import excerpt, key, quoted


@verb("world", "NAME [UWP] | HEX", "Set the current world", scenes.GROUP, asks=True)
def world(turn: Turn, words: Words) -> Fields:
    given = words.texts()
    if not given:
        if not (current := turn.state.world):
            raise Refusal("No world is set. Set one with: world NAME UWP")
        turn.said.append([(_described(current), "")])
    else:
        if UWP.fullmatch(given[-1]) and (given[1:] or not turn.state.sectors):
            current = World(names.checked(" ".join(given[:-1]) or "World"), given[-1].upper())
        else:
            current = look_up(turn, given, "world ")
        turn.record(Told(f"The world is {_described(current)}"), replace(turn.state, world=current))
        tasks.mention_stale_prices(turn)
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


def look_up(turn: Turn, given: Sequence[str], line: str) -> World:
    """By name or hex; `Sector/1910` tells namesakes apart. `line` leads up to the world's word."""
    text = " ".join(given)
    worlds = atlas.worlds(turn.step.history.folder, turn.state.sectors)
    if not worlds:
        if (current := turn.state.world) and key(text) == key(current.name):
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


def add_sector(turn: Turn, name: str, worlds: Sequence[World]) -> None:
    """A sector of the same name is replaced, unless its worlds show it to be another."""
    folder, sectors = turn.step.history.folder, dict(turn.state.sectors)
    places = {(world.hex, world.key) for world in worlds}
    for copy in count(1):
        title = name if copy == 1 else f"{name} ({copy})"
        if not (known := names.exact(title, sectors)):
            break
        old = {(world.hex, world.key) for world in atlas.worlds(folder, {known: sectors[known]})}
        if 2 * len(old & places) >= min(len(old), len(places)):
            del sectors[known]
            break
    sectors[title] = atlas.shelve(folder, [replace(world, sector=title) for world in worlds])
    text = f"Sector {title} {'updated' if known else 'imported'}: {counted(len(worlds), 'world')}"
    turn.record(Told("", text), replace(turn.state, sectors=sectors))
    turn.said.append([(f"{text}. Go to one with: world NAME", "")])
