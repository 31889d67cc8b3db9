"""Reading an amount of credits or of supplies, exactly: `27,500`, `1.5k`, `MCr0.01`, `2D*1000`."""

import re
from decimal import Decimal
from math import prod

from session_tui.campaign.money import LARGEST
from session_tui.commands.parse.parser import Parser
from session_tui.commands.parse.words import LIKE_SECRET, SIGNED
from session_tui.common.patterns import lazy_pattern
from session_tui.common.refusal import Refusal
from session_tui.common.text import excerpt
from session_tui.rules import dice

_UNITS = {"": 1, "cr": 1, "credits": 1, "k": 10**3, "kcr": 10**3, "thousand": 10**3}
_UNITS |= {"m": 10**6, "mcr": 10**6, "million": 10**6}
_FIGURE = lazy_pattern(r"(?P<before>[km]?cr)?(?P<digits>[0-9.,]{1,30})(?P<after>[a-z]*)")
_TIMES = lazy_pattern("(?:[x×*]|times)([0-9].*)?")
_HAS_DICE = lazy_pattern("(?<![a-z])d(?![a-z])", re.IGNORECASE)
_PLAIN = lazy_pattern(r"(?:[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+)?(?:\.[0-9]+)?")


def starts_amount(text: str) -> bool:
    return bool(text and re.match(r"(?i)[+\-−–=]|(?:[km]?cr)?(?:\.?[0-9]|$)|d[0-9%]", text))


def read_amount(parser: Parser, text: str) -> str:
    """A word that has been taken, without its sign, as a plain number or as dice."""
    factors = re.split("[*x×]", _with_what_stands_apart(parser, text.rstrip(",")))
    if not any(map(_HAS_DICE.search, factors)):
        return str(read_figure(str(prod(map(read_figure, factors)))))
    text = "*".join(each if _HAS_DICE.search(each) else str(read_figure(each)) for each in factors)
    if not dice.is_whole(text):
        raise Refusal(f"'{excerpt(text)}' is not an amount, nor dice such as 2D*1000.", word=text)
    return text


def _with_what_stands_apart(parser: Parser, text: str) -> str:
    """Takes the rest of `Cr 500`, `2 MCr` or `2D x 1000`."""
    if text.lower() in _UNITS and parser.peek().text[:1].isdecimal():
        text += parser.take("").text
    if text[-1:].isdecimal() and parser and parser.peek().is_keyword(*_UNITS):
        text += parser.take("").text
    if re.fullmatch("[0-9]{3}", more := parser.peek().text) and not parser.peek().quoted:
        message = f"'{text} {more}' could be one number. Join it with a comma, or quote {more}."
        raise Refusal(message, lines=[parser.line.replace(f" {more}", f",{more}", 1)])
    while times := _TIMES.fullmatch(parser.peek().text):
        parser.take("")
        text += f"*{times[1] or parser.take('Times what?').text}"
    return text


def read_figure(text: str) -> int:
    figure = _FIGURE.fullmatch(text.lower())
    before, digits, after = figure.groups("") if figure else ("", "", "?")
    if after not in _UNITS or (before and after and before != "cr"):
        advice = "Say 27,500, 1.5k, MCr0.01, or dice such as 2D*1000."
        raise Refusal(f"'{excerpt(text)}' is not an amount. {advice}", word=text)
    unit = _UNITS[before] * _UNITS[after]
    if not _PLAIN.fullmatch(digits) or (unit == 1 and re.fullmatch(r"[0-9]+\.[0-9]{3}", digits)):
        advice = "A comma groups thousands and a point begins a fraction, as in 1,500 or 1.5k."
        instead = [text.replace(".", ",")] if unit == 1 else [text.replace(",", ".")]
        raise Refusal(f"'{text}' could be read two ways. {advice}", word=text, instead=instead)
    if (amount := Decimal(digits.replace(",", "")) * unit) != int(amount):
        raise Refusal(f"'{text}' is not whole, and no fraction is counted.", word=text)
    if amount > LARGEST:
        raise Refusal(f"'{excerpt(text)}' is too much: the limit is {LARGEST:,}.", word=text)
    return int(amount)


def reason_word(parser: Parser) -> str:
    """Takes a word of a reason, unless it looks as if it were meant to count."""
    word = parser.take("")
    counts = SIGNED.fullmatch(word.text) or re.fullmatch(r"[x*×/][0-9]+|\w*=.*", word.text)
    if counts and not word.quoted:
        message = f"'{word.text}' would only be part of the reason. Give one amount, or quote it."
        raise Refusal(message, word=word.text)
    if word.is_keyword("each") or (word.is_keyword(*LIKE_SECRET) and not parser):
        instead = [] if word.is_keyword("each") else ["secret"]
        message = f"'{word.text}' would only be part of the reason. Quote it, if it is."
        raise Refusal(message, word=word.text, instead=instead)
    return word.text


def split_name_from_amount(parser: Parser) -> None:
    """`Kara=500`, `Fuel+=5` and `Kara+500` are each two words."""
    for at, word in enumerate(parser.words):
        if found := re.fullmatch(r"([^=+]+?)([+\-−]?=.*|\+[0-9].*)", word.text):
            if not found[1].lower().startswith("dic") and not starts_amount(word.text):
                parser.words[at : at + 1] = [word._replace(text=text) for text in found.groups()]
            return
