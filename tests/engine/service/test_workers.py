import asyncio
import os
import sys
from pathlib import Path

import pytest

from engine.errors import Refused
from engine.samotnik.solver import Verdict
from engine.service import worker_process, workers
from engine.service.jobs import SolveJob
from engine.service.workers import Workers
from tests.engine.service.scripted_jobs import LANE_SECONDS, ScriptedJob
from tests.support.caller import PATIENCE
from tests.support.processes import running, workers_of
from tests.support.systems import freeze, is_running, kill
from tests.support.world import eventually, new_game

ENDLESS = 1000
SCRIPTED_WORKER = (
    *workers._WORKER[:-1],
    f"import sys; sys.path.append({str(Path(__file__).parent)!r}); sys.path.append(sys.argv[1]); "
    "from scripted_jobs import ScriptedJob; from engine.service.worker_loop import serve; serve(ScriptedJob)",
)
PARENT = f"""
import asyncio, sys
sys.path.append({str(Path(__file__).parent)!r})
from engine.service import workers
from scripted_jobs import ScriptedJob
workers._WORKER = {SCRIPTED_WORKER!r}
async def main():
    pool = workers.Workers(2)
    busy = pool.run(ScriptedJob(sys.argv[1], {ENDLESS}), int, "a")
    idle = pool.run(ScriptedJob(sys.argv[2]), int, "b")
    await asyncio.gather(busy, idle)
asyncio.run(main())
"""


class Search:
    def __init__(self, path):
        self.path = path
        self.task = None

    def starts(self):
        """The process id of the worker, for each time that the search was begun."""
        return [int(pid) for pid in self.path.read_text().split()] if self.path.exists() else []

    async def in_the_last_lane(self):
        await eventually(Path(f"{self.path}.long").exists)

    async def answer(self):
        return await asyncio.wait_for(self.task, PATIENCE)

    async def finish(self):
        self.path.unlink()
        return await self.answer()


class Pool:
    def __init__(self, folder):
        self.workers = Workers(1)
        self.searches = []
        self._folder = folder

    def start(self, owner, **script):
        search = Search(self._folder / str(len(self.searches)))
        job = ScriptedJob(str(search.path), **script)
        search.task = asyncio.create_task(self.workers.run(job, int, owner))
        self.searches.append(search)
        return search

    async def three_long_searches(self):
        """The first is running. The others have been through the quicker lanes, and wait."""
        searches = []
        for owner in "abc":
            searches.append(self.start(owner, seconds=ENDLESS))
            await self.short()  # queues behind it in the first lane
            await self.start("middling", announced=LANE_SECONDS[0]).answer()  # and this in the second
        return searches

    async def short(self, owner="somebody"):
        """The process id of the worker that has done a short job."""
        return await self.start(owner).answer()


@pytest.fixture
async def pool(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "_WORKER", SCRIPTED_WORKER)
    monkeypatch.setattr(workers, "_LANE_SECONDS", LANE_SECONDS)
    pool = Pool(tmp_path)
    yield pool
    await pool.workers.close()
    await asyncio.gather(*(search.task for search in pool.searches), return_exceptions=True)


async def test_one_worker_does_job_after_job(pool):
    assert await pool.short() == await pool.short("another") == await pool.short()


async def test_a_long_search_goes_on_without_a_new_start_and_its_worker_is_kept(pool):
    search = pool.start("a", seconds=ENDLESS)
    await search.in_the_last_lane()
    assert search.starts() == [await search.finish()] == [await pool.short()]


async def test_shorter_jobs_pass_long_ones_which_take_their_turns_in_order(pool):
    first, second, third = await pool.three_long_searches()
    assert await pool.short()
    assert await pool.start("d", seconds=0.1).answer()
    assert [len(search.starts()) for search in (first, second, third)] == [1, 1, 1]

    await first.finish()
    await second.in_the_last_lane()
    assert [len(search.starts()) for search in (second, third)] == [2, 1]
    await second.finish()
    await third.in_the_last_lane()
    assert third.starts()[1] == await third.finish()


async def test_stopping_a_search_keeps_its_worker_so_a_crowd_needs_one_for_each_place(pool):
    searches = [pool.start(owner, seconds=ENDLESS) for owner in "abcde"]
    await eventually(lambda: all(search.starts() for search in searches))
    used = {pid for search in searches for pid in search.starts()}
    assert len(used) <= len(LANE_SECONDS)
    assert all(map(is_running, used))


async def test_a_job_that_is_known_to_be_long_is_not_begun_before_its_turn(pool):
    first, second = (pool.start(owner, seconds=ENDLESS, announced=1) for owner in "ab")
    await first.in_the_last_lane()
    assert not second.starts()
    await first.finish()
    await second.in_the_last_lane()
    assert len(second.starts()) == 1


async def test_an_owner_has_one_job_at_a_time(pool):
    first = pool.start("a", seconds=ENDLESS)
    second = pool.start("a")
    await pool.short("b")
    await first.in_the_last_lane()
    assert first.starts() and not second.starts()
    await first.finish()
    assert [await second.answer()] == second.starts()


async def test_cancelling_ends_a_search_and_frees_its_place(pool):
    first, second, third = await pool.three_long_searches()
    for search in (second, first):
        search.task.cancel()
        await asyncio.wait([search.task])
    assert not is_running(*first.starts())
    await eventually(lambda: len(third.starts()) == 2)
    assert len(second.starts()) == 1


async def test_a_search_can_be_cancelled_at_any_moment_of_its_workers_start(pool):
    for milliseconds in range(0, 60, 3):
        search = pool.start("a", seconds=ENDLESS)
        await asyncio.sleep(milliseconds / 1000)
        search.task.cancel()
        await asyncio.wait([search.task], timeout=PATIENCE)
        assert search.task.cancelled()


@pytest.mark.parametrize("limit", ["_IDLE_SECONDS", "_RETIRE_AFTER_SECONDS"])
async def test_a_worker_is_not_kept_for_ever_nor_after_a_very_long_search(pool, monkeypatch, limit):
    monkeypatch.setattr(workers, limit, 0.1)
    search = pool.start("a", seconds=ENDLESS)
    await search.in_the_last_lane()
    worker = await search.finish()
    await eventually(lambda: not is_running(worker))
    assert await pool.short() != worker


async def test_a_worker_killed_at_work_fails_that_job_alone(pool, caplog):
    search = pool.start("a", seconds=ENDLESS)
    await search.in_the_last_lane()
    code = kill(*search.starts())
    with pytest.raises(Refused, match="search_failed"):
        await search.answer()
    assert await pool.short("a") not in search.starts()
    assert caplog.messages == [f"a search failed: its worker ended with code {code}"]


async def test_a_worker_killed_while_idle_fails_no_job(pool):
    worker = await pool.short()
    kill(worker)
    await eventually(lambda: not any(idle.is_alive for idle in pool.workers._pool._idle))
    assert await pool.short() != worker


async def test_a_stopped_worker_is_given_up(pool, monkeypatch):
    worker = await pool.short()
    freeze(worker)
    monkeypatch.setattr(worker_process, "_SILENT_SECONDS", 0.1)
    with pytest.raises(Refused, match="search_failed"):
        await pool.short()
    assert not is_running(worker)


async def test_an_error_in_a_search_is_logged(pool, caplog):
    with pytest.raises(Refused, match="search_failed"):
        await pool.start("a", fails=True).answer()
    assert "RuntimeError: the search is broken" in caplog.text
    assert is_running(await pool.short("a"))


@pytest.mark.parametrize(
    "command",
    [
        ("/no/such/python",),
        (sys.executable, "-c", "import missing"),
        (sys.executable, "-c", "print('hello')"),
    ],
)
async def test_a_worker_that_cannot_start_fails_one_job(pool, monkeypatch, caplog, command):
    with monkeypatch.context() as broken:
        broken.setattr(workers, "_WORKER", command)
        with pytest.raises(Refused, match="search_failed"):
            await pool.short()
    assert is_running(await pool.short())
    assert len([record for record in caplog.records if record.name == "flutdoor"]) == 1


async def test_closing_ends_every_worker_and_starts_no_more(pool, caplog):
    busy, waiting, _ = await pool.three_long_searches()
    idle = await pool.short()
    await pool.workers.close()
    assert not any(map(is_running, (idle, *busy.starts())))
    for search in (busy, waiting, pool.start("d")):
        with pytest.raises(Refused, match="search_failed"):
            await search.answer()
    assert len(waiting.starts()) == 1
    assert not caplog.messages


async def test_no_worker_outlives_a_killed_parent(tmp_path):
    busy, idle = Search(tmp_path / "busy"), Search(tmp_path / "idle")
    with running([sys.executable, "-c", PARENT, busy.path, idle.path]):
        await busy.in_the_last_lane()
        await eventually(idle.starts)
    await eventually(lambda: not any(map(is_running, busy.starts() + idle.starts())))


async def test_a_service_starts_workers_when_it_needs_them_and_ends_them_as_it_closes(world):
    await world.start()
    assert not workers_of(os.getpid())
    puzzle = world.store.boards.get("standard").puzzle
    verdict = await world.service.workers.run(SolveJob(puzzle, PATIENCE), Verdict, "a")
    assert verdict.solvable
    await world.service.referee.look(new_game(world.store, "normal", "Drip"))
    await eventually(lambda: world.store.games.get(1).moves)
    assert workers_of(os.getpid())
    await world.stop()
    assert not workers_of(os.getpid())
