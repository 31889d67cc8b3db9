"""The demo campaigns, staged by the scripts in `data/demo`."""

from session_tui.shipped import DATA
from session_tui.store.shelf import Shelf
from session_tui.table import Table, is_command


def staged(shelf: Shelf, rules: str) -> Table:
    table = Table(shelf.create("Spinward Run", rules))
    for line in filter(
        is_command, (DATA / "demo" / f"{rules}.txt").read_text("utf-8").splitlines()
    ):
        table.run(line)
    return table
