"""What the line under the prompt says while the referee types."""

from session_tui.client import Client, Preview
from session_tui.client.completion import complete
from session_tui.common.prose import Line
from session_tui.common.refusal import Unfinished
from session_tui.common.text import key

_MOST_OFFERS = 8


def hint(client: Client, line: str, preview: Preview) -> tuple[Line, str]:
    """The hint, and the word to underline as a mistake."""
    refusal, verb = preview.refusal, preview.verb
    completion = complete(client, line)
    typing = completion.word and completion.offers and refusal and refusal.word == completion.word
    if refusal and not isinstance(refusal, Unfinished) and not typing:
        return [(f"✗ {refusal}", "bad")], refusal.word
    offers = "  ".join(completion.offers[:_MOST_OFFERS]) + (
        "  …" if completion.offers[_MOST_OFFERS:] else ""
    )
    if completion.word and offers and key(offers) != key(completion.word):
        return [(f"Tab: {offers}", "dim")], ""
    if refusal and (line.endswith(" ") or not verb):
        return [(f"{refusal}  {offers}".strip(), "dim")], ""
    if verb is None:
        return [], ""
    return [(f"{verb.name} {verb.usage}".strip() + f" · {verb.help}", "dim")], ""
