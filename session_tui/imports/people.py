"""Telling a line that names somebody from one that goes on about the character in hand."""

import re

from session_tui.common.names import LONGEST_NAME
from session_tui.imports.vocabulary import words


def _word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


SHEET_WORDS = _word_set(
    """
    abilities ability ac age allegiance appearance armor armour atk attack attacks attribute
    attributes augments automatics awards bab background backstory badges basic benefit benefits
    bio biography birthdate birthworld born career careers cash characteristic characteristics
    class cr credits date description details dm education equipment events experience eyes fame
    feats finances funds gear gender genetic goals hair height history hits home homeworld hooks
    hp info information init initiative inventory languages level lifepath mod modifier modifiers
    money motivation motivations name mustering nationality notes occupation origin overview pension
    personal personality physical player possessions profession profile pronouns psi psionics
    quirks quote race rank record role ruleset saves scores secrets seed service sex skill skills
    spd species speed stage stat statistics stats status story summary sv tags talents term terms
    title training traits upp weapon weapons weight wounds years
    alignment build campaign culture faction location religion salary
    """
)
"""A label or a heading with one of these is about the character in hand."""
CAREER_WORDS = _word_set(
    """
    admiral agent army barbarian belter bureaucrat captain citizen colonel colonist commander
    corporal craftsman diplomat drifter ensign entertainer ex female first former fourth free
    functionary general human hunter imperial lieutenant lt major male marine marines mercenary
    merchant merchants naval navy noble officer other physician pirate private retired rogue
    scholar scientist scout scouts second sergeant soldier spacer technician third trader
    """
)
GROUP_WORDS = _word_set(
    """
    allies ally card cast character characters connections contact contacts crew enemies enemy
    family npc npcs party patron patrons pc pcs relationships rival rivals roster sheet t
    traveller travellers unnamed
    """
)
"""A heading of these alone names nobody, though somebody new may follow it."""
FILLERS = _word_set("and core current final key life of out the")
_JOBS = _word_set("astrogator broker doctor engineer gunner medic navigator pilot steward")
_KIN = _word_set(
    """
    aunt boss brother companion cousin daughter father friend husband man mentor mother partner
    robot servant sister son uncle valet wife woman
    """
)
_PRONOUNS = _word_set("he her his she their they")
_OPENERS = _PRONOUNS | _word_set("a after an as at but despite during in it now on once when")
_PLACE = re.compile(r"\b(?:aboard|at|from|in|near|on)(?: the)?(?: [A-Z][\w'-]*)+")
_SUBJECT = re.compile(r"(?:^|[.!?;] )((?:[\w'’,-]+ ){1,4}?)(?:is|was|has|had|knows)\b")
_PLAIN_WORDS = SHEET_WORDS | CAREER_WORDS | FILLERS | _OPENERS | _JOBS

DAGGERS = "†✝☦"
_FLAGS = re.IGNORECASE
AGE = re.compile(r"\baged?\W{0,3}[0-9]+|\b[0-9]+\s*(?:y(?:ea)?rs?\b\.?(?: old)?|y/?o\b)", _FLAGS)
CAREER = re.compile(
    r"\b[0-9]+\s*terms?\b|\bterms?:?\s*[0-9]+|\b[kM]?Cr\.?\s?[0-9][0-9,.]*|\b[0-9][0-9,]*\s?Cr\b",
    _FLAGS,
)
_SEX = re.compile(r"\s(?:[0-9]{2},? (?:[A-Z]{2,4} )?[MF]|[MF],? [0-9]{2}|(?i:male|female))\b")
ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_AFTER_NAME = re.compile(
    r"\s[-–—]\s|[·•|;(\[]|,(?! [JS]r\b| [IVX]+\b)|\s\w+:|\sUPP\b|(?<= )[MF]\W*$"
)


def name(text: str) -> str:
    """The name that a line begins with, without asides, an age, a sex or a job."""
    text = ASIDE.sub(" ", text).strip(f"{DAGGERS}: ")
    role, colon, holder = text.partition(": ")
    if colon and holder[:1].isalpha() and not (AGE.search(text[: len(role) + 4]) or "," in role):
        held = name(holder)
        is_job = (_JOBS | CAREER_WORDS).intersection(words(held)[-1:]) and not is_career(role)
        text = holder if len(role.split()) < 3 and is_name(held) and not is_job else role
    for pattern in (AGE, _SEX, CAREER, _AFTER_NAME):
        text = pattern.split(text)[0]
    text = " ".join(text.split()).strip(" ,:-–—")
    return text[1:-1] if re.fullmatch(r"""(["'])[^"]*\1""", text) else text.lstrip("[")


def is_name(text: str) -> bool:
    """Whether it could be a name: a few words that are neither prose nor a sheet's own."""
    written = re.findall(r"[^\W\d_][\w'’]*", text)
    if not 0 < len(written) <= 10 or len(text) > LONGEST_NAME or re.search('[{}=<>]|":', text):
        return False
    prose = sum(word.islower() for word in written) > max(2, len(written) // 2)
    return not prose and not {*words(text)} <= SHEET_WORDS | GROUP_WORDS | FILLERS


def is_only_a_name(text: str) -> bool:
    """Whether it can hardly be a job or a topic, as `Ace Pilot` and `Early days` are."""
    last = words(text)[-1:]
    is_capital = bool(last) and text.split()[-1][0].isupper()
    return is_capital and last[0] not in SHEET_WORDS | GROUP_WORDS | CAREER_WORDS | _JOBS | FILLERS


def is_career(text: str) -> bool:
    return {*words(text)} <= CAREER_WORDS | SHEET_WORDS | FILLERS


def is_section(text: str) -> bool:
    """Whether a heading or a label opens a part of a sheet, such as its equipment."""
    found = {*words(ASIDE.sub("", text))}
    return bool(found & SHEET_WORDS) and found <= SHEET_WORDS | CAREER_WORDS | FILLERS


def is_title(text: str) -> bool:
    """Whether a line is surely somebody's name, even in a list of other things."""
    return is_person(text) or (text.istitle() and len(text.split()) > 1 and text.endswith(":"))


def is_person(text: str) -> bool:
    """Whether a name is followed by an age or a sex."""
    marked = AGE.search(text) or _SEX.search(text) or re.search(r"[(\[][MF][)\]]", text)
    return bool(marked) and is_name(name(text)) and not is_career(name(text))


def is_same(one: str, other: str) -> bool:
    """Whether two names may be one, with or without a rank. No name goes with any."""
    first, second = {*words(one)}, {*words(other)}
    numbers_agree = re.findall("[0-9]+", one) == re.findall("[0-9]+", other)
    return not (one and other) or (numbers_agree and (first <= second or second <= first))


def describes(text: str, whom: str, *, follows: bool) -> bool:
    """Whether a line is about the character in hand. `follows` is that no blank line is between."""
    lead = name(text)
    first = words(text)[:1]
    if not words(lead) or first[0] in _PRONOUNS or lead == whom:
        return True
    if is_career(lead):
        return follows or (bool(CAREER.search(text)) and not AGE.search(text))
    if is_person(text):
        return False
    if re.match(r"\S+ \([0-9]+ terms?\)", text):
        return follows
    looks = len(text.split()) > 5 and text[1:].islower()
    return follows and looks and not re.search(r"\b(is|was|has|the)\b|[,:]", text)


def is_sentence(text: str) -> bool:
    return text.endswith((".", "!", ":")) or not _PRONOUNS.isdisjoint(words(text)[:1])


def mentions_another(text: str, whom: str) -> bool:
    """Whether prose may name a person other than `whom`, as `She flies with Tobin.` does."""
    capitals = re.findall(r"\b[^\W\d_]{2,}\b", _PLACE.sub("", CAREER.sub("", text)))
    named = {*words(" ".join(word for word in capitals if word[0].isupper()))}
    named |= {*re.findall(r"^(?:His|Her|Their) ([a-z]+)", text)}
    return bool(named - _PLAIN_WORDS - {*words(whom)} or _KIN.intersection(words(text)))


def is_about_another(text: str, whom: str) -> bool:
    """Whether a sentence's subject is somebody else, as in `The doctor is old.`"""
    for subject in _SUBJECT.findall(text):
        found = words(subject)
        is_own = found[-1:] and found[-1] in {*_PRONOUNS, *words(whom)}
        is_job = (_JOBS | {"captain"}).intersection(found[-1:])
        if not is_own and (is_job or mentions_another(subject, whom)):
            return True
    return False


def may_label_a_person(label: str, value: str) -> bool:
    """Whether a label may be a name, as in `Tobin: gruff`, but not in `Luck: 8`."""
    if is_sheet_label(label) and not CAREER_WORDS.issuperset(words(label)):
        return bool(re.search(r"['’]s\b", label)) and mentions_another(label, "")
    if is_career(label):
        return not re.search("[0-9]", value)
    return not re.fullmatch(r"[-+]?(?:1[0-5]|[0-9]|[0-9,]{3,})\b\W*", value)


def is_sheet_label(label: str) -> bool:
    """Whether it labels a fact about the character in hand, and not another person."""
    found = words(re.sub(r"\(.*", "", label))
    if AGE.search(label) or GROUP_WORDS.intersection(found):
        return False
    return bool(SHEET_WORDS.intersection(found[-1:])) or is_career(label)


def names_a_job_holder(label: str, value: str) -> bool:
    """Whether a label and its value are like `Captain: Hal Brey` or `Tobin: doctor`."""
    if (CAREER_WORDS | _JOBS).intersection(words(label)[-1:]):
        return is_only_a_name(name(value))
    return not is_sheet_label(label) and not _JOBS.isdisjoint(words(value))


def may_be_a_fact(label: str, value: str) -> bool:
    """Whether an unknown label is likelier a sheet's than a name, as `Quirk: hums` is."""
    if not value or AGE.search(label) or GROUP_WORDS.intersection(words(label)):
        return False
    return " " not in label or value[0].isdigit() or not label.istitle()


def is_marked_dead(text: str) -> bool:
    return bool(
        re.search(
            rf"(?i)[{DAGGERS}]|(?:^|[,(\[] ?)(?:dead|deceased|died)\b(?![ -](?-i:[A-Z]))", text
        )
    )
