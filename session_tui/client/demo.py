"""The demo campaigns, staged by the scripts in `data/demo`."""

from session_tui.client.campaigns import Campaigns
from session_tui.client.client import Client, is_command
from session_tui.common.shipped import DATA

SEED = 5


def staged(campaigns: Campaigns, rules: str) -> Client:
    """The script's dice are seeded, so its story holds. Those rolled afterwards are not."""
    folder = campaigns.create("Spinward Run", rules)
    script = (DATA / "demo" / f"{rules}.txt").read_text("utf-8").splitlines()
    client = Client(folder, seed=SEED)
    for line in filter(is_command, script):
        client.run(line)
    return Client(folder)
