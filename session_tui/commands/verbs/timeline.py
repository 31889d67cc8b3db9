"""Notes, the game clock and game sessions."""

from msgspec.structs import replace

from session_tui.campaign import sessions
from session_tui.campaign.entries import Message, Note
from session_tui.campaign.reports import Fields
from session_tui.commands.context import Context
from session_tui.commands.parse.words import Words
from session_tui.commands.registry import verb
from session_tui.commands.verbs import scenes
from session_tui.common import names
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.rules.traveller import calendar


@verb("note", "TEXT", "Write in the log", "The log", players=True, raw=True, secret=True)
def note(context: Context, words: Words) -> None:
    if not context.rest.strip():
        raise Unfinished("What is the note?")
    context.record(Note(context.rest))


@verb(
    "time",
    "[+2h | 123-1105 14:00]",
    "Read or set the game clock",
    scenes.GROUP,
    players=True,
    asks=True,
)
def time(context: Context, words: Words) -> Fields:
    clock = context.state.clock
    if words:
        context.referee_only("Setting the clock")
        for word in sorted(words.texts(), key=lambda word: ":" in word):
            clock = calendar.moved(clock, word)
        context.record(
            Message(f"The clock is set to {calendar.stamp(clock)}"), context.state.with_clock(clock)
        )
    else:
        context.said.append([(calendar.stamp(clock), "")])
    day, hour = calendar.date(clock), calendar.clock(clock)
    return {"date": day, "weekday": calendar.weekday(clock), "clock": hour}


@verb("session", "start [TITLE] | end", "Start or end a game session", "The log")
def session(context: Context, words: Words) -> Fields:
    action = words.take("Start or end?").text
    if names.choose(action, {"start": "start", "end": "end"}, "session command") == "end":
        words.finish()
        return _end(context)
    title = names.checked(text, "title") if (text := " ".join(words.texts())) else ""
    state = sessions.started(context.state, context.step.next, context.step.at, title)
    number = len(state.sessions)
    context.record_as_is(Message(f"Session {number} starts{f': {title}' * bool(title)}"), state)
    return {"session": number}


def _end(context: Context) -> Fields:
    if not (running := sessions.running(context.state)):
        raise Refusal("No session is running. Start one with: session start [TITLE]")
    known = {n: session for n, session in context.state.sessions.items() if n < running.number}
    state = replace(context.state, sessions=known).with_session(replace(running, ended=True))
    context.record_as_is(Message(f"Session {running.number} ends"), state)
    return {"session": running.number}
