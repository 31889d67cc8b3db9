"""The commands of format 1's rolls and amendments, read by the words of version 0.1.0.

Format 1 kept only the line as typed. Who rolled, and with which skill, is taken from the event.
No other line is ever run again, so no other gets a command.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice, takewhile
from typing import Any, TypeAlias

from msgspec.structs import replace

from session_tui.campaign.entries import Entry
from session_tui.campaign.events import Checked, DiceRolled, Progress, is_roll, rolls_of
from session_tui.commands.parse.rollers import Roller
from session_tui.commands.parse.words import Word, scan
from session_tui.common import names
from session_tui.common.text import key, parts
from session_tui.rules.characters import Character
from session_tui.rules.rolls import Plan
from session_tui.rules.terms import Term
from session_tui.rules.value import ehex

Cast: TypeAlias = dict[int, Character]
Document: TypeAlias = dict[str, Any]

_SCORES = "strength dexterity constitution endurance intelligence wisdom charisma education social"
_WORDS = {
    "t20": [
        ("ability", "str dex con int wis cha edu soc", ""),
        ("take", "take10 take20", ""),
        ("", "untrained dice=", ""),
        ("", "under-fire light-fire bad-location no-tools no-parts other-species", "round"),
        ("", "by-hand levels= gear gear= law law= law-helps law-helps=", "round"),
        ("difficulty", "dc=", "round aid opposed"),
    ],
    "t5": [
        ("ability", "str dex end int edu soc", ""),
        ("variation", "flux=", ""),
        ("", "untrained dice= levels= with= using=", ""),
        ("pace", "cautious hasty extra-hasty", "round"),
        ("", "meanwhile time=", "round"),
        ("", "uncertain=", "round practice"),
    ],
}
"""Their slot (or else the word itself), the words, and the forms of roll that did not take them.

Difficulties are not here, since a roll's plan names its own.
"""
_PERSONAL = ("modifier", "ability", "take", "with", "using")
_MODIFIER = re.compile(r"([+\-−][0-9]+)(?::(.*))?")


def command_of(line: Sequence[Entry], cast: Cast, rules: str) -> Document | None:
    first, event = line[0], line[0].event
    if first.part or first.reveals or not is_roll(event):
        return None
    words = list(_words_after_verb(first.line))
    plans = [roll.plan for entry in line for roll in rolls_of(entry.event)]
    reader = _TermReader(rules, cast, plans, by_player=first.seat is not None)
    if first.amends:
        return {"verb": "amend", "entry": first.amends, **_amendment(words, plans, reader)}
    if isinstance(event, DiceRolled):
        fields: Document = {"verb": "roll", "expression": event.expression, "label": event.label}
    elif isinstance(event, Checked):
        fields = _check(event, words, cast, reader)
    else:
        fields = _round(line, words, reader)
    fields["secret"] = first.secret and fields["verb"] != "round"
    return {name: value for name, value in fields.items() if value is not False}


@lru_cache(maxsize=4096)
def _words_after_verb(line: str) -> tuple[Word, ...]:
    words = tuple(takewhile(lambda word: word.quoted or word.text[:1] != "#", scan(line)))
    return words[2:] if words and key(words[0].text).startswith("sec") else words[1:]


class _TermReader:
    """Reads words as 0.1.0 did."""

    def __init__(self, rules: str, cast: Cast, plans: Sequence[Plan], *, by_player: bool) -> None:
        self._rules, self._cast, self._by_player = rules, cast, by_player
        self._form = plans[0].form if plans else "check"
        self._difficulty = plans[0].steps[0].label if plans and plans[0].steps else ""
        self._shifts = [step.label for plan in plans for step in plan.steps[1:]]

    def terms(self, words: Sequence[Word]) -> list[Term]:
        terms = (self._term(word.text) for word in words)
        return [term for term in terms if term and term.slot != "dice"]

    def _house_word(self, typed: str) -> Term | None:
        """A word from house rules, which the roll's own steps may spell in full: `in zero-G`.

        If they do not, it stays as typed. With no steps at all it had no effect, and is left out.
        """
        labels = [parts(label) for label in self._shifts]
        runs = ["-".join(p[i:j]) for p in labels for j in range(len(p) + 1) for i in range(j)]
        tails = ["-".join(p[i:]) for p in labels for i in range(len(p))]
        fitting = [tail for tail in tails if key(tail).startswith(key(typed))]
        word = names.exact(typed, runs) or next(iter(fitting), "-".join(parts(typed)))
        return Term(word, word) if labels else None

    def _term(self, text: str) -> Term | None:
        if modifier := _MODIFIER.fullmatch(text):
            amount = f"{int(modifier[1].replace('−', '-')):+}"
            label = " ".join((modifier[2] or "").split())
            return Term("modifier", amount, label, "player" if self._by_player else "")
        if dice := re.fullmatch("([0-9]+)[dD]6?", text):
            return Term("difficulty", f"{int(dice[1])}D")
        word, equals, value = text.partition("=")
        option = _option(self._rules, self._form, key(word), bool(equals), self._difficulty)
        if option is None:
            return self._house_word(word)
        slot, word = option
        if word == "with":
            known = {
                who.name: who.id
                for who in self._cast.values()
                if not (who.secret and self._by_player)
            }
            ids = (i for name in value.split(",") for i in names.matching(name, known))
            value = ",".join(map(str, dict.fromkeys(ids)))
        elif slot in ("gear", "law", "law-helps") and ehex(value) is not None:
            value = str(ehex(value))
        return Term(slot, word, value.replace("−", "-"))


@cache
def _option(
    rules: str, form: str, typed: str, valued: bool, difficulty: str
) -> tuple[str, str] | None:
    """The slot and the whole word that a prefix stood for, if it was one of 0.1.0's own."""
    typed = typed[:3] if typed in _SCORES.split() else typed
    known = {
        word.rstrip("="): slot
        for slot, words, not_in in _WORDS[rules]
        for word in words.split()
        if word.endswith("=") == valued and form not in not_in.split()
    }
    if difficulty and not valued and form != "round":
        known["-".join(parts(difficulty))] = "difficulty"
    fitting = names.matching(typed, {word: word for word in known}, inner=False)
    return next(((known[word] or word, word) for word in fitting if len(fitting) == 1), None)


def _skill(plan: Plan, cast: Cast) -> str:
    is_score = plan.id in cast and plan.skill.lower() in cast[plan.id].scores
    return plan.skill.lower() if is_score else plan.skill


def _check(event: Checked, words: list[Word], cast: Cast, reader: _TermReader) -> Document:
    plans = [roll.plan for roll in event.rolls]
    ids = {who.name: who.id for who in cast.values()} if event.aided or event.unable else {}
    sides = [Roller(plan.id, _skill(plan, cast)) for plan in plans]
    if event.form == "opposed":
        shared = []
        for at, own in enumerate(islice(_split(words, "vs"), len(sides))):
            terms = reader.terms(own[2:])
            sides[at] = replace(sides[at], terms=tuple(t for t in terms if t.slot in _PERSONAL))
            shared += [term for term in terms if term.slot not in _PERSONAL]
        return {"verb": "check", "rollers": sides, "terms": list(dict.fromkeys(shared))}
    if event.aided:
        before, after = (*_split(words, "for"), [])[:2]
        words = [*before, *after[1:]]
    sides += [replace(sides[0], who=ids[name]) for name in event.unable if name in ids]
    fields = {"rollers": sides, "terms": reader.terms(words[1 if event.form == "lead" else 2 :])}
    if event.form in ("check", "party"):
        return {"verb": "check", "party": event.form == "party", **fields}
    return {"verb": event.form, "aided": ids.get(event.aided, 0), **fields}


def _round(line: Sequence[Entry], words: list[Word], reader: _TermReader) -> Document:
    rounds = [entry.event for entry in line if isinstance(entry.event, Progress)]
    named = bool(words) and not _has_the_shape_of_a_term(words[0])
    one_side = named and bool(words[1:]) and _names(words[1], {n: n for n in rounds[0].task.totals})
    rollers = [
        Roller(roll.plan.id, roll.plan.skill, task=event.task.id)
        for event in rounds
        for roll in event.rolls
    ]
    terms, task = reader.terms(words[named + one_side :]), rounds[0].task.id if named else 0
    return {"verb": "round", "rollers": rollers, "terms": terms, "task": task, "one_side": one_side}


def _amendment(words: list[Word], plans: Sequence[Plan], reader: _TermReader) -> Document:
    rollers = {plan.who: plan.id for plan in plans}
    if words[1:] and _names(words[0], rollers):
        who = next(iter(names.matching(words[0].text, rollers)))
        return {"who": who, "added": reader.terms(words[1:])}
    return {"added": reader.terms(words)}


def _has_the_shape_of_a_term(word: Word) -> bool:
    return not word.quoted and ("=" in word.text or bool(_MODIFIER.fullmatch(word.text)))


def _names(word: Word, known: dict[str, Any]) -> bool:
    return not _has_the_shape_of_a_term(word) and bool(names.matching(word.text, known))


def _split(words: list[Word], keyword: str) -> Iterator[list[Word]]:
    group: list[Word] = []
    for word in words:
        if word.is_keyword(keyword):
            yield group
        group = [] if word.is_keyword(keyword) else [*group, word]
    yield group
