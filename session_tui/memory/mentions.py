"""What the log knows of a character or a world, for their sheet."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from session_tui.campaign import reports
from session_tui.campaign.events import (
    Edited,
    Note,
)
from session_tui.campaign.index import NOTE, facet
from session_tui.campaign.view import View
from session_tui.common.prose import Line, listed, plural, toned
from session_tui.common.text import fold, key, parts
from session_tui.rules.characters import Character
from session_tui.rules.traveller import calendar
from session_tui.rules.traveller.worlds import World
from session_tui.store.log import Log

MOST_NOTES = 8
_ARTICLES = ("the", "and", "old", "big", "sir", "von", "van")


class _Names(NamedTuple):
    """What a text may call someone."""

    whole: dict[str, int]
    """Each folded name, with the last entry for which it held."""
    short: dict[str, int]
    """The words of the name that are nobody else's. These count only as they are spelt."""

    @property
    def stems(self) -> list[str]:
        """Enough to pass over nearly every note quickly."""
        return [*(max(name.split(), key=len) for name in self.whole), *map(fold, self.short)]

    def occur_in(self, text: str, n: int) -> bool:
        return any(
            n <= last and _has_words(spelt, name)
            for spelt, names in ((fold(text), self.whole), (text, self.short))
            for name, last in names.items()
        )


def _has_words(text: str, name: str) -> bool:
    words = r"\s+".join(map(re.escape, name.split()))
    return bool(re.search(rf"(?<!\w){words}(?!\w)", text))


def of_character(log: Log, view: View, who: Character) -> Iterator[Line]:
    """The remark that they were made with, their open threads, and the notes that name them."""
    token = facet("id", who.id)
    group = (who.group, plural(who.group)) if who.group else ()
    whole = {fold(name): log.last for name in (who.name, *group)}
    called = {who.name: log.last}
    for record in log.gathered(lambda memo: token in memo):
        if isinstance(event := record.entry.event, Edited):
            whole.setdefault(fold(event.old_name), record.entry.n)
            called.setdefault(event.old_name, record.entry.n)
        elif record.entry.remark:
            yield [(record.entry.remark, "")]
    others = {p for thing in view.things.values() if thing is not who for p in parts(thing.name)}
    short = {
        word: last
        for name, last in reversed(called.items())
        for word in name.split()
        if word[2:] and word[0].isupper() and key(word) not in (*others, *_ARTICLES)
    }
    yield from _threads_and_notes(log, view, _Names(whole, short))


def of_world(log: Log, view: View, world: World) -> Iterator[Line]:
    yield [(world.description, "strong")]
    token = facet("world", world.key)
    visits = list(islice(log.gathered(lambda memo: token in memo), MOST_NOTES))
    if visits:
        dates = dict.fromkeys(calendar.date(visit.entry.clock) for visit in reversed(visits))
        yield [(f"Arrived {listed(dates, 'and')}", "dim")]
    yield from toned(visit.entry.remark for visit in reversed(visits) if visit.entry.remark)
    if world.key:
        yield from _threads_and_notes(log, view, _Names({fold(world.name): log.last}, {}))


def _threads_and_notes(log: Log, view: View, called: _Names) -> Iterator[Line]:
    for thread in view.threads:
        if called.occur_in(thread.text, 0):
            yield [("Open: ", "accent"), *reports.thread_line(view, thread)]
    likely = re.compile("|".join(map(re.escape, called.stems)))
    notes = (
        (record, note.text)
        for record in log.gathered(lambda memo: memo.startswith(NOTE) and likely.search(memo))
        if isinstance(note := record.entry.event, Note)
        and called.occur_in(note.text, record.entry.n)
    )
    latest = list(islice(notes, MOST_NOTES + 1))
    if latest[MOST_NOTES:]:
        yield [("Earlier notes are found with: find WORDS", "dim")]
    for record, text in reversed(latest[:MOST_NOTES]):
        date, mark = calendar.date(record.entry.clock), "◆ " if record.is_secret else ""
        yield [(f"{date} ", "dim"), (mark, "secret"), (text, "")]
