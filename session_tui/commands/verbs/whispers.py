"""`tell`: words for one seat and the referee."""

from collections.abc import Iterable

from session_tui.campaign.events import Named, Whispered
from session_tui.campaign.view import View
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.parse import lists
from session_tui.commands.parse.parser import PARTY, Parser
from session_tui.commands.registry import Group, verb
from session_tui.common import names
from session_tui.common.patterns import lazy_pattern
from session_tui.common.refusal import Refusal, Unfinished
from session_tui.common.text import excerpt, key, keys_of

_REFEREE = 0
_EXCEPT = (
    "except",
    "but",
    "else",
    "save",
    "minus",
    "without",
    "apart",
    "other",
    "not",
    "excluding",
)
_WITHOUT = lazy_pattern(r"[-−–]\w")


@verb(
    "tell",
    "WHO|referee TEXT",
    "Whisper to one seat; the others see no trace of it",
    Group.SECRETS,
    players=True,
    secret=True,
    raw=True,
    any_text=True,
)
class Tell(Command, frozen=True):
    """A whisper. Each of several hearers gets their own, and does not learn of the others."""

    hearers: tuple[int, ...]
    text: str

    @classmethod
    def parse(cls, parser: Parser) -> "Tell":
        hearers = _read_hearers(parser)
        _refuse_if_another_name_follows(parser)
        _refuse_if_someone_is_left_out(parser)
        if not (text := parser.rest()):
            raise Unfinished("What do you tell them?")
        return cls(hearers, text)

    def words(self, view: View) -> Iterable[str]:
        hearers = [view.name(who) if who else "referee" for who in self.hearers]
        return [f"{lists.joined(hearers)}:", self.text]

    def run(self, context: Context) -> None:
        context.secret, cast = True, context.state.characters
        for hearer in self.hearers:
            seats = (context.seat.who, hearer)
            speaker, told = (Named.of(cast[who]) if who else None for who in seats)
            context.record(Whispered(speaker, told, self.text), to=filter(None, seats))


def _read_hearers(parser: Parser) -> tuple[int, ...]:
    """Only a comma with no space after it joins names, since any word may begin the text."""
    view, seat = parser.view, parser.seat
    others = [who for who in view.party if who.id != seat.who]
    known: dict[str, int | str] = {who.name: who.id for who in others}
    known |= {PARTY: PARTY} if seat.referee else {"referee": _REFEREE}
    if parser.peek(1).is_keyword(PARTY, "referee"):
        parser.skip("the")
    lists.read_everyone_as_party(parser)
    length = parser.phrase_length(known, before=",")
    typed = " ".join(parser.take("Tell whom?", known).text for _ in range(length)).rstrip(":,")
    hearers: list[int] = []
    named = [typed] if names.exact(typed, known) else typed.split(",")
    for name in named:
        _refuse_if_no_seat(parser, name, known)
        if not seat.referee and key(name) in ("gm", "ref"):
            name = "referee"
        who = names.choose(name, known, "player")
        hearers += [who] if isinstance(who, int) else (m.id for m in others if not m.away)
    if not hearers:
        raise Refusal("Nobody of the party is present.", word=PARTY)
    return tuple(dict.fromkeys(hearers))


def _refuse_if_no_seat(parser: Parser, name: str, known: dict[str, int | str]) -> None:
    if names.exact(name, known):
        return
    if key(name) == ("referee" if parser.seat.referee else PARTY):
        note = "secret note" if parser.seat.referee else "note"
        line = f"{note} {parser.line[parser.end :].strip()}"
        raise Refusal(f"For that, write a {note}.", word=name, lines=[line])
    if not (parser.seat.referee or names.matching(name, {**known, "gm": 0})):
        line = f"tell referee {parser.line[parser.start :].strip()}"
        raise Refusal(f"No player '{excerpt(name)}'. Whom do you tell?", word=name, lines=[line])
    if parser.seat.referee and (other := names.exact(name, lists.known(parser.view))):
        raise Refusal(f"{other} has no player. A whisper goes to a seat.", word=name)


def _refuse_if_another_name_follows(parser: Parser) -> None:
    """`tell Kara, Bram lies` could be for one of them or for both, and a guess would leak."""
    line, last = parser.line, parser.words[parser.at - 1]
    joined = parser.peek().is_keyword("and", "&")
    name = parser.peek(1 if joined else 0)
    whole = {part for who in parser.view.party for part in keys_of(who.name)}
    if (
        line[last.end - 1] != ":"
        and (joined or line[last.end - 1] == ",")
        and key(name.text) in whole
    ):
        head = line[: last.end].rstrip(",")
        both, one = f"{head},{line[name.start :]}", f"{head}: {line[last.end :].strip()}"
        message = f"Is {name.text.rstrip(',:')} told too? If so: {both}  If not: {one}"
        raise Refusal(message, word=name.text)


def _refuse_if_someone_is_left_out(parser: Parser) -> None:
    """`tell party except Kara …` would reach the very one that it is to be kept from."""
    last, word = parser.words[parser.at - 1], parser.peek()
    excepts = key(word.text) in _EXCEPT or _WITHOUT.match(word.text)
    if key(last.text) == PARTY and excepts and parser.line[last.end - 1] != ":":
        message = "To leave someone out, name the others, as in Kara,Bram."
        advice = f"If '{word.text}' begins the whisper, put a colon before it."
        raise Refusal(f"{message} {advice}", word=word.text)
