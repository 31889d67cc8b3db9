"""Finding what a word stands for, however little of it was typed."""

import re
from collections.abc import Collection, Hashable, Iterable, Mapping
from string import punctuation
from typing import TypeVar

from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal
from session_tui.common.text import excerpt, key, keys_of, parts, quoted

LONGEST_NAME = 80
_MOST_LISTED = 14
_FIGURES = re.compile("[0-9+]")
_NUMBERED = re.compile(r"(.*\D)([0-9]+)")
_TITLE_WORDS = (
    "admiral agent baron baroness capt captain chief col colonel commander commodore corporal "
    "count countess cpl dame doc doctor dr duchess duke ensign father general governor lady "
    "lieutenant lord lt major marquis miss mr mrs ms officer private prof professor sergeant sgt "
    "sir sister the"
)
_TITLES = frozenset(_TITLE_WORDS.split())

T = TypeVar("T", bound=Hashable)


def begins(word: str, name: str) -> bool:
    """Whether the word is a prefix of the name, or of the name from one of its words on."""
    typed = key(word)
    if typed not in key(name):
        return False
    words = parts(name)
    tails = ("".join(words[start:]) for start in range(len(words)))
    return any(t.startswith(typed) or t.lstrip(punctuation).startswith(typed) for t in tails)


def matching(
    word: str, known: Mapping[str, T], favoured: Collection[T] = (), *, inner: bool = True
) -> dict[T, str]:
    """The best matches, each with its name: an exact one, else a favoured one, else all.

    With `inner`, a prefix may start at any word of a name, and `g2` stands for Goon2.
    """
    if not (typed := key(word)):
        return {}
    found = [name for name in known if typed in key(name)]
    found = [n for n in found if (begins(word, n) if inner else key(n).startswith(typed))]
    found = [name for name in found if key(name) == typed] or found
    if inner and not found and (numbered := _NUMBERED.fullmatch(typed)):
        stems = {name: stem for name in known if (stem := _NUMBERED.fullmatch(key(name)))}
        same = [name for name, stem in stems.items() if stem[2] == numbered[2]]
        found = [name for name in same if begins(numbered[1], name)]
    found = [name for name in found if known[name] in favoured] or found
    if inner:
        found = [name for name in found if typed in parts(name)] or found
    matches: dict[T, str] = {}
    for name in found:
        matches.setdefault(known[name], name)
    return matches


def choose(
    word: str,
    known: Mapping[str, T],
    noun: str,
    favoured: Collection[T] = (),
    *,
    inner: bool = True,
) -> T:
    """The one thing that the word stands for, or a refusal with the candidates."""
    matches = matching(word, known, favoured, inner=inner)
    if len(matches) == 1:
        return next(iter(matches))
    if matches:
        message = f"'{excerpt(word)}' could be {listed(matches.values())}."
        spelt = list(matches.values())
        raise Refusal(message, word=word, offers=spelt, instead=map(quoted, spelt))
    first_names: dict[T, str] = {}
    for name, value in known.items():
        first_names.setdefault(value, name)
    offers = sorted(first_names.values(), key=lambda name: known[name] not in favoured)
    raise unknown(word, offers, noun, [name for name in offers if known[name] in favoured])


def unknown(word: str, known: Collection[str], noun: str, likely: Collection[str] = ()) -> Refusal:
    """The refusal of a word that names nothing. A long list is left out, and not cut short."""
    shown = known if len(known) <= _MOST_LISTED else likely
    if close := nearest(word, known):
        advice = f"Did you mean {listed(close)}?"
    elif shown:
        advice = f"It could be {listed(shown)}."
    else:
        advice = "Tab completes one, and help lists them." if known else "There is none yet."
    likeliest = (
        n for n in nearest(word, close, 0.7) if _FIGURES.findall(n) == _FIGURES.findall(word)
    )
    instead = (quoted(name.rstrip("=")) for name in likeliest)
    return Refusal(
        f"No {noun} '{excerpt(word)}'. {advice}", word=word, offers=known, instead=instead
    )


def nearest(word: str, known: Iterable[str], cutoff: float = 0.66) -> list[str]:
    if not 1 < len(key(word)) <= LONGEST_NAME:
        return []
    from difflib import get_close_matches

    spellings: dict[str, str] = {}
    for name in known:
        for spelling in keys_of(name):
            spellings.setdefault(spelling, name)
    close = get_close_matches(key(word), spellings, n=3, cutoff=cutoff)
    return list(dict.fromkeys(spellings[spelling] for spelling in close))


def exact(word: str, known: Iterable[str]) -> str | None:
    """The known spelling of a whole name."""
    return next((name for name in known if key(name) == key(word)), None)


def first_name(name: str) -> str:
    """The first word that is no title: Sully, of Captain Sully."""
    words = name.split()
    untitled = (word for word in words if word[0].isalpha() and key(word) not in _TITLES)
    return next(untitled, words[0]) if words[1:] and key(words[0]) in _TITLES else words[0]


def checked(name: str, noun: str = "name") -> str:
    """A new name, tidied, if it is fit to be one."""
    name = " ".join(name.split())
    if not key(name):
        raise Refusal(f"A {noun} needs a letter or a digit; '{excerpt(name)}' has none.", word=name)
    if len(name) > LONGEST_NAME:
        limit = f"a {noun} has at most {LONGEST_NAME} characters"
        raise Refusal(f"'{excerpt(name)}' is too long: {limit}.", word=name)
    return name
