"""The Imperial calendar. A moment is a count of seconds from 001-0000."""

import re
from decimal import Decimal

from session_tui.common.patterns import lazy_pattern
from session_tui.common.refusal import Refusal
from session_tui.common.text import excerpt
from session_tui.rules.value import number

DAY = 86_400
YEAR = 365 * DAY
START = 1105 * YEAR
END = 10_000 * YEAR
WEEK = ("Wonday", "Tuday", "Thirday", "Forday", "Fiday", "Sixday", "Senday")
_UNITS = {
    YEAR: "y yr yrs year years",
    7 * DAY: "w wk wks week weeks",
    DAY: "d day days",
    3600: "h hr hrs hour hours",
    60: "m min mins minute minutes",
    1: "s sec secs second seconds",
}
UNITS = {name: seconds for seconds, spelt in _UNITS.items() for name in spelt.split()}
_LENGTH = lazy_pattern(r"([0-9]{1,9}(?:\.[0-9]{1,2})?) ?([a-z]+)")
_PART = lazy_pattern(
    r"""[\s,]*(?:
        (?P<day>[0-9]+)-(?P<year>[0-9]+)\b
      | (?P<hour>[0-9]+)(?=:|\ ?[ap]m\b)(?::(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2}))?)?
        (?:\ ?(?P<half>[ap]m))?\b
      | (?:and\ )?(?P<sign>[+-])?\ ?(?P<length>[0-9.]+\ ?[a-z]+)
    )""",
    re.VERBOSE,
)
_SPOKEN = {"noon": "12:00", "midnight": "0:00"}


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
    for unit in "dhms":
        count, seconds = divmod(seconds, UNITS[unit])
        written += f"{count}{unit}" if count else ""
    return written or "0s"


def read_span(text: str) -> int:
    """The seconds in `90s`, `1h30m` or `1.5 hours`."""
    lengths = _LENGTH.findall(text.lower())
    if lengths and not _LENGTH.sub("", text.lower()) and all(unit in UNITS for _, unit in lengths):
        seconds = sum(Decimal(count) * UNITS[unit] for count, unit in lengths)
        if seconds == int(seconds):
            return int(seconds)
    advice = "Give a number with s, m, h, d, w or y, as in 90s or 1h30m."
    instead = [f"{text}m"] if text.isdecimal() else []
    message = f"'{excerpt(text)}' is not a length of time. {advice}"
    raise Refusal(message, word=text, instead=instead)


def checked_span(text: str) -> str:
    """A length of up to a year, as `span` writes it."""
    if not 0 < (seconds := read_span(text)) <= YEAR:
        raise Refusal(f"'{text}' must be from 1s to 365d.", word=text)
    return span(seconds)


def read_moment(text: str, now: int) -> int:
    """The moment that a date, a time of day, lengths of time, or several of those stand for.

    Only a date or a minus sign goes back: a time of day alone is the next such.
    """
    rest = re.sub(r"[a-z]+", lambda word: _SPOKEN.get(word[0], word[0]), text.lower())
    rest = rest.replace("−", "-")
    day: int | None = None
    hour: int | None = None
    passed, sign = 0, 1
    while rest.strip():
        part = _PART.match(rest)
        if not part or (part["day"] and day is not None) or (part["hour"] and hour is not None):
            word = rest.split()[0]
            advice = "Say +2h, one date such as 123-1105, or one time such as 14:00."
            message = f"'{excerpt(word)}' does not fit a time. {advice}"
            guess = f"{word[:2]}:{word[2:]}" if re.fullmatch("[0-9]{4}", word) else f"{word}h"
            raise Refusal(message, word=word, instead=[guess] if word[-1].isdecimal() else [])
        if part["day"]:
            day = number(part["year"], "The year", 0, 9999) * YEAR
            day += (number(part["day"], "The day", 1, 365) - 1) * DAY
        elif part["hour"]:
            hour = _time_of_day(part)
        else:
            sign = {"+": 1, "-": -1}.get(part["sign"], sign)
            passed += sign * read_span(part["length"])
        rest = rest[part.end() :]
    moment = (now if day is None else day) + passed
    if hour is not None:
        moment += hour - moment % DAY
        if day is None and passed >= 0 and moment <= now:
            moment += DAY
    if not 0 <= moment < END:
        raise Refusal(f"'{excerpt(text)}' leaves the calendar, which runs from year 0 to 9999.")
    return moment


def _time_of_day(part: re.Match[str]) -> int:
    if part["half"]:
        hour = number(part["hour"], "The hour", 1, 12) % 12 + (12 if part["half"] == "pm" else 0)
    else:
        hour = number(part["hour"], "The hour", 0, 23)
    minute = number(part["minute"] or "0", "The minute", 0, 59)
    return 3600 * hour + 60 * minute + number(part["second"] or "0", "The second", 0, 59)
