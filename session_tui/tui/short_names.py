"""First names, for where a whole name would be cut short."""

from collections import Counter

from session_tui.campaign.view import View
from session_tui.common.names import first_name


def short_names(view: View) -> dict[str, str]:
    """For each name of several words, the first name, if nobody else has it."""
    firsts = {who.name: first_name(who.name) for who in view.cast}
    counts = Counter(firsts.values())
    return {name: first for name, first in firsts.items() if first != name and counts[first] == 1}


def short_name(view: View, name: str) -> str:
    return short_names(view).get(name, name)
