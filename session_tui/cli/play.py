"""The subcommands that start the app or the SSH host."""

import gc
import sys
from argparse import Namespace
from pathlib import Path

from session_tui.client import Client
from session_tui.client.campaigns import Campaigns
from session_tui.common.platforms import require_hosting
from session_tui.common.refusal import Refusal


def resume(options: Namespace) -> int:
    """The campaign last opened, or else the only one, or else the choice."""
    campaigns = Campaigns()
    known = {folder.name: folder for folder in campaigns.all()}
    folder = known.get(campaigns.preferences().campaign) or (len(known) == 1 and known.popitem()[1])
    return _play(campaigns, Client(folder) if folder else None)


def open_(options: Namespace) -> int:
    campaigns = Campaigns()
    if options.invited:
        return _play(campaigns, _invited_seat(campaigns, options), confined=True)
    client = Client(campaigns.find(options.name), who=options.who)
    return _play(campaigns, client, confined=options.confined or not client.seat.referee)


def _invited_seat(campaigns: Campaigns, options: Namespace) -> Client:
    """The seat of someone who joins over SSH, and is told nothing of the host's files."""
    try:
        client = Client(campaigns.find(options.name))
        if invitation := client.history.invitations.named(options.invited):
            client.sit(invitation.who)
            return client
    except (Refusal, OSError):
        raise Refusal("The campaign cannot be opened. Ask the referee to verify it.") from None
    raise Refusal("This seat has no invitation.")


def review(options: Namespace) -> int:
    campaigns = Campaigns()
    client = Client(campaigns.find(options.name), who=options.who)
    return _play(campaigns, client, confined=not client.seat.referee, reviewing=True)


def demo(options: Namespace) -> int:
    return _play(Campaigns(), options.rules)


def _play(
    campaigns: Campaigns,
    choice: Client | str | None,
    *,
    confined: bool = False,
    reviewing: bool = False,
) -> int:
    """Runs the app. `choice` is an open campaign, the rules of a demo, or None to ask."""
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise Refusal(
            "The app needs a terminal; over ssh, add -t. For scripts, see: session-tui do -h"
        )
    gc.disable()  # Importing Textual makes no garbage. The app turns this on at its first frame.
    from session_tui.tui.app import Exit, SessionApp
    from session_tui.tui.terminal import run

    while True:
        if choice is None:
            from session_tui.tui.lobby import Lobby

            if (choice := run(Lobby(campaigns))) is None:
                return 0
        if isinstance(choice, str):
            outcome = _demo(campaigns, choice)
        else:
            if not confined:
                campaigns.remember(campaign=choice.folder.name)
            with choice.folder.in_use():
                app = SessionApp(choice, campaigns, confined=confined, reviewing=reviewing)
                outcome = run(app, choice.folder.crashes)
        if outcome is not Exit.SWITCH:
            return 0
        choice, reviewing = None, False


def _demo(campaigns: Campaigns, rules: str) -> object:
    from tempfile import TemporaryDirectory

    from session_tui.client.demo import staged
    from session_tui.tui.app import SessionApp
    from session_tui.tui.terminal import run

    throwaway = TemporaryDirectory(prefix="session-tui-demo-")
    with throwaway as path:
        app = SessionApp(staged(Campaigns(Path(path)), rules), campaigns)
        return run(app, on_hang_up=throwaway.cleanup)


def host(options: Namespace) -> None:
    require_hosting()
    import asyncio

    from session_tui.ssh.host import serve

    folder = Campaigns().find(options.name)
    with folder.in_use():
        asyncio.run(serve(folder, options.listen, options.port, attached=options.attached))
