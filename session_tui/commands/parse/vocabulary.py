"""Which words a seat may give in a form of line, and which of them a prefix stands for."""

import re
from collections.abc import Callable, Iterator
from typing import TypeAlias

from session_tui.commands.parse.parser import Parser
from session_tui.commands.parse.words import SIGNED
from session_tui.commands.seat import Seat
from session_tui.common import names
from session_tui.common.prose import listed
from session_tui.common.refusal import Foreign, Refusal
from session_tui.common.text import excerpt, key, quoted
from session_tui.rules.system import System
from session_tui.rules.terms import (
    DICE,
    DIFFICULTY,
    VARIATION,
    Option,
    Term,
)

_FORMS = {"opposed": "an opposed check"} | {
    f: f"a {f}" for f in ("check", "task", "round", "scene")
}


Matters: TypeAlias = Callable[[Term], bool]
"""Whether a word would change the roll that is being read."""


def allowed(seat: Seat, option: Option, use: str = "check") -> bool:
    if seat.referee or (seat.own_dice and option.slot in (DICE, VARIATION)):
        return True
    return not option.referee and (use == "check" or not option.sure)


def offered(rules: System, seat: Seat, use: str) -> list[Option]:
    return [o for o in rules.options.values() if use in o.uses and allowed(seat, o, use)]


def offers(parser: Parser, use: str) -> Iterator[str]:
    yield from (o.word + ("" if o.bare else "=") for o in offered(parser.rules, parser.seat, use))


def find_option(
    parser: Parser, word: str, use: str, valued: bool, matters: Matters | None
) -> Option:
    """The option that a word or a prefix stands for.

    Of several that fit, it prefers those that take a value if one was given, then those that the
    seat may use, and then those that would change the roll.
    """
    every = parser.rules.options
    fitting = {name: name for name, option in every.items() if use in option.uses}
    whole = names.exact(word, every)
    if whole in fitting:
        return every[whole]
    if (not whole or use != "round") and (
        instead := parser.rules.instead_of(word.lower().replace(" ", "-"))
    ):
        raise Foreign(word, instead, word=word)
    found = [] if whole else [every[name] for name in names.matching(word, fitting, inner=False)]
    if not found:
        raise _no_such_word(parser, word, use)
    found = [option for option in found if (option.read if valued else option.bare)] or found
    found = [option for option in found if allowed(parser.seat, option, use)] or found
    if found[1:] and matters and not valued:
        found = [o for o in found if o.bare and matters(Term(o.slot, o.word))] or found
    return every[names.choose(word, {o.word: o.word for o in found}, "word", inner=False)]


def _no_such_word(parser: Parser, word: str, use: str) -> Refusal:
    every, known = parser.rules.options, list(offers(parser, use))
    if elsewhere := names.matching(word, every, inner=False):
        return Refusal(_misplaced(next(iter(elsewhere)), use), word=word, instead=[""])
    for foreign, instead in parser.rules.tables.foreign.items():
        if len(word) > 2 and key(foreign).startswith(key(word) or "?"):
            return Foreign(foreign, instead, word=word)
    if word.isdecimal():
        return _bare_number(parser, word, use)
    for option in offered(parser.rules, parser.seat, use):
        if word.isalpha() and (value := names.exact(word, option.steps)):
            spelt = f"{option.word}={value}"
            return Refusal(f"For '{word}' say {spelt}.", word=word, instead=[spelt])
    if key(word) == "blind" and parser.verb == "check" and parser.seat.referee:
        message = "A player rolls blind if you ask them to; your own roll can be secret."
        return Refusal(message, word=word, instead=["secret"])
    if key(word) == "secret":
        return Refusal(f"'{parser.verb}' cannot be secret.", word=word)
    refusal = names.unknown(word, [*known, "secret"] if parser.seat.referee else known, "word")
    if use == "scene" and parser.at == 1:
        refusal.lines = (f"note Scene:{parser.line[parser.start :]}",)
    this, before = parser.words[parser.at - 1], parser.words[parser.at - 2]
    if parser.at > 1 and (modifier := SIGNED.fullmatch(before.text)):
        label = quoted(f"{modifier[2] or ''} {this.text}".strip())
        line = parser.line
        refusal.lines = (f"{line[: before.start]}{modifier[1]}:{label}{line[this.end :]}",)
    return refusal


def _bare_number(parser: Parser, word: str, use: str) -> Refusal:
    """Lists what a number on its own may mean. A small one is likeliest to be a modifier."""
    if parser.peek().is_keyword("rounds") and use == "task":
        message = f"For a task that ends after {word} rounds, say limit={word}."
        return Refusal(message, lines=[re.sub(rf"\b{word} rounds", f"limit={word}", parser.line)])
    valued = [o for o in offered(parser.rules, parser.seat, use) if not o.bare]
    ways = [f"{o.word}={word}" for o in valued if o.slot in (DIFFICULTY, DICE, "target")]
    if len(word) < 3 and int(word) > 1 and parser.rules.special_term(f"{word}+"):
        ways.insert(0, f"{word}+")
    ways = [*ways, f"+{word}"] if int(word[:9]) > 5 else [f"+{word}", *ways]
    message = f"'{excerpt(word)}' needs a sign or a word: say {excerpt(listed(ways), 200)}."
    return Refusal(message, word=word, instead=ways)


def _misplaced(option: Option, use: str) -> str:
    message = f"'{option.word}' does not apply to {_FORMS.get(use, use)}"
    if use == "round" and "task" in option.uses:
        word = option.word if option.bare else f"{option.word}=…"
        return f"{message}; it belongs to the task: set TASK {word}."
    if option.slot == DIFFICULTY:
        return f"{message}, which takes no difficulty."
    return f"{message}, but to {listed(_FORMS.get(form, form) for form in sorted(option.uses))}."
