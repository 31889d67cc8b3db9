"""Invitations and `host` in the app, as far as they need no host."""

import os
import re

import pytest

from session_tui.client.completion import complete
from session_tui.store import presence
from tests.systems import posix_only
from tests.tui.driver import playing


async def test_the_passwords_of_a_whole_party_fit_a_small_screen_and_can_be_copied(chase):
    chase.do("add Mira", "add Zoë", "add Gani")
    async with playing(chase, (80, 24)) as ui:
        await ui.run("invite party")
        passwords = re.findall(r"shown this once: (\S+)", ui.text())
        await ui.press("2")
        assert ui.app.clipboard.split("\n") == [
            "Bram",
            "User name: bram",
            f"Password, shown this once: {passwords[1]}",
        ]
        await ui.press("c")
        assert [password in ui.app.clipboard for password in passwords] == [True] * 5
        await ui.press("enter")
        assert "Password" not in ui.text()
    assert chase.reopened().history.invitations.named("zoe").accepts(passwords[3])


@pytest.mark.parametrize("who", [None, "Kara"])
async def test_a_confined_seat_is_neither_offered_the_host_nor_given_it(chase, who):
    async with playing(chase, who=who, confined=True) as ui:
        assert "host" not in complete(ui.app.client, "ho").offers
        await ui.run("host 0")
        assert "✗" in ui.text("message")
        assert "Starting" not in ui.text()
        await ui.press("ctrl+p", *"host")
        assert "Serve the table" not in ui.text()


@posix_only("SSH host")
async def test_the_referee_sees_a_full_table_by_first_names(chase):
    chase.do('add "Mira Tal"', 'add "Zoë Aßmann"')
    users = ("bram", "karavenn", "miratal", "zoeassmann")
    async with playing(chase, (80, 24)) as ui:
        presence.announce(
            chase.folder, presence.Hosting(os.getpid(), "::1", 1, "::1", (), "", users)
        )
        await ui.until("● bram kara mira zoe")
        presence.withdraw(chase.folder)
        await ui.until(lacking="● bram")


@posix_only("SSH host")
async def test_opening_a_campaign_with_invitations_and_no_host_says_so(chase):
    async def reminds(**seat):
        async with playing(chase, (80, 24), **seat) as ui:
            return "'host' lets the players in" in ui.text("message")

    assert not await reminds()
    chase.do("invite Kara")
    assert await reminds()
    assert not (await reminds(who="Kara") or await reminds(confined=True))
    presence.announce(chase.folder, presence.Hosting(os.getpid(), "::1", 1, "::1", (), ""))
    assert not await reminds()


async def test_windows_is_sent_to_wsl(chase, monkeypatch):
    async with playing(chase) as ui:
        monkeypatch.setattr("session_tui.common.platforms.WINDOWS", True)
        await ui.run("host 0")
        assert "inside WSL" in ui.text("message")
