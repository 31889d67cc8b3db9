"""Campaigns saved in each released format must open, whole, in every later version.

The folders in `tests/campaigns` are never saved again. Beside each is what it held.
"""

import json
import shutil
from pathlib import Path

import pytest

from session_tui.rules.systems import EDITIONS
from tests.seats import Seat
from tests.test_acceptance import holds

SAVED = sorted(
    path for path in (Path(__file__).parent.parent / "campaigns").iterdir() if path.is_dir()
)


def test_there_is_one_for_each_system():
    wanted = {"format-1-t20", "format-1-t5", *(f"format-2-{rules}" for rules in EDITIONS)}
    assert wanted <= {path.name for path in SAVED}


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.name)
def test_a_saved_campaign_opens_whole_and_plays_on(campaigns, cli, path):
    shutil.copytree(path, campaigns.path / "old")
    held = json.loads(path.with_suffix(".json").read_text("utf-8"))
    assert cli("verify", "old").status == 0
    seat = Seat(campaigns.find("old"))
    assert holds(held["entries"], json.loads(seat.export("json"))["entries"])
    assert len(json.loads(seat.reopened_as_onlooker().export("json"))["entries"]) == held["public"]
    for name, count in held.get("seats", {}).items():
        assert len(json.loads(seat.reopened(name).export("json"))["entries"]) == count
    for line, answer in held["answers"]:
        assert holds(answer, seat.do(line)), line
