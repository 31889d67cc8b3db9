"""`help`, and the verbs that only the app carries out."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from session_tui.campaign.view import View
from session_tui.commands import registry
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.parse import vocabulary
from session_tui.commands.parse.parser import Parser
from session_tui.commands.registry import Group, Verb, verb
from session_tui.commands.seat import Seat
from session_tui.common.refusal import Refusal
from session_tui.rules.system import Chart, System
from session_tui.rules.terms import (
    ABILITY,
)
from session_tui.rules.value import number
from session_tui.store.log import Log

IN_APP = {"in_app": True, "alone": True}


@verb("quit", "", "Leave; everything is saved already", Group.APP, players=True, **IN_APP)
@verb("export", "", "Write the log or the party to a file", Group.APP, local=True, **IN_APP)
@verb(
    "import",
    "[FILE] [--npc]",
    "Read characters, a sector or an adventure from a file, or pasted",
    Group.APP,
    local=True,
    raw=True,
    any_text=True,
    **IN_APP,
)
class AppCommand(Command, frozen=True):
    """A line that is parsed here, but that the app carries out. It writes nothing in the log."""

    text: str = ""

    @classmethod
    def parse(cls, parser: Parser) -> "AppCommand":
        return cls(parser.rest() if registry.verbs(parser.rules)[parser.verb].raw else "")

    def words(self, view: View) -> Iterable[str]:
        return [self.text]

    @property
    def only_reads(self) -> bool:
        return True

    def preview(self, context: Context) -> None:
        """The app will see to it."""

    def run(self, context: Context) -> None:
        raise Refusal(
            f"'{self.verb}' works at the app's prompt. In a shell, see: session-tui --help"
        )


@verb("review", "[#N]", "Look back over past sessions", Group.APP, players=True, **IN_APP)
class Review(AppCommand, frozen=True):
    number: int = 0
    """Of the entry to open at, as the seat's log numbers it."""

    @classmethod
    def parse(cls, parser: Parser) -> "Review":
        if not parser:
            return cls()
        last = Log(parser.history, parser.seat.who).count
        return cls(number=number(parser.take("").text.lstrip("#"), "An entry's number", 1, last))

    def words(self, view: View) -> Iterable[str]:
        return [f"#{self.number}"] if self.number else []


@verb("help", "[COMMAND]", "List the commands, or explain one", Group.APP, players=True)
class Help(Command, frozen=True):
    topic: str = ""

    @classmethod
    def parse(cls, parser: Parser) -> "Help":
        known = {verb.name: verb.name for verb in registry.offered(parser.rules, parser.seat)}
        parser.expect(known)
        return cls(parser.choose("", known, "command") if parser else "")

    def words(self, view: View) -> Iterable[str]:
        return [self.topic]

    @property
    def only_reads(self) -> bool:
        return True

    def run(self, context: Context) -> None:
        rules, seat, said = context.rules, context.seat, context.said
        if not self.topic:
            for chart in [*command_charts(registry.offered(rules, seat)), word_chart(rules, seat)]:
                said.append([(chart.title, "accent")])
                said += ([(f"  {what}", "strong"), (f"  {text}", "")] for what, text in chart.rows)
            return
        asked = registry.verbs(rules)[self.topic]
        said.append([(f"{asked.name} {asked.usage}".strip(), "strong"), (f"  {asked.help}", "")])
        if example := rules.tables.examples.get(asked.name):
            said.append([(f"For example: {example}", "dim")])


def command_charts(verbs: list[Verb]) -> Iterator[Chart]:
    for group, members in groupby(verbs, lambda verb: verb.group):
        yield Chart(
            group.value, [(f"{verb.name} {verb.usage}".strip(), verb.help) for verb in members]
        )


def word_chart(rules: System, seat: Seat) -> Chart:
    rows = [("+2, -1:rain", "a modifier, with an optional label")]
    for option in rules.options.values():
        if vocabulary.allowed(seat, option) and (seat.referee or option.uses - {"task", "scene"}):
            value = "" if option.read is None else "[=…]" if option.bare else "=…"
            meaning = option.effect or (
                "the characteristic to use" if option.slot == ABILITY else option.label
            )
            rows.append((option.word + value, meaning))
    return Chart("Words", rows)
