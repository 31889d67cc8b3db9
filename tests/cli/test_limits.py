"""Each stated limit, just inside and far outside, in a process with capped memory and time."""

import json
import subprocess
import zipfile

import pytest

from session_tui.common.platforms import WINDOWS
from tests.terminal import PROGRAM


def _caps():
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (300 * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


def capped(*words, stdin=""):
    caps = None if WINDOWS else _caps
    return subprocess.run(
        [*PROGRAM, *words], input=stdin, capture_output=True, encoding="utf-8", preexec_fn=caps
    )


def _sides(count):
    return " vs ".join(f"N{n} Ride" for n in range(count))


LINES = [
    ("note " + "x" * 9995, None),
    ("note " + "x" * 9996, "10,000 characters"),
    ("note " + "x" * 30_000_000, "10,000 characters"),
    ("add " + "n" * 80, None),
    ("add " + "m" * 81, "80 characters"),
    ("roll 1000d10000", None),
    ("roll 1001d6", "1,000"),
    ("roll 600d6+600d6", "1,000 dice"),
    ("roll " + "9" * 9000 + "d6", "1,000"),
    ("roll d10001", "10,000"),
    ("roll " + "(" * 21 + "d6" + ")" * 21, "20 deep"),
    ("roll " + "(" * 9000, "20 deep"),
    ("roll d6" + "*999999999" * 900, "more than"),
    ("roll " + "-" * 9000 + "d6", None),
    ("roll d6" + "+1" * 4900, None),
    ("check " + "' " * 4900, "No character"),
    ("check N0 Ride " + "+1 " * 3000, "40 modifiers"),
    (f"task Wide {_sides(12)} target=2000", None),
    (f"task Wider {_sides(13)} target=50", "12 sides"),
    (f"task Far {_sides(12)} target=100000", None),
    ("task Fast N0 Ride +600 vs N1 Ride +600 target=100000", None),
    ("task Further N0 Ride target=100001", "100,000"),
    ("task Longer N0 Ride checks=99999", "100,000"),
    ("time +999999999d", "calendar"),
]


def test_the_limits_of_the_language(t20):
    t20.run_block([f"npc N{n} +{n}" for n in range(13)])
    done = capped(
        "do", "game", "--json", "--keep-going", stdin="\n".join(line for line, _ in LINES)
    )
    assert done.stderr == ""
    for (line, cause), answer in zip(LINES, map(json.loads, done.stdout.splitlines()), strict=True):
        assert answer["ok"] if cause is None else cause in answer["error"], line[:40]
        assert len(answer.get("error", "")) < 400


def _bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(21_000_000))


def _anchors(path):
    lines = [f"k{n + 1}: &k{n + 1} [{f'*k{n}, ' * 9}]" for n in range(20)]
    path.write_text("\n".join(["k0: &k0 [x]", *lines]))


def _sparse(path):
    with path.open("wb") as file:
        file.truncate(10**10)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (_sparse, "20 MB"),
        (_bomb, "unpacks to over"),
        (lambda path: path.write_text("Name,Dex\n" + "Kara,9\n" * 90_000), "1,000 characters"),
        (
            lambda path: path.write_text("Hex\tUWP\n" + "0101\tA000000-0\n" * 90_000),
            "20,000 rows",
        ),
        (lambda path: path.write_text("a," * 9_000_000), "100,000 characters"),
        (lambda path: path.write_bytes(b"ab\n" * 6_000_000), "100,000 rows"),
        (lambda path: path.write_text('[{"a":' * 3_000_000), "50 deep"),
        (lambda path: path.write_text('[{"a":[' + "1," * 3_000_000), "1,000,000 values"),
        (_anchors, "1,000,000 values"),
        (lambda path: path.write_text("Al 787A98 Pilot-1\n" * 90_000), "1,000 characters"),
    ],
)
def test_the_limits_of_an_import(t20, tmp_path, make, cause):
    make(path := tmp_path / "file")
    done = capped("import", "game", path)
    assert (done.returncode, cause in done.stderr) == (1, True), done.stderr[-500:]
