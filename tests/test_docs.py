"""Every example in the manual is run, page by page, and its reference is held to the code."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest

from session_tui.commands import registry
from session_tui.common.shipped import SYSTEMS
from session_tui.imports import import_content
from session_tui.rules import systems
from tests.seats import Seat
from tests.systems import needs
from tests.terminal import PROGRAM, Terminal

TOP = Path(__file__).parent.parent
PAGES = [TOP / "README.md", *sorted((TOP / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```(.*)\n((?s:.*?))^```", page.read_text("utf-8"), re.MULTILINE)


def _call(cli, words):
    if words[0] == "open":
        with Terminal([*PROGRAM, *words]) as app:
            app.wait_for("Modifiers")
    elif words[0] == "host":
        needs("SSH host")
        with subprocess.Popen([*PROGRAM, *words, "--port", "0"], stdout=subprocess.PIPE) as host:
            assert b"Hosting" in host.stdout.readline()
            host.terminate()
    else:
        call = cli(*words)
        assert call.status == 0, (words, call.err)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if any(kind != "text" for kind, _ in blocks(p))], ids=lambda p: p.name
)
def test_the_examples_run(page, campaigns, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    seats = {rules: Seat(campaigns.create(rules, rules), seed=1) for rules in SYSTEMS}
    for kind, text in blocks(page):
        match kind.split():
            case ["sh"]:
                # The lines that set up a checkout are run by .ci/run.
                for line in re.findall(r"^session-tui (.*)", text, re.MULTILINE):
                    _call(cli, words := shlex.split(line))
                    if words[0] == "open":
                        seat = Seat(campaigns.find(words[1]), seed=1)
                        seats[seat.folder.settings.rules] = seat
            case ["toml", rules]:
                seats[rules].folder.house_rules.write_text(text, "utf-8")
            case [rules, "import"]:
                import_content(seats[rules], text.encode(), "example")
            case [rules] if rules not in ("text", "python"):
                seats[rules].do(*text.splitlines())


def verb_table():
    verbs, owners = {}, {}
    for name in systems.EDITIONS:
        for verb in registry.verbs(systems.system(name)).values():
            verbs.setdefault(verb.name, verb)
            owners.setdefault(verb.name, []).append(systems.EDITIONS[name].title)
    rows = ["| Command | Does |", "|---|---|"]
    for verb in sorted(verbs.values(), key=lambda verb: list(registry.Group).index(verb.group)):
        only = ", ".join(owners[verb.name]) if len(owners[verb.name]) < len(SYSTEMS) else ""
        only = "In the app" if verb.in_app else only
        usage = f"{verb.name} {verb.usage}".strip().replace("|", r"\|")
        rows.append(f"| `{usage}` | {only + ': ' if only else ''}{verb.help} |")
    return "\n".join(rows)


def test_the_table_of_commands_is_the_registrys():
    assert verb_table() in (TOP / "docs" / "commands.md").read_text("utf-8"), verb_table()


@pytest.mark.parametrize("rules", SYSTEMS)
def test_every_word_is_in_the_manual(rules):
    own = systems.EDITIONS[rules].package.replace("two_d6", "2d6")
    pages = (TOP / "docs" / f"{name}.md" for name in (own, "tasks", "commands"))
    manual = " ".join(page.read_text("utf-8") for page in pages).lower().replace("-", " ")
    assert [w for w in systems.system(rules).options if w.replace("-", " ") not in manual] == []


def test_every_link_leads_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
            assert not anchor or anchor in _anchors(page.parent / target), (page.name, anchor)


def _anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
