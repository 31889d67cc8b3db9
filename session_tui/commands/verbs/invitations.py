"""`invite` and `uninvite`: seats at the SSH table."""

import re
from collections.abc import Iterable

from session_tui.campaign.answers import Fields
from session_tui.campaign.events import Message
from session_tui.campaign.view import View
from session_tui.commands.command import Command
from session_tui.commands.context import Context
from session_tui.commands.parse.parser import Parser
from session_tui.commands.registry import Group, verb
from session_tui.common.refusal import Refusal
from session_tui.common.text import quoted
from session_tui.store.invitations import REFEREE, bare_key

_KEY = re.compile(r"key=|(?:ssh|ecdsa|sk)-", re.IGNORECASE)


@verb(
    "invite",
    "WHO [own-dice] [key=PUBLIC-KEY]",
    "Give a seat at the SSH table",
    Group.SECRETS,
    alone=True,
)
class Invite(Command, frozen=True):
    who: int | None
    """None for the referee."""
    own_dice: bool = False
    public_key: str = ""

    @classmethod
    def parse(cls, parser: Parser) -> "Invite":
        who, own_dice = _read_seat(parser), False
        key_words: list[str] = []
        while parser:
            if not parser.peek().is_keyword("own-dice") and (
                key_words or _KEY.match(parser.peek().text)
            ):
                key_words.append(parser.take("").text)
            else:
                own_dice = parser.choose("", {"own-dice": True}, "word")
        parser.expect(["own-dice"])
        return cls(who, own_dice, _public_key(" ".join(key_words)) if key_words else "")

    def words(self, view: View) -> Iterable[str]:
        return [_seat_word(view, self.who), "own-dice" if self.own_dice else "", self.public_key]

    def preview(self, context: Context) -> None:
        """Making a password is slow, and it would not be the one that is given."""

    def run(self, context: Context) -> Fields:
        name = _seat_name(context.view, self.who)
        invitation, password = context.history.invitations.drawn_up(
            self.who, name, self.public_key, own_dice=self.own_dice
        )
        context.transaction.invitations[self.who] = invitation
        own_dice = ", with own dice" if self.own_dice else ""
        _record(context, f"{name} is invited, as {invitation.user}{own_dice}")
        context.said.append([("Password, shown this once: ", ""), (password, "strong")])
        return {"user": invitation.user, "password": password}


@verb("uninvite", "WHO", "Withdraw a seat, and end its connections", Group.SECRETS, alone=True)
class Uninvite(Command, frozen=True):
    who: int | None

    @classmethod
    def parse(cls, parser: Parser) -> "Uninvite":
        return cls(_read_seat(parser))

    def words(self, view: View) -> Iterable[str]:
        return [_seat_word(view, self.who)]

    def run(self, context: Context) -> None:
        name = _seat_name(context.view, self.who)
        if not context.history.invitations.of(self.who):
            raise Refusal(f"{name} has no invitation.")
        context.transaction.invitations[self.who] = None
        _record(context, f"{name} is no longer invited")


def _read_seat(parser: Parser) -> int | None:
    seats: dict[str, int | None] = {
        **{who.name: who.id for who in parser.view.party},
        REFEREE: None,
    }
    return parser.choose("Whose seat?", seats, "party member")


def _seat_word(view: View, who: int | None) -> str:
    return REFEREE if who is None else quoted(view.name(who))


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
    context.record(Message("", text), line="", remark="", invitation=True)
