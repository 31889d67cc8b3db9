"""What the entries of format 1 become."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from session_tui.campaign.entries import Entry


def upgraded(documents: Iterable[dict[str, Any]], rules: str, ladder: str) -> Iterator[Entry]:
    """Today's entry for each of format 1, in order. A damaged campaign's come with gaps.

    Each result keeps its number and its time, and depends only on its document and those before
    it. Two copies of a campaign that are upgraded apart are then still one history.
    """
    for document in documents:
        yield msgspec.convert(document, Entry, str_keys=True)
