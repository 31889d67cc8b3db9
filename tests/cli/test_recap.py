import csv

import pytest
from markdown_it import MarkdownIt


@pytest.mark.parametrize("form", ["text", "md", "html"])
def test_a_recap_is_the_players_unless_asked_for_as_the_referee(cli, evenings, form):
    posted = cli("recap", "game", "--format", form).out
    assert ("Zoë beat Alien" in posted, "mole" in posted, "café" in posted) == (True, False, False)
    assert "mole" in cli("recap", "game", "--format", form, "--as", "referee").out
    assert "café" in cli("recap", "game", "--format", form, "--session", "1").out


def test_a_file_takes_its_format_from_its_ending_and_is_not_replaced_unasked(
    cli, evenings, tmp_path
):
    page = tmp_path / "recap.html"
    assert "no session 3" in cli("recap", "game", "--session", "3", "-o", page).err
    assert not page.exists()
    assert cli("recap", "game", "-o", page).status == 0
    assert "<polyline" in page.read_text("utf-8")
    assert "--force" in cli("recap", "game", "-o", page).err
    assert cli("recap", "game", "-o", page, "--force").status == 0


def test_what_users_wrote_stays_text_and_can_neither_ping_nor_link(cli, t20):
    notes = ["@everyone <@12> https://a.example/x", "<b>x</b> &amp; **y** [[z]] [a](b) `c` #d"]
    notes += ["1. one", "1105) two", "- three", "> four", "# five", "||six|| discord.gg/abc"]
    t20.do(*(f"note {note}!" for note in notes))
    text = cli("recap", "game", "--format", "md").out
    assert not any(each in text for each in ("@everyone", "@12", "://", "discord.gg", "&lt;"))
    tokens = MarkdownIt().parse(text)
    assert sum(token.type.endswith("list_open") for token in tokens) == 1
    items = [token.children for token in tokens if token.type == "inline"][-len(notes) :]
    read = [(each.type, each.content.replace("\u200b", "")) for item in items for each in item]
    assert read == [("text", f"{note}!") for note in notes]
    assert "<b>x" not in cli("recap", "game", "--format", "html").out


def test_the_ledger_has_every_account_that_the_seat_may_see(cli, t20):
    t20.do("add Kara", "add Bram", "npc Tesk", 'cr +1000 "=fee"', "secret cr -70 theft", "cr +9")
    t20.do("undo", "time +1d", "pay 200 to Bram", "stock Fuel +40", "pay 5 to Tesk", "remove Bram")

    def rows(*words):
        table = csv.DictReader(cli("ledger", "game", *words).out.splitlines())
        columns = ("game_date", "account", "amount", "balance", "reason", "secret")
        return ["|".join(row[column] for column in columns) for row in table]

    assert rows() == [
        *["001-1105|The party|1000|1000|'=fee|no", "001-1105|The party|-70|930|theft|yes"],
        *["002-1105|The party|-200|730|to Bram|no", "002-1105|Bram|200|200|from the party|no"],
        *["002-1105|Fuel|40|40||no", "002-1105|The party|-5|725|to Tesk|no"],
        "002-1105|Tesk|5|5|from the party|yes",
    ]
    assert [row.split("|")[3] for row in rows("--as", "Kara")] == [
        "1000",
        "800",
        "200",
        "40",
        "795",
    ]
