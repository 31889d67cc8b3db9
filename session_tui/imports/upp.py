"""The UPP as files write it: six scores in one word, which a spreadsheet may take for a number."""

import re
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor

from session_tui.common.prose import listed
from session_tui.common.refusal import Refusal
from session_tui.common.text import excerpt
from session_tui.rules.traveller.upp import LENGTH, SCORES
from session_tui.rules.value import EHEX

PATTERN = re.compile(rf"([{EHEX}]{{6}})(?:-[{EHEX}]{{1,2}})?", re.IGNORECASE | re.ASCII)
"""What follows a hyphen is Psi."""


def merged_scores(upp: str, spelt_out: dict[str, str]) -> dict[str, str]:
    """The scores of a UPP together with those given one by one, if the two agree."""
    if "con" in spelt_out:  # A d20 sheet, whose UPP has other scores in another order.
        return spelt_out
    if not (found := PATTERN.fullmatch(upp)):
        raise Refusal(f"'{excerpt(upp)}' is not a UPP, which has six eHex digits.")
    scores = {}
    for score, digit in zip(SCORES, found[1].upper(), strict=True):
        scores[score] = str(EHEX.index(digit))
        spellings = (digit, scores[score], scores[score].zfill(2))
        if spelt_out.get(score, digit).upper() not in spellings:
            raise Refusal(f"its UPP and its {score.title()} disagree. Correct one.")
    return spelt_out | scores


def mended(cell: str) -> str:
    """`69777` was `069777`, and `7.77E+79` was `777E77`. Refused if more than one UPP fits."""
    if re.fullmatch(r"[0-9A-Za-z]{6}", cell):
        return cell
    text = re.sub(r"[.,]00?$", "", cell)
    if re.fullmatch(r"[0-9]{1,3}(?:[,. '][0-9]{3})+", text):
        text = re.sub(r"\D", "", text)
    if not re.fullmatch(r"[0-9]{1,320}|[0-9](?:[.,][0-9]{1,20})?[eE]\+?[0-9]{1,3}", text):
        return cell
    if re.fullmatch(r"[0-9]{6}", text):
        return text
    fits = _sources(Decimal(text.replace(",", ".")))
    if len(fits) > 1:
        advice = "Format the column as text, and type it again."
        raise Refusal(
            f"the UPP {cell} became a number, and could be {listed(fits, most=4)}. {advice}"
        )
    return fits[0] if fits else cell


def _sources(shown: Decimal) -> list[str]:
    """Every six characters that a spreadsheet would read as a number that rounds to this one."""
    value, slack = Fraction(shown), Fraction(10) ** int(shown.as_tuple().exponent) / 2
    fits = [f"{n:06}" for n in _between(value - slack, value + slack, LENGTH)]
    for digits in range(1, LENGTH - 1):
        places = LENGTH - 1 - digits
        for exponent in range(min(10**places, shown.adjusted() + 2)):
            low, high = (value - slack) / 10**exponent, (value + slack) / 10**exponent
            fits += [f"{n:0{digits}}E{exponent:0{places}}" for n in _between(low, high, digits)]
    return fits


def _between(low: Fraction, high: Fraction, digits: int) -> range:
    return range(max(0, ceil(low)), min(10**digits - 1, floor(high)) + 1)
