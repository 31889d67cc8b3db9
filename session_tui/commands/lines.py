"""Reading a whole line: finding its verb, or that it needs none, and then its command."""

from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from session_tui.campaign.view import View
from session_tui.commands import first_word, registry
from session_tui.commands import verbs as _verbs  # noqa: F401 - importing them registers them
from session_tui.commands.command import Command
from session_tui.commands.parse import lists
from session_tui.commands.parse.parser import FirstRoller, Parser
from session_tui.commands.parse.words import LONGEST_LINE, SIGNED, Word, scan, split
from session_tui.commands.registry import PREP, SECRET, Verb
from session_tui.commands.seat import Seat
from session_tui.common import names
from session_tui.common.patterns import lazy_pattern
from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import excerpt, key, quoted
from session_tui.rules import dice
from session_tui.store.history import History

_LETTERS = {"c": "check", "r": "roll"}
"""These stay short for their verbs, whatever verbs are added."""
_IN_A_PHRASE = lazy_pattern(r"\b(a|the|it|his|her|their|our) secret\b|\bsecret (?!dice)[a-z]")


class Reading(NamedTuple):
    """What a line means: its command, or else why it has none, and what could come next."""

    command: Command | None = None
    refusal: Refusal | None = None
    verb: Verb | None = None
    offers: tuple[str, ...] = ()
    end: int = 0
    """How far into the line it could be read."""
    secret: bool = False
    first_roller: FirstRoller | None = None
    rest: str = ""
    """The words that follow the first roller's."""
    remark: str = ""
    verb_typed: bool = True


class LineReader:
    """Reads lines for one seat, against one view of the table."""

    def __init__(self, view: View, seat: Seat, history: History) -> None:
        self._view, self._seat, self._history = view, seat, history
        self._verbs = registry.verbs(view.rules)

    def read(self, line: str) -> Reading:
        if len(line) > LONGEST_LINE:
            limit = f"A line has at most {LONGEST_LINE:,} characters; this has {len(line):,}."
            return Reading(refusal=Refusal(limit))
        return self._read(line, 0, None)

    def _read(self, line: str, start: int, prefix: Verb | None) -> Reading:
        """Reads from an offset on, after any `secret` or `prep`.

        A first word that is no whole verb is tried as each verb that it begins, and as a name.
        """
        usable = registry.offered(self._view.rules, self._seat)
        if prefix:
            usable = [v for v in usable if (v.prepared if prefix is PREP else v.secret)]
        if (word := next(scan(line, start), None)) is None:
            return self._nothing_yet(line, start, usable, prefix)
        typed = "" if word.quoted else word.text.lower().lstrip("/!").rstrip(":")
        if exact := self._verbs.get(typed):
            if exact in usable:
                return self._read_as(exact, line, word.end, prefix)
            refusal = first_word.not_usable(self._seat, exact, word, usable)
            return Reading(refusal=refusal, end=word.end)
        verbs = [verb for verb in usable if typed and verb.name.startswith(typed)]
        verbs = [verb for verb in verbs if verb.name == _LETTERS.get(typed)] or verbs
        tried = [self._read_as(verb, line, word.end, prefix) for verb in verbs]
        implied = None if prefix is PREP else self._implied_verb(word, line)
        bare = [self._read_as(implied, line, start, prefix, typed=False)] if implied else []
        if not (tried or bare):
            refusal = first_word.unknown(self._view, self._seat, word, usable, line)
            return Reading(refusal=refusal, end=word.end)
        return self._best(word, list(zip(verbs, tried, strict=True)), bare)

    def _implied_verb(self, word: Word, line: str) -> Verb | None:
        """Dice need no verb, and nor does a check."""
        view, text = self._view, word.text.removesuffix("'s").rstrip(":")
        if names.exact(text, view.cast_ids):
            return self._verbs["check"]
        if not word.quoted and dice.begins_with_dice(line[word.start :]):
            return self._verbs["roll"]
        known, text = lists.known(view), text.split(",")[0]
        if own := view.state.characters.get(self._seat.who or 0):
            known |= dict.fromkeys(view.rules.sheets.rollable(own), 0)
        return self._verbs["check"] if names.matching(text, known) else None

    def _best(self, word: Word, verbs: list[tuple[Verb, Reading]], bare: list[Reading]) -> Reading:
        """Picks among the readings of an abbreviated first word, or refuses it as ambiguous.

        `bare` holds the reading without a verb, if there is one. A verb of the game comes before
        it, unless that verb would read any text at all. A verb of the app comes last.
        """
        game = [(verb, r) for verb, r in verbs if r.command and verb.group != registry.Group.APP]
        checks = [(self._name(r), r) for r in bare if r.command]
        fitting = [(verb.name, reading) for verb, reading in game]
        if checks and all(verb.any_text for verb, _ in game) and self._rolls_a_known_skill(bare[0]):
            fitting = checks + (fitting if word.text[1:] else [])
        fitting = fitting or checks or [(verb.name, r) for verb, r in verbs if r.command]
        every = [*((verb.name, r) for verb, r in verbs), *((self._name(r), r) for r in bare)]
        if not fitting:
            furthest = max(_progress(reading) for _, reading in every)
            fitting = [(name, r) for name, r in every if _progress(r) == furthest]
        offers = tuple(dict.fromkeys(offer for _, reading in every for offer in reading.offers))
        if len(fitting) == 1:
            return fitting[0][1]._replace(offers=offers)
        meanings = [name for name, _ in fitting]
        error = (
            Unfinished if all(isinstance(r.refusal, Unfinished) for _, r in fitting) else Refusal
        )
        message = f"'{excerpt(word.text)}' could be {listed(meanings)}."
        refusal = error(message, word=word.text, instead=map(quoted, meanings))
        return Reading(refusal=refusal, offers=offers, end=word.end)

    def _name(self, bare: Reading) -> str:
        """What the first word of a line without a verb was taken for."""
        roller = bare.first_roller
        if roller and roller.who and self._seat.referee:
            return self._view.name(roller.who)
        return roller.skill if roller and roller.skill else "a name"

    def _rolls_a_known_skill(self, bare: Reading) -> bool:
        roller = bare.first_roller
        who = self._view.state.characters.get(roller.who or 0) if roller else None
        return bool(roller and who and roller.skill in self._view.rules.sheets.rollable(who))

    def _read_as(
        self, verb: Verb, line: str, start: int, prefix: Verb | None = None, *, typed: bool = True
    ) -> Reading:
        """Reads the line from an offset on as the words of one verb."""
        if verb is SECRET or verb is PREP:
            reading = self._read(line, start, verb)
            if reading.refusal and len(line[start:].split()) > 3 and not reading.verb_typed:
                reading.refusal.lines += (f"{line[:start]} note{line[start:]}",)
            return reading
        parser = Parser(self._view, self._seat, self._history, verb.name, line, start)
        parser.secret, parser.prepared, parser.verb_typed = bool(prefix), prefix is PREP, typed
        command, refusal = None, None
        try:
            if verb.secret and not verb.raw:
                _take_secret(parser, verb)
            command = verb.command.parse(parser)
            parser.finish()
            _check_remark(parser, self._verbs[parser.verb])
            command = replace(
                command,
                verb=parser.verb,
                secret=parser.secret,
                prepared=parser.prepared,
                remark=parser.remark,
            )
        except Refusal as refused:
            command, refusal = None, refused
        roller = parser.first_roller
        rest = [line[w.start : w.end] for w in parser.words[roller.words_read :]] if roller else []
        rest += filter(None, [split(line, start).unclosed])
        verb, offers = self._verbs[parser.verb], tuple(dict.fromkeys(parser.offers))
        return Reading(
            command,
            refusal,
            verb,
            offers,
            parser.end,
            parser.secret,
            roller,
            " ".join(rest),
            parser.remark,
            typed,
        )

    def _nothing_yet(
        self, line: str, start: int, usable: list[Verb], prefix: Verb | None
    ) -> Reading:
        cast = self._view.state.characters
        own = cast.get(self._seat.who or 0)
        first = self._view.rules.sheets.rollable(own).values() if own else self._view.cast_ids
        verbs = [verb.name for verb in usable]
        question = (
            f"After {prefix.name} comes {listed(verbs)}." if prefix else "Type a command, or help."
        )
        if unclosed := split(line, start).unclosed:
            question = f"The quote in {excerpt(unclosed)} is never closed."
        offers = tuple(dict.fromkeys([*verbs, *([] if prefix is PREP else first)]))
        return Reading(refusal=Unfinished(question), offers=offers, end=start, secret=bool(prefix))


def _progress(reading: Reading) -> tuple[bool, int]:
    """Of several refused readings, the one that got furthest is likeliest to be meant."""
    return isinstance(reading.refusal, Unfinished), reading.end


def _take_secret(parser: Parser, verb: Verb) -> None:
    """`secret`, or `in secret`, may stand anywhere among the words."""
    said = [word for word in parser.words if word.is_keyword(SECRET.name)]
    if said:
        parser.referee_only(f"'{SECRET.name}'")
        if verb.group == registry.Group.MONEY and _IN_A_PHRASE.search(parser.line[parser.start :]):
            message = "'secret' could be part of the reason. Put it first, or quote the reason."
            raise Refusal(message, word=SECRET.name)
        parser.secret = True
        said += [w for w, then in pairwise(parser.words) if w.is_keyword("in") and then in said]
        parser.words = [word for word in parser.words if word not in said]


def _check_remark(parser: Parser, verb: Verb) -> None:
    """A remark may not end in a word that was probably meant for the line itself."""
    if not parser.remark:
        return
    text, _, last = parser.remark.rpartition(" ")
    name, equals, _ = last.partition("=")
    is_term = SIGNED.fullmatch(last) or (equals and name.lower() in parser.rules.options)
    is_secret = key(last) == SECRET.name and '"' not in last and verb.secret and not parser.secret
    if is_secret or (is_term and verb.group in (registry.Group.ROLLS, registry.Group.TASKS)):
        head = parser.line[: parser.remark_start].rstrip()
        message = f"'{last}' would only be part of the remark. Put it before the #, or in quotes."
        moved = f"{head} {last}" + (f" # {text}" if text else "")
        raise Refusal(message, word=last, lines=[moved, f'{head} # "{parser.remark}"'])
