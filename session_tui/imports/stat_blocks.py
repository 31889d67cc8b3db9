"""Characters as books and generators print them: a name and a UPP, then skills."""

import re
from typing import NamedTuple

from session_tui.common.names import LONGEST_NAME
from session_tui.common.skill_lists import skill_list
from session_tui.common.text import clean, excerpt
from session_tui.imports.drafts import Draft, Reading

_LONGEST_LINE = 2000
_MOST_WORDS = 10
_DAGGERS = "†✝☦"
_PUNCTUATION = " ,;.)]"
_FLAGS = re.IGNORECASE
_UPP = re.compile(
    r"(?<![^\s,;(\[:])(?!CR[0-9])([0-9A-HJ-NP-Z]{6})(?:-[0-9A-F]{1,2})?(?=[.,;)\]]*(?:\s|$)|[,;][^0-9])",
    _FLAGS | re.ASCII,
)
_NEARLY_A_UPP = re.compile(r"\s((?=(?:[A-Z-]*[0-9]){3})[0-9A-Z-]{5,10})(?=[.,;]?(?:\s|$))")
_AGE = re.compile(r"\bage[d:]?\s*[0-9]+|\b[0-9]+\s*(?:years?(?: old)?|y/?o)\b", _FLAGS)
_CAREER = re.compile(r"\(?\b[0-9]+\s*terms?\b\)?|\b[kM]?Cr\.?\s?[0-9][0-9,.]*", _FLAGS)
_LEVEL = re.compile(r"[^\W\d]\)?-[0-9]{1,2}\b")
_SKILLS = re.compile(r"\bskills?\s*:", _FLAGS)
_OTHER_LABEL = re.compile(r"(?!(?:career|world)\s*:.*-[0-9])[^\W\d][\w ]*:", _FLAGS)
_NO_NAME = re.compile(
    r"[#|]|(cash|credits?|money|funds|cr|pension|benefits?|equipment|born)\b|[0-9]+\s*terms?\b|.*:",
    _FLAGS,
)


class _Head(NamedTuple):
    name: str
    upp: str
    rest: str


def read(lines: list[str]) -> Reading:
    """Nothing counts as a stat block unless one of them has an age, a skill or a plain UPP."""
    reader = _Reader()
    for number, raw in enumerate(lines, 1):
        reader.take(number, clean(raw).strip() if len(raw) <= _LONGEST_LINE else "")
    return reader.reading if reader.convinced else Reading("")


class _Reader:
    def __init__(self) -> None:
        self.reading = Reading("stat blocks")
        self.convinced = False
        self._draft: Draft | None = None
        self._previous = ""
        self._listening = False
        """Whether a line without `Skills:` may still hold the block's skills."""

    def take(self, number: int, line: str) -> None:
        if head := _head(line, self._previous):
            self._begin(number, line, head)
            self._take_skills(head.rest, first=True)
        elif (near := _NEARLY_A_UPP.search(line)) and self._is_a_head(line, near):
            self._draft = None
            why = f"'{near[1]}' is not a UPP, which has six eHex digits"
            self.reading.skipped.append(f"Skipped line {number} ({excerpt(line)}): {why}.")
        elif line:
            self._take_skills(line, first=False)
        self._previous = line

    def _is_a_head(self, line: str, near: re.Match[str]) -> bool:
        """Its skills must not go to the character before."""
        before, after = line[: near.start()], line[near.end() :]
        if _CAREER.fullmatch(near[1]):
            return False
        opens_block = not self._previous and _is_name(before) and not _LEVEL.search(before)
        return opens_block or bool(_AGE.search(after))

    def _begin(self, number: int, line: str, head: _Head) -> None:
        draft = Draft(head.name.strip(_DAGGERS + " "), f"line {number}", {"upp": head.upp})
        self._draft, self._listening = draft, True
        self.convinced |= bool(_AGE.search(line) or re.search("[0-9][A-F]|[A-F][0-9]", head.upp))
        if any(dagger in line + head.name for dagger in _DAGGERS):
            self.reading.skipped.append(f"Skipped {draft.name} ({draft.where}): marked † as dead.")
        else:
            self.reading.add(draft)

    def _take_skills(self, line: str, *, first: bool) -> None:
        if not (draft := self._draft):
            return
        if label := _SKILLS.search(line):
            line, self._listening = line[label.end() :], True
        elif _OTHER_LABEL.match(line) and not first:
            self._listening &= not (draft.skills or line.endswith(":"))
            return
        if not self._listening:
            return
        found, rest = skill_list(line if label else _after_career(line), hyphens_only=not label)
        skills = {name: level for name, level in found.items() if _is_skill(name, level)}
        if not (label or first) and (len(rest) > len(skills) or not skills):
            return
        for piece in rest if skills or label else ():
            self.reading.skipped.append(
                f"Skipped {draft.name}'s '{excerpt(piece)}': it has no level."
            )
        draft.skills |= skills
        self.convinced |= bool(skills)


def _head(line: str, previous: str) -> _Head | None:
    """A name can look like a UPP too, so one that stands before an age comes first."""
    ends = [found.start() for found in (_SKILLS.search(line), _LEVEL.search(line)) if found]
    fits = [f for f in _UPP.finditer(line) if f.start() <= min(ends, default=len(line))]
    fits = [fit for fit in fits if _is_likely(fit[1], line[fit.end() :].lstrip(_PUNCTUATION))]
    aged = [fit for fit in fits if _AGE.match(line[fit.end() :].lstrip(_PUNCTUATION))]
    if not (fits := aged or [fit for fit in fits if not fit[1].isalpha()][:1] or fits):
        return None
    fit = fits[-1]
    name = re.sub(r"(?i)\bupp\W*$", "", _AGE.sub("", line[: fit.start()])).strip(" ,;([-–:")
    name = " ".join(re.sub(r"(?i)^name\s*:", "", name or previous).split())
    rest = line[fit.end() :].lstrip(_PUNCTUATION)
    named = (aged and re.match(r"[^#|]", name) and len(name) <= LONGEST_NAME) or (
        _is_name(name) and not _LEVEL.search(name)
    )
    return _Head(name, fit[1].upper(), rest) if named else None


def _is_likely(upp: str, rest: str) -> bool:
    """A word or a plain number is only a UPP if what follows it fits."""
    if _AGE.match(rest):
        return True
    if upp.isalpha():
        return bool(re.fullmatch("[A-F]+", upp))
    return not (upp.isdigit() and rest[:1].islower() and not _LEVEL.search(rest))


def _is_name(text: str) -> bool:
    wordy = len(text.split()) > _MOST_WORDS
    return bool(re.search(r"[^\W\d]", text)) and not wordy and not _NO_NAME.match(text)


def _after_career(line: str) -> str:
    """Without the age, terms and money that may stand before the skills, or among them."""
    skill = _LEVEL.search(line)
    found = [*_AGE.finditer(line), *_CAREER.finditer(line)]
    start = max((each.end() for each in found if skill and each.end() <= skill.start()), default=0)
    return _CAREER.sub("", line[start:]).lstrip(_PUNCTUATION)


def _is_skill(name: str, level: str) -> bool:
    """Dates and tech levels have hyphens too."""
    return len(level) < 3 and bool(re.search(r"[^\W\d]", name)) and not re.search(r"\bTL$", name)
