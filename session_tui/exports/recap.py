"""A recap to post, whole: as plain text, as Markdown, or as a page with the race charts."""

import re
from collections.abc import Iterator
from html import escape, unescape

from session_tui.client import Client
from session_tui.exports import html, markdown
from session_tui.exports.svg import figure
from session_tui.memory.recap import Recap, recap_of
from session_tui.review.races import race_until

_PING_OR_LINK = re.compile(r"(?<=@)|(?<=:)(?=//)|(?<=www)(?=\.)|(?<=\w)(?=\.[a-z]{2,}/)", re.I)
"""Discord finds these before it reads any backslash, so a zero-width space has to part them."""
_OTHER_MARKS = re.compile(r"^\d+(?=[.)] )|(?=[<>]|&\w+;|^[-+])")
"""A backslash goes after each match: before a tag, an entity, or what would begin a list."""


def write(form: str, client: Client, session: int | None = None) -> Iterator[str]:
    """The client's own version. With no session given, the latest in which anything happened."""
    writer = {"text": _text, "md": _markdown, "html": _page}[form]
    return writer(client, recap_of(client.history, client.view, session))


def _text(client: Client, recap: Recap) -> Iterator[str]:
    yield f"{client.folder.name} · {recap.title}\n{recap.setting}\n"
    for heading, items in recap.sections:
        yield f"\n{heading}\n"
        yield from (f"- {item.marked}\n" for item in items)


def _literal(text: str) -> str:
    """With backslashes alone, since Discord shows an HTML entity as it is written."""
    escaped = unescape(markdown.literal(_PING_OR_LINK.sub("\u200b", text)))
    return _OTHER_MARKS.sub(r"\g<0>\\", escaped)


def _markdown(client: Client, recap: Recap) -> Iterator[str]:
    yield f"# {_literal(f'{client.folder.name} · {recap.title}')}\n\n*{_literal(recap.setting)}*\n"
    for heading, items in recap.sections:
        yield f"\n## {_literal(heading)}\n\n"
        yield from (f"- {_literal(item.marked)}\n" for item in items)


def _prose(text: str) -> str:
    """As HTML, in which a narrow page breaks no date and no amount."""
    return re.sub(r"\b(\d{3}-\d{4}|Cr [\d,]+)\b", r'<span class="whole">\1</span>', escape(text))


def _page(client: Client, recap: Recap) -> Iterator[str]:
    yield html.head(f"{client.folder.name} · {recap.title}", "recap_page.css")
    yield f'<p class="dim">{_prose(recap.setting)}</p>\n'
    for heading, items in recap.sections:
        yield f"<h2>{_prose(heading)}</h2>\n<ul>\n"
        for item in items:
            race = race_until(client.log, item.task, recap.last) if item.task else None
            kind = "secret" if item.secret else item.kind.name.lower()
            chart = figure(race) if race else ""
            yield f'<li><p class="{kind}">{_prose(item.marked)}</p>{chart}</li>\n'
        yield "</ul>\n"
    yield "</body>\n</html>\n"
