"""`tag` and `untag`: conditions, such as prone or stunned."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from session_tui.campaign.answers import Fields
from session_tui.campaign.events import (
    Named,
    Tagged,
)
from session_tui.campaign.view import View
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.parse import lists
from session_tui.commands.parse.parser import Parser
from session_tui.commands.parse.words import SIGNED
from session_tui.commands.registry import Group, verb
from session_tui.commands.verbs import characters
from session_tui.common import names
from session_tui.common.patterns import lazy_pattern
from session_tui.common.prose import counted, listed
from session_tui.common.refusal import Refusal
from session_tui.common.text import in_quotes, key, quoted
from session_tui.rules.characters import Character, Tag
from session_tui.rules.traveller import calendar
from session_tui.rules.value import number

MOST_TAGS = 12
_ROUNDS = lazy_pattern("([0-9]+)r(?:ounds?)?", re.IGNORECASE)


@verb(
    "tag",
    "[WHO] CONDITION [+N] [3r | 10m]",
    "Give a condition, with its modifier and length; in a fight, to whoever's turn it is",
    Group.FIGHTS,
    any_text=True,
)
class AddTag(Command, frozen=True):
    who: tuple[int, ...]
    name: str
    modifier: int = 0
    rounds: int = 0
    seconds: int = 0

    @classmethod
    def parse(cls, parser: Parser) -> "AddTag":
        cast, named = _read_who(parser, down=False)
        tag = cls(tuple(who.id for who in cast), _read_name(parser, several_words=named))
        while parser:
            tag = tag._with_next_word(parser)
        return tag

    def _with_next_word(self, parser: Parser) -> "AddTag":
        parser.accept("for")
        text = parser.peek().text.rstrip(",")
        if (signed := SIGNED.fullmatch(text)) and not signed[2] and not self.modifier:
            parser.take("")
            return replace(self, modifier=number(signed[1], "A modifier", -1000, 1000))
        if not text[:1].isdecimal() or self.rounds or self.seconds:
            parser.finish()
        text = parser.take("For how long?").text
        if text.isdecimal() and parser.peek().text.isalpha():
            text += parser.take("").text
        if text.isdecimal():
            message = f"'{text}' needs a sign to be a modifier, or a unit to be a length."
            raise Refusal(message, word=text, instead=[f"{text}r"])
        if rounds := _ROUNDS.fullmatch(text):
            return replace(self, rounds=number(rounds[1], "A number of rounds", 1, 9999))
        if re.fullmatch("[0-9]+d[0-9]+r?", text):
            raise Refusal(f"Roll {text} first, and then give the length, such as 3r.", word=text)
        if not (seconds := calendar.read_span(text)):
            raise Refusal(f"A condition cannot last '{text}'.", word=text)
        return replace(self, seconds=seconds)

    def words(self, view: View) -> Iterable[str]:
        length = f"{self.rounds}r" if self.rounds else self.seconds and calendar.span(self.seconds)
        name = quoted(self.name) if self.name.isalpha() else in_quotes(self.name)
        modifier = f"{self.modifier:+}" if self.modifier else ""
        return [lists.spell(view, self.who), name, modifier, length or ""]

    def run(self, context: Context) -> Fields:
        seconds = self.seconds or self.rounds * context.rules.tables.round_seconds
        tag = Tag(self.name, self.modifier, context.state.clock + seconds if seconds else None)
        if self.rounds and (fight := context.state.fight):
            tag = replace(tag, round=fight.round + self.rounds, turn=fight.turns[-1].who)
        length = counted(self.rounds, "round") if self.rounds else calendar.span(seconds)
        for who in (context.state.characters[identity] for identity in self.who):
            others = [other for other in who.tags if key(other.name) != key(self.name)]
            if len(others) >= MOST_TAGS:
                raise Refusal(f"{who.name} has {MOST_TAGS} conditions, which is the limit.")
            event = Tagged(Named.of(who), tag, length if seconds else "")
            context.record_for(event, replace(who, tags=(*others, tag)))
        return characters.answer(context, self.who)


@verb("untag", "[WHO] CONDITION|all", "End a condition", Group.FIGHTS)
class RemoveTag(Command, frozen=True):
    who: tuple[int, ...]
    name: str = ""
    """Empty for all."""

    @classmethod
    def parse(cls, parser: Parser) -> "RemoveTag":
        cast, _ = _read_who(parser, down=True)
        held = {tag.name: key(tag.name) for who in cast for tag in who.tags}
        if not held:
            whom = listed((who.name for who in cast), "or")
            raise Refusal(f"There is no condition on {whom}.")
        parser.expect(held)
        if parser.accept("all") or (not parser and len(set(held.values())) == 1):
            return cls(tuple(who.id for who in cast))
        chosen = parser.choose("Which condition?", held, "condition")
        return cls(tuple(who.id for who in cast), names.exact(chosen, held) or "")

    def words(self, view: View) -> Iterable[str]:
        return [lists.spell(view, self.who), in_quotes(self.name) if self.name else "all"]

    def run(self, context: Context) -> Fields:
        for who in [context.state.characters[identity] for identity in self.who]:
            for tag in [tag for tag in who.tags if key(self.name) in ("", key(tag.name))]:
                who = who.without_tag(tag)
                context.record_for(Tagged(Named.of(who), tag, ends=True), who)
        return characters.answer(context, self.who)


def _read_who(parser: Parser, *, down: bool) -> tuple[list[Character], bool]:
    """Those meant, and whether they were named. In a fight, no name means whoever's turn it is."""
    first, second = parser.peek().text.split(",")[0], parser.peek(1)
    condition_follows = second.text.isalpha() and not second.is_keyword("for", "secret")
    is_name = condition_follows or names.matching(first, lists.known(parser.view))
    if (who := parser.view.turn) and parser and not is_name:
        return [parser.involve(who)], False
    return lists.read(parser, down=down, away=down).characters, True


def _read_name(parser: Parser, *, several_words: bool) -> str:
    if any(word.is_keyword("secret") for word in parser.words):
        advice = "An NPC's are the referee's alone; for a player's, use a secret note."
        raise Refusal(f"A condition cannot be secret. {advice}", word="secret")
    used = [tag.name for who in parser.view.cast for tag in who.tags]
    first = parser.take("Which condition, such as prone?", used)
    words = [first.text]
    while several_words and parser.peek().text.isalpha() and not parser.peek().is_keyword("for"):
        words.append(parser.take("").text)
    name = names.checked(" ".join(words), "condition")
    if first.quoted:
        return name
    if not name[0].isalpha() or re.search(r"[+\-−=:][0-9]", name):
        advice = "Its name comes first, and its modifier stands apart."
        spaced = re.sub(r"(?<=\w)(?=[+-][0-9])", " ", name)
        raise Refusal(f"'{name}' cannot be a condition. {advice}", word=name, instead=[spaced])
    if words[1:] and name[0].isupper() and names.matching(first.text, parser.view.cast_ids):
        joined = f"{parser.line[: first.start].rstrip()},{parser.line[first.start :]}"
        raise Refusal(f"Put a comma before {first.text}, to tag them too.", lines=[joined])
    return name
