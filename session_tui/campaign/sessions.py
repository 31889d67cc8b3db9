"""When game sessions begin and end."""

from msgspec.structs import replace

from session_tui.campaign.state import Session, State

BREAK = 6 * 3600
"""After this many seconds without a public entry, the next one starts a session."""


def with_entry(state: State, n: int, at: float, *, public: bool, play: bool) -> State:
    """The state once entry `n` has a session to belong to.

    A secret entry only prepares the next session, which players cannot tell from none.
    """
    session = state.session
    if session is None or (not session.secret and (session.ended or at - state.played >= BREAK)):
        state = _with_new_session(state, n, at)
    session = state.session
    if session is None or not public:
        return state
    if session.secret:
        session = replace(session, secret=False, at=at, clock=state.clock)
    if play and not session.begun:
        session = replace(session, begun=True)
    return replace(state if session is state.session else state.with_session(session), played=at)


def start(state: State, n: int, at: float, title: str) -> State:
    """Starts a session by hand. One that so far holds only bookkeeping becomes the new one."""
    state = with_entry(state, n, at, public=True, play=False)
    if state.session and state.session.begun:
        state = _with_new_session(state, n, at)
    assert state.session
    return state.with_session(replace(state.session, title=title, secret=False, begun=True))


def running(state: State) -> Session | None:
    """The latest session that players know of, unless it was ended."""
    known = (session for session in state.sessions.values() if not session.secret)
    latest = max(known, key=lambda session: session.number, default=None)
    return None if latest is None or latest.ended else latest


def _with_new_session(state: State, n: int, at: float) -> State:
    number = len(state.sessions) + 1
    return state.with_session(Session(number, n, at, state.clock, secret=True))
