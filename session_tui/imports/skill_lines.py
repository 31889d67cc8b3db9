"""Finding the skills in running text, and the point at which they may become somebody else's."""

import re

from session_tui.imports import heads, people, skills
from session_tui.imports.heads import SKILLS_LABEL
from session_tui.imports.people import AGE, ASIDE, CAREER, FILLERS
from session_tui.imports.skills import ListItem
from session_tui.imports.vocabulary import Vocabulary, words

_LOWEST_AGE = 16


def is_label(text: str, vocabulary: Vocabulary) -> bool:
    """Whether a label or a heading announces skills, as `Skills & Training` does."""
    first_part = re.sub(r"(?i)[&/].*| and .*", "", text)
    named = "skills" in words(text) and people.is_section(first_part)
    return named or vocabulary.meaning(text) == "skills"


def is_list(text: str, label: str, vocabulary: Vocabulary, *, expected: bool) -> bool:
    """Whether a line lists skills. `expected` is that a label or a heading has announced them."""
    if not (listed := skills.items(text)):
        return False
    first = listed[0]
    if people.is_section(label):  # `Career: Scout-2` is a skill, and `Career: Scout` is none.
        return expected and first.hyphened and vocabulary.is_family(first.name)
    if expected:
        return any(item.level for item in listed) or vocabulary.is_skill(first.name)
    if label and not (first.level and vocabulary.is_skill(first.name)):
        return False
    any_known = any(item.level and vocabulary.is_skill(item.name) for item in listed)
    return any_known or all(item.hyphened and not item.name.endswith("TL") for item in listed)


def mentions_skills(text: str, vocabulary: Vocabulary) -> bool:
    """Whether a known skill stands before a level anywhere in the text."""
    for level in re.finditer(
        r"(?<=[^\W\d])(?: ?\([^()]*\))?(?: ?[-−–‑:] ?| \+?)[0-9]{1,2}\b", text
    ):
        last = re.findall(r"[\w/'-]+", text[max(0, level.start() - 40) : level.start()])
        if any(vocabulary.is_skill(" ".join(last[-count:])) for count in (1, 2, 3)):
            return True
    return False


def after_scores(text: str, vocabulary: Vocabulary) -> list[ListItem]:
    """The skills on a block's first line, without the age, career and asides before them."""
    if label := SKILLS_LABEL.search(text):
        return skills.items(text[label.end() :])
    text = CAREER.sub(";", AGE.sub(";", text))
    text = re.sub(rf"^(?:[ ,;.:)\]|–—-]|{ASIDE.pattern})*", "", text)
    listed = skills.items(re.sub(r"^[^:]*[)\]]\s*:|\([^()\w]*\)", ",", text))
    for at, item in enumerate(listed):
        parts = item.name.split()
        tails = (" ".join(parts[start:]) for start in range(len(parts)))
        known = next((tail for tail in tails if vocabulary.is_skill(tail)), "")
        if item.level and known and item.name != known and _may_be_a_name(item, vocabulary):
            lead = ASIDE.sub("", item.name.removesuffix(known))
            if people.is_career(re.sub(r"\b[MF]\b", "", lead)) or not people.is_name(
                people.name(lead)
            ):
                item = item._replace(name=known)
        if item.level and (known or (item.hyphened and not re.search(r"\bTL$", item.name))):
            return [item, *listed[at + 1 :]]
    return []


def count_own(
    listed: list[ListItem], vocabulary: Vocabulary, *, labelled: bool, expected: bool
) -> int:
    """How many items of a list come before any sign of another person.

    `labelled` is for a list that follows `Skills:`, and `expected` for any line under that label.
    """
    any_hyphened = any(item.hyphened for item in listed)
    for at, item in enumerate(listed):
        opens_line = at == 0 and not labelled
        if _may_be_a_name(item, vocabulary):
            is_placed_as_skill = not opens_line or (expected and len(listed) == 1)
            if not (is_placed_as_skill and _may_be_unlisted(item, vocabulary, labelled=labelled)):
                return at
        elif not (vocabulary.is_skill(item.name) or item.hyphened or labelled):
            # A word, or a word and a number, such as `Tobin` or `Trooper 12`.
            unlike_the_rest = any_hyphened and bool(item.level or opens_line)
            if unlike_the_rest or (opens_line and not (expected and _has_level(item))):
                return at
    return len(listed)


def _has_level(item: ListItem) -> bool:
    """Whether it has a number that cannot be an age."""
    return bool(item.level) and (item.hyphened or int(item.level) < _LOWEST_AGE)


def _may_be_a_name(item: ListItem, vocabulary: Vocabulary) -> bool:
    """Whether an item may be where somebody else's line begins, as `Tobin Medic-3` is."""
    if item.name.startswith('"'):
        return False
    if AGE.search(item.text) or heads.find_upp(item.text):
        return True
    _, colon, narrow = item.name.partition(":")
    # `Language: Vilani-2` is a skill, while `Medic: Tobin Quarrel` is a member of a crew.
    is_speciality = vocabulary.is_skill(narrow) or (item.level and len(narrow.split()) == 1)
    if ":" in narrow or (colon and not (is_speciality or vocabulary.is_family(item.name))):
        return True
    broad = re.sub(r"\s*\([^()]*\)$", "", item.name)
    if vocabulary.is_skill(re.split(r"[:/]", broad)[0]) or vocabulary.is_family(item.name):
        return False
    written = words(broad)
    unknown = [word for word in written if word not in vocabulary.skill_words | FILLERS]
    if not item.level:
        return len(unknown) > 1 and broad.istitle()
    return bool(unknown) and unknown[0] != written[-1]


def _may_be_unlisted(item: ListItem, vocabulary: Vocabulary, *, labelled: bool) -> bool:
    """Whether it could be a skill that no list has: `Basket Weaving-1`, but not `Tobin Medic-3`.

    After a label, one word may stand before a known skill, as in `Jet Aircraft-1`.
    """
    if not (_has_level(item) and re.fullmatch(r"[^\W\d](?:[^\W\d]|[' -])*", item.name)):
        return False
    tail = " ".join(item.name.split()[2 if labelled else 1 :])
    return not mentions_skills(f"{tail}-0", vocabulary)
