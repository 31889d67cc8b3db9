"""Reading `WHO SKILL WORDS [vs WHO SKILL WORDS]`."""

import re
from collections.abc import Iterator
from copy import copy

from msgspec.structs import replace

from session_tui.commands.parse import options
from session_tui.commands.parse.options import VERSUS
from session_tui.commands.parse.parser import FirstRoller, Parser, group_names
from session_tui.commands.parse.vocabulary import Matters
from session_tui.commands.parse.words import SIGNED
from session_tui.common import names
from session_tui.common.patterns import lazy_pattern
from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import key, keys_of, quoted
from session_tui.rules.characters import Character
from session_tui.rules.rolls import Plan
from session_tui.rules.tasks import MOST_SIDES
from session_tui.rules.terms import ABILITY, DICE, DIFFICULTY, MODIFIER, Term, Terms
from session_tui.rules.value import Value

_LIKE_A_VERB = lazy_pattern(r"[a-z]+(s|ed)|ran|fell|left|will|can")
"""In `Rook flees`, the word that would otherwise be rolled as a skill."""


class Roller(Value, frozen=True, array_like=True):
    """One who rolls, with the terms that are theirs alone."""

    who: int
    skill: str = ""
    terms: Terms = ()
    task: int = 0
    """The task that they roll a round for."""
    helps: int = 0
    """For a standing helper, the side that they aid."""
    idle: bool = False
    """Whether they are down, and lose the round."""


def has_rival(parser: Parser) -> bool:
    """Whether a `vs` leads to another side. One that leads to a difficulty is taken out."""
    start = parser.at
    for at in reversed(range(start, len(parser.words) - 1)):
        if parser.words[at].is_keyword(*VERSUS):
            parser.at = at + 1
            text = parser.peek().text
            if _starts_difficulty(parser) and not names.matching(text, parser.view.cast_ids):
                del parser.words[at]
    parser.at = start
    return any(word.is_keyword(*VERSUS) for word in parser.words[start:])


def _starts_difficulty(parser: Parser) -> bool:
    if parser.peek().text.isdecimal():
        return True
    if not (options.starts_term(parser) or parser.rules.special_term(parser.peek().text)):
        return False
    try:
        return options.read_term(copy(parser), "check").slot == DIFFICULTY
    except Refusal:
        return not SIGNED.fullmatch(parser.peek().text)


def read_sides(parser: Parser, use: str) -> tuple[tuple[Roller, ...], Terms]:
    """The sides, and the terms that they share. A side that names no skill uses the others'."""
    if (count := sum(word.is_keyword(*VERSUS) for word in parser.words) + 1) > MOST_SIDES:
        raise Refusal(f"There can be at most {MOST_SIDES} sides, not {count}.")
    rollers: list[Roller] = []
    shared: list[Term] = []
    while not rollers or parser.accept(*VERSUS):
        who = read_who(parser)
        if any(roller.who == who.id for roller in rollers):
            raise Refusal(f"{who.name} cannot be on two sides.", word=who.name)
        skill = next((roller.skill for roller in rollers if roller.skill), "")
        if not (parser.peek().is_keyword(*VERSUS) or (skill and skill_is_left_out(parser, who))):
            skill = read_skill(parser, who)
        own: list[Term] = []
        after_shared = False
        for term in read_roller_terms(parser, who, skill, use):
            personal = options.is_personal(parser.rules, term) and (count > 1 or use == "task")
            if after_shared and who.npc and rollers:
                _refuse_misplaced_helper(parser, term, who, rollers[0])
            after_shared |= not personal and term.slot != DICE
            (own if personal else shared).append(term)
        rollers.append(Roller(who.id, skill, options.together(own)))
    if not (usual := next((roller.skill for roller in rollers if roller.skill), "")):
        raise Unfinished("Which skill do they use?")
    cast = parser.view.state.characters
    sides = (replace(r, skill=held_as(cast[r.who], r.skill or usual)) for r in rollers)
    return tuple(sides), options.together(shared)


def held_as(who: Character, skill: str) -> str:
    return names.exact(skill, who.skills) or skill


def _refuse_misplaced_helper(parser: Parser, term: Term, npc: Character, first: Roller) -> None:
    party = [who.name for who in parser.view.helpers((term,)) if not who.npc]
    if not party:
        return
    word, rival = (
        parser.words[parser.at - 1],
        next(w for w in parser.words if w.is_keyword(*VERSUS)),
    )
    line, theirs = parser.line, parser.view.name(first.who)
    typed = line[word.start : word.end]
    moved = f"{line[: rival.start]}{typed} {line[rival.start : word.start - 1]}{line[word.end :]}"
    advice = f"Put {typed} before 'vs' to help {theirs}, or right after {npc.name}'s skill."
    message = f"{listed(party, 'and')} would be helping {npc.name}. {advice}"
    raise Refusal(message, word=word.text, lines=[moved])


def read_who(parser: Parser) -> Character:
    """Reads who rolls. A player may leave their own name out."""
    cast = parser.view.state.characters
    if parser.seat.who in cast and not _names_a_character(parser, cast[parser.seat.who]):
        parser.expect([parser.seat.name])
        who = cast[parser.seat.who]
    else:
        parser.own_only((who := parser.character()).id)
    parser.first_roller = parser.first_roller or FirstRoller(who.id, "", (), parser.at)
    return who


def _names_a_character(parser: Parser, own: Character) -> bool:
    """For a player, whether the next word is a name and not yet the skill."""
    word, skills = parser.peek().text, parser.rules.sheets.rollable(own)
    if not (found := names.matching(word, parser.view.cast_ids)):
        return False
    if not names.matching(word, skills):
        return True
    return own.id in found and bool(names.matching(parser.peek(1).text, skills))


def skill_is_left_out(parser: Parser, who: Character) -> bool:
    word, vocabulary = parser.peek().text, parser.rules.options
    parser.expect(parser.rules.sheets.rollable(who).values())
    if whole := names.exact(word, vocabulary):
        return vocabulary[whole].slot != ABILITY
    if not parser or options.starts_term(parser) or not word[:1].isalpha():
        return True
    is_prefix = bool(names.matching(word, vocabulary, inner=False))
    return is_prefix and not names.matching(word, parser.rules.sheets.rollable(who))


def read_skill(parser: Parser, who: Character) -> str:
    """Reads a skill. An extra has any, even one in no list, unless the word looks like a slip."""
    if parser.peek(1).text:
        parser.skip("rolls", "checks", "tries", "uses")
    known = parser.rules.sheets.rollable(who)
    _bring_skill_forward(parser, known)
    word = parser.peek()
    _refuse_if_no_skill(parser, who, known)
    before = parser.words[: parser.at]
    if parser.phrase_length(known) == 1 and _ends_skill(parser, known):
        text = f"{parser.take('').text} {parser.take('').text}"
    else:
        parser.expect(known.values())
        text = parser.phrase(f"Which skill does {who.name} use?", known.keys() if parser else ())
    if not options.starts_term(parser):
        text += parser.take_bracket()
    if parser.verb != "task":
        parser.skip("check", "roll")
    try:
        return parser.rules.sheets.skill(who, text, scores=True)
    except Refusal:
        whole = (*keys_of(who.name), *map(key, group_names(parser.view)))
        sure = parser.verb_typed or any(key(word.text) in whole for word in before)
        if who.flat is None or not sure or not text[:1].isalpha() or options.is_option(word):
            raise
        slips = {name: name for name in (*known, *parser.rules.options)}
        if not word.quoted and names.exact(text, parser.view.cast_ids):
            raise
        if names.matching(text, slips) or names.nearest(text, slips, cutoff=0.8):
            raise
        if not (parser.verb_typed or word.quoted) and _LIKE_A_VERB.fullmatch(text):
            message = f"'{text}' is no skill. If it is meant as one, give it a capital."
            raise Refusal(message, word=text, lines=[f"note {parser.line.strip()}"]) from None
        return names.checked(text, "skill")


def _refuse_if_no_skill(parser: Parser, who: Character, known: dict[str, str]) -> None:
    """`Kara rolled 17` answers a call with real dice, and `Goon1 +2` has left its skill out."""
    told = " ".join(word.text for word in parser.words[parser.at :])
    faces = re.fullmatch(r"(?:(?:rolled|got) (?:an? )?)?([0-9][0-9, ]*)", told)
    if faces and parser.view.calls_of(who.id):
        whose = f"for {quoted(who.name)} " if parser.seat.referee else ""
        guess = f"roll {whose}dice={','.join(re.findall('[0-9]+', faces[1]))}"
        raise Refusal("Real dice are given with dice=.", word=parser.peek().text, lines=[guess])
    word = parser.peek().text
    if not names.matching(word, known) and (word == "at" or options.starts_term(parser)):
        raise Refusal(f"Which skill does {who.name} use? It comes before '{word}'.", word=word)


def _bring_skill_forward(parser: Parser, known: dict[str, str]) -> None:
    """Puts the skill first and alone in `Kara difficult dex Pilot`, `Dex+Pilot` or `Pilot/Dex`."""
    rules, start, first = parser.rules, parser.at, parser.peek()
    score, plus, skill = first.text.partition("+")
    if plus and skill[:1].isalpha() and names.exact(score, rules.sheets.characteristics):
        parser.words[start : start + 1] = [first._replace(text=score), first._replace(text=skill)]
    joined = None if first.quoted else re.fullmatch(r"(.+)(?:/(\w+)|\((\w+)\))", first.text)
    if (
        joined
        and not names.exact(joined[1], rules.sheets.families)
        and names.exact(score := joined[2] or joined[3], rules.sheets.characteristics)
    ):
        parser.words[start : start + 1] = [first._replace(text=t) for t in (joined[1], score)]
    while not (word := parser.peek()).quoted:
        option = rules.options.get(names.exact(word.text, rules.options) or "")
        if not (option and option.bare) and not (word.text and rules.special_term(word.text)):
            break
        parser.at += 1
    after, length = parser.at, parser.phrase_length(known)
    parser.at = start
    is_word = options.is_option(word) or word.is_keyword(*VERSUS, "at", "for", "drop")
    if is_word or names.matching(word.text, rules.options, inner=False):
        return
    if after > start and names.matching(word.text, known):
        words = parser.words
        words[start : after + length] = [*words[after : after + length], *words[start:after]]


def _ends_skill(parser: Parser, known: dict[str, str]) -> bool:
    """Whether the second word goes on with the first, as in `Gather Info`, and is no option."""
    first, second = parser.peek(), parser.peek(1)
    if first.quoted or second.quoted or not second.text.isalpha() or second.is_keyword("at", "for"):
        return False
    if names.matching(second.text, parser.rules.options, inner=False):
        return False
    return any(key(name).startswith(key(first.text + second.text)) for name in known)


def read_roller_terms(parser: Parser, who: Character, skill: str, use: str) -> Iterator[Term]:
    """The words after a skill. The first roller's are noted for the builder as they are read."""
    first = parser.first_roller
    is_first = first and not first.skill and first.who in (None, who.id)
    terms: Terms = ()
    parser.roller = who
    reading = options.read_terms(
        parser, use, lambda new: matters(parser, who, skill, use, terms)(new)
    )
    while True:
        if first and is_first:
            parser.first_roller = first._replace(skill=skill, terms=terms, words_read=parser.at)
        if (term := next(reading, None)) is None:
            return
        terms = options.together((*terms, term))
        yield term


def matters(parser: Parser, who: Character, skill: str, use: str, terms: Terms = ()) -> Matters:
    """Tells whether one more word would change a roll, by planning it with the word and without."""
    form = use if use == "opposed" else "check"

    def plan(*more: Term) -> Plan | None:
        try:
            return parser.rules.plan(parser.view.attempt(form, who, skill, (*terms, *more)))
        except Refusal:
            return None

    return lambda term: plan(term) != plan()


def limit_players_modifiers(parser: Parser, terms: Terms) -> None:
    """Refuses a player's modifiers if they total too much, which could win any race."""
    most = parser.rules.tables.player_modifiers
    total = sum(int(term.word) for term in terms if term.slot == MODIFIER)
    if total > most and not parser.seat.referee:
        limit = f"In this roll your own modifiers may total {most:+} at most, and not {total:+}."
        raise Refusal(f"{limit} The referee can add more.")
