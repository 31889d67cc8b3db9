"""What the line under the prompt says while someone types: the whole reading, or the mistake."""

from session_tui.client import Client, Preview
from session_tui.client.completion import complete
from session_tui.common.prose import Line, plain
from session_tui.common.refusal import Unfinished
from session_tui.common.text import key

_MOST_OFFERS = 8


def hint(client: Client, line: str, preview: Preview) -> tuple[Line, str]:
    """The hint, and the word to underline as a mistake."""
    refusal, command, verb = preview.refusal, preview.reading.command, preview.reading.verb
    completion = complete(client, line)
    typing = completion.word and completion.offers and refusal and refusal.word == completion.word
    if refusal and not isinstance(refusal, Unfinished) and not typing:
        return [(f"✗ {client.with_mend(line, refusal)}", "bad")], refusal.word
    offers = "  ".join(completion.offers[:_MOST_OFFERS])
    offers += "  …" if completion.offers[_MOST_OFFERS:] else ""
    if command and verb and not refusal and not verb.raw:
        effect: Line = [("  → " + plain(told), "dim") for told in preview.answer.told[:1]]
        others = f"  Tab: {offers}" if completion.word and completion.offers[1:] else ""
        return [(client.spell(command), ""), *(effect or [(others, "dim")])], ""
    if completion.word and offers and key(offers) != key(completion.word):
        return [(f"Tab: {offers}", "dim")], ""
    if refusal and (line.endswith(" ") or not verb or command):
        return [(f"{refusal}  {offers}".strip(), "dim")], ""
    if verb is None:
        return [], ""
    secret = "secret " if preview.reading.secret else ""
    return [(f"{secret}{verb.name} {verb.usage}".strip() + f" · {verb.help}", "dim")], ""
