"""What one process does, another comes to see, whether or not the system reports it."""

import asyncio
import errno
import shutil
from contextlib import asynccontextmanager
from unittest import mock

import pytest

from session_tui.client import watcher


@asynccontextmanager
async def watching(seat):
    """Gives a function that does something, and waits until another reader has been told."""
    reader, told = seat.reopened(), asyncio.Event()

    async def noticed(action, *arguments):
        told.clear()
        action(*arguments)
        await asyncio.wait_for(told.wait(), 20)
        reader.catch_up()
        assert reader.log.last == seat.log.last

    running = asyncio.create_task(
        watcher.Watcher(reader.folder, reader.history.journal.changed, told.set).run()
    )
    await asyncio.sleep(0)
    yield noticed
    running.cancel()


async def test_the_system_reports_each_save_even_one_that_begins_a_file(
    t20, short_files, monkeypatch
):
    monkeypatch.setattr(watcher, "LOOK_SECONDS", 1000)
    async with watching(t20) as noticed:
        for n in range(12):
            await noticed(t20.do, f"note {n}")


@pytest.mark.parametrize("fault", [None, OSError(errno.EMFILE, "inotify instance limit reached")])
async def test_a_save_is_seen_where_the_system_is_silent_or_has_no_watch_to_spare(
    t20, monkeypatch, fault
):
    monkeypatch.setattr(watcher, "LOOK_SECONDS", 0.01)
    with mock.patch("watchdog.observers.Observer") as observer:
        observer().schedule.side_effect = fault
        async with watching(t20) as noticed:
            await noticed(t20.do, "note unreported")


async def test_house_rules_are_seen_and_so_is_a_journal_whose_folder_was_replaced(
    t20, monkeypatch, tmp_path
):
    monkeypatch.setattr(watcher, "LOOK_SECONDS", 0.01)
    async with watching(t20) as noticed:
        await noticed(t20.folder.house_rules.write_text, "# none yet")
        shutil.copytree(t20.folder.journal.rename(tmp_path / "old"), t20.folder.journal)
        await noticed(t20.do, "note in the new folder")
