"""Choosing a search filter from lists, for those who do not know its word."""

from collections.abc import Callable
from typing import Any

from textual.app import App

from session_tui.campaign.state import Session
from session_tui.campaign.view import View
from session_tui.memory.search import filter_word, outcomes
from session_tui.tui.dialogs.picker import Picker


def pick_filter(
    app: App[Any], view: View, session: Session | None, add: Callable[[str], None]
) -> None:
    skills = [
        *(skill for who in view.party for skill in who.skills),
        *view.rules.sheets.listed.values(),
    ]
    names = {
        "who": [who.name for who in view.cast],
        "skill": skills,
        "task": [task.name for task in reversed(view.tasks)],
    }

    def chosen(word: str) -> None:
        if word in names:
            Picker("Which?", {name: filter_word(word, name) for name in names[word]}).open(app, add)
        else:
            add(word)

    choices = {"A character…": "who", "A skill…": "skill", "A task…": "task", "Notes": "is:note"}
    choices |= {
        outcome.replace("-", " ").title(): f"outcome:{outcome}"
        for outcome in outcomes(view.notation)
    }
    choices |= {"Whispers": "is:whisper", "Calls for rolls": "is:call"}
    choices |= {"Secrets": "is:secret"} if view.referee else {}
    choices |= {"This session": f"session:{session.number}"} if session else {}
    Picker("Show only", choices).open(app, chosen)
