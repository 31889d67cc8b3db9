"""`invite` and `uninvite`: seats at the SSH table."""

import re

from session_tui.campaign.entries import Message
from session_tui.campaign.reports import Fields
from session_tui.commands.context import Context
from session_tui.commands.parse.words import Words
from session_tui.commands.registry import verb
from session_tui.commands.verbs.reveal import GROUP
from session_tui.common import names
from session_tui.common.refusal import Refusal
from session_tui.store.invitations import REFEREE, bare_key

_KEY = re.compile(r"(?:^| )(?:key=)?((?:ssh|ecdsa|sk)-\S+ .*)|(?:^| )key=(.*)", re.IGNORECASE)


@verb(
    "invite", "WHO [own-dice] [key=PUBLIC-KEY]", "Give a seat at the SSH table", GROUP, alone=True
)
def invite(context: Context, words: Words) -> Fields:
    who, name = _seat(context, words)
    rest = words.texts()
    own_dice = any(text.lower() == "own-dice" for text in rest)
    given = " ".join(text for text in rest if text.lower() != "own-dice")
    key = _KEY.search(given)
    for word in (given[: key.start()] if key else given).split():
        own_dice = names.choose(word, {"own-dice": True}, "word")
    public_key = _public_key(key[1] or key[2]) if key else ""
    book = context.step.history.invitations
    invitation, password = book.drawn_up(who, name, public_key, own_dice=own_dice)
    context.step.invitations[who] = invitation
    _told(
        context,
        f"{name} is invited, as {invitation.user}" + (", with own dice" if own_dice else ""),
    )
    context.said.append([("Password, shown this once: ", ""), (password, "strong")])
    return {"user": invitation.user, "password": password}


@verb("uninvite", "WHO", "Withdraw a seat, and end its connections", GROUP, alone=True)
def uninvite(context: Context, words: Words) -> None:
    who, name = _seat(context, words)
    words.finish()
    if not context.step.history.invitations.of(who):
        raise Refusal(f"{name} has no invitation.")
    context.step.invitations[who] = None
    _told(context, f"{name} is no longer invited")


def _seat(context: Context, words: Words) -> tuple[int | None, str]:
    seats: dict[str, int | None] = {
        **{who.name: who.id for who in context.view.party},
        REFEREE: None,
    }
    who = names.choose(words.take("Whose seat?").text, seats, "party member")
    return who, "The referee" if who is None else context.state.characters[who].name


def _public_key(text: str) -> str:
    import asyncssh

    if "PRIVATE" not in text:
        try:
            return bare_key(asyncssh.import_public_key(text).export_public_key())
        except ValueError:
            pass
    raise Refusal("That is not a public key. Paste the one line of a .pub file: ssh-ed25519 AAAA…")


def _told(context: Context, text: str) -> None:
    """The line itself stays out of the journal, in case a secret was pasted into it."""
    context.record(Message("", text), line="", remark="", invitation=True)
