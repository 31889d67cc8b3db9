"""What to say to a line whose first word is no verb that the seat may use, nor a name, nor dice."""

import re

from session_tui.campaign.view import View
from session_tui.commands import registry
from session_tui.commands.parse import other_words
from session_tui.commands.parse.parser import PARTY
from session_tui.commands.parse.words import Word
from session_tui.commands.registry import Verb
from session_tui.commands.seat import Seat
from session_tui.common import names
from session_tui.common.prose import listed
from session_tui.common.refusal import Foreign, Refusal
from session_tui.common.text import excerpt, quoted


def not_usable(seat: Seat, verb: Verb, word: Word, usable: list[Verb]) -> Refusal:
    """For a verb that this seat lacks, or that cannot follow `secret` or `prep`."""
    those = listed(each.name for each in usable)
    if seat.referee and seat.confined and verb.local:
        message = f"'{verb.name}' uses the host's files or ports, so this seat lacks it."
        return Refusal(message, word=word.text)
    if seat.referee:
        kind = "prep" if all(each.prepared for each in usable) else "secret command"
        return Refusal(f"'{verb.name}' is no {kind}; {those} can be.", word=word.text)
    other = other_words.refusal(verb.name, [each.name for each in usable])
    return other or Refusal(f"'{verb.name}' is for the referee. You may {those}.", word=word.text)


def unknown(view: View, seat: Seat, word: Word, usable: list[Verb], line: str) -> Refusal:
    """For any other word. It says what the word is, if that is known, and else what is close."""
    text, verbs = word.text, registry.verbs(view.rules)
    if re.fullmatch(r"(?i)end (my |the )?turn", line.strip()):
        return Refusal("A turn is ended with: next", word=text, lines=["next"])
    if ended := re.fullmatch(r"(?i)(?:end|stop) (?:the )?(fight|scene|session)", line.strip()):
        return Refusal(f"'{ended[1]}' comes first.", word=text, lines=[f"{ended[1]} end"])
    if other := other_words.refusal(text, [verb.name for verb in usable]):
        return other
    if instead := view.rules.instead_of(text.lower()):
        return Foreign(text, instead, word=text)
    if fitting := names.matching(text, {name: name for name in verbs}):
        return not_usable(seat, verbs[next(iter(fitting))], word, usable)
    before, rest = line[: word.start], line[word.start :]
    if tasks := names.matching(text, {task.name: task.id for task in view.tasks}):
        message = f"{listed(tasks.values())} is a task: it follows round, show or set."
        guesses = (f"{before}{verb} {rest}" for verb in ("round", "set", "show"))
        return Refusal(message, word=text, lines=guesses)
    if skill := names.exact(text, view.rules.sheets.listed):
        holders = [who.name for who in view.cast if skill in who.skills][:1]
        guesses = (f"{before}{quoted(who)} {rest}" for who in [*holders, PARTY])
        return Refusal(f"Who rolls {skill}? The name comes first.", word=text, lines=guesses)
    return _misspelt(view, seat, text, usable)


def _misspelt(view: View, seat: Seat, text: str, usable: list[Verb]) -> Refusal:
    """Without a verb, a player's line begins with a skill, and the referee's with a name."""
    own = view.state.characters.get(seat.who or 0)
    beginnings = view.rules.sheets.rollable(own) if own else view.cast_ids
    noun, start = ("skill", "a skill") if own else ("character", "a character's name")
    if close := names.nearest(text, [*(verb.name for verb in usable), *beginnings]):
        advice = f"Did you mean {listed(close)}?"
    else:
        advice = f"Start with {start}, with dice, or with help."
    message = f"No command or {noun} '{excerpt(text)}'. {advice}"
    return Refusal(message, word=text, instead=map(quoted, close))
