"""The command palette: every action that the seat has on this screen.

It is a picker, since Textual's own palette needs Esc, offers a screenshot that would write to
the host, and fails on keys that arrive before it has been drawn.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from session_tui.commands import registry
from session_tui.tui.dialogs.picker import Picker
from session_tui.tui.play import PlayScreen
from session_tui.tui.widgets.canvas import Propose, available

if TYPE_CHECKING:
    from session_tui.tui.app import SessionApp


class Palette(Picker):
    DEFAULT_CSS = "Palette > #box { width: 78; }"

    def __init__(self, app: "SessionApp") -> None:
        self._actions = _actions(app)
        super().__init__("Menu", {title: title for title in self._actions})

    def offer(self, app: "SessionApp") -> None:
        self.open(app, lambda title: self._actions[title]())


def _actions(app: "SessionApp") -> dict[str, Callable[[], object]]:
    screen = app.screen
    actions: dict[str, Callable[[], object]] = {}
    for node in (screen, app):
        for binding in available(node):
            if binding.tooltip and binding.action != "command_palette":
                key = f"  {app.get_key_display(binding)}"
                actions[binding.tooltip + key] = partial(
                    node.call_later, node.run_action, binding.action
                )
    actions["Switch between the dark and the light theme"] = app.switch_theme
    if not app.confined:
        actions["Open another campaign"] = app.switch_campaign
    if isinstance(screen, PlayScreen):
        for verb in registry.offered(screen.client.rules, screen.client.seat):
            if not (verb.local and screen.confined):
                line = verb.name + (" " if verb.usage else "")
                actions[f"{verb.name}: {verb.help}"] = partial(screen.post_message, Propose(line))
    return actions
