"""`find`: a search at the prompt."""

from collections.abc import Iterable
from itertools import chain, islice

from session_tui.campaign.answers import Fields
from session_tui.campaign.view import View
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.parse.parser import Parser
from session_tui.commands.registry import Group, verb
from session_tui.common.prose import counted
from session_tui.common.refusal import Unfinished
from session_tui.memory import search
from session_tui.rules.traveller import calendar

LISTED = 12
COUNTED = 200
"""It stops looking once it has so many, so that a common word is as quick as a rare one."""


@verb(
    "find",
    "WORDS",
    "Search the log, as review does",
    Group.LOG,
    players=True,
    raw=True,
    any_text=True,
)
class Find(Command, frozen=True):
    text: str

    @classmethod
    def parse(cls, parser: Parser) -> "Find":
        if not (text := parser.rest()):
            raise Unfinished("Find what? Give some words, or a filter such as who:NAME.")
        return cls(text)

    def words(self, view: View) -> Iterable[str]:
        return [self.text]

    @property
    def only_reads(self) -> bool:
        return True

    def preview(self, context: Context) -> None:
        """Reading the whole log at every key would be slow, so only the filters are checked."""
        search.parse(context, self.text)

    def run(self, context: Context) -> Fields:
        log, query = context.log, search.parse(context, self.text)
        every = chain.from_iterable(search.hits(log, query, backwards=True))
        found = list(islice(every, COUNTED + 1))
        count, more = min(len(found), COUNTED), len(found) > COUNTED
        records = list(log.records(reversed(found[:LISTED])))
        for record in records:
            lines = log.lines(record)
            date = calendar.date(record.entry.clock)
            context.said += [[(f"#{record.number} {date} ", "dim"), *lines[0]]]
            context.said += ([("  ", ""), *line] for line in lines[1:3])
        summary = f"{'Over ' if more else ''}{counted(count, 'entry', 'entries')} found"
        summary += f"; these are the latest {LISTED}." if count > LISTED else "."
        summary += f" To open one in the app: review #{records[-1].number}" if records else ""
        context.said.append([(summary, "dim")])
        return {"found": count, "more": more, "entries": [record.number for record in records]}
