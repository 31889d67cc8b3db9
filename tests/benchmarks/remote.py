"""Six seats over SSH on loopback, with the real client."""

import os
import select
import time
from statistics import quantiles

import psutil

from session_tui.client import Client
from tests.benchmarks.stopwatch import Timed
from tests.hosting import Host

SEATS = ["referee", "kara", "bram", "mira", "zoe", "gani"]


def six_seats(campaigns, report):
    with Host(Client(campaigns.find("large"))) as host:
        seats = [
            Timed(host.command(host.invite_key(who)), [b"Log", b"quit"], campaigns.path)
            for who in SEATS
        ]
        times = []
        for turn in range(60):
            giver = seats[turn % len(seats)]
            giver.paint(f"roll 2D mark{turn}x", quiet=0.15)
            times.append(_on_every_screen(giver, seats, f"mark{turn}x".encode()))
        report(
            "An action on all six screens, p95", quantiles(times, n=20)[-1] * 1000, 100, "ms", ""
        )
        children = psutil.Process(host.process.pid).children()
        report(
            "Memory of a seat, largest",
            max(c.memory_info().rss for c in children) / 1e6,
            60,
            "MB",
            "",
        )
        sent = select.select([seat.fd for seat in seats], [], [], 15)[0]
        report("Seats that were sent anything in 15 s idle", len(sent), 0, "", "")
        for seat in seats:
            seat.child.close(force=True)


def _on_every_screen(giver, seats, mark):
    waiting = {seat.fd: b"" for seat in seats}
    began = time.perf_counter()
    giver.child.send("\r")
    while waiting:
        ready = select.select(list(waiting), [], [], 10)[0]
        assert ready, "a seat never showed the roll"
        for fd in ready:
            waiting[fd] += os.read(fd, 1 << 20)
            if mark in waiting[fd]:
                del waiting[fd]
    seconds = time.perf_counter() - began
    for seat in seats:
        seat.paint("", quiet=0.03)
    return seconds
