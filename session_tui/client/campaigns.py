"""Looking after campaigns: finding, making and moving them, and starting their house rules."""

from session_tui.common.shipped import DATA
from session_tui.store import files
from session_tui.store.campaigns import Campaigns
from session_tui.store.files import replace_file
from session_tui.store.folder import Folder

__all__ = ["Campaigns", "Folder", "replace_file", "start_house_rules"]


def start_house_rules(folder: Folder) -> bool:
    """Writes the starter file, whole or not at all. False if there are house rules already."""
    path = folder.house_rules
    if path.exists() and path.stat().st_size:
        return False
    starter = (DATA / "house" / f"{folder.settings.rules}.toml").read_bytes()
    with files.explained("write the house rules"):
        files.replace_file(path.resolve(), starter)
    return True
