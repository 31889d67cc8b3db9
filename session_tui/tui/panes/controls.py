"""The builder's rows: what each shows, and which words it can put in the line."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from session_tui.campaign.reports import spelt
from session_tui.client import Client
from session_tui.client.draft import FLAT, Draft
from session_tui.common.text import key, quoted
from session_tui.rules.terms import (
    ABILITY,
    DICE,
    DIFFICULTY,
    HELPERS,
    MODIFIER,
    VARIATION,
    Option,
    Term,
    find,
)

WHO, SKILL, SECRET = "who", "skill", "secret"
_FLAT_CHOICES = {f"{n:+}" if n else "": f"{n:+}" if n else "–" for n in range(-20, 21)}


class Control(NamedTuple):
    """One row of the builder: a tick box, or a choice among words."""

    slot: str
    label: str
    word: str = ""
    """What the line says for it now."""
    shown: str = ""
    choices: dict[str, str] | None = None
    """Each word that it can be, with how to show it; "" is none. None for a tick box."""
    ticks: str = ""
    """The word that ticking puts in the line."""
    scene: Term | None = None
    lasting: bool = False
    """Whether it can be kept for the scene."""


def controls(client: Client, draft: Draft) -> Iterator[Control]:
    """The choices of who and of skill are many, so they are only listed when asked for."""
    assert draft.who
    referee = client.seat.referee
    yield Control(WHO, "Who", shown="the party" if draft.party else draft.who.name, choices={})
    skill = draft.skill.title() if draft.skill in draft.who.scores else draft.skill
    yield Control(SKILL, "Skill", shown=skill, choices={})
    for_scene = {option.slot for option in client.options("scene")}
    scene = client.view.scene(None if draft.party else draft.who.id)
    for slot, group in groupby(draft.options, lambda option: option.slot):
        if control := _control(client, draft, slot, list(group)):
            lasting = referee and slot in for_scene
            yield control._replace(scene=find(scene, slot), lasting=lasting)
        if slot == ABILITY:
            yield from _modifiers(client, draft, scene)
    if referee and draft.verb == "check":
        word = SECRET if draft.secret else ""
        yield Control(SECRET, "secret", word, "referee only", ticks=SECRET)


def _control(client: Client, draft: Draft, slot: str, group: list[Option]) -> Control | None:
    option, term = group[0], draft.terms.get(slot)
    word = spelt(client.view, term) if term else ""
    if slot in (DICE, VARIATION):
        return Control(
            slot, option.label, word, term.value if term else "", ticks=f"{option.word}="
        )
    if group[1:]:
        choices = _one_of(client, slot, [each for each in group if each.bare])
        word = word or (_usual_difficulty(client, group) if slot == DIFFICULTY else "")
    elif option.read is None:
        return Control(slot, option.label, word, option.brief, ticks=option.word)
    elif len(choices := _values(client, draft, option)) < 2:
        return None
    label = slot.title() if group[1:] else option.label
    return Control(
        slot, label, word, choices.get(word, word), choices, _word_for_tick(client, option)
    )


def _one_of(client: Client, slot: str, group: list[Option]) -> dict[str, str]:
    choices = {option.word: f"{option.label} {option.brief}".strip() for option in group}
    if slot == DIFFICULTY:
        return choices
    easier = {option.word: choices[option.word] for option in group if option.brief[:1] == "-"}
    return {**easier, "": "usual" if slot == ABILITY else "–", **choices}


def _usual_difficulty(client: Client, group: list[Option]) -> str:
    return next(o.word for o in group if key(o.word) == key(client.rules.tables.usual_difficulty))


def _values(client: Client, draft: Draft, option: Option) -> dict[str, str]:
    assert draft.who
    if option.slot == HELPERS:
        values = [
            who.name for who in client.view.party if who.id != draft.who.id and not draft.party
        ]
    elif option.held:
        values = option.held(draft.who)
    else:
        values = list(option.steps)
    digit = getattr(client.view.state.world, option.world, None) if option.world else None
    return _worded(option.slot, option.word, tuple(values), digit)


@lru_cache(maxsize=32)
def _worded(slot: str, word: str, values: tuple[str, ...], digit: int | None) -> dict[str, str]:
    """Kept, since they are asked for at each key. `digit` is what the present world gives."""
    words = {str(Term(slot, word, value)): value for value in values}
    lower = {each: value for each, value in words.items() if value.startswith("-")}
    here = {} if digit is None else {word: f"{digit}, this world"}
    return {**lower, "": "–", **here, **{w: v for w, v in words.items() if v != "+0"}}


def _word_for_tick(client: Client, option: Option) -> str:
    """Where the world gives a value, ticking takes it."""
    known = option.world and getattr(client.view.state.world, option.world, None) is not None
    return option.word if known else ""


def _modifiers(client: Client, draft: Draft, scene: tuple[Term, ...]) -> Iterator[Control]:
    referee, flat = client.seat.referee, draft.terms.get(FLAT)
    word = flat.word if flat else ""
    yield Control(FLAT, "Modifier", word, word or "–", _FLAT_CHOICES, lasting=referee)
    for slot, term in draft.terms.items():
        if term.slot == MODIFIER and slot != FLAT:
            yield Control(slot, term.value or "modifier", str(term), term.word, lasting=referee)
    for term in scene:
        if term.slot == MODIFIER:
            yield Control(
                str(term), term.value or "modifier", "", term.word, scene=term, lasting=referee
            )


def scene_line(control: Control, draft: Draft, *, for_all: bool) -> str:
    """The line that keeps a control for the scene, or that drops it again."""
    assert draft.who
    if control.scene and not control.word:
        return f"scene drop {control.scene}"
    word = control.word or control.ticks
    whose = "" if for_all or draft.party else f" for {quoted(draft.who.name)}"
    return f"scene {word}{whose}" if word else ""
