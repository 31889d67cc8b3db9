"""`log`, `recap`, `ledger`, `stats` and `export`: what a campaign holds, written out."""

import sys
from argparse import Namespace
from collections.abc import Collection, Iterable

from session_tui import exports
from session_tui.cli.arguments import RECAP_FORMATS
from session_tui.cli.opening import seated
from session_tui.client import Client
from session_tui.common.progress import tracked
from session_tui.common.prose import plain
from session_tui.common.refusal import Refusal
from session_tui.exports.audience import FOR_PLAYERS, wants_secrets
from session_tui.exports.saving import Exists, save
from session_tui.memory import search


def log(options: Namespace) -> None:
    filters = {
        "who": options.character,
        "skill": options.skill,
        "task": options.task,
        "outcome": options.outcome,
    }
    words = [search.filter_word(kind, value) for kind, value in filters.items() if value]
    words += ["is:note"] * options.notes + ["is:secret"] * options.secrets
    form = _format(options, exports.FORMATS)
    for_posting = form in FOR_PLAYERS and options.who is None
    with seated(options) as client:
        if for_posting:
            client.sit(Client.ONLOOKER)
        query = _query(client, " ".join([*words, options.search]), options.session)
        if for_posting and wants_secrets(client, query):
            raise Refusal(f"As {form}, the log has no secrets unless you add: --as referee")
        numbers = search.numbers(client.log, query)
        # A bar would get mixed up with a log that is printed on the same terminal.
        printed = options.output is None and sys.stdout.isatty()
        records = client.log.records(numbers if printed else tracked(numbers, "Exporting"))
        _write(options, exports.written(form, client, records))


def _format(options: Namespace, known: Collection[str]) -> str:
    ending = options.output.suffix.lower().lstrip(".") if options.output else ""
    return str(options.format or (ending if ending in known else "text"))


def recap(options: Namespace) -> None:
    from session_tui.exports import recap

    with seated(options) as client:
        if options.who is None:
            client.sit(Client.ONLOOKER)
        _write(options, recap.write(_format(options, RECAP_FORMATS), client, options.session))


def ledger(options: Namespace) -> None:
    from session_tui.exports import ledger

    with seated(options) as client:
        _write(options, ledger.write(client))


def stats(options: Namespace) -> None:
    from session_tui.review.statistics import Statistics

    with seated(options) as client:
        tallies = client.log.tallies(_query(client, "", options.session).span)
        for line in Statistics(client.log, tallies).lines():
            print(plain(line))


def party(options: Namespace) -> None:
    from session_tui.exports import party

    with seated(options) as client:
        _write(options, party.write(client.view))


def _query(client: Client, text: str, session: int | None) -> search.Query:
    query = search.parse(client, text)
    if session is None:
        return query
    return query._replace(span=client.log.span(client.log.session(session)))


def _write(options: Namespace, pieces: Iterable[str]) -> None:
    if options.output is None:
        sys.stdout.writelines(pieces)
        return
    try:
        save(options.output, pieces, overwrite=options.force)
    except Exists as exists:
        raise Refusal(f"{exists} Add --force to replace it.") from None
