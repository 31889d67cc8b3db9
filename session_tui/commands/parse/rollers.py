"""Reading `WHO SKILL words [vs WHO SKILL words]`."""

from typing import NamedTuple

from session_tui.commands.context import Context
from session_tui.commands.parse import options
from session_tui.commands.parse.words import Word, Words
from session_tui.common import names
from session_tui.common.refusal import Refusal
from session_tui.rules.characters import Character
from session_tui.rules.rolls import Attempt
from session_tui.rules.tasks import MOST_SIDES
from session_tui.rules.terms import STACKING, Term, Terms


class Roller(NamedTuple):
    who: Character
    skill: str
    terms: Terms
    """Those that belong to this side alone."""


def read_rollers(context: Context, groups: list[Words], use: str) -> tuple[list[Roller], Terms]:
    """The sides, and the terms that they share."""
    if len(groups) > MOST_SIDES:
        raise Refusal(f"There can be at most {MOST_SIDES} sides, not {len(groups)}.")
    rollers: list[Roller] = []
    shared: Terms = ()
    for words in groups:
        who = read_who(context, words)
        if any(roller.who.id == who.id for roller in rollers):
            raise Refusal(f"{who.name} cannot be on two sides.", word=who.name)
        skill = read_skill(context, who, words.take(f"Which skill does {who.name} use?"))
        terms = options.read_terms(context, words, use)
        own = tuple(term for term in terms if options.is_personal(context.rules, term))
        shared += tuple(term for term in terms if term not in own)
        rollers.append(Roller(who, skill, own))
    # Each side's dice may stand beside it.
    faces = ",".join(term.value for term in shared if term.slot == "dice")
    others = options.together(term for term in shared if term.slot != "dice")
    return rollers, (*others, Term("dice", "dice", faces)) if faces else others


def read_who(context: Context, words: Words) -> Character:
    word = words.take("Who?")
    if not context.seat.referee and not any(
        names.begins(word.text, w.name) for w in context.view.cast
    ):
        own = context.seat.name
        raise Refusal(f"Name your own character first: {own}.", word=word.text, offers=[own])
    who = context.character(word)
    context.own(who.id)
    return who


def read_skill(context: Context, who: Character, word: Word) -> str:
    """An extra has any skill, even one in no list, unless the word looks like a slip."""
    sheets, vocabulary = context.rules.sheets, context.rules.options
    try:
        return sheets.skill(who, word.text, scores=True)
    except Refusal:
        known = {name: name for name in (*sheets.listed, *vocabulary)}
        slip = names.matching(word.text, known) or names.nearest(word.text, known, cutoff=0.8)
        if who.flat is None or slip or not word.text[:1].isalpha() or options.is_option(word):
            raise
        return names.checked(word.text, "skill")


def recalled(context: Context, who: int, terms: Terms, use: str) -> Terms:
    """The terms with an amendment's words for this roller, which replace any in their slot."""
    for whose, words in context.forgotten:
        if whose in (None, who):
            added = options.read_terms(context, words, use)
            slots = {term.slot for term in added} - {*STACKING}
            terms = (*(term for term in terms if term.slot not in slots), *added)
    return terms


def attempt(context: Context, form: str, roller: Roller, shared: Terms = ()) -> Attempt:
    use = "check" if form == "party" else form
    terms = recalled(context, roller.who.id, (*shared, *roller.terms), use)
    made = context.view.attempt(form, roller.who, roller.skill, terms, secret=context.secret)
    return unaided_by_self(made)


def unaided_by_self(made: Attempt) -> Attempt:
    if any(helper.id == made.who.id for helper in made.helpers):
        raise Refusal(f"{made.who.name} cannot be their own helper.", word="with")
    return made
