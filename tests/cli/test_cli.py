import json
import os
import subprocess
import sys

import pytest

from tests.seats import stored
from tests.terminal import PROGRAM, Terminal


def test_do_stops_at_a_refusal_unless_told_to_go_on(cli, t20):
    script = "add Kara\n\n# a comment\ncheck Nobody Spot\nadd Bram\n"
    stopped = cli("do", "game", stdin=script)
    assert (stopped.status, stopped.out) == (1, "Kara joins the party\n")
    assert "Nobody" in stopped.err
    going = cli("do", "game", "--json", "--keep-going", stdin=script)
    assert [json.loads(line)["ok"] for line in going.out.splitlines()] == [False, False, True]


def test_do_takes_options_before_between_and_after_its_lines(cli, t20):
    call = cli("do", "game", "roll d6", "--json", "roll d8", "--seed", "3")
    assert [json.loads(line)["ok"] for line in call.out.splitlines()] == [True, True]


def test_a_script_saved_on_windows_runs_and_one_that_is_not_utf8_is_refused(cli, t20):
    assert cli("do", "game", stdin="\ufeffadd Zoë\r\nshow zoe\r\n").status == 0
    refused = cli("do", "game", stdin="add Zoé2\n".encode("cp1252"))
    assert (refused.status, "UTF-8" in refused.err) == (1, True)


def test_do_never_imports_textual(t20):
    command = [sys.executable, "-X", "importtime", *PROGRAM[1:], "do", "game", "roll d6"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "tinydb" in imported
    assert not any(heavy in imported for heavy in ("textual", "asyncssh", "openpyxl", " rich"))
    assert "migration" not in imported


@pytest.mark.parametrize(
    "words", [["frobnicate"], ["new"], ["new", "x", "--rules", "gurps"], ["do", "x", "--jason"]]
)
def test_a_wrong_call_exits_with_2(cli, words):
    assert cli(*words).status == 2


UNFIT_NAMES = ["../out", "/abs", "a/b", "..", ".hidden", "", "a\\b", "x\x1b", "n" * 81, "GAME"]


@pytest.mark.parametrize("name", [*UNFIT_NAMES, "CON", "nul.txt", "Com1", "Acme Inc."])
def test_a_name_cannot_leave_the_data_folder_or_overwrite(cli, t20, tmp_path, name):
    before = sorted(tmp_path.rglob("*"))
    assert cli("new", name).status == 1
    assert cli("rename", "game", name).status == (name != "GAME")
    assert name == "GAME" or sorted(tmp_path.rglob("*")) == before


def test_a_campaign_is_only_found_by_its_name(cli, t20, campaigns):
    assert cli("do", f"../{campaigns.path.name}/game", "time").status == 1
    assert "Did you mean game" in cli("do", "gane", "time").err


def test_t5_has_no_ladder(cli, campaigns):
    assert cli("new", "x", "--rules", "t5", "--ladder", "official").status == 1
    assert not campaigns.all()


def test_list_shows_where_when_and_what_is_running(cli, chase, campaigns):
    campaigns.create("broken").settings_file.write_text("{")
    listed = cli("list").out
    assert all(
        part in listed for part in (str(chase.folder.path), "last played 20", "running: Chase")
    )
    assert "broken  cannot be opened" in listed


def test_rename_and_remove_keep_everything(cli, chase, campaigns):
    contents = list(stored(chase.folder.path).values())
    assert cli("rename", "game", "Spinward Run").status == 0
    chase.refuses("note late", "could not")
    assert "Chase begins" in cli("log", "spinward run").out
    assert cli("remove", "Spinward Run").status == 0
    assert not campaigns.all()
    assert list(stored(campaigns.trash).values()) == contents


def test_rename_and_remove_refuse_a_campaign_that_is_open_in_the_app(cli, t20):
    with Terminal([*PROGRAM, "open", "game"]) as app:
        app.wait_for("Modifiers")
        assert "is open" in cli("rename", "game", "other").err
        assert "is open" in cli("remove", "game").err


def test_the_app_asks_for_a_terminal(cli, t20):
    assert "needs a terminal" in cli("open", "game").err


def test_piping_to_head_is_quiet(t20):
    t20.run_block([f"note {'x' * 500}"] * 600)
    reader, writer = os.pipe()
    with subprocess.Popen([*PROGRAM, "log", "game"], stdout=writer, stderr=subprocess.PIPE) as log:
        os.close(writer)
        assert os.read(reader, 20)
        os.close(reader)
        assert (log.stderr.read(), log.wait()) == (b"", 0)
