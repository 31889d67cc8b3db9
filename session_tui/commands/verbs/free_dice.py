"""`roll`: dice that belong to no check."""

import re

from session_tui.campaign.entries import Thrown
from session_tui.campaign.reports import Fields
from session_tui.commands import rolling
from session_tui.commands.context import Context
from session_tui.commands.parse import options
from session_tui.commands.parse.words import Word, Words
from session_tui.commands.registry import verb
from session_tui.common.refusal import Refusal
from session_tui.rules import dice
from session_tui.rules.terms import MODIFIER

_TYPED = re.compile(r"^d(?:i(?:ce?)?)?=", re.IGNORECASE)


@verb(
    "roll",
    "DICE [LABEL]",
    "Roll free dice, such as 2D+1 or d20",
    "Rolls",
    players=True,
    secret=True,
)
def roll(context: Context, words: Words) -> Fields:
    given = list(words)
    typed = [word for word in given if _TYPED.match(word.text) and not word.quoted]
    terms = options.read_terms(context, (Word(_TYPED.sub("dice=", w.text)) for w in typed), "check")
    expression = _expression([word for word in given if word not in typed])
    ((faces, by_hand),) = rolling.fall(
        context, [rolling.Handful(expression.sides, context.secret)], terms
    )
    text, total = expression.text, expression.total(faces)
    for word in (word for _, forgotten in context.forgotten for word in forgotten):
        if (term := options.read_term(context, word.text, "check")).slot != MODIFIER:
            raise Refusal(f"Free dice take only +N or -N, not '{term.word}'.", word=word.text)
        text, total = f"{text} {term}", total + int(term.word)
    context.record(Thrown(text, faces, expression.sides, total, expression.label, by_hand))
    return {"dice": list(faces), "total": total}


def _expression(words: list[Word]) -> dice.Expression:
    """A quoted word begins the label, whatever is in it."""
    end = next((at for at, word in enumerate(words) if at and word.quoted), len(words))
    expression = dice.parse(" ".join(word.text for word in words[:end]))
    label = " ".join([expression.label, *(word.text for word in words[end:])])
    return expression._replace(label=label.strip())
