"""Reading free dice: an expression, and after it modifiers, a target and a label in any order."""

import re
from typing import NamedTuple

from session_tui.campaign.events import Target
from session_tui.commands.parse import options
from session_tui.commands.parse.parser import Parser
from session_tui.commands.parse.words import LIKE_SECRET, SIGNED, Word
from session_tui.common import names
from session_tui.common.patterns import lazy_pattern
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import excerpt, in_quotes, key
from session_tui.rules import dice
from session_tui.rules.terms import Term, Terms
from session_tui.rules.value import number

_FLAGS = re.IGNORECASE | re.VERBOSE
_TARGET = lazy_pattern(
    r"""(?:(?:vs\.?|versus)\s*)?(?:dc|tn|target)\s*=?\s*(?P<least>[0-9]+)(?!\S)
      | (?:(?:vs\.?|versus)\s*)?(?P<number>[0-9]+)(?P<end>[+-])(?!\S)
      | (?:vs\.?|versus)\s*(?P<against>[0-9]+)(?!\S)
      | (?P<sign>[<>]=?|[≥≤])\s*(?P<bound>-?[0-9]+)(?!\S)
    """,
    _FLAGS,
)
_MODIFIER = lazy_pattern(
    r"(?:dm\s*|(?P<label>[^\W\d]{3,})(?=\+))?(?=[+\-−–]\s*(?:[0-9(]|d[0-9%]))", _FLAGS
)
_NUMBERED = lazy_pattern(r"([^\W\d]{3,})[0-9]+\w*")
"""A name such as Goon2."""
_OTHER_NOTATION = {
    "adv advantage": "2d20kh1",
    "dis disadv disadvantage": "2d20kl1",
    "boon": "3d6kh2",
    "bane": "3d6kl2",
    "keep best highest": "3d6kh2",
    "drop lowest worst": "4d6dl1",
    "half halved": "2d6/2",
    "double doubled twice times": "2d6*2",
    "plus minus": "2d6+1 or 2d6-1",
}
_INSTEAD = {word: how for words, how in _OTHER_NOTATION.items() for word in words.split()}
_UNSUPPORTED = (
    "explode",
    "exploding",
    "reroll",
    "vs",
    "versus",
    "dm",
    "dc",
    "x",
    "min",
    "max",
    "dice",
    "mod",
)


class FreeDice(NamedTuple):
    expression: str
    label: str
    target: Target | None
    terms: Terms
    """Typed dice."""


def read_free_dice(parser: Parser) -> FreeDice:
    words: list[Word] = []
    terms: list[Term] = []
    while parser:
        if typed := options.read_typed_dice(parser):
            terms += typed
        else:
            words.append(parser.take(""))
    if not words:
        raise Unfinished("Roll what? Give dice such as 2D+1 or d20, or WHO SKILL.")
    # A quoted word is a label whatever is in it, so a NUL holds its place.
    labels = [word.text for word in words[1:] if word.quoted]
    text = " ".join("\0" if word.quoted and at else word.text for at, word in enumerate(words))
    if times := re.match(r"([0-9]+)x ", text, _FLAGS):
        message = f"To multiply say {times[1]}*; for {times[1]} rolls, roll again."
        raise Refusal(message, word=times[0].strip())
    expression, rest = dice.read(text)
    if not (expression.sides or re.search(r"[0-9)]\s*[^0-9)\s]", expression.text)):
        message = f"'{excerpt(expression.text)}' has no dice. Try 2D+1 or d20."
        instead = [] if rest.strip() else [f"d{expression.text}"]
        length = re.match(r"[+-]?[0-9]+ ?[a-z]+", text)
        sign = "+" if text[:1].isdecimal() else ""
        lines = [f"time {sign}{length[0]}"] if length else []
        raise Unfinished(message, word=expression.text, instead=instead, lines=lines)
    written, label, target = _read_rest(parser, expression.text, rest, labels)
    if written.isalnum() and not labels:
        _refuse_if_a_check(parser, label)
    return FreeDice(dice.read(written)[0].text, label, target, options.together(terms))


def read_amount(parser: Parser, question: str) -> str:
    """Damage or healing: one word that is a number or dice."""
    word = parser.take(question).text.rstrip(",")
    if SIGNED.fullmatch(word) and word[0] != "+":
        message = f"'{parser.verb}' takes its number without a sign, and not '{word}'."
        raise Refusal(message, word=word, instead=[word[1:]])
    if word.lstrip("+").isdecimal():
        word = str(number(word, f"'{parser.verb}'", 0, 9999))
    elif not dice.begins_with_dice(word) or dice.read(word)[1]:
        raise Refusal(
            f"'{excerpt(word)}' is not a whole number, nor dice such as 2d6+1.", word=word
        )
    if SIGNED.fullmatch(more := parser.peek().text):
        joined = parser.line[: parser.end] + more + parser.line[parser.peek().end :]
        message = f"Join {more} to {word} if it is part of the amount, or put it earlier if not."
        raise Refusal(message, word=more, lines=[joined])
    return word


def _refuse_if_a_check(parser: Parser, label: str) -> None:
    """`d20 Kara Spot` would leave out her skill."""
    name, _, skill = label.partition(" ")
    for identity in names.matching(name, parser.view.cast_ids):
        if names.exact(skill, parser.view.state.characters[identity].skills):
            message = f"Free dice would not count {skill}. If that is meant, quote the label."
            check = f"secret {label}" if parser.secret else label
            raise Refusal(message, word=skill, lines=[check])


def _read_rest(
    parser: Parser, written: str, rest: str, quoted: list[str]
) -> tuple[str, str, Target | None]:
    """The expression with every modifier added to it, the label, and the target."""
    label: list[str] = []
    target = None
    while text := rest.lstrip():
        touches, word = text == rest, text.split()[0]
        if (found := _TARGET.match(text)) and target is None:
            target, rest = _target(found), text[found.end() :]
        elif touches:
            raise _stray(parser, written, word)
        elif found := _MODIFIER.match(text):
            modifier, rest = dice.read(text[found.end() :])
            written += modifier.text
            label += filter(None, [found["label"]])
        else:
            label.append(quoted.pop(0) if word == "\0" else _label_word(parser, written, word))
            rest = text[len(word) :]
    return written, " ".join(" ".join(label).split()), target


def _target(found: re.Match[str]) -> Target:
    given = found["least"] or found["number"] or found["against"] or found["bound"]
    bound = number(given, "A target", -(10**9), 10**9)
    under = found["end"] == "-" or found["sign"] in ("<", "<=", "≤")
    return Target(bound + {">": 1, "<": -1}.get(found["sign"], 0), under)


def _label_word(parser: Parser, written: str, word: str) -> str:
    """A word of a label, unless it looks as if it were meant to bear on the roll."""
    bare, as_label = key(word), [in_quotes(word)]
    if bare in ("good", "bad") and "flux" in written.lower():
        mend = re.sub(rf"(?i)\b(flux\b.*?) {word}\b", rf"{word} \1", parser.line, count=1)
        raise Refusal(f"'{word}' goes before flux.", word=word, lines=[mend])
    stem = _NUMBERED.fullmatch(word)
    if stem and {bare, key(stem[1])}.isdisjoint([*_INSTEAD, *_UNSUPPORTED, *parser.rules.options]):
        return word
    if names.exact(word, parser.view.cast_ids):
        return word
    if how := _INSTEAD.get(bare):
        fits = re.fullmatch(r"1?d20|2d6?", written.lower().split("+")[0].split("-")[0].strip())
        mend = re.sub(
            r"(?i)\b(1?d20|2d6?)\b(.*?) " + re.escape(word), rf"{how}\2", parser.line, count=1
        )
        same_dice = (
            fits and fits[0].endswith("20") == ("d20" in how) and bare not in ("drop", "lowest")
        )
        lines = [mend] if same_dice and "k" in how else []
        raise Refusal(
            f"'{word}' is not dice notation here. Write it as in {how}.", word=word, lines=lines
        )
    if (
        bare in LIKE_SECRET
        or ("secret".startswith(bare) and len(bare) > 2)
        or names.nearest(word, ["secret"], 0.8)
    ):
        message = f"To keep a roll from the players say secret, and not '{word}'."
        raise Refusal(message, word=word, instead=["secret", *as_label])
    if re.search(r"[0-9=<>*÷×^!%]|^[+\-−/()]+$", word.rstrip("!") or word) or bare in _UNSUPPORTED:
        raise _stray(parser, written, word)
    option = parser.rules.options.get(names.exact(word, parser.rules.options) or "")
    if option and option.read is None and not option.personal:
        message = f"'{word}' has no effect on free dice. Quote it, if it is a label."
        raise Refusal(message, word=word, instead=as_label)
    return word


def _stray(parser: Parser, written: str, word: str) -> Refusal:
    """For notation that cannot be applied where it stands."""
    word = word.replace("\0", "")
    advice = "Join parts with + - * or /, give a target as 8+, and quote a label with a number."
    lines, instead = [], [f"+{word}", in_quotes(word)] if word.isdecimal() else []
    if choice := re.fullmatch(r"(k[hl]?|d[hl]?)([0-9]*)", word.lower()):
        notation = ("dl" if choice[1] == "d" else choice[1]) + (choice[2] or "1")
        advice = f"To keep or drop dice, put {notation} right after them, as in 4d6{notation}+2."
        rest = re.sub(rf"\s*{re.escape(word)}(?!\S)", "", parser.line, count=1)
        lines.append(re.sub(r"(?i)\b[0-9]+d[0-9]*", rf"\g<0>{notation}", rest, count=1))
    elif re.fullmatch(r"[x*/×][0-9]+", word.lower()):
        rest = parser.line.replace(f" {word}", "", 1)
        lines.append(rest.replace(written, f"({written}){word}", 1))
    elif glued := re.fullmatch(r"([^\W\d]+)(-[0-9]+)", word):
        advice = (
            f"A modifier stands apart, as in {glued[1]} {glued[2]}; a label like that is quoted."
        )
        instead = [in_quotes(word)]
    elif word[:1].isalpha():
        instead.append(in_quotes(word))
    message = f"'{excerpt(word)}' is left over after '{excerpt(written)}'. {advice}"
    return Refusal(message, word=word, instead=instead, lines=lines)
