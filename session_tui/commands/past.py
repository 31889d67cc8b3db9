"""Finding past entries: by number, by the line that they belong to, and by what came after."""

import re
from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from session_tui.campaign.entries import VOID, Entry, Mark
from session_tui.campaign.events import Progress, Undone
from session_tui.campaign.narration import Record, narrate
from session_tui.commands.parse.parser import Parser
from session_tui.common.patterns import lazy_pattern
from session_tui.common.prose import plain
from session_tui.common.refusal import Refusal
from session_tui.common.text import excerpt
from session_tui.store.history import History
from session_tui.store.log import Log

Line = list[Entry]
"""The entries that one line made."""

_NUMBER = lazy_pattern(r"#([0-9]{1,12}),?")


def read_number(parser: Parser) -> Entry | None:
    """Takes `#12` from among the words. An entry that was amended stands for its latest form."""
    if spaced := re.match(r"[0-9]+(?!\S)", parser.remark):
        closed = f"{parser.line[: parser.remark_start]}#{parser.remark}"
        raise Refusal(f"To name entry {spaced[0]}, leave out the space after #.", lines=[closed])
    if parser.remark and f"#{parser.remark}" in parser.line and not parser:
        raise Refusal(f"'#{excerpt(parser.remark)}' is not an entry's number, such as #12.")
    if (bare := parser.peek().text).isdecimal():
        parser.take("")
        raise Refusal(
            f"'{bare}' needs a # to be an entry, or a sign to be a modifier.",
            word=bare,
            instead=[f"#{bare}"],
        )
    word = next((w for w in parser.words if w.text[:1] == "#" and not w.quoted), None)
    if word is None:
        return None
    last = parser.history.snapshot.last
    if not (found := _NUMBER.fullmatch(word.text)) or not 1 <= int(found[1]) <= last:
        raise Refusal(
            f"There is no entry {excerpt(word.text)}: the latest is #{last}.", word=word.text
        )
    if word == parser.peek():
        parser.take("")
    else:
        parser.words.remove(word)
    return parser.history.journal[int(found[1])]


def mark(history: History, entry: Entry) -> Mark:
    return history.snapshot.marks.get(entry.n, "")


def line_of(history: History, entry: Entry) -> Line:
    line = [history.journal[n] for n in range(entry.n - entry.part, entry.n + 1)]
    while line[-1].n < history.snapshot.last and history.journal[line[-1].n + 1].part:
        line.append(history.journal[line[-1].n + 1])
    return line


def unit_of(history: History, entry: Entry) -> Line:
    """What is amended together: a line, or one task's part of a round, which may be secret."""
    return [entry] if isinstance(entry.event, Progress) else line_of(history, entry)


def consequences(history: History, line: Line) -> Line:
    """The entries that tell of what a line brought about, if they still stand."""
    later = (history.journal[n] for n in range(line[-1].n + 1, history.snapshot.last + 1))
    following = () if line[0].follows else takewhile(lambda entry: entry.follows, later)
    return [entry for entry in following if mark(history, entry) != "undone"]


def after(history: History, n: int) -> Iterator[Entry]:
    """The entries after one that still stand, undos and redos aside."""
    marks = history.snapshot.marks
    later = (i for i in range(n + 1, history.snapshot.last + 1) if marks.get(i) != "undone")
    entries = (history.journal[i] for i in later)
    return (entry for entry in entries if not isinstance(entry.event, Undone))


def amendments(history: History, line: Line) -> list[Line]:
    """The lines that have amended this one, and one another, oldest first."""
    found = [line]
    later = after(history, line[-1].n)
    while mark(history, found[-1][0]) == "amended":
        if not (amending := next((e for e in later if e.amends == found[-1][-1].n), None)):
            break
        found.append(unit_of(history, amending))
    return found[1:]


def versions(history: History, entry: Entry) -> list[Line]:
    """The line that an entry is or amends, and each amendment of it that stands, oldest first."""
    found = [unit_of(history, entry)]
    while earlier := found[0][0].amends:
        found.insert(0, unit_of(history, history.journal[earlier]))
    return [*found, *amendments(history, found[-1])]


def latest_form(history: History, entry: Entry) -> Entry:
    """The entry that counts for this one today. One that was undone is refused."""
    if mark(history, entry) == "undone":
        raise Refusal(f"#{entry.n} was undone: {summary(history, entry)}")
    entry = history.journal[entry.reveals] if entry.reveals else entry
    line = versions(history, entry)[-1]
    return line[min(entry.part, len(line) - 1)]


def repeats(history: History, line: Line) -> list[Entry]:
    """The entries that have since shown a secret line to the players."""
    marked = {entry.n for entry in line if entry.secret and mark(history, entry)}
    return [e for e in after(history, line[-1].n) if e.reveals in marked] if marked else []


def standing(history: History, token: str, since: int = 1) -> Iterator[Entry]:
    """The entries with a facet that are neither undone nor amended, latest first."""
    log = Log(history, None)
    for rows in log.rows(range(since, log.last + 1), backwards=True):
        for n, row in rows:
            if token in row.facets[0] and log.mark(n) not in VOID:
                yield history.journal[n]


def summary(history: History, entry: Entry) -> str:
    """An entry in a few words."""
    first = narrate(Record(replace(entry, seat=None, remark=""), 0), history.notation)[0]
    return excerpt(" ".join(plain(span for span in first if span[1] != "sum").split()), 70)
