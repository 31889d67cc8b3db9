"""Lists such as `Pilot-2, Vacc Suit-1`, as spreadsheets, stat blocks and forms hold them."""

import re
from collections.abc import Mapping

from session_tui.common.patterns import lazy_pattern
from session_tui.common.refusal import Refusal
from session_tui.common.text import excerpt, in_quotes

LONGEST_CELL = 10_000

QUOTED = r'"(?:[^"]|"")+"'
_PIECE = lazy_pattern(rf"(?:{QUOTED}|\([^()]*\)|[^,;|\n])+")
_HYPHENED = lazy_pattern(rf"\s*({QUOTED}|\S.{{0,100}}?)\s*[-−–—‑]\s*([0-9]+)\.?(?=\s|$)")
_SPACED = lazy_pattern(r"\s*(\S.{0,100}?)\s*[\s:=(]\s*\+?([0-9]+)\)?(?=\s|$)")
_SPECIALITY = lazy_pattern(r"[A-Za-z][A-Za-z -]* \([A-Za-z -]+\)")
_NOTHING = ("", "-", "–", "—", "none", "n/a", "na", "null", "nan", "#n/a")


def is_blank(cell: str) -> bool:
    return cell.strip().lower() in _NOTHING


def unquoted(name: str) -> str:
    return name[1:-1].replace('""', '"') if re.fullmatch(QUOTED, name) else name.strip()


def pieces(text: str) -> list[str]:
    """The items of a list. Separators within quotes or brackets do not count."""
    if len(text) > LONGEST_CELL:
        raise Refusal(f"'{excerpt(text)}' is longer than {LONGEST_CELL:,} characters.")
    return [piece.strip() for piece in _PIECE.findall(text) if not is_blank(piece)]


def skill_list(text: str) -> tuple[dict[str, str], list[str]]:
    """Skills with their levels, split by commas or by spaces; and the pieces that are neither."""
    skills: dict[str, str] = {}
    rest: list[str] = []
    for piece in pieces(text):
        at = 0
        while found := _HYPHENED.match(piece, at) or _SPACED.match(piece, at):
            skills[unquoted(found[1])], at = found[2], found.end()
        rest += filter(None, [piece[at:].strip()])
    return skills, rest


def guarded(name: str) -> str:
    """In quotes, if a reader could take part of it for a separator or a level."""
    awkward = re.search(r'[,;|"()\[\]·•+]|\d[\s.]', name)
    return in_quotes(name) if awkward else name


def written_skills(skills: Mapping[str, int]) -> str:
    names = (skill if _SPECIALITY.fullmatch(skill) else guarded(skill) for skill in skills)
    return ", ".join(f"{name}-{n}" for name, n in zip(names, skills.values(), strict=True))
