"""Finding entries by their words and by what they were about."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from session_tui.campaign.index import GRADED, IndexRow, facet
from session_tui.campaign.narration import Record
from session_tui.campaign.view import View
from session_tui.common import names
from session_tui.common.patterns import lazy_pattern
from session_tui.common.refusal import Refusal
from session_tui.common.text import clean, fold, key
from session_tui.rules.notation import Notation
from session_tui.rules.value import number
from session_tui.store.log import Log

KINDS = ("note", "secret", "roll", "money", "thread", "whisper", "call")
FILTERS = ("who", "skill", "task", "outcome", "is", "session")

_TOKEN = lazy_pattern(rf'(?:({"|".join(FILTERS)}):)?(?:"([^"]*)"?|(\S+))', re.IGNORECASE)


class Seated(Protocol):
    """Whatever has one seat's log and view: a seat, or the context of a command."""

    @property
    def log(self) -> Log: ...

    @property
    def view(self) -> View: ...


class Query(NamedTuple):
    """What a search looks for, and among which entries."""

    span: range
    words: tuple[str, ...] = ()
    facets: tuple[re.Pattern[str], ...] = ()
    """All must hold for one and the same roll."""

    def matches(self, row: IndexRow) -> bool:
        for word in self.words:
            if word not in row.text:
                return False
        return not self.facets or any(all(f.search(of) for f in self.facets) for of in row.facets)


def outcomes(notation: Notation) -> dict[str, str]:
    """The words that `outcome:` takes, each with its facet."""
    plain = {"success": "success", "failure": "failure", key(notation.graded): GRADED}
    return plain | {word: word for word in notation.grades}


def filter_word(kind: str, value: str) -> str:
    return f'{kind}:"' + value.replace('"', "") + '"'


def parse(seat: Seated, text: str) -> Query:
    """Words and "quoted phrases" must all occur; `who:kara` and its like are filters."""
    query = Query(range(1, seat.log.last + 1))
    for kind, phrase, word in _TOKEN.findall(clean(text)):
        value, kind = phrase or word, kind.lower()
        if not value or (value[-1] == ":" and value[:-1].lower() in FILTERS):
            continue
        if kind == "session":
            session = seat.log.session(number(value, "session:", 1, 10**9))
            query = query._replace(span=seat.log.span(session))
        elif kind:
            query = query._replace(facets=(*query.facets, re.compile(_pattern(seat, kind, value))))
        else:
            query = query._replace(words=(*query.words, fold(value)))
    return query


def _pattern(seat: Seated, kind: str, value: str) -> str:
    """The regular expression that a filter looks for in a row's facets.

    Characters and tasks are followed through renames; the departed are found by name.
    """
    if not key(value):
        raise Refusal(f"{kind}: needs a name.")
    if kind == "is":
        known = {f"{each}{plural}": each for each in KINDS for plural in ("", "s")}
        return facet(kind, names.choose(value, known, kind, inner=False))
    if kind == "outcome":
        notation = seat.view.notation
        known = {grade.short: word for word, grade in notation.grades.items()} | outcomes(notation)
        plain = ("success", "failure", GRADED) if len(key(value)) <= len(notation.graded) else ()
        return facet(kind, names.choose(value, known, kind, plain, inner=False))
    view = seat.view
    if kind == "skill":
        held = {skill: skill for who in view.cast for skill in who.skills}
        scores = {score: score for score in view.rules.sheets.characteristics}
        exact = names.exact(value, known := {**held, **view.rules.sheets.listed, **scores})
        tokens = [facet(kind, known[exact])] if exact else []
    else:
        things = view.things.values()
        ids = {t.name: t.id for t in things if (t.id in view.state.characters) == (kind == "who")}
        exact = names.exact(value, ids)
        if kind == "who" and not exact:
            value = names.exact(value.removesuffix("s"), view.groups) or value
        tokens = [facet("id", identity) for identity in names.matching(value, ids)]
        tokens += [facet(kind, exact)] if exact else []
    partial = [] if exact else [rf"\t{kind}:[^\t]*{re.escape(key(value))}"]
    return "|".join([*map(re.escape, tokens), *partial])


def hits(log: Log, query: Query, *, backwards: bool = False) -> Iterator[list[int]]:
    """Entry numbers, a journal file at a time, so that a caller can stay responsive."""
    word = max(query.words, key=len, default="")  # Looking for it first rules most rows out.
    for rows in log.rows(query.span, backwards=backwards, words=query.words):
        yield [n for n, row in rows if word in row.text and query.matches(row)]


def numbers(log: Log, query: Query) -> Sequence[int]:
    if not (query.words or query.facets):
        return query.span
    return [n for found in hits(log, query) for n in found]


def records(log: Log, query: Query) -> Iterator[Record]:
    return log.records(numbers(log, query))
