"""`clock` and `tick`: bars that fill with no roller."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from session_tui.campaign import answers
from session_tui.campaign.answers import Fields
from session_tui.campaign.events import (
    Ticked,
)
from session_tui.campaign.progress_clocks import LARGEST_CLOCK, MOST_CLOCKS, ProgressClock
from session_tui.campaign.state import State
from session_tui.campaign.view import View
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.parse import sheet_words
from session_tui.commands.parse.parser import Parser
from session_tui.commands.parse.words import Word
from session_tui.commands.registry import Group, verb
from session_tui.common import names
from session_tui.common.patterns import lazy_pattern
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import in_quotes, quoted
from session_tui.rules.value import Value, number

_FILLING = lazy_pattern(r"(?:(?P<filled>[0-9]+)/)?(?:size=)?(?P<size>[0-9]+)", re.IGNORECASE)


@verb(
    "clock",
    "NAME SIZE [hidden]",
    "Start a bar that you fill by hand; players cannot see how full a hidden one is",
    Group.TASKS,
    secret=True,
    prepared=True,
    any_text=True,
)
class StartClock(Command, frozen=True):
    name: str
    size: int
    filled: int = 0
    hidden: bool = False

    @classmethod
    def parse(cls, parser: Parser) -> "StartClock":
        if not parser.peek().quoted and re.match("[0-9+-]", parser.peek().text):
            line = f"time {parser.line[parser.peek().start :]}"
            raise Refusal("'clock' starts a bar, whose name comes first.", lines=[line])
        words = [parser.take("What is the clock called? For the date and time, say time.")]
        while parser.peek().text.isalpha() and not parser.peek().is_keyword("hidden"):
            words.append(parser.take(""))
        name = parser.new_name(words[0]._replace(text=" ".join(word.text for word in words)))
        hidden = parser.accept("hidden")
        if not parser:
            raise Unfinished(f"How many ticks fill {name}?", add="6")
        if not (given := _FILLING.fullmatch(text := parser.take("").text)):
            raise Refusal(f"'{text}' is not a size, such as 6 or 2/6.", word=text)
        size = number(given["size"], "A clock's size", 1, LARGEST_CLOCK)
        filled = number(given["filled"] or "0", "The part that is filled", 0, size)
        return cls(name, size, filled, hidden or parser.accept("hidden"))

    def words(self, view: View) -> Iterable[str]:
        size = f"{self.filled}/{self.size}" if self.filled else str(self.size)
        name = quoted(self.name) if self.name[0].isalpha() else in_quotes(self.name)
        return [name, size, "hidden" if self.hidden else ""]

    def run(self, context: Context) -> Fields:
        if len(context.state.clocks) >= MOST_CLOCKS:
            raise Refusal(f"There are {MOST_CLOCKS} clocks, which is the limit. Remove one.")
        state, n = context.make_room(self.name).with_new_id()
        new = ProgressClock(n, self.name, self.size, self.filled, n, self.hidden)
        new = replace(new, secret=self.secret, prepared=self.prepared)
        return record(context, Ticked(new, "start"), state)


@verb("tick", "[CLOCK] [N]", "Fill a clock by one, or by N; -1 takes one back", Group.TASKS)
class Tick(Command, frozen=True):
    clock: int
    by: int = 1

    @classmethod
    def parse(cls, parser: Parser) -> "Tick":
        clocks, word = parser.view.clocks, parser.peek()
        known = {each.name: each.id for each in clocks}
        running = [each.id for each in clocks if each.status == "running"]
        parser.expect(known)
        if not clocks:
            raise Refusal("There is no clock. Start one with: clock NAME SIZE")
        is_number = not word.quoted and re.fullmatch(r"[+\-−]?[0-9]*", word.text)
        if is_number and len(running) == 1 and not names.exact(word.text, known):
            chosen = running[0]
        else:
            chosen = parser.choose("Which clock?", known, "clock", running)
        parser.on_stage(parser.view.state.clocks[chosen])
        by = number(parser.take("").text, "'tick'", -LARGEST_CLOCK, LARGEST_CLOCK) if parser else 1
        return cls(chosen, by)

    def words(self, view: View) -> Iterable[str]:
        return [quoted(view.name(self.clock)), "" if self.by == 1 else str(self.by)]

    def run(self, context: Context) -> Fields:
        old = context.state.clocks[self.clock]
        was = old.filled or 0
        if (filled := min(max(was + self.by, 0), old.size)) == was:
            raise Refusal(f"{old.name} would stay at {old}.")
        event = Ticked(replace(old, filled=filled), "tick", filled - was)
        return record(context, event, context.state)


class ClockEdit(Value, frozen=True):
    """What one `set` line changes in a clock."""

    name: str = ""
    size: int = 0
    hidden: bool = False

    @classmethod
    def parse(cls, parser: Parser, old: ProgressClock) -> "ClockEdit":
        edit, known = cls(), {field: field for field in ("name", "size", "hidden")}
        while parser or edit == cls():
            word = parser.take(f"What changes for {old.name}?", ["name=", "size=", "hidden"]).text
            name, by = sheet_words.read_change(word) or (word.partition("=")[0], None)
            field, value = names.choose(name, known, "word for a clock"), word.partition("=")[2]
            if getattr(edit, field) or bool(value) == (field == "hidden"):
                raise Refusal(
                    f"'{word}' does not fit. Say name=…, size=N or hidden, once.", word=word
                )
            if field == "name":
                edit = replace(edit, name=parser.new_name(Word(value, quoted=True), old.id))
            elif field == "size":
                size = value if by is None else str(old.size + by)
                edit = replace(edit, size=number(size, "A clock's size", 1, LARGEST_CLOCK))
            else:
                edit = replace(edit, hidden=True)
        return edit

    def words(self, view: View) -> Iterator[str]:
        yield f"name={quoted(self.name)}" if self.name else ""
        yield f"size={self.size}" if self.size else ""
        yield "hidden" if self.hidden else ""

    def run(self, context: Context, old: ProgressClock) -> Fields:
        size = self.size or old.size
        new = replace(old, name=self.name or old.name, size=size, hidden=old.hidden or self.hidden)
        event = Ticked(replace(new, filled=min(old.filled or 0, size)), "edit")
        return record(context, event, context.make_room(new.name))


def record(context: Context, event: Ticked, state: State) -> Fields:
    context.record(event, state.with_clock(event.bar), secret=event.bar.secret)
    context.subject = event.bar.id
    return answers.clock_fields(event.bar)
