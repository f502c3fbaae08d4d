"""Work that never ends at one table leaves another playing. It is held up by a latch, so nothing is timed."""

import asyncio
import threading

import pytest

from manatable.engine.commands.campaign import Configure
from manatable.engine.commands.manual.cards import AddCard
from manatable.engine.runtime.execute import TABLE
from manatable.engine.table.command import Order
from manatable.games.nor.model.entities import OPPOSITION
from manatable.server.hosting.host import Host
from manatable.server.rooms.workers import WorkerThreads
from manatable.server.sockets import wire
from manatable.starter import starter_cards
from manatable.store import backups
from manatable.store.folder import DataFolder
from manatable.views.view_cache import ViewCache
from tests.support.server import PATIENCE

RENAME = Configure(name="Held up")
WORK = {
    "command": (Configure, "run", lambda rooms, room: room.submit(TABLE.id, RENAME)),
    "preview": (Configure, "run", lambda rooms, room: room.preview(TABLE.id, Order("preview", RENAME))),
    "undo": (ViewCache, "note", lambda rooms, room: room.take_back(TABLE.id, wire.Undo("undo"))),
    "backup": (backups, "copy_campaign", lambda rooms, room: rooms.back_up(room.id, "by-hand")),
    "rehearsal": (backups, "copy_campaign", lambda rooms, room: rooms.rehearse(room)),
}


class Latch:
    """Holds up the first call of a function."""

    def __init__(self, monkeypatch, owner, name):
        self.reached, self.opened, self.gave_up = threading.Event(), threading.Event(), False
        original = getattr(owner, name)

        def held_up(*arguments, **options):
            if not self.reached.is_set():
                self.reached.set()
                self.gave_up = not self.opened.wait(PATIENCE)
            return original(*arguments, **options)

        monkeypatch.setattr(owner, name, held_up)


@pytest.mark.parametrize("kind", WORK)
def test_another_table_opens_and_plays_meanwhile(tmp_path, monkeypatch, kind):
    owner, name, work = WORK[kind]

    async def evening(rooms):
        stuck = await rooms.open((await rooms.create("Stuck", "nor", "GM")).id)
        await stuck.submit(TABLE.id, AddCard(OPPOSITION, line="Clue"))
        latch = Latch(monkeypatch, owner, name)
        working = asyncio.create_task(work(rooms, stuck))
        assert await asyncio.to_thread(latch.reached.wait, PATIENCE)
        other = await rooms.open((await rooms.create("Other", "nor", "GM")).id)
        await other.submit(TABLE.id, AddCard(OPPOSITION, starter_cards()[0].key, zone="hand"))
        assert len((await other.look(TABLE.id)).zone(OPPOSITION, "hand")) == 1
        assert (working.done(), latch.gave_up) == (False, False)
        latch.opened.set()
        await working
        await rooms.close()

    folder = DataFolder(tmp_path / "data")
    try:
        asyncio.run(evening(Host(folder).rooms))
    finally:
        folder.release()


def test_a_job_runs_however_many_others_are_stuck():
    async def evening():
        workers, opened = WorkerThreads(), threading.Event()
        stuck = [workers.run(lambda: opened.wait(PATIENCE)) for _ in range(40)]
        assert await workers.run(lambda: "moved") == "moved"
        opened.set()
        assert all(await asyncio.gather(*stuck))

    asyncio.run(evening())


def test_a_cancelled_task_waits_for_its_job():
    async def evening():
        opened, order = threading.Event(), []

        async def change():
            try:
                await WorkerThreads().run(lambda: order.append("job" if opened.wait(PATIENCE) else "gave up"))
            finally:
                order.append("task")

        task = asyncio.create_task(change())
        await asyncio.sleep(0)
        task.cancel()
        await asyncio.sleep(0.01)
        opened.set()
        await asyncio.wait([task])
        assert (order, task.cancelled()) == (["job", "task"], True)

    asyncio.run(evening())
