"""Mistakes in extending the program that would otherwise go unnoticed.

The stored structs are found through their type hints, so a new one is covered as it is added.
"""

import ast
import re
import typing
from pathlib import Path

import pytest
from msgspec import Struct, inspect, json, structs

import session_tui
from session_tui.campaign import events, index, narration, visibility
from session_tui.campaign.entries import Entry
from session_tui.campaign.state import Change, State, applied, difference
from session_tui.common.shipped import SYSTEMS
from session_tui.rules import systems
from session_tui.rules.rolls import Roll
from tests import plays

SOURCE = Path(session_tui.__file__).parent
EVENTS = typing.get_args(events.Event)
TAGS = {
    "Message": "message",
    "Note": "note",
    "Whispered": "whisper",
    "Called": "call",
    "Entered": "entered",
    "Left": "left",
    "Edited": "edited",
    "Advanced": "advanced",
    "Wounded": "wounded",
    "SceneChanged": "scene",
    "Arrived": "arrived",
    "ClockSet": "clock",
    "SessionMarked": "session",
    "DiceRolled": "roll",
    "Checked": "check",
    "Progress": "task",
    "Undone": "undo",
    "WentAway": "away",
    "Tagged": "tagged",
    "FightChanged": "fight",
    "TurnBegan": "turn",
    "Ticked": "tick",
    "Posted": "posted",
    "ThreadChanged": "thread",
}
"""Saved campaigns hold these tags. Add to them, and never change one."""


def structs_in(hint, found):
    """Every struct that a value of a type can hold. A `Change` has only the fields of `State`."""
    if isinstance(hint, type) and issubclass(hint, Struct):
        if hint is not Change and hint not in found:
            found.add(hint)
            for inner in typing.get_type_hints(hint).values():
                structs_in(inner, found)
    elif typing.get_origin(hint) is not typing.Literal:
        for inner in typing.get_args(hint):
            structs_in(inner, found)
    return found


def values_in(value):
    if isinstance(value, Struct):
        yield value
        value = structs.astuple(value)
    if isinstance(value, dict | tuple | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from values_in(inner)


def filled(value, names):
    """Those of some fields that do not hold their defaults."""
    fields = [field for field in structs.fields(value) if field.name in names.split()]
    empty = {
        f.name: f.default_factory() if callable(f.default_factory) else f.default for f in fields
    }
    return {(type(value).__name__, n) for n in empty if getattr(value, n) != empty[n]}


def modules(*skipped):
    for path in sorted(SOURCE.rglob("*.py")):
        if not (name := path.relative_to(SOURCE).as_posix()).startswith(skipped):
            yield name, path.read_text("utf-8")


@pytest.mark.parametrize(
    "kind",
    sorted(structs_in(State | Entry, set()), key=lambda kind: kind.__name__),
    ids=lambda kind: kind.__name__,
)
def test_every_stored_field_is_classed_once(kind):
    assert kind in visibility.FIELDS, "say in visibility.FIELDS who may see each of its fields"
    assert sorted(" ".join(visibility.FIELDS[kind]).split()) == sorted(kind.__struct_fields__)


@pytest.mark.parametrize("rules", plays.OPENING)
def test_nothing_that_a_player_gets_holds_a_field_of_the_referees(rules):
    def referees_fields(seat):
        entries = [record.entry for record in seat.log.backwards()]
        states = [seat.view_at(n).state for n in range(1, seat.log.last + 1)]
        found = set()
        for value in values_in([entries, states]):
            if fields := visibility.FIELDS.get(type(value)):
                found |= filled(value, fields.referee)
        return found

    with plays.campaign(rules) as seat:
        kara = seat.reopened("Kara")
        for line in [*plays.SECRET[rules], *plays.PUBLIC[rules], *plays.SECRET[rules]]:
            plays.attempt(seat, line)
        kara.do("2d6")
        for line in ["undo #~0", *plays.NUMBERED, *plays.RETRACING]:
            plays.attempt(seat, line)
        assert len(referees_fields(seat)) > 10
        assert referees_fields(seat.reopened("Kara")) == set()


@pytest.mark.parametrize("rules", plays.OPENING)
def test_nothing_that_a_player_gets_holds_an_npcs_particulars(rules):
    def particulars(seat):
        found = set()
        for value in values_in([[r.entry for r in seat.log.backwards()], seat.view.state]):
            if isinstance(value, Roll):
                npc = value.plan.veiled
            else:
                npc = getattr(value, "npc", False) or getattr(value, "veiled", False)
            if npc and type(value) in visibility.FIELDS:
                found |= filled(value, visibility.FIELDS[type(value)].unless_npc)
        return found

    with plays.campaign(rules) as seat:
        for line in ["set Alien dex=9", *plays.PUBLIC[rules]]:
            plays.attempt(seat, line)
        assert len(particulars(seat)) > 8
        assert particulars(seat.reopened("Kara")) == set()


def test_every_event_is_in_the_union_under_a_pinned_tag():
    kinds = [kind for kind in events.BaseEvent.__subclasses__() if kind.__module__ != __name__]
    assert set(kinds) == set(EVENTS)
    assert {kind.__name__: kind.__struct_config__.tag for kind in kinds} == TAGS


class Forgotten(events.BaseEvent, frozen=True, tag="forgotten"):
    pass


@pytest.mark.parametrize(
    "reader",
    [
        lambda entry, notation: narration.narrate(narration.Record(entry, 1), notation),
        index.row,
        lambda entry, _: events.subjects(entry.event),
        lambda entry, _: visibility.is_public(entry.event),
        visibility.public_entry,
    ],
    ids=["narration", "index", "subject", "is_public", "public_entry"],
)
def test_an_unknown_kind_of_event_raises(reader):
    with pytest.raises((AssertionError, KeyError), match="Forgotten"):
        reader(Entry(1, 0.0, 0, Forgotten(), public=1), systems.notation("t20"))


def example(kind):
    """A value of a type, with nothing in it left empty."""
    match kind:
        case inspect.StructType():
            return kind.cls(**{field.name: example(field.type) for field in kind.fields})
        case inspect.DictType():
            return {example(kind.key_type): example(kind.value_type)}
        case inspect.VarTupleType():
            return (example(kind.item_type),)
        case inspect.TupleType():
            return tuple(map(example, kind.item_types))
        case inspect.UnionType():
            return example(kind.types[0])
        case inspect.LiteralType():
            return kind.values[-1]
    plain = {
        inspect.IntType: 7,
        inspect.FloatType: 0.5,
        inspect.StrType: "x",
        inspect.BoolType: True,
    }
    return plain[type(kind)]


@pytest.mark.parametrize("field", inspect.type_info(State).fields, ids=lambda field: field.name)
def test_a_change_to_any_field_of_the_state_survives_saving_and_undoing(field):
    empty, changed = State(), State(**{field.name: example(field.type)})
    for old, new in [(empty, changed), (changed, empty)]:
        entry = Entry(1, 0.0, 0, events.Note(""), difference(old, new))
        assert applied(old, json.decode(json.encode(entry), type=Entry).change) == new != old


def test_only_one_module_moves_the_clock():
    """A session and an entry each keep a copy of the clock, in a field of the same name."""
    setters = {
        name
        for name, text in modules()
        for call in ast.walk(ast.parse(text))
        if isinstance(call, ast.Call) and any(word.arg == "clock" for word in call.keywords)
        if [ast.unparse(first) for first in call.args[:1]] not in (["session"], ["entry"])
    }
    assert setters == {"campaign/clock.py"}


_PARTICULARS = re.compile(r"(?<![a-z])(flux|feats?|dcs?|ladders?|spectacular)(?![a-z])", re.I)
_MAY_NAME = {
    # The public JSON, CSV and command-line options, and the stored settings.
    "cli/arguments.py": "ladder spectacular",
    "cli/campaigns.py": "ladder",
    "exports/spreadsheet.py": "spectacular",
    "store/folder.py": "ladder",
    # Free dice have `flux` and `dc 8` under any rules.
    "rules/dice.py": "flux",
    "commands/verbs/free_dice.py": "flux",
    "commands/parse/dice_words.py": "dc flux",
    # A heading that imported sheets have.
    "imports/people.py": "feats",
    # Text for people: examples in comments, and where a line may break.
    "commands/parse/options.py": "dc",
    "commands/parse/words.py": "dc",
    "tui/typesetting.py": "dc",
}


def test_shared_code_does_not_name_one_systems_particulars():
    named = {
        (name, word.lower())
        for name, text in modules("rules/systems/", "migration/")
        for word in _PARTICULARS.findall(text)
    }
    assert named - {(n, word) for n, words in _MAY_NAME.items() for word in words.split()} == set()


def test_shared_code_never_asks_which_system_is_in_play():
    asking = [
        (name, node.lineno)
        for name, text in modules("rules/systems/", "migration/")
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Compare | ast.MatchValue)
        if any(isinstance(n, ast.Constant) and n.value in SYSTEMS for n in ast.walk(node))
    ]
    assert asking == []
