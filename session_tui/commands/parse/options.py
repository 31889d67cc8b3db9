"""Reading the words that follow WHO and SKILL."""

import re
from collections.abc import Iterable

from session_tui.campaign.view import HELPERS
from session_tui.commands.context import Context
from session_tui.commands.parse.words import Word
from session_tui.commands.seat import Seat
from session_tui.common import names
from session_tui.common.prose import listed
from session_tui.common.refusal import Foreign, Refusal, Unfinished
from session_tui.common.text import excerpt, key
from session_tui.rules.system import System
from session_tui.rules.terms import MODIFIER, STACKING, Option, Term, Terms
from session_tui.rules.value import number

MOST_MODIFIERS = 40
_MODIFIER = re.compile(r"([+\-−][0-9]+)(?::(.*))?")
_FORMS = {
    "check": "a check",
    "opposed": "an opposed check",
    "task": "a task",
    "round": "a round",
    "scene": "a scene",
}


def offered(context: Context, use: str) -> list[Option]:
    return [o for o in context.rules.options.values() if use in o.uses and allowed(context.seat, o)]


def allowed(seat: Seat, option: Option) -> bool:
    own = seat.own_dice and option.slot in ("dice", "flux")
    return seat.referee or seat.amending or own or not option.referee


def is_option(word: Word) -> bool:
    """Whether a word is one by its shape alone."""
    return not word.quoted and ("=" in word.text or bool(_MODIFIER.fullmatch(word.text)))


def is_personal(rules: System, term: Term) -> bool:
    option = rules.options.get(term.word)
    return term.slot == MODIFIER or bool(option and option.personal)


def read_terms(context: Context, words: Iterable[Word], use: str) -> Terms:
    return together(read_term(context, word.text, use) for word in words)


def together(terms: Iterable[Term]) -> Terms:
    """The terms of one line, if they do not contradict each other."""
    kept: list[Term] = []
    for term in terms:
        other = next((k for k in kept if k.slot == term.slot not in STACKING), None)
        if other and other != term:
            raise Refusal(f"'{other}' and '{term}' cannot both hold. Keep one.", word=term.word)
        if not other:
            kept.append(term)
        if len(kept) > MOST_MODIFIERS:
            raise Refusal(f"A line has at most {MOST_MODIFIERS} modifiers and circumstances.")
    return tuple(kept)


def read_term(context: Context, text: str, use: str) -> Term:
    if modifier := _MODIFIER.fullmatch(text):
        label = names.checked(modifier[2], "label") if modifier[2] else ""
        return Term(MODIFIER, f"{number(modifier[1], 'A modifier', -1000, 1000):+}", label)
    if use not in ("scene", "round") and (special := context.rules.special_term(text)):
        return special
    word, equals, value = text.partition("=")
    option = find_option(context, context.rules.sheets.short(word), use, valued=bool(equals))
    if not allowed(context.seat, option):
        seats = " (or a seat invited with own-dice)" if option.slot == "dice" else ""
        raise Refusal(f"'{option.word}' is for the referee{seats}.", word=word)
    if equals and option.read is None:
        raise Refusal(f"'{option.word}' takes no value.", word=word)
    if not value and (equals or not option.bare):
        raise Unfinished(f"{option.word}= needs a value: {option.label}.", word=word)
    if option.slot == HELPERS:
        return Term(HELPERS, option.word, _helpers(context, value))
    return Term(option.slot, option.word, option.read(value) if option.read and value else "")


def _helpers(context: Context, text: str) -> str:
    helpers = [context.character(Word(name)) for name in text.split(",")]
    if any(helper.npc for helper in helpers):
        context.referee_only("An NPC's help")
    return ",".join(dict.fromkeys(str(helper.id) for helper in helpers))


def find_option(context: Context, word: str, use: str, *, valued: bool = False) -> Option:
    every = context.rules.options
    fitting = {w: w for w, option in every.items() if use in option.uses}
    whole = names.exact(word, every)
    if whole in fitting:
        return every[whole]
    if not whole and (instead := context.rules.instead_of(word.lower().replace(" ", "-"))):
        raise Foreign(word, instead, word=word)
    shaped = [w for w in fitting if (every[w].read if valued else every[w].bare)]
    if not whole and names.matching(word, fitting, inner=False):
        return every[names.choose(word, fitting, "word", shaped, inner=False)]
    offers = [option.word + ("=" if not option.bare else "") for option in offered(context, use)]
    if elsewhere := whole or next(
        iter(names.matching(word, {w: w for w in every}, inner=False)), ""
    ):
        raise Refusal(_misplaced(every[elsewhere], use, offers), word=word, offers=offers)
    for foreign, instead in context.rules.tables.foreign.items():
        if len(word) > 2 and key(foreign).startswith(key(word) or "?"):
            raise Foreign(foreign, instead, word=word)
    if word.isdigit():
        raise Refusal(
            f"'{excerpt(word)}' needs a sign to be a modifier, or dice= to be a die.", word=word
        )
    raise names.unknown(word, offers, "word")


def _misplaced(option: Option, use: str, offers: list[str]) -> str:
    message = f"'{option.word}' does not apply to {_FORMS.get(use, use)}"
    if use == "round" and "task" in option.uses:
        return f"{message}; it belongs to the task: set TASK {option.word}"
    if option.slot == "difficulty":
        return f"{message}, which takes no difficulty."
    return f"{message}. That takes +N, {listed(offers, most=8)}."


def dropped(word: Word, terms: Terms, holder: str) -> Terms:
    """The terms that `drop WORD` names: in full, by their word, or by a modifier's label."""
    spelt = [
        t for t in terms if word.text.lower() in (str(t).lower(), f"{t.word}:{t.value}".lower())
    ]
    if spelt := spelt or [t for t in terms if t.word == word.text]:
        return tuple(spelt)
    labels = [(t.value if t.slot == MODIFIER else t.word, t) for t in terms]
    known = {label: label.lower() for label, _ in labels if label}
    chosen = names.choose(word.text.partition("=")[0], known, f"word in {holder} called")
    return tuple(term for label, term in labels if label.lower() == chosen)
