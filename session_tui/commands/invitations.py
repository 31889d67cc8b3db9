"""`invite` and `uninvite`: seats at the SSH table."""

import re

from session_tui import names
from session_tui.campaign.entries import Told
from session_tui.campaign.reports import Fields
from session_tui.commands.registry import verb
from session_tui.commands.revelations import GROUP
from session_tui.commands.turn import Turn
from session_tui.commands.words import Words
from session_tui.refusal import Refusal
from session_tui.store.invitations import REFEREE, Invitations, bare_key

_KEY = re.compile(r"(?:^| )(?:key=)?((?:ssh|ecdsa|sk)-\S+ .*)|(?:^| )key=(.*)", re.IGNORECASE)


@verb(
    "invite", "WHO [own-dice] [key=PUBLIC-KEY]", "Give a seat at the SSH table", GROUP, alone=True
)
def invite(turn: Turn, words: Words) -> Fields:
    who, name = _seat(turn, words)
    rest = words.texts()
    own_dice = any(text.lower() == "own-dice" for text in rest)
    given = " ".join(text for text in rest if text.lower() != "own-dice")
    key = _KEY.search(given)
    for word in (given[: key.start()] if key else given).split():
        own_dice = names.choose(word, {"own-dice": True}, "word")
    public_key = _public_key(key[1] or key[2]) if key else ""
    book = Invitations(turn.step.history.folder)
    invitation, password = book.drawn_up(who, name, public_key, own_dice=own_dice)
    turn.step.invitations[who] = invitation
    _told(
        turn, f"{name} is invited, as {invitation.user}" + (", with own dice" if own_dice else "")
    )
    turn.said.append([("Password, shown this once: ", ""), (password, "strong")])
    return {"user": invitation.user, "password": password}


@verb("uninvite", "WHO", "Withdraw a seat, and end its connections", GROUP, alone=True)
def uninvite(turn: Turn, words: Words) -> None:
    who, name = _seat(turn, words)
    words.finish()
    if not Invitations(turn.step.history.folder).of(who):
        raise Refusal(f"{name} has no invitation.")
    turn.step.invitations[who] = None
    _told(turn, f"{name} is no longer invited")


def _seat(turn: Turn, words: Words) -> tuple[int | None, str]:
    seats: dict[str, int | None] = {**{who.name: who.id for who in turn.view.party}, REFEREE: None}
    who = names.choose(words.take("Whose seat?").text, seats, "party member")
    return who, "The referee" if who is None else turn.state.characters[who].name


def _public_key(text: str) -> str:
    import asyncssh

    if "PRIVATE" not in text:
        try:
            return bare_key(asyncssh.import_public_key(text).export_public_key())
        except ValueError:
            pass
    raise Refusal("That is not a public key. Paste the one line of a .pub file: ssh-ed25519 AAAA…")


def _told(turn: Turn, text: str) -> None:
    """The line itself stays out of the journal, in case a secret was pasted into it."""
    turn.record(Told("", text), line="", remark="", invitation=True)
