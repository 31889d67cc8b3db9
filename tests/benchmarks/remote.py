"""Six seats over SSH on loopback, with the real client."""

import os
import select
import time
from statistics import median, quantiles

import psutil

from session_tui.client import Client
from tests.benchmarks.stopwatch import Timed
from tests.hosting import Host

SEATS = ["referee", "kara", "bram", "mira", "zoe", "gani"]
IDLE_SECONDS = 15


def six_seats(campaigns, report):
    with Host(Client(campaigns.find("large"))) as host:
        seats = [
            Timed(host.command(host.invite_key(who)), [b"Log", b"quit"], campaigns.path)
            for who in SEATS
        ]
        apps = psutil.Process(host.process.pid).children()
        times = []
        for turn in range(60):
            giver = seats[turn % len(seats)]
            giver.paint(f"roll 2D mark{turn}x", quiet=0.15)
            times.append(_on_every_screen(giver, seats, f"mark{turn}x".encode()) * 1000)
        p95, usual = quantiles(times, n=20)[-1], f"median {median(times):.0f} ms"
        report("An action on all six screens, p95", p95, 35, "ms", usual)
        largest = max(app.memory_info().rss for app in apps) / 1e6
        report("Memory of a seat, largest", largest, 60, "MB", "")
        before = _cpu_seconds(apps)
        sent = select.select([seat.fd for seat in seats], [], [], IDLE_SECONDS)[0]
        share = (_cpu_seconds(apps) - before) / len(apps) / IDLE_SECONDS
        report("Idle CPU of a seat, mean", share * 100, 0.2, "%", "")
        report(f"Seats that were sent anything in {IDLE_SECONDS} s idle", len(sent), 0, "", "")
        for seat in seats:
            seat.child.close(force=True)


def _cpu_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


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
