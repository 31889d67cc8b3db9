"""Notes, the game clock and game sessions."""

from msgspec.structs import replace

from session_tui import names
from session_tui.campaign import sessions
from session_tui.campaign.entries import Note, Told
from session_tui.campaign.reports import Fields
from session_tui.commands import scenes
from session_tui.commands.registry import verb
from session_tui.commands.turn import Turn
from session_tui.commands.words import Words
from session_tui.refusal import Refusal, Unfinished
from session_tui.rules import calendar


@verb("note", "TEXT", "Write in the log", "The log", players=True, raw=True, secret=True)
def note(turn: Turn, words: Words) -> None:
    if not turn.rest.strip():
        raise Unfinished("What is the note?")
    turn.record(Note(turn.rest))


@verb(
    "time",
    "[+2h | 123-1105 14:00]",
    "Read or set the game clock",
    scenes.GROUP,
    players=True,
    asks=True,
)
def time(turn: Turn, words: Words) -> Fields:
    clock = turn.state.clock
    if words:
        turn.referee_only("Setting the clock")
        for word in sorted(words.texts(), key=lambda word: ":" in word):
            clock = calendar.moved(clock, word)
        turn.record(
            Told(f"The clock is set to {calendar.stamp(clock)}"), turn.state.with_clock(clock)
        )
    else:
        turn.said.append([(calendar.stamp(clock), "")])
    day, hour = calendar.date(clock), calendar.clock(clock)
    return {"date": day, "weekday": calendar.weekday(clock), "clock": hour}


@verb("session", "start [TITLE] | end", "Start or end a game session", "The log")
def session(turn: Turn, words: Words) -> Fields:
    action = words.take("Start or end?").text
    if names.choose(action, {"start": "start", "end": "end"}, "session command") == "end":
        words.finish()
        return _end(turn)
    title = names.checked(text, "title") if (text := " ".join(words.texts())) else ""
    state = sessions.started(turn.state, turn.step.next, turn.step.at, title)
    number = len(state.sessions)
    turn.record_as_is(Told(f"Session {number} starts{f': {title}' * bool(title)}"), state)
    return {"session": number}


def _end(turn: Turn) -> Fields:
    if not (running := sessions.running(turn.state)):
        raise Refusal("No session is running. Start one with: session start [TITLE]")
    known = {n: session for n, session in turn.state.sessions.items() if n < running.number}
    state = replace(turn.state, sessions=known).with_session(replace(running, ended=True))
    turn.record_as_is(Told(f"Session {running.number} ends"), state)
    return {"session": running.number}
