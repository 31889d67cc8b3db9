"""`invite` and `uninvite`: seats at the SSH table."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from session_tui.campaign.answers import Fields
from session_tui.campaign.entries import NO_COMMAND
from session_tui.campaign.events import Message
from session_tui.campaign.view import View
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.parse import lists
from session_tui.commands.parse.parser import PARTY, Parser
from session_tui.commands.registry import Group, verb
from session_tui.common.patterns import lazy_pattern
from session_tui.common.refusal import Refusal
from session_tui.store import presence
from session_tui.store.invitations import REFEREE, bare_key

_KEY = lazy_pattern(r"key=|(?:ssh|ecdsa|sk)-", re.IGNORECASE)

Seats = tuple[int | str, ...]
"""As a line names them: characters, the party, or the referee."""


@verb(
    "invite",
    "WHO [own-dice] [key=PUBLIC-KEY]",
    "Give a seat at the SSH table",
    Group.SECRETS,
    alone=True,
)
class Invite(Command, frozen=True):
    seats: Seats = ()
    own_dice: bool = False
    public_key: str = ""

    @classmethod
    def parse(cls, parser: Parser) -> "Invite":
        seats, own_dice = _read_seats(parser), False
        key_words: list[str] = []
        while parser:
            if not parser.peek().is_keyword("own-dice") and (
                key_words or _KEY.match(parser.peek().text)
            ):
                key_words.append(parser.take("").text)
            else:
                own_dice = parser.choose("", {"own-dice": True}, "word")
        parser.expect(["own-dice"])
        if key_words and (seats[1:] or PARTY in seats):
            raise Refusal("A key is one person's. Invite them on a line of their own.")
        return cls(seats, own_dice, _public_key(" ".join(key_words)) if key_words else "")

    def words(self, view: View) -> Iterable[str]:
        return [_spell(view, self.seats), "own-dice" if self.own_dice else "", self.public_key]

    def preview(self, context: Context) -> None:
        """Making a password is slow, and it would not be the one that is given."""

    def run(self, context: Context) -> Fields:
        """`party` keeps the passwords and connections of those who are invited already."""
        given: list[Fields] = []
        for who in _each(context.view, self.seats):
            name, known = _seat_name(context.view, who), context.history.invitations.of(who)
            if known is None or who is None or who in self.seats:
                given.append(self._invite(context, who, name))
            elif self.own_dice and not known.own_dice:
                context.transaction.invitations[who] = replace(known, own_dice=True)
                _record(context, f"{name} may now use own dice")
        if not context.transaction.invitations:
            everyone = _spell(context.view, tuple(who.id for who in context.view.party))
            raise Refusal(f"The party is invited already. For new passwords: invite {everyone}")
        alone = given[0] if len(given) == 1 else {}
        return {**alone, "invitations": given}

    def _invite(self, context: Context, who: int | None, name: str) -> Fields:
        unsaved = context.transaction.invitations
        invitation, password = context.history.invitations.drawn_up(
            who,
            name,
            self.public_key,
            own_dice=self.own_dice,
            beside=[other.user for other in unsaved.values() if other],
        )
        unsaved[who], user = invitation, invitation.user
        dice = ", with own dice" if self.own_dice else ""
        _record(context, f"{name} is invited, as {user}{dice}")
        if host := presence.hosting(context.history.folder):
            context.said.append([(f"{name} joins with: {host.joining_line(user)}", "")])
        whose = f" for {user}" if self.seats[1:] or PARTY in self.seats else ""
        context.said.append([(f"Password{whose}, shown this once: ", ""), (password, "strong")])
        return {"name": name, "user": user, "password": password}


@verb("uninvite", "WHO", "Withdraw a seat, and end its connections", Group.SECRETS, alone=True)
class Uninvite(Command, frozen=True):
    seats: Seats = ()

    @classmethod
    def parse(cls, parser: Parser) -> "Uninvite":
        return cls(_read_seats(parser))

    def words(self, view: View) -> Iterable[str]:
        return [_spell(view, self.seats)]

    def run(self, context: Context) -> None:
        for who in _each(context.view, self.seats):
            name = _seat_name(context.view, who)
            if context.history.invitations.of(who):
                context.transaction.invitations[who] = None
                _record(context, f"{name} is no longer invited")
            elif who is None or who in self.seats:
                raise Refusal(f"{name} has no invitation.")
        if not context.transaction.invitations:
            raise Refusal("Nobody in the party has an invitation.")


def _read_seats(parser: Parser) -> Seats:
    single: dict[str, int | str] = {who.name: who.id for who in parser.view.party}
    single[REFEREE] = REFEREE
    lists.read_everyone_as_party(parser)
    every = {**single, PARTY: PARTY}
    seats = lists.choose_each(parser, "Whose seat?", every, "party member", single.values())
    if PARTY in seats and not parser.view.party:
        raise Refusal("The party is empty. Add someone first, with: add NAME", word=PARTY)
    return tuple(dict.fromkeys(seats))


def _each(view: View, seats: Seats) -> list[int | None]:
    """Each character, those who are away or down too, and None for the referee."""
    found: list[int | None] = []
    for seat in seats:
        if isinstance(seat, int):
            found.append(seat)
        else:
            found += [who.id for who in view.party] if seat == PARTY else [None]
    return list(dict.fromkeys(found))


def _spell(view: View, seats: Seats) -> str:
    return lists.joined([view.name(seat) if isinstance(seat, int) else seat for seat in seats])


def _seat_name(view: View, who: int | None) -> str:
    return "The referee" if who is None else view.name(who)


def _public_key(text: str) -> str:
    import asyncssh

    if "PRIVATE" not in text:
        try:
            return bare_key(
                asyncssh.import_public_key(re.sub("(?i)^key=", "", text)).export_public_key()
            )
        except ValueError:
            pass
    raise Refusal("That is not a public key. Paste the one line of a .pub file: ssh-ed25519 AAAA…")


def _record(context: Context, text: str) -> None:
    """The line itself stays out of the journal, in case a secret was pasted into it."""
    context.record(Message("", text), line="", command=NO_COMMAND, remark="", invitation=True)
