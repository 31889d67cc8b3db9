"""A campaign in a line, for lists of them."""

from typing import NamedTuple

from session_tui.client.campaigns import Campaigns, Folder
from session_tui.client.opening import open_history
from session_tui.common.prose import counted, listed
from session_tui.common.refusal import Refusal
from session_tui.review.sessions import real_time


class Overview(NamedTuple):
    folder: Folder
    facts: str
    played: float = 0.0
    running: str = ""


def overviews(campaigns: Campaigns) -> list[Overview]:
    """The latest played first."""
    return sorted(map(_overview, campaigns.all()), key=lambda each: -each.played)


def _overview(folder: Folder) -> Overview:
    """A campaign that cannot be read is still listed, with the reason."""
    try:
        history = open_history(folder)
        state, last = history.snapshot.state, history.snapshot.last
        played = history.journal[last].at if last else 0.0
    except Refusal as refusal:
        return Overview(folder, f"cannot be opened: {refusal}")
    facts = [
        folder.settings.rules.upper(),
        counted(len(state.sessions), "session"),
        f"last played {real_time(played)}" if last else "not yet played",
        *history.warnings,
    ]
    live = (
        t.name + (" (paused)" if t.status == "paused" else "")
        for t in state.tasks.values()
        if t.live
    )
    fight = [f"a fight in round {state.fight.round}"] if state.fight else []
    clocks = (f"{c.name} {c}" for c in state.clocks.values() if c.status == "running")
    return Overview(folder, " · ".join(facts), played, listed([*fight, *live, *clocks], "and"))
