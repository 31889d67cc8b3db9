"""The keys that a border names. A tap on one presses it."""

from collections.abc import Mapping

from textual import events
from textual.content import Content
from textual.message_pump import MessagePump
from textual.style import Style

KeyHints = Mapping[str, str]
"""What to show, with the key that a tap on it presses, or "" for none."""


def border_label(hints: KeyHints, gap: str) -> Content:
    return Content(gap).join(
        Content(text).stylize(Style.from_meta({"key": key})) for text, key in hints.items()
    )


def press_tapped_key(node: MessagePump, tap: events.Click) -> bool:
    """Whether the tap was on a key."""
    if key := tap.style.meta.get("key"):
        tap.stop()
        # A key that a screen had sent would bubble no further than it, and miss its binding.
        node.app.call_later(node.app.simulate_key, key)
    return bool(key)
