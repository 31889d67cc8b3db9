"""`todo`, `due`, `threads` and `done`: what is still open."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from session_tui.campaign import answers, reports
from session_tui.campaign.answers import Fields
from session_tui.campaign.events import (
    ThreadChanged,
)
from session_tui.campaign.threads import MOST_THREADS, Thread
from session_tui.campaign.view import View
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.parse.amounts import read_figure
from session_tui.commands.parse.parser import Parser
from session_tui.commands.registry import Group, verb
from session_tui.commands.verbs.timeline import refuse_secret_label
from session_tui.common.patterns import lazy_pattern
from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import excerpt, fold, key
from session_tui.rules.traveller import calendar

_TRAITS = {"raw": True, "secret": True, "any_text": True}
_OPTION = lazy_pattern(r"(?<!\S)(every|cr)=(\S*) *", re.IGNORECASE)
_LOOSE = (
    (re.compile(r"(?<!\S)every ([0-9]+ ?[a-z]+)(?!\S)"), "every="),
    (re.compile(r"(?<!\S)(?:cr )?([+-](?i:[km]?cr)?[0-9][\w.,]*)(?!\S)"), "cr="),
)
_WHEN = lazy_pattern(
    r"""(?:(?:in|on|by)\ +)?
    (?P<when>
        (?: [0-9]+-[0-9]+ | \+?\ ?[0-9.]+\ ?[a-z]+(?:[0-9.]+[a-z]+)* )(?:\ +[0-9]+:[0-9:]+)?
      | [0-9]+:[0-9:]+
    )[:,]?(?!\S)\ *""",
    re.IGNORECASE | re.VERBOSE,
)


@verb(
    "due",
    "DATE|+3d [every=30d] [cr=-N] TEXT",
    "Open a thread with a date; it may repeat, and post a payment",
    Group.MONEY,
    **_TRAITS,
)
@verb("todo", "TEXT", "Open a thread: a promise or a question", Group.MONEY, **_TRAITS)
class OpenThread(Command, frozen=True):
    thread: Thread

    @classmethod
    def parse(cls, parser: Parser) -> "OpenThread":
        text, thread = parser.rest(), Thread(0, "")
        if parser.verb == "due":
            text, thread = _with_date(parser, text)
        elif option := _OPTION.search(text):
            raise Refusal(f"{option[1]}= needs a date, as in: due +30d {text}")
        if not key(text):
            raise Unfinished("What is it about?")
        refuse_secret_label(parser, text)
        _refuse_loose_words(parser, text)
        return cls(replace(thread, text=text))

    def words(self, view: View) -> Iterator[str]:
        thread = self.thread
        if thread.due is not None:
            yield from (calendar.date(thread.due), calendar.clock(thread.due))
        yield f"every={calendar.span(thread.every)}" if thread.every else ""
        yield f"cr={thread.amount:+}" if thread.amount else ""
        yield thread.text

    def run(self, context: Context) -> Fields:
        if len(context.state.threads) >= MOST_THREADS:
            raise Refusal(f"{MOST_THREADS} threads are open, which is the limit. Close some.")
        state, n = context.state.with_new_id()
        past = bool(self.thread.dates_passed(state.clock))
        thread = replace(self.thread, id=n, place=n, secret=self.secret, announced=past)
        context.record(ThreadChanged(thread, "open"), state.with_thread(thread))
        return {"thread": answers.thread_fields(context.view, thread)}


def _with_date(parser: Parser, text: str) -> tuple[str, Thread]:
    """Takes the date, the repeat and the payment out of the text, and gives what is left."""
    given = [(word.lower(), value) for word, value in _OPTION.findall(text)]
    if len(terms := dict(given)) < len(given):
        raise Refusal("every= and cr= may each be given once.")
    text, now, line = _OPTION.sub("", text).strip(), parser.view.state.clock, parser.line
    if not (when := _WHEN.match(text)):
        error = Refusal if text else Unfinished
        guesses = [line.replace("tomorrow", "+1d", 1), line.replace("due", "todo", 1)]
        raise error("When? The date comes first: 140-1105, +3d or 14:00.", lines=guesses)
    due = calendar.read_moment(when["when"], now)
    thread = Thread(0, "", due, _every(terms.get("every")), _amount(terms.get("cr")))
    if due <= now and (thread.every or thread.amount):
        raise Refusal(f"{calendar.stamp(due)} has passed. Give the next date.")
    return text[when.end() :], thread


def _refuse_loose_words(parser: Parser, text: str) -> None:
    """A thread's text may not hide what was meant as its repeat or its payment."""
    for pattern, spelt in _LOOSE if parser.verb == "due" else ():
        if loose := pattern.search(text):
            meant = spelt + "".join(loose[1].split())
            message = f"'{loose[0]}' would only be text. Say {meant}, or put it in quotes."
            raise Refusal(message, lines=[parser.line.replace(loose[0], meant, 1)])


def _every(text: str | None) -> int:
    if text is not None and not calendar.read_span(text):
        raise Refusal(f"A repeat needs some length, and every={text} has none.", word=text)
    return calendar.read_span(text) if text else 0


def _amount(text: str | None) -> int:
    if text is None:
        return 0
    if text[:1] not in ("+", "-", "−", "–"):
        message = f"cr={text} needs a sign: - for what the party pays, + for what it is paid."
        raise Refusal(message, word=f"cr={text}", instead=[f"cr=-{text}"])
    return read_figure(text[1:].rstrip(",")) * (1 if text[0] == "+" else -1)


@verb("threads", "", "List the open threads", Group.MONEY, players=True)
class ListThreads(Command, frozen=True):
    @property
    def only_reads(self) -> bool:
        return True

    def run(self, context: Context) -> Fields:
        view = context.view
        context.said += [reports.thread_line(view, thread) for thread in view.threads]
        if not view.threads:
            context.said.append([("No thread is open.", "")])
        return {"threads": [answers.thread_fields(view, thread) for thread in view.threads]}


@verb(
    "done",
    "WORDS",
    "Close the thread that the words pick out",
    Group.MONEY,
    raw=True,
    any_text=True,
)
class CloseThread(Command, frozen=True):
    thread: int

    @classmethod
    def parse(cls, parser: Parser) -> "CloseThread":
        threads = parser.view.threads
        parser.expect(thread.text for thread in threads)
        if not threads:
            raise Refusal("No thread is open.")
        text = parser.rest()
        if not (wanted := _words(text)):
            raise Unfinished("Which thread? Give a word or two of it.")
        found = [thread for thread in threads if _has_all(thread, wanted)]
        found = [thread for thread in found if _words(thread.text) == wanted] or found
        if not found:
            raise Refusal(f"No open thread has the words '{excerpt(text)}'. To list them: threads")
        if len({key(thread.text) for thread in found}) > 1:
            each = listed(f"'{excerpt(thread.text)}'" for thread in found)
            raise Refusal(f"'{excerpt(text)}' fits {each}. Add a word.")
        parser.secret = found[0].secret
        return cls(found[0].id)

    def words(self, view: View) -> Iterable[str]:
        return [view.state.threads[self.thread].text]

    def run(self, context: Context) -> Fields:
        thread = context.state.threads[self.thread]
        context.record(ThreadChanged(thread, "done"), context.state.without_thread(thread.id))
        return {"thread": answers.thread_fields(context.view, thread)}


def _has_all(thread: Thread, prefixes: list[str]) -> bool:
    words = _words(thread.text)
    return all(any(word.startswith(prefix) for word in words) for prefix in prefixes)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))
