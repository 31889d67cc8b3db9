"""How front ends reach a campaign. They import this package, and plain values, and nothing else."""

from session_tui.client.client import BlockRefusal, Client, is_command
from session_tui.client.execution import Preview
from session_tui.commands.context import Answer
from session_tui.commands.parse.words import LONGEST_LINE
from session_tui.commands.verbs.find import Find
from session_tui.commands.verbs.help import AppCommand, Help, Review, command_charts, word_chart
from session_tui.commands.verbs.hosting import Host
from session_tui.commands.verbs.money import Credits
from session_tui.commands.verbs.recap import ShowRecap
from session_tui.commands.verbs.things import Show
from session_tui.commands.verbs.threads import ListThreads
from session_tui.store.log import Log

__all__ = [
    "LONGEST_LINE",
    "Answer",
    "AppCommand",
    "BlockRefusal",
    "Client",
    "Credits",
    "Find",
    "Help",
    "Host",
    "ListThreads",
    "Log",
    "Preview",
    "Review",
    "Show",
    "ShowRecap",
    "command_charts",
    "is_command",
    "word_chart",
]
