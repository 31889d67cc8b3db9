"""Whom an export is for."""

from session_tui.client import Client
from session_tui.memory import search

FOR_PLAYERS = ("md", "html")
"""The formats that are made to be posted, and so hold no secrets unless asked to."""


def wants_secrets(client: Client, query: search.Query) -> bool:
    """Whether a search is for secret entries alone, of which the players' version has none."""
    return search.parse(client, "is:secret").facets[0] in query.facets
