"""The demo campaigns, staged by the scripts in `data/demo`."""

from session_tui.client.campaigns import Campaigns
from session_tui.client.client import Client, is_command
from session_tui.common.shipped import DATA


def staged(campaigns: Campaigns, rules: str) -> Client:
    client = Client(campaigns.create("Spinward Run", rules))
    for line in filter(
        is_command, (DATA / "demo" / f"{rules}.txt").read_text("utf-8").splitlines()
    ):
        client.run(line)
    return client
