"""Skills with their levels, in the many ways that people list them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from session_tui.common.skill_lists import QUOTED, is_blank, pieces, unquoted
from session_tui.common.text import excerpt
from session_tui.imports import grids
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
_RAISED = re.compile(r"[0-9]{1,2} ?(?:[-=]+>|→) ?(?=[0-9])")
"""The earlier level in `Mechanic 1 -> 2`."""
_RANKS_AND_BONUS = re.compile(r"(?<![+0-9])([0-9]+)(?:/(\+[0-9]+)| \((\+[0-9]+)\))")
"""As in `Pilot 6/+8` and `Pilot 6 (+8)`."""
_RANKS = re.compile(r"([0-9]+)\s*ranks?|ranks?:?\s*([0-9]+)", re.IGNORECASE)


class ListItem(NamedTuple):
    """One piece of a list. Without a level, it is whatever stood between the skills."""

    text: str
    name: str
    level: str = ""
    hyphened: bool = False
    bonus: str = ""
    has_ranks: bool = False
    remark: str = ""


def items(text: str) -> list[ListItem]:
    """Split at commas and the like, or else after each level. A remark is set apart."""
    found = []
    text = _RANKS_AND_BONUS.sub(r"\2\3 (\1 ranks)", _RAISED.sub("", text))
    # As in `Fighter-2 (Blades-1, Unarmed-1)`.
    text = _SKILLS_IN_BRACKETS.sub(lambda inner: inner[1] or f", {inner[2]},", text)
    for piece in pieces(_BETWEEN.sub(lambda between: between[1] or ",", text)):
        at = 0
        while skill := _SKILL.match(piece, at):
            ranks = _RANKS.search(skill["remark"])
            level = (ranks[1] or ranks[2]) if ranks else skill["level"]
            minus = re.search(rf"[\s:=(][-−–]{skill['level']}\b", skill[0])
            bonus = f"{skill['plus'] or '-'}{skill['level']}" if skill["plus"] or minus else ""
            text, name = skill[0].strip(), skill["name"].strip(" :")
            has_ranks = bool(_RANKS.search(text))
            hyphened, remark = bool(skill["hyphen"]), skill["remark"].strip(" ()[]")
            found.append(ListItem(text, name, level, hyphened, bonus, has_ranks, remark))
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
            level = "" if item.bonus[:1] == "+" and not item.has_ranks else item.level
            literal = item.name.startswith('"')
            record.skills.append(
                WrittenSkill(unquoted(item.name), level, line, literal, item.bonus, item.remark)
            )


def written(name: str, figure: str, line: int) -> WrittenSkill:
    """A skill whose figure has a cell or a key to itself."""
    if re.fullmatch(r"[-+][0-9]{1,3}", figure := figure.lstrip("'").replace("−", "-")):
        return WrittenSkill(name, "", line, bonus=figure)
    return WrittenSkill(name, grids.whole(figure), line)


def with_minus_signs(held: list[WrittenSkill]) -> list[WrittenSkill]:
    """`Swim -1` is level 1, unless other skills show that the list is one of bonuses."""
    if not any(one.bonus[:1] == "+" for one in held):
        return held
    return [one._replace(level="") if one.bonus == f"-{one.level}" else one for one in held]
