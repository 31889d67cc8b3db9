"""Skills with their levels, in the many ways that people list them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from session_tui.common.skill_lists import QUOTED, is_blank, pieces, unquoted
from session_tui.common.text import excerpt
from session_tui.imports.records import Reading, Record, WrittenSkill

_BETWEEN = re.compile(rf"({QUOTED})|[·•]|(?<=[0-9)])\.\s+|(?<=[0-9),])\s+(?:and|&|/)\s+")
_SKILL = re.compile(
    rf"""\s*(?P<name>{QUOTED}|[^\s(].{{0,100}}?)
    (?:(?<![\s:=(])\s*(?P<hyphen>[-−–—‑]+)\s*|\s*[\s:=(\[]\s*|\s*\.{{2,}}\s*|(?=\+))
    (?:(?:level|lvl|ranks?):?\s*)?(?P<plus>\+)?(?P<level>[0-9]{{1,3}})(?:\s*ranks?)?[)\]*]?
    (?P<remark>(?:\s*[(\[][^()\[\]]*[)\]])*)\.?(?=\s|$)
    (?:\s+[-–—]\s+\D*$)?""",
    re.VERBOSE | re.IGNORECASE,
)
_SKILLS_IN_BRACKETS = re.compile(
    rf"({QUOTED})|[(\[]((?:(?!(?:ranks?|level|lvl|tl|age|term|page|dm)\b)"
    r"(?:(?-i:[A-Z])[\w' -]{1,40}?|[a-z]+)"
    r"[- ][0-9]{1,2}(?:[,;] ?|(?=[)\]]))){1,9})[)\]](?!\s*-?\s*[0-9])",
    re.IGNORECASE,
)
_RANKS = re.compile(r"([0-9]+)\s*ranks?|ranks?:?\s*([0-9]+)", re.IGNORECASE)


class ListItem(NamedTuple):
    """One piece of a list. Without a level, it is whatever stood between the skills."""

    text: str
    name: str
    level: str = ""
    hyphened: bool = False
    signed: bool = False
    """Written as `+8`, which may be a whole bonus and not a level."""


def items(text: str) -> list[ListItem]:
    """Split at commas and the like, or else after each level. A remark in brackets is dropped."""
    found = []
    # As in `Fighter-2 (Blades-1, Unarmed-1)`.
    text = _SKILLS_IN_BRACKETS.sub(lambda inner: inner[1] or f", {inner[2]},", text)
    for piece in pieces(_BETWEEN.sub(lambda between: between[1] or ",", text)):
        at = 0
        while skill := _SKILL.match(piece, at):
            ranks = _RANKS.search(skill["remark"])
            level = (ranks[1] or ranks[2]) if ranks else skill["level"]
            name, signed = skill["name"].strip(" :"), bool(skill["plus"] and not ranks)
            found.append(ListItem(skill[0].strip(), name, level, bool(skill["hyphen"]), signed))
            at = skill.end()
        if not is_blank(rest := piece[at:].strip(" .")):
            found.append(ListItem(rest, rest))
    return found


def give(record: Record, listed: Iterable[ListItem], line: int, reading: Reading) -> None:
    """Puts the skills of a list on a record, and names whatever else the list holds."""
    for item in listed:
        if not re.search(r"[^\W\d]", item.name):
            place = f"{reading.unit} {line}"
            reading.notices.append(f"Left out '{excerpt(item.text)}' ({place}): it is no skill.")
        elif not item.level:
            reading.skip_part(line, record, item.text, "it has no level, as Pilot-2 has.")
        else:
            literal = item.name.startswith('"')
            record.skills.append(WrittenSkill(unquoted(item.name), item.level, line, literal))
            if item.signed:
                advice = "Lower it if it includes other modifiers."
                reading.notices.append(f"A number after + was read as the skill's level. {advice}")
