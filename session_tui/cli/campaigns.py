"""Making, listing and looking after campaigns."""

import shlex
import sys
from argparse import Namespace

from session_tui.common.prose import counted
from session_tui.common.shipped import DATA
from session_tui.common.text import clean
from session_tui.store.campaigns import Campaigns
from session_tui.store.files import explained


def new(options: Namespace) -> None:
    folder = Campaigns().create(options.name, options.rules, options.ladder or "")
    print(f"Made {folder.name} ({folder.rules().tables.title}) in {folder.path}")
    print(f"Open it with: session-tui open {shlex.quote(folder.name)}")


def list_(options: Namespace) -> None:
    from session_tui.review.overview import overviews

    campaigns = Campaigns()
    if not (known := overviews(campaigns)):
        print(f"No campaigns in {campaigns.path}. Make one with: session-tui new NAME")
    for each in known:
        print(clean(f"{each.folder.name}  {each.facts}"))
        print(f"  {clean(str(each.folder.path))}")
        if each.running:
            print(f"  running: {each.running}")


def rules(options: Namespace) -> None:
    folder = Campaigns().find(options.name)
    if folder.house_rules.exists():
        folder.rules()
        print(f"{folder.house_rules} has no mistakes, and is in force.")
        return
    starter = (DATA / "house" / f"{folder.settings.rules}.toml").read_bytes()
    with explained("write the house rules"), folder.house_rules.open("xb") as file:
        file.write(starter)
    print(f"Wrote a starter to {folder.house_rules}")
    print("Edit it, and run this command again to check it.")


def rename(options: Namespace) -> None:
    campaigns = Campaigns()
    old = campaigns.find(options.name)
    print(f"Renamed {old.name} to {campaigns.rename(old, options.new).name}.")


def remove(options: Namespace) -> None:
    campaigns = Campaigns()
    folder = campaigns.find(options.name)
    print(f"Moved {folder.name} to {campaigns.discard(folder)}")
    print(f"To restore it, move that folder back to {folder.path}")


def verify(options: Namespace) -> int:
    from session_tui.store import rescue

    campaigns = Campaigns()
    folder = campaigns.find(options.name)
    entries, faults = rescue.inspect(folder)
    for fault in faults:
        print(clean(fault))
    for path in sorted(folder.cache.glob("*.damaged")):
        print(f"{path} was damaged, and has been rebuilt. You can delete it.")
    if not faults:
        print(f"{folder.name} is sound: {counted(entries, 'entry', 'entries')}.")
    copy = options.copy_to or (_offer_copy(folder.name) if faults else None)
    if copy:
        kept, lost = rescue.salvage(campaigns, folder, copy)
        print(
            f"Copied {counted(kept, 'entry', 'entries')} to {copy}; {lost:,} in between are lost."
        )
        print(f"{folder.name} is as it was. Invitations are not copied.")
    return 1 if faults else 0


def _offer_copy(name: str) -> str | None:
    copy = f"{name[:70]} rescued"
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        command = shlex.join(["session-tui", "verify", name, "--copy-to", copy])
        print(f"To copy all that is intact into a new campaign: {command}")
        return None
    print(f"Copy all that is intact into a new campaign, '{copy}'? [y/N] ", end="", flush=True)
    return copy if sys.stdin.readline().strip().lower() in ("y", "yes") else None
