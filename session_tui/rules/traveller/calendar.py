"""The Imperial calendar. A moment is a count of seconds from 001-0000."""

import re

from session_tui.common.refusal import Refusal
from session_tui.common.text import excerpt
from session_tui.rules.value import number

DAY = 86_400
YEAR = 365 * DAY
START = 1105 * YEAR
END = 10_000 * YEAR
WEEK = ("Wonday", "Tuday", "Thirday", "Forday", "Fiday", "Sixday", "Senday")
UNITS = {"d": DAY, "h": 3600, "m": 60, "s": 1}
_SPAN = re.compile(
    r"([0-9]{1,9})(d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)"
)


def date(moment: int) -> str:
    return f"{moment % YEAR // DAY + 1:03}-{moment // YEAR:04}"


def weekday(moment: int) -> str:
    day = moment % YEAR // DAY
    return WEEK[(day - 1) % 7] if day else "Holiday"


def clock(moment: int) -> str:
    return f"{moment % DAY // 3600:02}:{moment % 3600 // 60:02}:{moment % 60:02}"


def long_date(moment: int) -> str:
    return f"{weekday(moment)} {date(moment)}"


def stamp(moment: int) -> str:
    return f"{long_date(moment)} {clock(moment)}"


def span(seconds: int) -> str:
    """`1h30m`, in the form that `read_span` takes."""
    written = ""
    for unit, length in UNITS.items():
        count, seconds = divmod(seconds, length)
        written += f"{count}{unit}" if count else ""
    return written or "0s"


def read_span(text: str) -> int:
    if not text or _SPAN.sub("", text.lower()):
        advice = "Give a number with s, m, h or d, as in 90s or 1h30m."
        raise Refusal(f"'{excerpt(text)}' is not a length of time. {advice}", word=text)
    return sum(int(count) * UNITS[unit[0]] for count, unit in _SPAN.findall(text.lower()))


def moved(moment: int, word: str) -> int:
    """The moment after `+2h`, `-10m`, `123-1105` (its midnight) or `14:00` (on the same day)."""
    if word[:1] in ("+", "-", "−"):
        moment += read_span(word[1:]) * (1 if word[0] == "+" else -1)
    elif day := re.fullmatch(r"([0-9]+)-([0-9]+)", word):
        moment = number(day[2], "The year", 0, 9999) * YEAR
        moment += (number(day[1], "The day", 1, 365) - 1) * DAY
    elif time := re.fullmatch(r"([0-9]+):([0-9]{2})(?::([0-9]{2}))?", word):
        moment -= moment % DAY
        moment += number(time[1], "The hour", 0, 23) * 3600
        moment += number(time[2], "The minute", 0, 59) * 60
        moment += number(time[3] or "0", "The second", 0, 59)
    else:
        advice = "Say +2h (or s, m, d), a date such as 123-1105, or a time such as 14:00."
        raise Refusal(f"'{excerpt(word)}' is not a time. {advice}", word=word)
    if not 0 <= moment < END:
        raise Refusal(f"'{word}' leaves the calendar, which runs from year 0 to 9999.", word=word)
    return moment
