"""Characters as books and generators print them: a name and a UPP, then skills."""

import re
from typing import NamedTuple

from session_tui.imports.drafts import Draft, Reading
from session_tui.skill_lists import skill_list
from session_tui.text import clean, excerpt

_LONGEST_LINE = 2000
_MOST_WORDS = 10
_UPP = re.compile(r"(?<![^\s,;(\[:])(?!CR[0-9])([0-9A-HJ-NP-Z]{6}|[0-9a-f]{6})(?![^\s,;)\]])")
_AGE = re.compile(r"\bage[d:]?\s*[0-9]+|\b[0-9]+\s*(?:years?(?: old)?|y/?o)\b", re.IGNORECASE)
_CAREER = re.compile(r"\(?\b[0-9]+\s*terms?\b\)?|\b[kM]?Cr\.?\s?[0-9][0-9,.]*", re.IGNORECASE)
_SKILLS = re.compile(r"\bskills?\s*:", re.IGNORECASE)
_NO_NAME = re.compile(r"(?i)(cash|credits?|money|funds|cr|benefits?|equipment)\b|[0-9]+\s*terms?\b")
_DAGGERS = "†✝☦"


class _Head(NamedTuple):
    name: str
    upp: str
    rest: str


def read(lines: list[str]) -> Reading:
    """Nothing counts as a stat block unless one of them has an age or a skill."""
    reading, draft, convincing, previous = Reading("stat blocks"), None, False, ""
    for number, raw in enumerate(lines, 1):
        if not raw or len(raw) > _LONGEST_LINE or not (line := clean(raw).strip()):
            continue
        if head := _head(line, previous):
            draft = Draft(head.name.strip(_DAGGERS + " "), f"line {number}", {"upp": head.upp})
            convincing |= bool(_AGE.search(line) or re.search("[0-9][A-F]|[A-F][0-9]", head.upp))
            if any(dagger in line for dagger in _DAGGERS):
                reading.skipped.append(f"Skipped {draft.name} ({draft.where}): marked † as dead.")
            else:
                reading.add(draft)
            line = head.rest
        if draft:
            convincing |= _take_skills(reading, draft, line, first=bool(head))
        previous = line
    return reading if convincing else Reading("")


def _head(line: str, previous: str) -> _Head | None:
    """A name can look like a UPP too, so take the last fit before the age or the skills."""
    ends = [
        found.start() for found in (_SKILLS.search(line), re.search(r"\S-[0-9]", line)) if found
    ]
    fits = [
        fit for fit in _UPP.finditer(line, 0, min(ends, default=len(line))) if _likely(fit, line)
    ]
    aged = [fit for fit in fits if _AGE.match(line[fit.end() :].lstrip(" ,;)]"))]
    if not (fits := aged or [fit for fit in fits if not fit[1].isalpha()][:1] or fits):
        return None
    fit = fits[-1]
    before = _AGE.sub("", line[: fit.start()])
    if (
        not (name := re.sub(r"(?i)\bupp\W*$", "", before).strip(" ,;([-–:"))
        and "upp" in before.lower()
    ):
        name = previous
    name = " ".join(re.sub(r"(?i)^name\s*:", "", name).split())
    prose = len(name.split()) > _MOST_WORDS or re.search(r"^[#|]", name)
    if prose or not re.search(r"[^\W\d]", name) or _NO_NAME.match(name):
        return None
    return _Head(name, fit[1].upper(), line[fit.end() :].lstrip(" ,;)]"))


def _likely(fit: re.Match[str], line: str) -> bool:
    """A UPP without a numeral must be in hexadecimal capitals, or be followed by an age."""
    if not fit[1].isalpha() or _AGE.match(line[fit.end() :].lstrip(" ,;)]")):
        return True
    return bool(re.fullmatch("[A-F]+", fit[1]))


def _take_skills(reading: Reading, draft: Draft, line: str, *, first: bool) -> bool:
    if label := _SKILLS.search(line):
        line = line[label.end() :]
    elif ":" in line.partition("-")[0] and "/" not in line.partition(":")[0] and not first:
        return False  # Another labelled list, such as Equipment.
    elif found := [*_AGE.finditer(line), *_CAREER.finditer(line)]:
        skill = re.search(r"[^\W\d]\)?-[0-9]", line)
        ends = [each.end() for each in found if skill and each.end() <= skill.start()]
        line = _CAREER.sub("", line[max(ends, default=0) :])
    skills, rest = skill_list(line, hyphens_only=not label)
    if not (label or first) and len(rest) > len(skills):
        return False
    skills = {name: level for name, level in skills.items() if re.search(r"[^\W\d]", name)}
    if skills or label:
        reading.skipped += [
            f"Skipped {draft.name}'s '{excerpt(r)}': it has no level." for r in rest
        ]
    draft.skills |= skills
    return bool(skills)
