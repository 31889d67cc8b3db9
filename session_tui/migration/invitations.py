"""Carrying format 1's invitations over.

They name a character only by an id, which a restored backup may have given to someone else.
So one is kept only if this history's journal tells of inviting that character as that user.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from session_tui.common.prose import listed
from session_tui.migration.format_1 import invitations_path
from session_tui.store import files, records
from session_tui.store.files import Damaged
from session_tui.store.folder import Folder
from session_tui.store.invitations import Invitation, Point, list_path


def carry_over(
    old: Folder, new: Folder, documents: Iterable[dict[str, Any]], point: Point
) -> list[str]:
    """Saves the invitations that still hold, as made at `point`. Gives notices of the others."""
    if not invitations_path(old).exists():
        return []
    with suppress(Damaged):
        saved = records.load(invitations_path(old), list[Invitation])
        users = _invited_users(documents)
        kept = [each for each in saved if users.get(each.who) == each.user]
        files.make_folder(new.invitations)
        records.save(list_path(new, point), [replace(each, made_at=point) for each in kept])
        if dropped := listed((each.user for each in saved if each not in kept), "and"):
            return [f"This campaign's journal does not bear out the invitation of {dropped}."]
        return []
    return ["The list of invitations was damaged. Invite the players again."]


def _invited_users(documents: Iterable[dict[str, Any]]) -> dict[int | None, str]:
    """Each seat's user, by what the journal says. 0.1.0 stored that only in these words."""
    seats: dict[int | None, str] = {None: "The referee"}
    users: dict[int | None, str] = {}
    for document in documents:
        for key, character in document.get("change", {}).get("characters", {}).items():
            if character and not character.get("npc"):
                seats[int(key)] = character["name"]
            else:
                seats.pop(int(key), None)
        if document.get("invitation"):
            text = document["event"]["aside"].removesuffix(", with own dice")
            for who, name in seats.items():
                if text.startswith(invited := f"{name} is invited, as "):
                    users[who] = text.removeprefix(invited)
                elif text == f"{name} is no longer invited":
                    users.pop(who, None)
    return users
