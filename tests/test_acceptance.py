"""The public contract, as the cases in `acceptance/`, played through the command line."""

import json
import re
from pathlib import Path

import pytest

_NEW = {"official": ["--ladder", "official"]}
_STEP = re.compile(r"^([^\s#].*)((?:\n +(?:=>|!!|~~).*)*)", re.MULTILINE)
_ABSENT_MEANS_NULL = {
    *("damage", "filled", "apparent_total", "apparent_success", "bonus", "seconds"),
    *("chances", "rounds_left"),
}
"""The fields that an answer may leave out. Any other that a case names must be there."""


def _cases():
    for path in sorted((Path(__file__).parent / "acceptance").glob("*.cases")):
        _, *parts = re.split(r"^== (.*) \[(\w+)\]$", path.read_text("utf-8"), flags=re.MULTILINE)
        for title, rules, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            yield pytest.param(rules, _STEP.findall(body), id=title)


def holds(wanted, got, *, of_names=False):
    """Whether an answer has the wanted fields. Among names, null says that one is not there."""
    if isinstance(wanted, dict):
        return all(
            holds(value, got[name], of_names=name in ("totals", "skills"))
            if name in got
            else value is None and (of_names or name in _ABSENT_MEANS_NULL)
            for name, value in wanted.items()
        )
    if isinstance(wanted, list):
        return len(wanted) == len(got) and all(map(holds, wanted, got))
    return got == (pytest.approx(wanted, abs=1e-9) if isinstance(wanted, float) else wanted)


def test_a_misspelt_key_is_not_taken_for_null():
    assert holds({"winner": None}, {"winner": None})
    assert not holds({"winer": None}, {"winner": None})


def _check(answer, expectations):
    expected = [(each[:2], each[2:]) for each in map(str.strip, expectations.strip().splitlines())]
    assert answer["ok"] == all(sign != "!!" for sign, _ in expected)
    for sign, text in expected:
        if sign == "=>":
            assert holds(json.loads(text), answer)
            continue
        said = answer["error" if sign == "!!" else "text"].lower()
        for word in text.lower().split():
            lacks = sign == "~~" and word.startswith("-")
            assert (word[lacks:] in said) != lacks, word


@pytest.mark.parametrize(("rules", "steps"), list(_cases()))
def test_case(cli, rules, steps):
    assert cli("new", "case", *_NEW.get(rules, ["--rules", rules])).status == 0
    seat, kept, answer = [], {}, {}
    for line, expectations in steps:
        line = re.sub(r"\{(\w+)\}", lambda name: str(kept[name[1]]), line)
        match line.split(maxsplit=3):
            case ["--", "restart"]:
                continue  # Each line has a fresh start anyway.
            case ["--", "keep", name]:
                kept[name] = answer["entry"]
            case ["--", "as", who]:
                seat = ["--as", who]
            case ["--", "log", verb, text]:
                assert (text in cli("log", "case", *seat).out) == (verb == "has"), line
            case _:
                answer = json.loads(cli("do", "case", "--json", *seat, line).out)
                try:
                    _check(answer, expectations)
                except AssertionError as error:
                    error.add_note(f"{line}\n{answer}")
                    raise
