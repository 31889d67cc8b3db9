"""What one line of a stat block says of scores: a UPP, or scores spelt out."""

import re
from typing import NamedTuple

from session_tui.imports import people, upp
from session_tui.imports.people import AGE, ASIDE, CAREER, SHEET_WORDS
from session_tui.imports.records import Record
from session_tui.imports.vocabulary import SCORES, Vocabulary, words
from session_tui.rules.traveller.worlds import UWP

LEVEL = re.compile(r"[^\W\d]\)? ?[-−–‑] ?[0-9]{1,2}\b")
SKILLS_LABEL = re.compile(
    r"\b(?:skills?|knowledges|expertise)\s*(?:\([^()]*\)\s*)?:", re.IGNORECASE
)
_LABELLED_UPP = re.compile(r"\bUPP\b\W{1,4}(?P<upp>(?:\w ){5}\w\b|[^\s,;.)\]\"']+)", re.IGNORECASE)
_BARE_UPP = re.compile(
    rf"(?<![^\s,;(\[:|])(?!CR[0-9])(?P<upp>{upp.PATTERN.pattern})(?![\w*/-]|\.[0-9]|,[0-9]{{3}}\b)",
    re.IGNORECASE,
)
_NEARLY_A_UPP = re.compile(
    r"(?<=[\s\[(])(?=(?:[A-Z*?]*[0-9]){3})[0-9A-Z*?]{5,9}(?![\w-]|[.,][0-9])"
)
_PAIR = re.compile(
    r"\b((?i:social )?[A-Za-z]{2,12})(?: ?\(\w+\))?(?:\W? ?[:=] ?|\.? |-|(?=[0-9]))[(\[]? ?"
    r"([0-9]{1,3}|[A-HJ-NP-Z])\b(?![+-]|\.[0-9]| (?:or|years?|terms?)\b|(?<=[A-Z]) [a-z]{4})"
)


class Head(NamedTuple):
    """A line that gives scores, with the text before and after them."""

    before: str
    upp: str
    scores: dict[str, str]
    fields: dict[str, str]
    after: str

    def adds_nothing_to(self, who: Record) -> bool:
        return self.upp in ("", who.upp) and self.scores.items() <= who.scores.items()

    def overlaps(self, who: Record) -> bool:
        """Whether it gives a UPP or a score that the character has already."""
        return bool((self.upp and who.upp) or self.scores.keys() & who.scores.keys())


def head(line: str, vocabulary: Vocabulary) -> Head | None:
    pairs = _pairs(line, vocabulary)
    scores = spelt_scores(line, vocabulary)
    if len(scores) < 3 and not (pairs and pairs[0].start() == 0):
        pairs, scores = [], {}
    found = find_upp(line)
    if not (spans := [*pairs, *filter(None, [found])]):
        return None
    start, end = min(span.start() for span in spans), max(span.end() for span in spans)
    written = found["upp"].replace(" ", "") if found else ""
    fields = {name: scores.pop(name) for name in list(scores) if name not in SCORES}
    return Head(line[:start], written, scores, fields, line[end:])


def _pairs(line: str, vocabulary: Vocabulary) -> list[re.Match[str]]:
    wanted = SCORES | vocabulary.fields
    found, at = [], 0
    while pair := _PAIR.search(line, at):
        if vocabulary.meaning(pair[1]) in wanted:
            found.append(pair)
        at = pair.end()
    return found


def spelt_scores(line: str, vocabulary: Vocabulary) -> dict[str, str]:
    """Scores and fields as in `STR 7 DEX 9` or `Strength: 7`. Of two, the first counts."""
    return {vocabulary.meaning(p[1]): p[2] for p in reversed(_pairs(line, vocabulary))}


def find_upp(line: str) -> re.Match[str] | None:
    """A word or a sum of money can look like a UPP, so what stands around it decides."""
    labelled = _LABELLED_UPP.search(line)
    if labelled and re.search("[0-9]|^[A-F]{6}", labelled[1]):
        return labelled
    skill = SKILLS_LABEL.search(line) or LEVEL.search(line)
    for found in _BARE_UPP.finditer(line):
        word, before, after = found[2], line[: found.start()], line[found.end() :].lstrip(" ,;.)]")
        if skill and found.start() > skill.start() and _has_begun_skills(before):
            break
        if word.isalpha():
            likely = re.fullmatch("[A-F]+", word) or (word.isupper() and AGE.match(after))
        elif word.isdigit():
            counted = after[:1].islower() and not (AGE.match(after) or LEVEL.search(after))
            likely = not (counted or word.endswith("000") or _is_about_a_number(before))
        else:
            likely = re.fullmatch("[0-9A-Fa-f]+", word) or sum(map(str.isdigit, word)) > 2
        if likely and not re.match(r"(?i)genetic|seed", before):
            return found
    return None


def _has_begun_skills(text: str) -> bool:
    """Whether a list of skills has begun, where `Guard-1` alone may be a name."""
    return bool(SKILLS_LABEL.search(text) or re.search(rf"{LEVEL.pattern}[,;.]? +\w", text))


def _is_about_a_number(before: str) -> bool:
    last = words(AGE.sub("", CAREER.sub("", ASIDE.sub("", before))))[-1:]
    return bool(SHEET_WORDS.intersection(last)) and not last[0].startswith(("stat", "char", "attr"))


def misprinted_upp(line: str) -> str:
    """What stands after a name as a UPP would, but is none."""
    found = _NEARLY_A_UPP.search(CAREER.sub("", UWP.sub("", line)))
    if not found or found[0].endswith("00") or _is_about_a_number(line[: found.start()]):
        return ""
    return found[0] if people.is_name(people.name(line[: found.start()])) else ""


def world(text: str) -> str:
    """A world's name, without its UWP and remarks."""
    return re.split(r"[(,;·|]|\s\w+:", UWP.split(text)[0])[0].strip(" \"'-–")
