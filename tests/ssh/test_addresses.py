"""The address in a player's line. The machine's own are mocked, and nothing listens on them."""

import socket
from types import SimpleNamespace

import pytest

from session_tui.client.hosting import Hosting, describe
from session_tui.ssh.addresses import reachable


@pytest.fixture
def networks(monkeypatch):
    def have(unplugged=(), **networks):
        addresses = {
            name: [
                SimpleNamespace(family=socket.AF_INET6 if ":" in a else socket.AF_INET, address=a)
                for a in listed.split()
            ]
            for name, listed in networks.items()
        }
        addresses["lo"].append(SimpleNamespace(family=-1, address="00:00:00:00:00:00"))
        status = {name: SimpleNamespace(isup=name not in unplugged) for name in networks}
        monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
        monkeypatch.setattr("psutil.net_if_stats", lambda: status)

    return have


def told(listening):
    first, *others = reachable(listening)
    host = Hosting(1, listening, 2222, first, tuple(others), "SHA256:x")
    return " ".join([host.joining_line("kara"), *describe("Rim", host, "host 0.0.0.0")])


def test_the_home_network_comes_first_and_what_nobody_can_reach_is_left_out(networks):
    networks(
        lo="127.0.0.1 ::1",
        docker0="172.17.0.1",
        tailscale0="100.64.0.7",
        eth0="192.168.7.7",
        eth1="169.254.3.3",
        wlan0="192.168.1.20 fe80::1%wlan0 fd00::20",
        unplugged=["eth0"],
    )
    assert reachable("0.0.0.0") == ["192.168.1.20", "100.64.0.7"]
    assert reachable("::") == ["fd00::20"]
    assert reachable("100.64.0.7") == ["100.64.0.7"]
    text = told("0.0.0.0")
    assert text.startswith("ssh -p 2222 kara@192.168.1.20 ")
    assert "this network only" in text
    assert "100.64.0.7" in text
    assert "0.0.0.0" not in text


def test_a_machine_on_no_network_says_so(networks):
    networks(lo="127.0.0.1 ::1")
    assert "kara@127.0.0.1" in told("0.0.0.0")
    assert "on no network" in told("0.0.0.0")
    assert "To open it to others: host 0.0.0.0" in told("127.0.0.1")
