"""Who may join over SSH. Kept outside the journal, so undo and exports cannot touch it.

An invitation records the point of the history at which it was made. A character's id is never
reused within one history, so wherever that point has passed, the id means the same character.
The list is saved under a name that records such a point too, so that a backup's list neither
overwrites a later one nor brings back an invitation that was withdrawn.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from session_tui.campaign.state import State
from session_tui.common.names import first_name
from session_tui.common.text import key
from session_tui.rules.value import Value
from session_tui.store import files, records
from session_tui.store.folder import Folder
from session_tui.store.journal import Journal

REFEREE = "referee"
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
_LIST_NAME = re.compile(r"([0-9]{9})-([0-9a-z_]+)\.json")

Point = tuple[int, str]
"""A moment in one history: how many entries it had, and its digest then."""


class Invitation(Value, frozen=True):
    """One user's right to one seat."""

    user: str
    who: int | None
    """The character; None for the referee's seat."""
    salt: bytes
    """New with each invitation, so it also tells one from the next."""
    digest: bytes
    public_key: str = ""
    own_dice: bool = False
    made_at: Point = (0, "")

    def accepts(self, password: str) -> bool:
        from hmac import compare_digest

        return compare_digest(_hash(password, self.salt), self.digest)


def bare_key(exported: bytes) -> str:
    """A public key as an invitation holds it: the algorithm and the key, without a comment."""
    return " ".join(exported.decode(errors="replace").split()[:2])


def _hash(password: str, salt: bytes) -> bytes:
    from hashlib import scrypt

    return scrypt(password.encode(errors="replace"), salt=salt, n=2**14, r=8, p=1, dklen=32)


def list_path(folder: Folder, point: Point) -> Path:
    """Where the list of invitations goes that is saved at a point of the history."""
    return folder.invitations / f"{point[0]:09}-{point[1]}.json"


class Invitations:
    """The invitations that were made in one history. Writers hold the campaign's lock."""

    def __init__(self, journal: Journal, state: Callable[[], State]) -> None:
        self._journal = journal
        self._folder = journal.folder
        self._state = state

    def all(self) -> list[Invitation]:
        """Includes those whose characters have left the party, since undo can bring them back."""
        with files.explained("read the invitations"):
            try:
                saved = self._read()
            except FileNotFoundError:
                with self._folder.between_saves():
                    saved = self._read()
        return [each for each in saved if self._journal.passed_through(*each.made_at)]

    def _read(self) -> list[Invitation]:
        """The latest list of this history, or failing that of any."""
        if not (points := self._saved_points()):
            return []
        ours = (point for point in points if self._journal.passed_through(*point))
        point = next(ours, points[0]) if points[1:] else points[0]
        return records.load(list_path(self._folder, point), list[Invitation])

    def _saved_points(self) -> list[Point]:
        """The latest first."""
        names = (_LIST_NAME.fullmatch(path.name) for path in self._folder.invitations.glob("*"))
        return sorted(((int(name[1]), name[2]) for name in names if name), reverse=True)

    def valid(self) -> list[Invitation]:
        """Those that open a seat now: the referee's, and those of characters in the party."""
        party = {who.id for who in self._state().characters.values() if not who.npc}
        return [each for each in self.all() if each.who is None or each.who in party]

    def of(self, who: int | None) -> Invitation | None:
        return next((invitation for invitation in self.all() if invitation.who == who), None)

    def named(self, user: str) -> Invitation | None:
        """The invitation that opens a seat for a user now.

        A character's first name will do, if no other invited character has it.
        """
        valid, wanted = self.valid(), key(user)
        if exact := next((known for known in valid if known.user == user.lower()), None):
            return exact
        characters = self._state().characters
        fitting = [
            known
            for known in valid
            if known.who is not None and wanted == key(first_name(characters[known.who].name))
        ]
        return fitting[0] if len(fitting) == 1 and wanted not in ("", REFEREE) else None

    def drawn_up(
        self, who: int | None, name: str, public_key: str, *, own_dice: bool, beside: Iterable[str]
    ) -> tuple[Invitation, str]:
        """A new invitation, not yet saved, and its password of 99 bits.

        `beside` are the users of any others that are not saved yet.
        """
        import secrets

        groups = ("".join(secrets.choice(_ALPHABET) for _ in range(5)) for _ in range(4))
        password, salt = "-".join(groups), secrets.token_bytes(16)
        user, digest = self._user(who, name, beside), _hash(password, salt)
        return Invitation(user, who, salt, digest, public_key, own_dice, self._now()), password

    def _now(self) -> Point:
        return self._journal.last, self._journal.chain

    def _user(self, who: int | None, name: str, beside: Iterable[str]) -> str:
        if known := self.of(who):
            return known.user
        if who is None:
            return REFEREE
        stem = re.sub(r"[^a-z0-9]", "", key(name))[:24] or "player"
        taken = {REFEREE, *beside, *(invitation.user for invitation in self.all())}
        tries = (stem, *(f"{stem}{n}" for n in range(2, len(taken) + 2)))
        return next(user for user in tries if user not in taken)

    def put(self, who: int | None, invitation: Invitation | None) -> None:
        """Replaces a seat's invitation, or with None withdraws it."""
        known = self.all()
        kept = [*(other for other in known if other.who != who), *filter(None, [invitation])]
        if kept != known:
            self.save(kept)

    def save(self, invitations: list[Invitation]) -> None:
        with files.explained("save the invitations"):
            files.make_folder(self._folder.invitations)
            records.save(list_path(self._folder, self._now()), invitations)
        with suppress(OSError):
            for point in set(self._saved_points()) - {self._now()}:
                list_path(self._folder, point).unlink()
