"""The JSON of the t5chargen character generator."""

import re

import msgspec
from msgspec import Struct

from session_tui.common.refusal import Refusal
from session_tui.common.text import clean
from session_tui.imports.drafts import Draft, Reading

_FAMILIES = re.compile(r"^(?:(?P<Group>Career)|(?P<Location>World)):\s*")


class _Skill(Struct):
    name: str
    level: int


class _Homeworld(Struct):
    name: str = ""


class _Character(Struct):
    name: str | None = None
    upp: str | None = None
    skills: list[_Skill] | None = None
    homeworld: _Homeworld | None = None
    dead: bool | None = None


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(?:\[\s*)?\{\s*["}]|\s*\[[\s\d,\]]*$', text))


def read(text: str, file_name: str) -> Reading:
    """One character, a list of them, or one on each line."""
    try:
        values = msgspec.json.Decoder(_Character | list[_Character], strict=False).decode_lines(
            text
        )
    except (ValueError, RecursionError) as error:
        raise Refusal(f"This is not the T5 generator's JSON: {clean(str(error))}.") from None
    found = [who for value in values for who in (value if isinstance(value, list) else [value])]
    if not found or not all(who.upp for who in found):
        raise Refusal("This JSON is not a party: a character from the T5 generator has a 'upp'.")
    file_name = file_name or f"Traveller {found[0].upp}"
    reading = Reading("the T5 generator's JSON")
    for number, who in enumerate(found, 1):
        name = clean(who.name or "").strip() or f"{file_name} {number if found[1:] else ''}".strip()
        if who.dead:
            reading.skipped.append(f"Skipped {name}: marked as dead.")
            continue
        draft = Draft(name, f"character {number}", {"upp": clean(who.upp or "")})
        for skill in who.skills or ():
            written = _FAMILIES.sub(lambda family: f"{family.lastgroup}/", clean(skill.name))
            draft.skills[written] = str(skill.level)
        draft.home = clean(who.homeworld.name) if who.homeworld else ""
        reading.add(draft)
    return reading
