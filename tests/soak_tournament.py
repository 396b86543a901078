"""Kills the processes that run a tournament of 16. Nothing may be paired twice, lost or doubled.

    python -m tests.soak_tournament [TOURNAMENTS [SEED]]

The soak makes the moves itself, and leaves all that follows from them to an `admin` command, a server and a
door. A kill at a random moment would seldom meet a change under way. So each waits until some process has
begun to write, and then for a random moment more.
"""

import asyncio
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from engine import passwords
from engine.club.crosstable import standings
from engine.store import commit, health, system
from engine.time import system_clock
from tests.support.caller import PATIENCE
from tests.support.processes import FLUTDOOR, Doors, door32, running
from tests.support.tournaments import NAMES, games_of_round, play_out
from tests.support.world import account, open_store, problems, resigned

ENTRANTS = NAMES[:16]
GAMES = 2 * 32  # two rounds
_FIRST_DELAY = 0.02  # seconds; the longest wait between a write and the kill, at the first try
_QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


class Soak:
    def __init__(self, folder, seed):
        self.data = folder / "data"
        self.store = open_store(self.data, system.read_clocks)
        self.totals = Counter()
        self._folder = folder
        self._rng = random.Random(seed)
        self._staged = set()
        self._seen = {}  # each game's entrants and points, as they were first found in the tournament

    async def run(self, games_at_a_time):
        for name in ENTRANTS:
            account(self.store, name)
        await self._until(lambda: self.store.tournaments.index().summaries, self._open_and_kill)
        while self.store.tournaments.get(1).state == "running":
            self._end_games(games_at_a_time)
            await self._until(lambda: not self.store.has_events(), self._referee_and_kill)
        check(self.store)
        return self.totals

    async def _until(self, is_done, work_and_kill):
        """Each try gets longer than the last, so a slow machine comes to an end too."""
        delay = _FIRST_DELAY
        while not is_done():
            assert delay < PATIENCE, "it has stalled"
            await work_and_kill(self._rng.uniform(0, delay))
            delay *= 2
            if (self.data / commit.PLAN).exists():
                self.totals["changes left half in place"] += 1
            elif self._staged_files():
                self.totals["changes cut short before their plan"] += 1
            health.try_writing(self.store)  # as the next to take the lock does, it carries a plan out
            self._check_that_nothing_is_undone()

    async def _open_and_kill(self, delay):
        words = ["admin", "tournament", "new", "Soak", "--enter", *ENTRANTS, "--start-now"]
        before = self._writes()
        with running([*FLUTDOOR, *words, "--data", self.data], cwd=self._folder, **_QUIET):
            await self._wait_for_a_write(before, delay)
        self.totals["kills"] += 1

    async def _referee_and_kill(self, delay):
        doors, before = Doors(self._folder), self._writes()
        with running([*FLUTDOOR, "serve", "--port", 0, "--data", self.data], cwd=self._folder, **_QUIET):
            door = await doors.over_pipes(door32(self._folder, "Watcher"))
            await self._wait_for_a_write(before, delay)
            door.process.kill()
        await doors.close()
        self.totals["kills"] += 2

    async def _wait_for_a_write(self, before, delay):
        give_up = time.monotonic() + PATIENCE
        while self._writes() == before and time.monotonic() < give_up:
            await asyncio.sleep(0.001)
        await asyncio.sleep(delay)

    def _writes(self):
        """Differs as soon as a game or the outbox is staged, which every change that matters here does."""
        marks = []
        for name in ("games", "outbox.json", ".outbox.json.new"):
            with suppress(FileNotFoundError):
                marks.append((name, (self.data / name).stat().st_mtime_ns))
        return marks

    def _staged_files(self):
        """Those that are new since the last look. Old ones stay, as they would on a real board."""
        staged = {(path, path.stat().st_mtime_ns) for path in self.data.rglob(".*.new")}
        new, self._staged = staged - self._staged, staged
        return new

    def _end_games(self, count):
        unfinished = [game for game in games_of_round(self.store, 1) if game.running]
        assert unfinished, "a round is over, and nothing follows"
        for game in self._rng.sample(unfinished, min(count, len(unfinished))):
            if self._rng.random() < 0.2:
                play_out(self.store, game, system_clock(), self._rng.choice)
            else:
                resigned(self.store, game, game.people[self._rng.choice((1, 2))].name, now=system_clock())

    def _check_that_nothing_is_undone(self):
        assert problems(self.store) == []
        if not self.store.tournaments.index().summaries:
            assert not self.store.indexes.games().last, "games without their tournament"
            return
        fixtures = {fixture.game: fixture for fixture in self.store.tournaments.get(1).fixtures()}
        for game, seen in self._seen.items():
            assert fixtures[game].entrants == seen.entrants, "a round was paired again"
            assert seen.points in (None, fixtures[game].points), "a result has changed"
        self._seen = fixtures


def check(store):
    """Once it is finished. A complaint begins with what is wrong: pairing, result, notice or badge."""
    tournament = store.tournaments.get(1)
    _check_pairings(store, tournament)
    _check_results(store, tournament)
    for standing in standings(tournament):
        _check_notices(store, standing)
    _check_badges(store, tournament)


def _check_pairings(store, tournament):
    on_disk = [game.id for game in store.indexes.all_games()]
    fixtures = list(tournament.fixtures())
    assert sorted(fixture.game for fixture in fixtures) == on_disk, "pairing: games that no round lists"
    assert len({fixture.entrants for fixture in fixtures}) == len(fixtures) == GAMES, (
        "pairing: a pair met again"
    )


def _check_results(store, tournament):
    points, games_rated = Counter(), Counter()
    for game in store.indexes.all_games():
        games_rated.update(person.id for person in game.people.values())
        for seat in game.result.winners:
            points[game.people[seat].id] += 2 // len(game.result.winners)
    ratings = store.indexes.ledger().ratings["turns"]
    for standing in standings(tournament):
        id = standing.entrant.seat.person.id
        assert standing.points == points[id], "result: the table differs from the games"
        assert ratings[id].games == games_rated[id], "result: not rated once"
        places = [trophy.place for trophy in store.tournaments.trophies(id)]
        assert places == [place for place in (1, 2, 3) if place == standing.place], (
            "result: the trophies differ from the table"
        )


def _check_notices(store, standing):
    """A notice replaces an earlier one on the same matter, but the numbers show how many were sent."""
    notices = store.inboxes.notices(standing.entrant.seat.person.id)
    told = [(notice.kind, notice.figure) for notice in notices if "tournament" in notice.kind]
    assert told == [("tournament_round", 2), ("tournament_result", standing.place)], "notice: lost"
    if any(notice.kind.endswith("_lost") for notice in notices):  # a record may rightly be lost twice
        return
    sent = max(notice.number for notice in notices)
    assert sent == len(notices) + 1, "notice: lost or doubled"  # the first round's is replaced


def _check_badges(store, tournament):
    ids = [standing.entrant.seat.person.id for standing in standings(tournament)]
    held = {id: store.badges.held(id) for id in ids}
    for id in ids:
        notices = [notice for notice in store.inboxes.notices(id) if notice.kind == "badge"]
        told = [name for notice in notices for name in notice.text.split()]
        assert sorted(told) == sorted(held[id]), "badge: not told once"
    assert [id for id in ids if "champion" in held[id]] == ids[:1], "badge: the winner's"
    store.badges.rebuild()
    assert held == {id: store.badges.held(id) for id in ids}, "badge: one was lost"


async def soak(folder, tournaments, seed):
    totals = Counter()
    for number in range(tournaments):
        board = folder / str(number)
        board.mkdir()
        totals += await Soak(board, seed + number).run(games_at_a_time=4)
    return totals


if __name__ == "__main__":
    passwords._COST = (16, 1, 1)
    tournaments, seed = [*map(int, sys.argv[1:]), *(10, 1)[len(sys.argv) - 1 :]]
    with tempfile.TemporaryDirectory() as scratch:
        print("Nothing was lost or doubled:", dict(asyncio.run(soak(Path(scratch), tournaments, seed))))
