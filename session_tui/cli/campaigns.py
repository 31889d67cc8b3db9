"""Making, listing and looking after campaigns."""

import sys
from argparse import Namespace

from session_tui.client.campaigns import Campaigns, start_house_rules
from session_tui.common import names
from session_tui.common.platforms import shell_line
from session_tui.common.prose import counted
from session_tui.common.refusal import Refusal
from session_tui.common.shipped import USUAL_SYSTEM
from session_tui.common.text import clean
from session_tui.rules.systems import EDITIONS


def new(options: Namespace) -> None:
    rules = options.rules or (USUAL_SYSTEM if options.ladder else _ask_for_rules())
    folder = Campaigns().create(options.name, rules, options.ladder or "")
    print(f"Made {folder.name} ({folder.rules().tables.title}) in {folder.path}")
    print(f"Open it with: {shell_line('session-tui', 'open', folder.name)}")


def _ask_for_rules() -> str:
    """By number or by the start of a name. Only someone at a terminal is asked."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return USUAL_SYSTEM
    numbered = {str(number): name for number, name in enumerate(EDITIONS, 1)}
    for number, name in numbered.items():
        print(f"  {number}  {EDITIONS[name].title}: {EDITIONS[name].summary}")
    while True:
        print(f"Which rules? [{EDITIONS[USUAL_SYSTEM].title}] ", end="", flush=True)
        answer = clean(sys.stdin.readline()).strip() or USUAL_SYSTEM
        try:
            return numbered.get(answer) or names.choose(answer, {n: n for n in EDITIONS}, "rules")
        except Refusal as refusal:
            print(refusal)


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
    if start_house_rules(folder):
        print(f"Wrote a starter to {folder.house_rules}")
        print("Edit it, and run this command again to check it.")
    else:
        folder.rules()
        print(f"{folder.house_rules} has no mistakes, and is in force.")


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
    from session_tui.client.verification import Verification
    from session_tui.review.sessions import real_time

    campaigns = Campaigns()
    folder = campaigns.find(options.name)
    found = Verification(folder)
    for line in [*found.faults, *found.notes]:
        print(clean(line))
    if not found.faults:
        print(f"{folder.name} is sound: {counted(found.entries, 'entry', 'entries')}.")
    elif len(found.branches) > 1:
        for number, branch in enumerate(found.branches, 1):
            newest = branch.newest
            when, where = real_time(newest.ended), clean(newest.path.name)
            print(f"Branch {number} ends at entry {newest.last:,}, played {when}, in {where}")
    if copy := options.copy_to or (found.faults and _offer_copy(folder.name, len(found.branches))):
        for name, kept, lost in found.copy_branches(campaigns, copy):
            losses = f"; {lost:,} in between are lost" if lost else ""
            print(f"Copied {counted(kept, 'entry', 'entries')} to {name}{losses}.")
        print(f"{folder.name} is as it was. Invitations are not copied.")
    return 1 if found.faults else 0


def _offer_copy(name: str, branches: int) -> str | None:
    copy = f"{name[:68]} rescued"
    what = "all that is intact into a new campaign"
    if branches > 1:
        what = "each branch into a campaign of its own"
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        print(f"To copy {what}: {shell_line('session-tui', 'verify', name, '--copy-to', copy)}")
        return None
    print(f"Copy {what}, named '{copy}'? [y/N] ", end="", flush=True)
    return copy if sys.stdin.readline().strip().lower() in ("y", "yes") else None
