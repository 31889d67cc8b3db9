"""What the play screen opens on top of itself. Each is imported when first needed."""

import re
from collections.abc import Callable
from functools import partial
from typing import cast

from session_tui.client import (
    Answer,
    AppCommand,
    Client,
    Credits,
    Find,
    Help,
    Host,
    ListThreads,
    Review,
    Show,
    ShowRecap,
    is_command,
)
from session_tui.common.platforms import require_hosting
from session_tui.common.refusal import Refusal
from session_tui.tui.base_app import BaseApp
from session_tui.tui.base_screen import BaseScreen
from session_tui.tui.layout import is_narrow
from session_tui.tui.typesetting import unwrapped
from session_tui.tui.widgets.canvas import Propose, Run

Report = Callable[[Answer], None]
"""Shows what an import did."""


def find(screen: BaseScreen, line: str, report: Report) -> Callable[[], object] | None:
    """What to do for a line that is the app's own business."""
    match command := screen.client.read(line).command:
        case Show([subject]) if subject in screen.client.view.state.characters:
            return lambda: _sheet(screen, subject)
        case Show(world=world) if world:
            return _reading(screen, world.name, line)
        case ShowRecap():
            recap = screen.client.run(line)
            said = unwrapped(recap.said) if is_narrow(screen) else recap.said
            return partial(show_answer, screen, recap._replace(said=said), "Recap")
        case Credits(account, amount=""):
            return lambda: screen.action_ledger(account)
        case ListThreads():
            return screen.action_threads
        case Find(words):
            return _hits(screen, words)
        case Review(number=number):
            return lambda: _review(screen, screen.client.log.numbered(number) if number else None)
        case Host():
            require_hosting()
            return lambda: _host(screen, command)
        case AppCommand(text, verb="import"):
            return lambda: _import(screen, report, text)
        case AppCommand(pane, verb="zoom"):
            return lambda: screen.action_zoom(pane)
        case AppCommand(text, verb=name) if action := _ACTIONS.get(f"{name} {text}".strip()):
            return lambda: screen.call_later(screen.run_action, action)
        case AppCommand(verb=name) | Help(topic="", verb=name):
            return lambda: _COMMANDS[name](screen)
    return None


def _sheet(screen: BaseScreen, identity: int) -> None:
    from session_tui.tui.dialogs.sheet import Sheet

    view = screen.client.view
    screen.app.push_screen(Sheet(screen, screen.client, view, view.state.characters[identity]))


def _help(screen: BaseScreen) -> None:
    from session_tui.tui.dialogs.help import HelpDialog

    screen.app.push_screen(HelpDialog(screen, screen.client))


def _reading(screen: BaseScreen, heading: str, line: str) -> Callable[[], object]:
    """The line is run at once, so that if it is refused it stays in the prompt."""
    return partial(show_answer, screen, screen.client.run(line), heading)


def _hits(screen: BaseScreen, words: str) -> Callable[[], object]:
    from session_tui.tui.dialogs.hits import Hits

    return partial(screen.app.push_screen, Hits(screen.client, words, partial(_review, screen)))


def _review(screen: BaseScreen, at: int | None) -> None:
    from session_tui.tui.review.screen import ReviewScreen

    screen.app.push_screen(ReviewScreen(screen.client, confined=screen.confined, at=at))


def _host(screen: BaseScreen, command: Host) -> None:
    app = screen.app
    assert isinstance(app, BaseApp)
    app.run_worker(app.own_host.carry_out(command, screen), "host")


def _export(screen: BaseScreen) -> None:
    from session_tui.tui.dialogs.export_form import ExportForm

    screen.app.push_screen(ExportForm(screen.client))


def _import(screen: BaseScreen, report: Report, words: str = "", pasted: str = "") -> None:
    from session_tui.tui.dialogs.import_form import begin_import

    begin_import(screen.app, screen.client, report, words, pasted)


_ACTIONS = {
    "again": "again",
    "menu": "app.command_palette",
    "peek": "look_as_player",
    "form task": "new_task",
    "form character": "new_character",
}
"""The lines that stand for a key, with that key's action."""
_COMMANDS: dict[str, Callable[[BaseScreen], object]] = {
    "help": _help,
    "export": _export,
    "quit": lambda screen: screen.app.exit(),
}


def paste(screen: BaseScreen, text: str, report: Report) -> None:
    """A block of commands runs. Other text may be a party or a sector."""
    lines = re.split(r"\r\n?|\n", text)
    first = filter(is_command, lines[:50])
    commands = [_is_meant_as_command(screen.client, line) for line in first]
    # A line of a stat block may begin like a command by chance, as `End 7` does.
    is_block = any(commands) and 2 * sum(commands) >= len(commands)
    if not is_block and screen.client.seat.referee and not screen.confined:
        _import(screen, report, pasted="\n".join(lines))
    else:
        screen.post_message(Run(*lines))


def _is_meant_as_command(client: Client, line: str) -> bool:
    """A stat block can begin with a known name too, so a line with no verb has to be whole."""
    reading = client.read(line)
    return bool(reading.command or (reading.verb and reading.verb_typed))


def show_answer(screen: BaseScreen, answer: Answer, heading: str = "Answer") -> None:
    from session_tui.tui.dialogs.reader import Reader

    screen.app.push_screen(Reader(heading, [*answer.told, *answer.said]))


def show_invitations(screen: BaseScreen, answer: Answer) -> None:
    """What an `invite` has just given, with the passwords."""
    from session_tui.tui.dialogs.joining import Joining

    given = cast(list[dict[str, str]], answer.fields["invitations"])
    passwords = {each["user"]: each["password"] for each in given}
    screen.app.push_screen(Joining(screen.client, passwords))


def offer_choices(screen: BaseScreen, refusal: Refusal) -> None:
    from session_tui.tui.dialogs.picker import Picker

    def chosen(line: str) -> None:
        screen.post_message(Propose(line, focus=False))
        screen.post_message(Run(line, is_draft=True))

    Picker("Which one?", refusal.choices).open(screen.app, chosen)


def choose_player(screen: BaseScreen, then: Callable[[int], None]) -> None:
    from session_tui.tui.dialogs.picker import Picker

    party = {who.name: str(who.id) for who in screen.client.view.party}
    Picker("Through whose eyes?", party).open(screen.app, lambda identity: then(int(identity)))
