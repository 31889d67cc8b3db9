"""The public contract, as the cases in `acceptance/`, played through the command line."""

import json
import re
from pathlib import Path

import pytest

_RULES = {"t20": [], "t5": ["--rules", "t5"], "official": ["--ladder", "official"]}


def _cases():
    for path in sorted((Path(__file__).parent / "acceptance").glob("*.cases")):
        _, *parts = re.split(r"^== (.*) \[(\w+)\]$", path.read_text("utf-8"), flags=re.MULTILINE)
        for title, rules, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            yield pytest.param(
                rules, re.findall(r"^(\S.*)(?:\n +(=>|!!)(.*))?", body, re.M), id=title
            )


def holds(wanted, got):
    if isinstance(wanted, dict):
        return all(holds(value, got.get(name)) for name, value in wanted.items())
    if isinstance(wanted, list):
        return len(wanted) == len(got) and all(map(holds, wanted, got))
    return got == (pytest.approx(wanted, abs=1e-9) if isinstance(wanted, float) else wanted)


@pytest.mark.parametrize(("rules", "steps"), list(_cases()))
def test_case(cli, rules, steps):
    assert cli("new", "case", *_RULES[rules]).status == 0
    seat = []
    for line, sign, expected in steps:
        match line.split(maxsplit=3):
            case ["--", "restart"]:
                continue  # Each line has a fresh start anyway.
            case ["--", "as", who]:
                seat = ["--as", who]
            case ["--", "log", verb, text]:
                assert (text in cli("log", "case", *seat).out) == (verb == "has"), line
            case _:
                answer = json.loads(cli("do", "case", "--json", *seat, line).out)
                assert answer["ok"] == (sign != "!!"), (line, answer)
                if sign == "!!":
                    assert all(w.lower() in answer["error"].lower() for w in expected.split())
                elif sign:
                    assert holds(json.loads(expected), answer), (line, answer)
