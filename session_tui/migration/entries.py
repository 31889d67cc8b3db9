"""What the entries of format 1 become."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any, TypeAlias

import msgspec
from msgspec import Raw, Struct, json
from msgspec.structs import replace

from session_tui.campaign.entries import Entry
from session_tui.campaign.events import TaskStatus
from session_tui.campaign.state import Session
from session_tui.campaign.visibility import with_guarded_remarks
from session_tui.common.compact import compact, defaults_of
from session_tui.common.text import key
from session_tui.migration.commands import Cast, command_of
from session_tui.rules.characters import Character, Pending, Trait
from session_tui.rules.rolls import Plan, Roll
from session_tui.rules.tasks import Side, Task
from session_tui.rules.terms import Term

Document: TypeAlias = dict[str, Any]

_RENAMED = {"boons": "pending", "dc": "goal", "flux": "variation", "lasts": "source"}
_TASK_ACTIONS = {
    "begins": "start",
    "is edited": "edit",
    "is re-priced": "reprice",
    "is paused": "pause",
    "resumes": "resume",
    "is given up": "abandon",
    "comes to light": "reveal",
}
_TASK_TEXT = re.compile(rf"({'|'.join(_TASK_ACTIONS)})(?:: | at )?(.*)")
_WOUND = re.compile(r".* (takes|heals) ([0-9]+): (\w+) ([0-9]+)/([0-9]+)")
_SESSION = re.compile(r"Session ([0-9]+) (starts|ends)(?:: (.*))?")


def upgraded(documents: Iterable[Document], rules: str) -> Iterator[Entry]:
    """Today's entry for each of format 1, in order. A damaged campaign's come with gaps.

    Each result keeps its number and its time, and depends only on its line and those before it,
    and not on any rule table. Two copies of a campaign that are upgraded apart are then still one
    history.
    """
    cast: Cast = {}
    for _, its_documents in groupby(documents, lambda d: d["n"] - d.get("part", 0)):
        line = [_entry(document, cast) for document in its_documents]
        if command := command_of(line, cast, rules):
            line[0] = replace(line[0], command=Raw(json.encode(compact(command))))
        yield from with_guarded_remarks([_amending_its_own(entry, len(line)) for entry in line])


def _amending_its_own(entry: Entry, length: int) -> Entry:
    """Format 1 amended a round of several tasks as a whole, and pointed at its last entry."""
    return (
        replace(entry, amends=entry.amends - (length - 1 - entry.part)) if entry.amends else entry
    )


def _entry(document: Document, cast: Cast) -> Entry:
    change = document["change"] = _renamed(document.get("change", {}))
    for field in _UPGRADES.keys() & change.keys():
        change[field] |= {at: _UPGRADES[field](each) for at, each in change[field].items() if each}
    if world := change.get("world"):
        change["visited"] = {key(world["name"] or world.get("hex", "")): world}
    for item in change.get("scene", ()):
        item["term"] = _row(Term, _renamed(item["term"]))
    sheets = change.get("characters", {})
    changed = {int(at): who and msgspec.convert(who, Character) for at, who in sheets.items()}
    cast |= {identity: who for identity, who in changed.items() if who}
    document["event"] = _event(document, cast)
    for identity, who in changed.items():
        if not who:
            cast.pop(identity, None)
    return msgspec.convert(document, Entry, str_keys=True)


def _renamed(fields: Document) -> Document:
    for old in _RENAMED.keys() & fields.keys():
        fields[_RENAMED[old]] = fields.pop(old)
    return fields


def _row(kind: type[Struct], fields: Document) -> list[Any]:
    """The list that an `array_like` struct is read from."""
    return list(map(fields.get, defaults := defaults_of(kind), defaults.values()))


def _with_terms(fields: Document) -> Document:
    return fields | {"terms": [_row(Term, term) for term in fields.get("terms", ())]}


def _character(who: Document) -> list[Any]:
    feats = who.pop("feats", ())
    traits = [
        *({"kind": "feat", **feat, "value": feat["bonus"]} for feat in feats),
        *([{"kind": "hobby", "name": who["hobby"]}] if who.get("hobby") else []),
        *({"kind": "mastery", "value": level} for level in who.get("masteries", ())),
    ]
    return _row(Character, who | {"traits": [_row(Trait, trait) for trait in traits]})


def _pending(boon: Document) -> list[Any]:
    """The helper's name was only kept in the label: `+2 aid from Bram`, `led by Mira`."""
    name = boon.get("skill") or re.split(" from |^led by ", boon["label"], maxsplit=1)[-1]
    return _row(Pending, {**boon, "name": name, "for_helpers": boon["kind"] == "lead"})


def _task(task: Document) -> list[Any]:
    """A T5 task's difficulty ended in its pace, which its terms hold as well."""
    for pace in (term["word"] for term in task.get("terms", ()) if term["slot"] == "pace"):
        task["difficulty"] = task.get("difficulty", "").removesuffix(f" {pace}")
    task["sides"] = [_row(Side, _with_terms(side)) for side in task["sides"]]
    return _row(Task, _with_terms(_renamed(task)))


_UPGRADES: dict[str, Callable[[Any], list[Any]]] = {
    "characters": _character,
    "pending": lambda boons: list(map(_pending, boons)),
    "tasks": _task,
    "sessions": lambda session: _row(Session, session),
}
"""For each field of a change, what its values become."""


def _roll(roll: Document) -> list[Any]:
    if grade := roll.get("spectacular"):
        roll["grade"] = f"spectacular-{grade}"
    if duration := roll["plan"].get("duration"):
        duration |= {"step": duration.get("per_flux", 0), "lowest": -5, "highest": 5}
    roll["plan"] = _row(Plan, roll["plan"])
    return _row(Roll, roll)


def _event(document: Document, cast: Cast) -> Document:
    event = _renamed(document["event"])
    event["rolls"] = [_roll(roll) for roll in event.get("rolls", ())]
    match event["kind"]:
        case "told":
            return _typed(event, document, cast) or {**event, "kind": "message"}
        case "progress":
            event["task"] = _row(TaskStatus, event["task"])
            said = _TASK_TEXT.fullmatch(event.get("text", ""))
            action = _TASK_ACTIONS[said[1]] if said else "round" if event.get("rolls") else "edit"
            return {**event, "kind": "task", "action": action, "details": said[2] if said else ""}
        case "retraced":
            return {**event, "kind": "undo", "summary": event["text"]}
    return {**event, "kind": {"thrown": "roll", "checked": "check"}.get(event["kind"], "note")}


def _typed(told: Document, document: Document, cast: Cast) -> Document | None:
    """The event that a sentence of 0.1.0 tells of, for those that more than people read."""
    text, aside = told["text"], told.get("aside", "")
    if who := cast.get(told.get("who", 0)):
        named = [who.id, who.name, who.npc]
        if text in (f"{who.name} enters", f"{who.name} joins the party"):
            return {"kind": "entered", "who": named, "sheet": aside}
        if text == f"{who.name} leaves":
            return {"kind": "left", "who": named}
        wound = _WOUND.fullmatch(text or aside)
        if wound and wound[0].startswith(f"{who.name} {wound[1]} "):
            amount, now, full = map(int, wound.group(2, 4, 5))
            figures = {"amount": amount, "pool": wound[3], "now": now, "full": full}
            return {"kind": "wounded", "who": named, "heals": wound[1] == "heals", **figures}
    elif text.startswith("The world is ") and (world := document["change"].get("world")):
        return {"kind": "arrived", "world": world}
    elif text.startswith("The clock is set to "):
        outright = bool(re.search("[0-9][:-][0-9]", document.get("line", "")))
        return {"kind": "clock", "moment": document["clock"], "outright": outright}
    elif session := _SESSION.fullmatch(text):
        title, ends = session[3] or "", session[2] == "ends"
        return {"kind": "session", "number": int(session[1]), "title": title, "ends": ends}
    return None
