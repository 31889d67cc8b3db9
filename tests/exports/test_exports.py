import csv
import io
import json
import re
import time
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from session_tui.client import Client
from session_tui.exports import FORMATS
from session_tui.store.campaigns import Campaigns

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
        cli("log", "game", "--format", form, *seat).out
        for seat in (["--as", "referee"], ["--as", "zoe"])
    )
    assert "extra" in referees
    assert not any(word in players for word in ("mole", "extra", "◆"))


@pytest.mark.parametrize("form", ["md", "html"])
def test_what_is_made_to_be_posted_has_secrets_only_if_asked(evenings, cli, tmp_path, form):
    cli("log", "game", "-o", path := tmp_path / f"recap.{form}")
    for out in (cli("log", "game", "--format", form).out, path.read_text("utf-8")):
        assert "café" in out
        assert "mole" not in out
    for asking in (["--secrets"], ["--search", "is:secrets"]):
        refused = cli("log", "game", "--format", form, *asking)
        assert (refused.status, refused.out) == (1, "")
        assert "--as referee" in refused.err
        assert "mole" in cli("log", "game", "--format", form, *asking, "--as", "referee").out
    assert "mole" in cli("log", "game").out


@pytest.mark.parametrize("separator", ",;|\t")
def test_no_separator_makes_a_formula_of_csv(t20, separator):
    signs = "=+-@\uff1d\uff0b\uff0d\uff20\ufe66"
    for start in ["", "a;", "a,", "a|", "a; ", 'a;"', "\u3000"]:
        t20.do(*(f"roll 2d6 # {start}{sign}SUM(1);b" for sign in signs))
    rows = csv.reader(io.StringIO(t20.export("csv")), delimiter=separator)
    cells = [cell for row in rows for cell in row if "SUM" in cell]
    assert len(cells) == 63
    assert not [cell for cell in cells if cell.lstrip()[0] in signs]


def test_guarded_names_import_back_unchanged(t20, cli, tmp_path):
    names = ["=A", "\uff1dB", "C;=1+1;c", "D, -d", "E|\uff20e"]
    t20.do(*(f'add "{name}" dex=9' for name in names))
    cli("export", "game", "-o", path := tmp_path / "party.csv")
    cli("new", "other")
    assert cli("import", "other", path).status == 0
    other = Client(Campaigns().find("other"))
    assert [who.name for who in other.view.party] == names


@pytest.fixture
def hostile(evenings):
    name = HOSTILE[:78]
    evenings.do(f'add "{name}"', f"note {HOSTILE}", f'session start "{name}"')
    evenings.do(f'check "{name}" str "+1:@{name}" # -{HOSTILE}', f'roll d6 "{HOSTILE}"')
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
