"""`log`, `stats` and `export`: what a campaign holds, written out."""

import sys
from argparse import Namespace
from collections.abc import Iterable

from session_tui import exports
from session_tui.cli.opening import seated
from session_tui.exports.saving import Exists, save
from session_tui.prose import plain
from session_tui.refusal import Refusal
from session_tui.review import search
from session_tui.review.sessions import find_session
from session_tui.table import Table


def log(options: Namespace) -> None:
    filters = {
        "who": options.character,
        "skill": options.skill,
        "task": options.task,
        "outcome": options.outcome,
    }
    words = [search.filter_word(kind, value) for kind, value in filters.items() if value]
    words += ["is:note"] * options.notes + ["is:secret"] * options.secrets
    with seated(options) as table:
        query = _query(table, " ".join([*words, options.search]), options.session)
        _write(options, exports.written(_format(options), table, search.records(table.log, query)))


def _format(options: Namespace) -> str:
    ending = options.output.suffix.lower().lstrip(".") if options.output else ""
    return str(options.format or (ending if ending in exports.FORMATS else "text"))


def stats(options: Namespace) -> None:
    from session_tui.review.statistics import Statistics

    with seated(options) as table:
        records = search.records(table.log, _query(table, "", options.session))
        for line in Statistics(table.log, records).lines():
            print(plain(line))


def party(options: Namespace) -> None:
    from session_tui.exports import party

    with seated(options) as table:
        _write(options, party.write(table.view))


def _query(table: Table, text: str, session: int | None) -> search.Query:
    query = search.parse(table, text)
    if session is None:
        return query
    return query._replace(span=table.log.span(find_session(table.log, session)))


def _write(options: Namespace, pieces: Iterable[str]) -> None:
    if options.output is None:
        sys.stdout.writelines(pieces)
        return
    try:
        save(options.output, pieces, overwrite=options.force)
    except Exists as exists:
        raise Refusal(f"{exists} Add --force to replace it.") from None
