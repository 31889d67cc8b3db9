"""Who may join over SSH. Kept outside the journal, so undo and exports cannot touch it."""

import re

from session_tui.common.text import key
from session_tui.rules.value import Value
from session_tui.store import files
from session_tui.store.folder import Folder

REFEREE = "referee"
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


class Invitation(Value, frozen=True):
    user: str
    who: int | None
    """The character; None for the referee's seat."""
    salt: bytes
    """New with each invitation, so it also tells one from the next."""
    digest: bytes
    public_key: str = ""
    own_dice: bool = False

    def accepts(self, password: str) -> bool:
        from hmac import compare_digest

        return compare_digest(_hashed(password, self.salt), self.digest)


def bare_key(exported: bytes) -> str:
    """A public key as an invitation holds it: the algorithm and the key, without a comment."""
    return " ".join(exported.decode(errors="replace").split()[:2])


def _hashed(password: str, salt: bytes) -> bytes:
    from hashlib import scrypt

    return scrypt(password.encode(errors="replace"), salt=salt, n=2**14, r=8, p=1, dklen=32)


class Invitations:
    """Writers hold the campaign's lock."""

    def __init__(self, folder: Folder) -> None:
        self._path = folder.invitations

    def all(self) -> list[Invitation]:
        with files.explained("read the invitations"):
            return files.load(self._path, list[Invitation]) if self._path.exists() else []

    def of(self, who: int | None) -> Invitation | None:
        return next((invitation for invitation in self.all() if invitation.who == who), None)

    def named(self, user: str) -> Invitation | None:
        return next((known for known in self.all() if known.user == user.lower()), None)

    def drawn_up(
        self, who: int | None, name: str, public_key: str, *, own_dice: bool
    ) -> tuple[Invitation, str]:
        """A new invitation, not yet saved, and its password of 99 bits."""
        import secrets

        groups = ("".join(secrets.choice(_ALPHABET) for _ in range(5)) for _ in range(4))
        password, salt = "-".join(groups), secrets.token_bytes(16)
        user = self._user(who, name)
        return Invitation(user, who, salt, _hashed(password, salt), public_key, own_dice), password

    def _user(self, who: int | None, name: str) -> str:
        if known := self.of(who):
            return known.user
        if who is None:
            return REFEREE
        stem = re.sub(r"[^a-z0-9]", "", key(name))[:24] or "player"
        taken = {REFEREE, *(invitation.user for invitation in self.all())}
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
            files.save(self._path, invitations)
