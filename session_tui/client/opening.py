"""Opening a campaign's history, in whichever format it was saved."""

from session_tui.client.campaigns import Folder
from session_tui.store.history import History


def open_history(folder: Folder) -> History:
    """Upgrades the folder first if it is in an earlier format."""
    notices = []
    if folder.needs_upgrade():
        from session_tui.migration.upgrade import upgrade

        notices = upgrade(folder)
    history = History(folder)
    history.warnings[:0] = notices
    return history
