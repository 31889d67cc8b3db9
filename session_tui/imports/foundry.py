"""Actors of the two Foundry VTT systems for 2D6 Traveller, twodsix and mgt2e."""

import re
from collections.abc import Iterator

from session_tui.common.text import key
from session_tui.imports import grids, heads
from session_tui.imports.records import Reading, Record, WrittenSkill
from session_tui.imports.trees import Node
from session_tui.rules.traveller import upp
from session_tui.rules.traveller.wounds import POOLS

_TWODSIX = ("strength", "dexterity", "endurance", "intelligence", "education", "socialStanding")
_USUAL_PSI = "7"
"""Every twodsix actor has a Psi score, and this is the one that nobody chose."""
_PSIONIC = re.compile("psi|telepathy|clairvoyance|telekinesis|awareness|teleportation")
_NOT_HELD = "-3"
_MISSPELT = {"Vetinary": "Veterinary", "Psycology": "Psychology", "Linquistics": "Linguistics"}
_NO_CHARACTERS = {
    "ship": "a ship",
    "spacecraft": "a ship",
    "vehicle": "a vehicle",
    "space-object": "an object in space",
    "swarm": "a swarm of craft",
    "world": "a world",
    "package": "a package for building characters",
    "creature": "a creature with no characteristics",
}


def latest(documents: list[Node]) -> list[Node]:
    """A `.db` file gains a line whenever an actor is changed or deleted, and the last counts."""
    deleted = {each.at("_id").text for each in documents if _is(each, "$$deleted")}
    last: dict[object, Node] = {}
    for at, each in enumerate(documents):
        if (identity := each.at("_id").text) not in deleted:
            last[(identity, each.at("name").text) if identity else at] = each
    return list(last.values())


def what_else(node: Node) -> str:
    """What one of Foundry's documents is, if it is surely no character."""
    kind = node.at("type").text
    is_empty = not any(
        isinstance(each.value, list) and each.value for each in node.entries.values()
    )
    if (kind == "Actor" and is_empty) or node.at("name").text == "#[CF_tempEntity]":
        return "a folder"
    return _NO_CHARACTERS.get(kind, "") if isinstance(_system(node).value, dict) else ""


def read(actor: Node, reading: Reading) -> Record | None:
    """None unless it is an actor of either system."""
    scores = _system(actor).at("characteristics")
    record = Record(actor.at("name").text, actor.line)
    if not (record.name or actor.at("type").text):
        return None
    if all(scores.at(name, "value").text for name in _TWODSIX[:3]):
        _read_twodsix(actor, record, reading)
    elif all(scores.at(name.upper(), "value").text for name in POOLS):
        _read_mgt2e(actor, record, reading)
    else:
        return None
    return record


def _read_twodsix(actor: Node, record: Record, reading: Reading) -> None:
    system = _system(actor)
    scores, items = system.at("characteristics").entries, _items(actor)
    ours = dict(zip(_TWODSIX, upp.SCORES, strict=True))
    record.scores = {ours[name]: _value(scores[name]) for name in ours if name in scores}
    damage = {ours.get(name, name): _value(score, "damage") for name, score in scores.items()}
    _take_wounds(record, damage, reading)
    record.home = heads.world(system.at("homeWorld").text)
    for item in items:
        name, level = item.at("name").text, _value(_system(item))
        is_untrained = key(name) == "untrained" or _is(item, "flags", "twodsix", "untrainedSkill")
        if item.at("type").text == "skills" and level != _NOT_HELD and not is_untrained:
            record.skills.append(WrittenSkill(name, level or "?", item.line))
    talents = [*(item.at("type").text for item in items), *(s.name for s in record.skills)]
    psi = _value(system.at("characteristics", "psionicStrength"))
    if psi not in ("", "0") and (psi != _USUAL_PSI or any(map(_PSIONIC.match, map(key, talents)))):
        record.fields[upp.PSI] = psi


def _read_mgt2e(actor: Node, record: Record, reading: Reading) -> None:
    system = _system(actor)
    scores = {name.lower(): score for name, score in system.at("characteristics").entries.items()}
    record.scores = {name: _value(scores[name]) for name in upp.SCORES if name in scores}
    if (psi := _value(system.at("characteristics", "PSI"))) not in ("", "0"):
        record.fields[upp.PSI] = psi
    damage = {name.lower(): _value(lost) for name, lost in system.at("damage").entries.items()}
    if actor.at("type").text != "traveller" and set(damage.values()) <= {"", "0"}:
        damage = {"": _value(system.at("hits"), "damage")}  # An NPC has one pool of hits.
    _take_wounds(record, damage, reading)
    record.home = heads.world(system.at("sophont", "homeworld").text)
    for identity, skill in system.at("skills").entries.items():
        if identity != "untrained" and _is(skill, "trained"):
            record.skills += _mgt2e_levels(_name(identity, skill), skill)


def _mgt2e_levels(name: str, skill: Node) -> Iterator[WrittenSkill]:
    """A sheet lists every speciality. Those at 0 go without saying, unless they are marked."""
    held = [
        WrittenSkill(f"{name} ({_name(identity, each)})", _value(each) or "0", each.line)
        for identity, each in skill.at("specialities").entries.items()
        if _value(each) not in ("", "0") or _is(each, "trained")
    ]
    if (level := _value(skill) or "0") != "0" or not held:
        yield WrittenSkill(name, level, skill.line)
    yield from held


def _name(identity: str, skill: Node) -> str:
    """`Civil Engineering` for `civilEngineering`, unless it has a label of its own."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", identity)
    name = skill.at("label").text or words.title()
    return _MISSPELT.get(name, name)


def _take_wounds(record: Record, damage: dict[str, str], reading: Reading) -> None:
    record.wounds = {}
    for pool, lost in damage.items():
        if lost in ("", "0"):
            continue
        if pool in ("", *POOLS) and lost.isdecimal():
            record.wounds[pool] = lost
        else:
            why = "a wound here is a whole number off End, Str or Dex."
            reading.skip_part(record.line, record, f"{pool} damage {lost}".strip(), why)


def _system(document: Node) -> Node:
    """Before Foundry 10 it was called `data`."""
    return document.entries.get("system") or document.at("data")


def _items(actor: Node) -> list[Node]:
    items = actor.at("items").value
    return items if isinstance(items, list) else []


def _is(node: Node, *path: str) -> bool:
    return node.at(*path).text == "true"


def _value(node: Node, label: str = "value") -> str:
    return grids.whole(node.at(label).text.removeprefix("+"))
