"""Verbs that do what the app's keys do, for a terminal that lacks a key or keeps it for itself."""

from session_tui.commands.parse.parser import Parser
from session_tui.commands.registry import Group, verb
from session_tui.commands.verbs.help import IN_APP, AppCommand


@verb("again", "", "Make your last roll or attack again", Group.APP, players=True, **IN_APP)
@verb("menu", "", "List every action, to choose from", Group.APP, players=True, **IN_APP)
@verb("peek", "", "See the table as a player does", Group.APP, **IN_APP)
class PressKey(AppCommand, frozen=True):
    pass


@verb(
    "zoom", "[PANE]", "Fill the screen with a pane, or go back", Group.APP, players=True, **IN_APP
)
class Zoom(AppCommand, frozen=True):
    @classmethod
    def parse(cls, parser: Parser) -> "Zoom":
        own = [] if parser.seat.referee else ["character"]
        panes = {pane: pane for pane in (*own, "party", "modifiers", "tasks", "log")}
        parser.expect(panes)
        return cls(parser.choose("", panes, "pane") if parser else "")


@verb("form", "task|character", "Open the form for a new one", Group.APP, **IN_APP)
class OpenForm(AppCommand, frozen=True):
    @classmethod
    def parse(cls, parser: Parser) -> "OpenForm":
        forms = {form: form for form in ("task", "character")}
        return cls(parser.choose("For a task, or a character?", forms, "form"))
