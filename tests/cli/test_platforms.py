"""What Windows does in its own way. These run everywhere, and so must hold everywhere."""

import json
import subprocess
import threading

from session_tui.common.platforms import WINDOWS
from tests.store.copies import journal_files, notes
from tests.terminal import PROGRAM

PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def test_csv_on_standard_output_has_one_line_ending(t20):
    t20.do("add Zoë", "note a café")
    done = subprocess.run([*PROGRAM, "log", "game", "--format", "csv"], **PIPES)
    assert done.stdout.decode() == t20.export("csv")


def test_a_hint_is_quoted_for_the_shell(cli):
    name = '"Smith & Co"' if WINDOWS else "'Smith & Co'"
    assert f"session-tui open {name}\n" in cli("new", "Smith & Co").out
    assert "session-tui open Console\n" in cli("new", "Console").out


def test_a_campaign_that_a_script_has_open_is_not_moved_until_it_ends(cli, campaigns):
    campaigns.create("Zoë")
    with subprocess.Popen([*PROGRAM, "do", "Zoë"], bufsize=0, **PIPES) as script:
        script.stdin.write(b"note first\n")
        assert b"first" in script.stdout.readline()
        assert "is open" in cli("rename", "Zoë", "other").err
    assert cli("rename", "Zoë", "other").status == 0


def test_a_save_outwaits_a_reader_of_the_newest_file(t20):
    t20.do("note first")
    reader = journal_files(t20.folder)[-1].open("rb")
    (closing := threading.Timer(0.05, reader.close)).start()
    t20.do("note second")
    closing.join()
    assert (len(journal_files(t20.folder)), notes(t20.folder)) == (1, ["first", "second"])


def test_a_killed_script_keeps_what_it_answered_and_leaves_no_lock(t20, cli):
    with subprocess.Popen([*PROGRAM, "do", "game", "--json"], bufsize=0, **PIPES) as script:
        script.stdin.write(b"".join(b"note %d\n" % n for n in range(300)))
        assert all(json.loads(script.stdout.readline())["ok"] for _ in range(10))
        script.kill()
    t20.do("note after")
    *saved, last = notes(t20.folder)
    assert (saved, last) == ([str(n) for n in range(max(10, len(saved)))], "after")
    assert cli("verify", "game").status == 0


def test_on_windows_the_host_says_to_use_wsl(t20, cli, monkeypatch):
    monkeypatch.setattr("session_tui.common.platforms.WINDOWS", True)
    call = cli("host", "game")
    assert (call.status, "WSL" in call.err, call.err.count("\n")) == (1, True, 1)
