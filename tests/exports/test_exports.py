import csv
import io
import json
import re
import time
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from session_tui.exports import FORMATS

HOSTILE = (
    "=1+1 <script>x</script> <img src=x onerror=y> **b** _i_ `c` "
    "[l](http://e.example) | #tag ~~s~~ &amp; \\"
)


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("form", FORMATS)
def test_each_format_tells_the_whole_roll_with_both_clocks(evenings, cli, form):
    out = cli("log", "game", "--format", form, "--search", "kit").out
    t20 = evenings.folder.settings.rules == "t20"
    parts = ["Spot", "no tools", "ranks", "20"] if t20 else ["Survey", "hasty", "12"]
    for part in [*parts, "Zoë", "kit", "Average", "failure", "001-1105", "00:00:00"]:
        assert part in out
    at = time.localtime(evenings.log.record(4).entry.at)
    assert time.strftime("%H:%M", at) in out
    assert re.search(r"20\d\d-\d\d-\d\d", out)


@pytest.mark.parametrize("form", FORMATS)
def test_the_players_version_has_no_secrets(evenings, cli, form):
    referees, players = (
        cli("log", "game", "--format", form, *seat).out for seat in ([], ["--as", "zoe"])
    )
    assert "extra" in referees
    assert not any(word in players for word in ("mole", "extra", "◆"))


@pytest.fixture
def hostile(evenings):
    name = HOSTILE[:78]
    evenings.do(f'add "{name}"', f"note {HOSTILE}", f'session start "{name}"')
    evenings.do(f'check "{name}" str "+1:@{name}" # -{HOSTILE}', f"roll d6 {HOSTILE}")
    size = "target=50" if evenings.folder.settings.rules == "t20" else "needs=5"
    evenings.do(f'task "+{name}" "{name}" str vs Zoë str {size}', "round")
    return evenings


def test_users_text_stays_text_in_markdown(hostile):
    page = Page(MarkdownIt("gfm-like").render(hostile.export("md")))
    assert HOSTILE in page.text
    assert set(page.tags) <= {
        "h1",
        "h2",
        "h3",
        "p",
        "ul",
        "li",
        "code",
        "strong",
        "em",
        "blockquote",
    }
    assert "**b**" in page.text.rpartition("Session 3")[2]


def test_users_text_stays_text_in_html_which_needs_no_other_file(hostile):
    page = Page(hostile.export("html"))
    assert HOSTILE in page.text
    assert not {"script", "img", "link", "a", "iframe"} & set(page.tags)
    assert not {"src", "href", "onerror"} & page.attributes


def test_users_text_is_no_formula_in_csv(hostile):
    cells = [cell for row in csv.reader(io.StringIO(hostile.export("csv"))) for cell in row]
    assert any("1+1" in cell for cell in cells)
    assert not [cell for cell in cells if re.match(r"\s*[=+@]|-\D", cell)]


def test_html_draws_each_race(evenings):
    assert Page(evenings.export("html")).tags.count("polyline") == 4
    assert "Chance to win" not in evenings.reopened("Zoë").export("html")


def test_csv_has_a_row_for_each_roll(evenings):
    rows = list(csv.DictReader(io.StringIO(evenings.export("csv"))))
    assert [row["who"] for row in rows] == ["Zoë", "Zoë", *["Zoë", "Alien"] * 2, "Zoë", "referee"]
    assert [(row["secret"], row["mark"]) for row in rows[-2:]] == [("yes", ""), ("no", "undone")]


def test_json_holds_the_standings_and_the_sessions(evenings):
    data = json.loads(evenings.export("json"))
    assert [session["title"] for session in data["sessions"]] == ["Landfall", "The Run"]
    last = data["entries"][10]["task"]
    assert (last["winner"], last["chances"]) == ("Zoë", {"Zoë": 1.0, "Alien": 0.0})


def test_an_empty_campaign_exports(t20):
    assert json.loads(t20.export("json"))["entries"] == []
    assert t20.export("html").rstrip().endswith("</html>")


def test_a_file_is_not_overwritten_unasked(evenings, cli, tmp_path):
    (path := tmp_path / "recap.md").write_text("mine")
    assert "--force" in cli("log", "game", "-o", path).err
    assert path.read_text() == "mine"
    assert cli("log", "game", "-o", path, "--force").status == 0
    assert "café" in path.read_text("utf-8")
    assert "No such file" in cli("log", "game", "-o", tmp_path / "nowhere" / "x").err
