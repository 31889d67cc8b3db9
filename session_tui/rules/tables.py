"""Loading a system's tables, with a campaign's house rules laid over them."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from session_tui.common import names
from session_tui.common.refusal import Refusal
from session_tui.common.shipped import DATA
from session_tui.common.text import clean, key
from session_tui.rules import dice

Name = Annotated[str, Meta(min_length=1, max_length=names.LONGEST_NAME)]
Small = Annotated[int, Meta(ge=-100, le=100)]
Count = Annotated[int, Meta(ge=0, le=100)]


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """A part of a rules file, in which a misspelt key is an error."""


class Circumstance(Section, frozen=True):
    levels: Small
    label: str = ""
    group: str = ""
    """Of several in one group, only the worst counts."""

    def shown(self, word: str) -> str:
        return self.label or word.replace("-", " ")


class InitiativeRule(Section, frozen=True):
    dice: str
    scores: Annotated[list[Name], Meta(min_length=1)]
    """The best of these counts. The first breaks ties."""


class OwnVerb(Section, frozen=True):
    """A verb that only this system has. Its kind says which grammar it follows."""

    kind: Literal["assist", "rehearse", "advance"]
    usage: str
    help: str
    skill: str = ""
    """The skill that it always rolls."""


class Tables(Section, frozen=True):
    """What every system's file holds."""

    title: str
    usual_difficulty: Name
    usual_score: Count
    player_modifiers: Count
    """The most that a player's own modifiers may total, in a roll that changes the table."""
    round_seconds: Annotated[int, Meta(ge=1, le=1000)]
    """How long a round of a fight lasts."""
    initiative: InitiativeRule
    jump_hours: str
    characteristics: list[Name]
    spelt_out: dict[str, str]
    """The characteristics' long names."""
    circumstances: dict[Name, Circumstance]
    verbs: dict[str, OwnVerb]
    foreign: dict[str, str]
    """Words of other systems, each with what to use here."""
    examples: dict[str, str]
    aliases: dict[Name, Name]
    """What other editions call a skill, each with its name here. Only imports take them."""
    headings: dict[Name, Name]
    """What files call a field of the sheet, each with that field."""

    def faults(self) -> Iterator[str]:
        """Mistakes that types alone do not catch, as `key: what was expected`."""
        scores = self.initiative.scores
        yield from unknown_among("initiative.scores", scores, self.characteristics, "a score")
        if not dice.is_whole(self.initiative.dice):
            yield "initiative.dice: expected dice, such as 1d20 or 2D"
        if not dice.is_whole(self.jump_hours):
            yield "jump_hours: expected dice or a number, such as 148+6D"
        for word in self.circumstances:
            if not re.fullmatch(r"[^\W\d][\w-]*", word):
                yield f"circumstances.{word}: expected one word, such as low-gravity"


T = TypeVar("T", bound=Tables)
_FIXED = ("title", "characteristics", "spelt_out", "verbs", "foreign", "examples", "pools")


def load(system: str, kind: type[T], house: str) -> T:
    """A mistake in the house rules is refused with its key and what was expected."""
    if not house:
        return msgspec.convert(_shipped(system), kind)
    try:
        overlay = tomllib.loads(house)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"it is not valid TOML: {clean(str(error))}") from None
    sections = [field for field in kind.__struct_fields__ if field not in _FIXED]
    for section in overlay:
        if not names.exact(section, sections):
            raise Refusal(f"{clean(section)}: expected one of {', '.join(sections)}")
    try:
        tables = msgspec.convert(_laid_over(_shipped(system), overlay), kind)
    except msgspec.ValidationError as error:
        raise Refusal(_blame(_shipped(system), overlay, kind) or str(error)) from None
    if fault := next(tables.faults(), None):
        raise Refusal(fault)
    return tables


@cache
def _shipped(system: str) -> dict[str, Any]:
    return tomllib.loads((DATA / "rules" / f"{system}.toml").read_text("utf-8"))


def _laid_over(base: dict[str, Any], overlay: dict[str, Any], depth: int = 0) -> dict[str, Any]:
    """Tables merge key by key, whatever the case; `false` removes an entry."""
    result = dict(base)
    for written, value in overlay.items():
        name = names.exact(written, base) or names.checked(clean(written), "key")
        if value is False and depth:
            result.pop(name, None)
        elif isinstance(value, dict) and depth < 3:
            under = base.get(name)
            result[name] = _laid_over(under if isinstance(under, dict) else {}, value, depth + 1)
        else:
            result[name] = _cleaned(value)
    return result


def _cleaned(value: object) -> object:
    if isinstance(value, list):
        return [clean(item) if isinstance(item, str) else item for item in value]
    return clean(value) if isinstance(value, str) else value


def _blame(
    base: dict[str, Any], overlay: dict[str, Any], kind: type[Tables], path: tuple[str, ...] = ()
) -> str:
    """msgspec does not name dictionary keys, so try the house rules one key at a time."""
    for name, value in overlay.items():
        single = {name: value}
        for parent in reversed(path):
            single = {parent: single}
        try:
            msgspec.convert(_laid_over(base, single), kind)
        except msgspec.ValidationError as error:
            reason, _, where = str(error).replace("`", "").partition(" - at $")
            steps = re.findall(r"\[\.\.\.\]|\w+", where)
            keys = (*path, name)
            if isinstance(value, dict) and "[...]" in steps[len(keys) :]:
                return _blame(base, value, kind, keys)
            return f"{clean('.'.join([*keys, *steps[len(keys) :]]))}: {_in_toml_words(reason)}"
    return ""


def _in_toml_words(reason: str) -> str:
    words = {"int": "a whole number", "str": "text", "object": "a table", "array": "a list"}
    words |= {"float": "a decimal number", "bool": "true or false", "Object": "the table"}
    reason = re.sub(r"\w+", lambda word: words.get(word[0], word[0]), reason)
    return clean(reason[0].lower() + reason[1:])


def unknown_among(path: str, given: list[str], known: list[str], noun: str) -> Iterator[str]:
    """A fault for each name that is not a known one."""
    keys = {key(name) for name in known}
    for name in given:
        if key(name) not in keys:
            close = names.nearest(name, known) or known[:8]
            yield f"{path}: expected {noun} such as {', '.join(close)}, not '{name}'"
