"""Notes, the game clock and game sessions."""

from collections.abc import Iterable

from msgspec.structs import replace

from session_tui.campaign import clock, sessions
from session_tui.campaign.answers import Fields
from session_tui.campaign.events import (
    ClockSet,
    Note,
    SessionMarked,
)
from session_tui.campaign.view import View
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.parse.parser import Parser
from session_tui.commands.registry import Group, verb
from session_tui.common import names
from session_tui.common.patterns import lazy_pattern
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import quoted
from session_tui.rules.traveller import calendar

_SECRET_FIRST = lazy_pattern(r"(?i:secret:|\(secret\)|\[secret\]) *|secret +(?=[A-Z])")
_SECRET_LAST = lazy_pattern(r"(\S+) (?i:secret|\(secret\)|\[secret\])$")
_BEFORE_A_NOUN = "a the his her its their our my your no one this that it is in top big little open"


def refuse_secret_label(parser: Parser, text: str) -> None:
    """A text is kept as typed, so `secret` at its start or its end would hide nothing."""
    if parser.secret or not parser.seat.referee:
        return
    line, last = parser.line.rstrip(), _SECRET_LAST.search(text)
    if first := _SECRET_FIRST.match(text):
        line = line.replace(first[0], "", 1)
    elif last and last[1].lower() not in _BEFORE_A_NOUN.split() and not last[1].endswith("'s"):
        line = line.rpartition(" ")[0]
    else:
        return
    message = "Players would see this. To keep it from them, secret comes first."
    raise Refusal(
        f"{message} If not, end with a full stop." if last else message, lines=[f"secret {line}"]
    )


@verb(
    "note",
    "TEXT",
    "Write in the log",
    Group.LOG,
    players=True,
    raw=True,
    secret=True,
    prepared=True,
    any_text=True,
)
class WriteNote(Command, frozen=True):
    text: str

    @classmethod
    def parse(cls, parser: Parser) -> "WriteNote":
        if not (text := parser.rest()):
            raise Unfinished("What is the note?")
        refuse_secret_label(parser, text)
        return cls(text)

    def words(self, view: View) -> Iterable[str]:
        return [self.text]

    def run(self, context: Context) -> None:
        context.record(Note(self.text))


@verb(
    "time",
    "[+2h | 06:00 | 123-1105 14:00]",
    "Read or set the game clock",
    Group.SCENE,
    players=True,
)
class Time(Command, frozen=True):
    moment: int | None = None
    outright: bool = False

    @classmethod
    def parse(cls, parser: Parser) -> "Time":
        if not parser:
            return cls()
        parser.referee_only("Setting the clock")
        text = " ".join(parser.take("").text for _ in parser.words)
        now = parser.view.state.clock
        moment = calendar.read_moment(text, now)
        return cls(moment, outright=calendar.read_moment(text, now + 1) != moment + 1)

    def words(self, view: View) -> Iterable[str]:
        if self.moment is None:
            return []
        if self.outright:
            return [calendar.date(self.moment), calendar.clock(self.moment)]
        passed = self.moment - view.state.clock
        return [f"{'-' if passed < 0 else '+'}{calendar.span(abs(passed))}"]

    @property
    def only_reads(self) -> bool:
        return self.moment is None

    def run(self, context: Context) -> Fields:
        if self.moment is None:
            context.said.append([(calendar.stamp(context.state.clock), "")])
        else:
            context.record(
                ClockSet(self.moment, self.outright), clock.move(context.state, self.moment)
            )
        now = context.state.clock
        return {
            "date": calendar.date(now),
            "weekday": calendar.weekday(now),
            "clock": calendar.clock(now),
        }


@verb("session", "start [TITLE] | end", "Start or end a game session", Group.LOG)
class MarkSession(Command, frozen=True):
    ends: bool = False
    title: str = ""

    @classmethod
    def parse(cls, parser: Parser) -> "MarkSession":
        if parser.choose("Start or end?", {"start": False, "end": True}, "session command"):
            return cls(ends=True)
        title = " ".join(parser.take("").text for _ in parser.words[parser.at :])
        return cls(title=title and names.checked(title, "title"))

    def words(self, view: View) -> Iterable[str]:
        return ["end"] if self.ends else ["start", self.title and quoted(self.title)]

    def run(self, context: Context) -> Fields:
        state, transaction = context.state, context.transaction
        if not self.ends:
            state = sessions.start(state, transaction.next, transaction.at, self.title)
        elif running := sessions.running(state):
            known = {n: session for n, session in state.sessions.items() if n < running.number}
            state = replace(state, sessions=known).with_session(replace(running, ended=True))
        else:
            raise Refusal("No session is running. Start one with: session start [TITLE]")
        context.record_as_is(SessionMarked(len(state.sessions), self.title, self.ends), state)
        return {"session": len(state.sessions)}
