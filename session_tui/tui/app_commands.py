"""What the play screen opens on top of itself. Each is imported when first needed."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from session_tui.client import Answer, Client, is_command
from session_tui.commands import registry
from session_tui.common.refusal import Refusal
from session_tui.common.text import clean
from session_tui.tui.widgets.fields import local_path

if TYPE_CHECKING:
    from session_tui.tui.play import PlayScreen


def find(screen: "PlayScreen", line: str) -> Callable[[], object] | None:
    """What to do for a line that is the app's own business."""
    client = screen.client
    verb, _, end = registry.heading(client.rules, client.seat, line := clean(line))
    rest = line[end:].strip()
    if verb.local and screen.confined:
        raise Refusal(f"'{verb.name}' would use the host's files, so this seat does not have it.")
    if verb.name == "show":
        who = client.view.state.characters.get(client.preview(line).subject or 0)
        return (lambda: _sheet(screen, who.id)) if who else None
    if verb.group != "App" or (verb.name == "help" and rest):
        return None
    if verb.name == "import":
        return lambda: _import(screen, rest)
    if rest:
        raise Refusal(f"'{verb.name}' takes no words.", word=rest.split()[0])
    return lambda: _COMMANDS[verb.name](screen)


def _sheet(screen: "PlayScreen", identity: int) -> None:
    from session_tui.tui.dialogs.sheet import Sheet

    view = screen.client.view
    screen.app.push_screen(Sheet(screen, screen.client, view, view.state.characters[identity]))


def _help(screen: "PlayScreen") -> None:
    from session_tui.tui.dialogs.help import Help

    screen.app.push_screen(Help(screen))


def _review(screen: "PlayScreen") -> None:
    from session_tui.tui.review.screen import ReviewScreen

    screen.app.push_screen(ReviewScreen(screen.client, confined=screen.confined))


def _export(screen: "PlayScreen") -> None:
    from session_tui.tui.dialogs.export_form import ExportForm

    screen.app.push_screen(ExportForm(screen.client))


def _import(screen: "PlayScreen", path: str = "", pasted: str = "") -> None:
    from session_tui.imports import import_file
    from session_tui.tui.dialogs.import_form import ImportForm

    if path:
        screen.report(import_file(screen.client, local_path(path)))
    else:
        ImportForm(screen.client, pasted).open(screen.app, screen.report)


_COMMANDS: dict[str, Callable[["PlayScreen"], object]] = {
    "help": _help,
    "review": _review,
    "export": _export,
    "quit": lambda screen: screen.app.exit(),
}


def paste(screen: "PlayScreen", text: str) -> None:
    """A block of commands runs. Other text may be a party or a sector."""
    lines = re.split(r"\r\n?|\n", text)
    commands = sum(_is_verb(screen.client, line) for line in filter(is_command, lines[:50]))
    if not commands and screen.client.seat.referee and not screen.confined:
        _import(screen, pasted="\n".join(lines))
    else:
        screen.perform(lines)


def _is_verb(client: Client, line: str) -> bool:
    try:
        client.verb(line)
    except Refusal:
        return False
    return True


def read(screen: "PlayScreen", answer: Answer) -> None:
    from session_tui.tui.dialogs.reader import Reader

    screen.app.push_screen(Reader("Answer", [*answer.told, *answer.said]))


def ask(screen: "PlayScreen", refusal: Refusal) -> None:
    from session_tui.tui.dialogs.picker import Picker

    def chosen(line: str) -> None:
        screen.prompt.put(line)
        screen.perform([line], typed=True)

    Picker("Which one?", refusal.choices).open(screen.app, chosen)


def look_as_player(screen: "PlayScreen") -> None:
    from session_tui.tui.dialogs.picker import Picker

    def look(identity: str) -> None:
        try:
            client = Client(screen.client.folder)
        except Refusal as refusal:
            screen.refuse(refusal)
            return
        client.sit(int(identity))
        screen.app.push_screen(type(screen)(client, confined=True, looking=True))

    if screen.looking:
        screen.app.pop_screen()
    elif party := {who.name: str(who.id) for who in screen.client.view.party}:
        Picker("Through whose eyes?", party).open(screen.app, look)
    else:
        screen.refuse(Refusal("The party is empty, so no player has a view."))
