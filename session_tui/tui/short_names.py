"""First names, for where a whole name would be cut short."""

from collections import Counter
from functools import lru_cache

from session_tui.campaign.view import View
from session_tui.common.names import first_name


@lru_cache(maxsize=1)
def short_names(view: View) -> dict[str, str]:
    """For each name of several words, the first name, if nobody else has it."""
    return _shortened(tuple(view.cast_ids))


@lru_cache(maxsize=1)
def _shortened(names: tuple[str, ...]) -> dict[str, str]:
    firsts = {name: first_name(name) for name in names}
    counts = Counter(firsts.values())
    return {name: first for name, first in firsts.items() if first != name and counts[first] == 1}


def short_name(view: View, name: str) -> str:
    return short_names(view).get(name, name)
