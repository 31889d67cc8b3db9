"""A dark and a light theme, and how each tone looks in them."""

from functools import cache

from rich.style import Style
from textual.theme import Theme


def _theme(name: str, colours: str, *, dark: bool) -> Theme:
    back, surface, text, dim, line, accent, good, bad, star, secret = colours.split()
    return Theme(
        name,
        primary=accent,
        secondary=secret,
        accent=accent,
        success=good,
        error=bad,
        warning=star,
        foreground=text,
        background=back,
        surface=surface,
        panel=surface,
        dark=dark,
        variables={
            "dim": dim,
            "line": line,
            "input-selection-background": f"{accent} 35%",
            "block-cursor-background": accent,
            "block-cursor-foreground": back,
        },
    )


# Each colour is near enough to one of the basic sixteen to stay itself where only those exist.
DARK = _theme(
    "night",
    "#10141c #1c2434 #d8dee9 #8b95a8 #566078 #56c8ea #62d672 #ff6b6b #ffd75f #e07bf5",
    dark=True,
)
LIGHT = _theme(
    "day",
    "#fbfaf6 #e4e8ee #1c2230 #5d6678 #a0a7b4 #0076a8 #11801f #c21f1f #9a5b00 #9a1fb0",
    dark=False,
)
THEMES = {theme.name: theme for theme in (DARK, LIGHT)}


@cache
def styles(name: str, highlighted: bool) -> dict[str, Style]:
    """By tone. `banner` is for moments that the whole table should notice."""
    theme = THEMES.get(name, DARK)
    back = theme.surface if highlighted else theme.background
    colours = {
        "": theme.foreground,
        "strong": theme.foreground,
        "dim": theme.variables["dim"],
        "sum": theme.variables["dim"],
        "aside": theme.variables["dim"],
        "accent": theme.accent,
        "good": theme.success,
        "bad": theme.error,
        "star": theme.warning,
        "secret": theme.secondary,
    }
    tones = {
        tone: Style(color=colour, bgcolor=back, bold=tone in ("strong", "star") or None)
        for tone, colour in colours.items()
    }
    inverse = {"banner": theme.warning, "whisper": theme.secondary, "chosen": theme.accent}
    return tones | {
        tone: Style(color=colour, bgcolor=back, bold=True, reverse=True)
        for tone, colour in inverse.items()
    }
