"""First names, for where a whole name would be cut short."""

from collections import Counter

from session_tui.campaign.view import View


def short_names(view: View) -> dict[str, str]:
    """For each name of several words, the first, if nobody else at the table shares it."""
    firsts = {who.name: who.name.split()[0] for who in view.cast}
    counts = Counter(firsts.values())
    return {name: first for name, first in firsts.items() if first != name and counts[first] == 1}
