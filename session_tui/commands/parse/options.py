"""Reading the words that shape a roll: modifiers, difficulties, circumstances and the rest."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from session_tui.campaign import reports
from session_tui.commands.parse.parser import Parser
from session_tui.commands.parse.vocabulary import Matters, allowed, find_option, offers
from session_tui.commands.parse.words import SIGNED, Word, unbracketed
from session_tui.common import names
from session_tui.common.patterns import lazy_pattern
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import key, keys_of, quoted
from session_tui.rules.system import System
from session_tui.rules.terms import (
    DICE,
    HELPERS,
    MODIFIER,
    SKILL,
    STACKING,
    Option,
    Term,
    Terms,
)
from session_tui.rules.traveller import calendar
from session_tui.rules.value import number

MOST_MODIFIERS = 40
VERSUS = ("vs", "versus")


_GLUED = lazy_pattern(r"([a-z][a-z-]*[a-z]):?([0-9]+)", re.IGNORECASE)


def is_option(word: Word) -> bool:
    """Whether a word is one by its shape alone."""
    return not word.quoted and ("=" in word.text or bool(SIGNED.fullmatch(word.text)))


def starts_term(parser: Parser) -> bool:
    """Whether the next word is sure to be a term: it has the shape of one, or its whole name."""
    word, options = unbracketed(parser.peek()), parser.rules.options
    glued = _GLUED.fullmatch(word.text)
    phrase = parser.words[parser.at : parser.at + parser.phrase_length(options, before="=")]
    whole = glued[1] if glued else "".join(unbracketed(w).text for w in phrase).partition("=")[0]
    return is_option(word) or (not word.quoted and bool(names.exact(whole, options)))


def is_personal(rules: System, term: Term) -> bool:
    """Whether a term belongs to the side that it follows."""
    option = rules.options.get(term.word)
    return term.slot == MODIFIER or bool(option and option.personal)


def read_terms(parser: Parser, use: str, matters: Matters | None = None) -> Iterator[Term]:
    """Up to the end of the line, or to a keyword that starts another part of it."""
    while parser and not (parser.peek().is_keyword(*VERSUS, "for", "drop") or at_target(parser)):
        yield read_term(parser, use, matters)
    parser.expect(offers(parser, use))


def at_target(parser: Parser) -> bool:
    """Whether the next word is the `at` of an attack, and not that of `at difficult`."""
    if not parser.peek().is_keyword("at"):
        return False
    parser.at += 1
    word = parser.peek().text
    is_term = starts_term(parser) or word[:1].isdecimal() or word.lower() == "very"
    parser.at -= 1
    if any(key(word) in keys_of(name) for name in parser.view.cast_ids):
        return True
    is_prefix = names.matching(word, parser.rules.options, inner=False)
    return not is_term and (not is_prefix or bool(names.matching(word, parser.view.cast_ids)))


def read_typed_dice(parser: Parser) -> Terms:
    """`dice=…`, for a line that takes no other word."""
    parser.expect(["dice="] if parser.seat.referee else [])
    if parser.peek().quoted or not re.match(r"d(i(ce?)?)?=|dice$", parser.peek().text.lower()):
        return ()
    word = parser.peek()
    parser.words[parser.at] = word._replace(text=re.sub(r"^[^=]*=", "dice=", word.text))
    return (read_term(parser, "check"),)


def together(terms: Iterable[Term]) -> Terms:
    """The terms of one line, if they do not contradict each other. Typed dice follow on."""
    kept: list[Term] = []
    for term in terms:
        in_its_slot = (each for each in kept if each.slot == term.slot)
        other = None if term.slot in STACKING else next(in_its_slot, None)
        if other and term.slot == DICE:
            kept[kept.index(other)] = replace(other, value=f"{other.value},{term.value}")
        elif other and other != term:
            message = f"'{other}' and '{term}' cannot both hold. Keep one."
            raise Refusal(message, word=str(term), instead=[""])
        if not other:
            kept.append(term)
        if len(kept) > MOST_MODIFIERS:
            raise Refusal(f"A line has at most {MOST_MODIFIERS} modifiers and circumstances.")
    return tuple(kept)


def read_term(parser: Parser, use: str, matters: Matters | None = None) -> Term:
    following = parser.peek(1)
    joins = parser.peek().is_keyword("at", "and") and following.text
    if joins or (parser.peek().is_keyword("dm", "with") and SIGNED.fullmatch(following.text)):
        parser.take("")
    _skip_with(parser)
    if parser:
        parser.words[parser.at] = unbracketed(parser.peek())
    if modifier := SIGNED.fullmatch(parser.peek().text.rstrip(",")):
        parser.take("")
        amount = number(modifier[1].replace("–", "-"), "A modifier", -1000, 1000)
        label = _label(parser, modifier[2]) if modifier[2] else ""
        return Term(MODIFIER, f"{amount:+}", label, "" if parser.seat.referee else "player")
    if use not in ("scene", "round") and (special := parser.rules.special_term(parser.peek().text)):
        word = parser.take("").text
        if use != "check" and not parser.seat.referee:
            raise Refusal(f"'{word}' is for the referee here.", word=word)
        return special
    word, value = _word_and_value(parser, use)
    option = find_option(parser, parser.rules.sheets.short(word), use, value is not None, matters)
    if not allowed(parser.seat, option, use):
        seats = " (or a seat invited with own-dice)" if option.slot == DICE else ""
        where = " here" if option.sure else ""
        raise Refusal(f"'{option.word}' is for the referee{where}{seats}.", word=word)
    return _with_value(parser, option, word, value)


def _skip_with(parser: Parser) -> None:
    """`with a boon` is `boon`, while `with Kara` names a helper."""
    ahead = 2 if parser.peek(1).is_keyword("a") else 1
    word, options = parser.peek(ahead).text, parser.rules.options
    is_option = (name := names.exact(word, options)) and options[name].read is None
    if (
        parser.peek().is_keyword("with")
        and is_option
        and not names.matching(word, parser.view.cast_ids)
    ):
        parser.at += ahead


def _label(parser: Parser, text: str) -> str:
    """A modifier's label. Unless it is quoted, it may hide no modifier and no wish for secrecy."""
    word = parser.words[parser.at - 1]
    if parser.line[word.start : word.end] == word.text:
        if key(text) == "secret":
            message = "As a label, 'secret' would hide nothing. Set it apart, or quote it."
            raise Refusal(message, word=word.text, instead=[word.text.replace(":", " ")])
        if more := re.search(r"\+[0-9]+$", text):
            message = f"{more[0]} would only be part of the label. Set it apart, or quote it."
            apart = f"{word.text.removesuffix(more[0])} {more[0]}"
            raise Refusal(message, word=word.text, instead=[apart])
    return names.checked(text, "label")


def _word_and_value(parser: Parser, use: str) -> tuple[str, str | None]:
    """Takes the words of one option, however they are spaced: `under fire`, `dc 18`, `DC18`."""
    options = parser.rules.options
    length = parser.phrase_length([*options, *parser.rules.tables.foreign], before="=")
    if parser.peek().is_keyword("very") and parser.peek(1).text.isalpha():
        length = 2
    text = " ".join(parser.take("").text for _ in range(length))
    word, equals, value = text.rstrip(",").partition("=")
    if equals:
        return word, value
    known = {**parser.rules.tables.foreign, **options}
    glued = _GLUED.fullmatch(word)
    if glued and not names.exact(word, known) and names.exact(glued[1], known):
        return glued[1], glued[2]
    following = parser.peek().text
    if word.isdecimal() and (name := names.exact(following, options)) and options[name].once:
        return parser.take("").text, word  # `4 checks`
    fitting = names.matching(word, {w: o for w, o in options.items() if use in o.uses}, inner=False)
    if len(fitting) == 1 and (option := next(iter(fitting))).read and following:
        named = not option.bare and not option.example and option.slot != DICE
        signed = not option.bare and re.match(r"[+\-−][0-9]+,?$", following)
        if following[0].isdecimal() or signed or named:
            return word, parser.take("").text
    return word, None


def _with_value(parser: Parser, option: Option, word: str, value: str | None) -> Term:
    if option.read is None:
        if value is not None:
            raise Refusal(
                f"'{option.word}' takes no value.", word=f"{word}={value}", instead=[word]
            )
        return Term(option.slot, option.word)
    if option.slot == HELPERS:
        return Term(HELPERS, option.word, _helpers(parser, option, value or ""))
    if not value and (value is not None or not option.bare):
        held = option.held(parser.roller) if option.held and parser.roller else []
        parser.expect(held)
        example = f"{option.word}={quoted(held[0]) if held else option.example or '…'}"
        typed = word if value is None else f"{word}="
        message = f"'{option.word}' needs a value, as in {example}."
        raise Unfinished(message, word=typed, instead=[example])
    if value is None:
        return Term(option.slot, option.word)
    while option.slot == DICE and re.fullmatch("[0-9][0-9,]*", parser.peek().text):
        value += "," + parser.take("").text
    unit = parser.peek().text.lower()
    if value[-1].isdecimal() and len(unit) > 2 and unit in calendar.UNITS:
        value += parser.take("").text  # `time=2 hours`
    if option.slot == SKILL:
        if not parser.roller:
            raise Refusal(f"Say whose skill it is: round TASK WHO {word}=…", word=word)
        return Term(
            SKILL, option.word, parser.rules.sheets.skill(parser.roller, value, scores=True)
        )
    if option.held and parser.roller:
        known = {name: name for name in option.held(parser.roller)}
        noun = f"knowledge on {parser.roller.name}'s sheet called"
        return Term(option.slot, option.word, names.choose(value, known, noun))
    if not (read := option.read(value.rstrip(","))):
        raise Unfinished(f"'{option.word}' needs a value.", word=word)
    return Term(option.slot, option.word, read)


def _helpers(parser: Parser, option: Option, text: str) -> str:
    """The ids of `Shana,Gani`, `Shana, Gani` or `Shana and Gani`, each perhaps with `:SKILL`."""
    cast = parser.view.cast_ids
    if not text:
        parser.expect(cast)
        raise Unfinished(f"Who helps? Say {option.word}=NAME.", word=option.word)
    while parser.line[parser.end - 1] == "," and parser and not starts_term(parser):
        text += "," + parser.take("").text
    if parser.peek().is_keyword("and") and names.matching(parser.peek(1).text, cast):
        parser.take("")
        text += "," + parser.take("").text
    helpers: dict[int, str] = {}
    for item in filter(str.strip, text.split(",")):
        name, _, skill = (item, "", "") if names.exact(item, cast) else item.partition(":")
        if (helper := parser.named(name)).npc:
            parser.referee_only("An NPC's help")
        skill = skill and parser.rules.sheets.skill(helper, skill, scores=True)
        helpers[helper.id] = f"{helper.id}:{skill}".rstrip(":")
    if not helpers:
        raise Unfinished(f"Who helps? Say {option.word}=NAME.", word=option.word)
    return ",".join(helpers.values())


def read_dropped(parser: Parser, terms: Terms, holder: str) -> Terms:
    """The terms that `drop WORD` names: in full, by their word, or by a modifier's label."""
    labels = {term: term.value if term.slot == MODIFIER else term.word for term in terms}
    known = {label: label.lower() for label in labels.values() if label}
    text = parser.phrase("Drop which word?", known)
    spelt = {t: reports.spelt(parser.view, t).replace('"', "").lower() for t in terms}
    whole = [term for term in spelt if spelt[term] == text.lower()]
    whole = whole or [term for term in spelt if term.word == text]
    if whole:
        return tuple(whole)
    if "=" in text or SIGNED.fullmatch(text):
        raise names.unknown(text, list(spelt.values()), f"word in {holder} called")
    chosen = names.choose(text, known, f"word in {holder} called")
    return tuple(term for term, label in labels.items() if label.lower() == chosen)
