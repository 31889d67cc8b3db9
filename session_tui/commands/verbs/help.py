"""`help`, and the verbs that only the app carries out."""

from collections.abc import Iterator
from itertools import groupby

from session_tui.commands import registry
from session_tui.commands.context import Context
from session_tui.commands.parse import options
from session_tui.commands.parse.words import Words
from session_tui.commands.registry import Verb, app_verb, verb
from session_tui.commands.seat import Seat
from session_tui.rules.system import Chart, System

app_verb("review", "", "Look back over past sessions", players=True)
app_verb(
    "import", "[FILE]", "Read characters or a sector from a file, or pasted", raw=True, local=True
)
app_verb("export", "", "Write the log or the party to a file", local=True)
app_verb("quit", "", "Leave; everything is saved already", players=True)


@verb("help", "[COMMAND]", "List the commands, or explain one", "App", players=True, reads=True)
def help_(context: Context, words: Words) -> None:
    if not words:
        charts = [
            *command_charts(registry.offered(context.rules, context.seat)),
            word_chart(context.rules, context.seat),
        ]
        for chart in charts:
            context.said.append([(chart.title, "accent")])
            context.said += (
                [(f"  {what}", "strong"), (f"  {text}", "")] for what, text in chart.rows
            )
        return
    asked = registry.find(context.rules, context.seat, words.take("Which command?").text)
    words.finish()
    context.said.append(
        [(f"{asked.name} {asked.usage}".strip(), "strong"), (f"  {asked.help}", "")]
    )
    if example := context.rules.tables.examples.get(asked.name):
        context.said.append([(f"For example: {example}", "dim")])


def command_charts(verbs: list[Verb]) -> Iterator[Chart]:
    for group, members in groupby(verbs, lambda verb: verb.group):
        yield Chart(group, [(f"{verb.name} {verb.usage}".strip(), verb.help) for verb in members])


def word_chart(rules: System, seat: Seat) -> Chart:
    rows = [("+2, -1:rain", "a modifier, with an optional label")]
    for option in rules.options.values():
        if options.allowed(seat, option) and (seat.referee or option.uses - {"task", "scene"}):
            value = "" if option.read is None else "[=…]" if option.bare else "=…"
            meaning = option.effect or (
                "the characteristic to use" if option.slot == "ability" else option.label
            )
            rows.append((option.word + value, meaning))
    return Chart("Words", rows)
