"""The command palette: every action that the seat has on this screen.

It is a picker, since Textual's own palette needs Esc, offers a screenshot that would write to
the host, and fails on keys that arrive before it has been drawn.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.app import App

from session_tui.tui.dialogs.picker import Picker
from session_tui.tui.play import PlayScreen
from session_tui.tui.widgets.canvas import Propose, available

Actions = dict[str, Callable[[], object]]


class Palette(Picker):
    DEFAULT_CSS = "Palette > #box { width: 78; }"


def open_palette(app: App[Any], unbound: Actions) -> None:
    """`unbound` are the app's actions that have no key."""
    actions = _actions(app, unbound)
    Palette("Menu", {title: title for title in actions}).open(app, lambda title: actions[title]())


def _actions(app: App[Any], unbound: Actions) -> Actions:
    screen = app.screen
    actions: Actions = {}
    in_panes: Actions = {}
    for node in (screen, app):
        for binding in available(node):
            if binding.tooltip and binding.action != "command_palette":
                key = f"  {app.get_key_display(binding)}"
                actions[binding.tooltip + key] = partial(
                    node.call_later, node.run_action, binding.action
                )
    actions |= unbound
    if isinstance(screen, PlayScreen):
        for pane in (screen.party, screen.tasks):
            for binding in available(pane):
                title = f"{pane.id} pane, {app.get_key_display(binding)}: {binding.tooltip}"
                in_panes[title[0].upper() + title[1:]] = pane.focus
        for verb in screen.client.verbs():
            line = verb.name + (" " if verb.usage else "")
            actions[f"{verb.name}: {verb.help}"] = partial(screen.post_message, Propose(line))
    return actions | in_panes
