"""Tournaments through real calls."""

import asyncio
from datetime import timedelta

import pytest
from msgspec.structs import replace

from engine.club.accounts import Preferences
from engine.club.identity import HostIdentity
from engine.service import referee
from engine.store import system
from engine.time import system_clock
from tests.support.processes import door32, exit_code
from tests.support.tournaments import NAMES, decide_round, games_of_round, opened, started
from tests.support.world import START, account, deliver_events, eventually, finish, new_game, open_store


def without_animation(store, user):
    return store.users.update(user.id, lambda user: replace(user, preferences=Preferences(animation=False)))


async def play_to_its_end(caller, store, game, user):
    """From the board to the page that tells the result, against a rival."""
    seat = game.seat_of(user.id)

    def awaited_or_over():
        latest = store.games.get(game.id)
        return latest.result or store.schedule.awaited(latest, system_clock()) == [seat]

    while True:
        await eventually(awaited_or_over)
        game = store.games.get(game.id)
        if game.result:
            return await caller.see(f"end of game {game.id}")
        await caller.see("Your turn")
        bucket = max(game.position.legal_pours(seat), key=lambda field: game.position[field].thirds)
        await caller.press(str(bucket), f"Pour: {bucket}")
        caller.type("\r")
        await eventually(lambda game=game: store.games.get(game.id).moves != game.moves)
        await caller.quiet(0.03)


async def test_a_lone_caller_opens_one_and_sees_it_to_its_end_with_nothing_but_doors(tmp_path, doors):
    store = open_store(doors.data, system.read_clocks)
    drip = store.users.admit(HostIdentity("bbs", "Drip", "Test Caller", 7), system_clock())
    without_animation(store, drip)
    caller = await doors.over_pipes(door32(tmp_path, "Drip"))
    await caller.press("ftn\r", "Drip Cup", "Open for entry")
    await caller.press("sy", "All play all", "Pip the Tadpole")
    caller.process.kill()

    caller = await doors.over_pipes(door32(tmp_path, "Drip"))
    await caller.press("ft\rg", "Your games")
    played, *others = [game for game in games_of_round(store, 1) if game.seat_of(drip.id)]
    await caller.press("1\r", f"game {played.id}")
    await play_to_its_end(caller, store, played, drip)
    await caller.press("q", "Your games")
    for number, game in enumerate(others, 2):
        await caller.press(f"{number}\r", f"game {game.id}", "Your turn")
        await caller.press("r", "Yes")
        caller.type("y")
        await eventually(lambda game=game: store.games.get(game.id).result)
        caller.type("q")
        await caller.see_one_of("Your games", "Golden Bucket")
    await caller.see("Golden Bucket", "You finished in place")
    await caller.press("qqqq", "Goodbye")
    assert await exit_code(caller.process) == 0
    assert all(game.was_played_out for game in games_of_round(store, 1))
    assert "wins Drip Cup" in " ".join((doors.data / "bulletins/news.txt").read_text().split())


async def test_doors_that_start_together_hold_one_monthly_tournament(tmp_path, doors):
    config = tmp_path / "config.toml"
    config.write_text("monthly_tournament = true")
    files = [door32(tmp_path, name, number) for number, name in enumerate(NAMES[:3], 2)]
    callers = [await doors.over_pipes(file, "--config", config) for file in files]
    await asyncio.gather(*(caller.press("ft", "Open for entry", "Cup 2") for caller in callers))
    assert len(list((doors.data / "tournaments").glob("*.json"))) == 1


async def test_there_is_no_monthly_tournament_unless_the_config_asks(world):
    await (await world.call("Drip")).press("ft", "No tournament yet")
    await world.stop()
    assert world.store.tournaments.index().summaries == ()


async def test_callers_who_never_meet_play_one_out_over_days(world):
    """The server makes no rounds here, so all is done when somebody calls."""

    async def call(name, keys, *texts):
        without_animation(world.store, account(world.store, name))
        caller = await world.call(name)
        await caller.press(keys, *texts)
        return caller

    host = await call("Ada", "ftnt", "Title:")
    await host.press("@X0F|07 {name}\r", "< @X0F|07 {name}")
    await host.press("d\r", "Starts 2026-03-31")
    await host.hang_up()
    for name in ("Bea", "Cid", "Dot"):
        world.now += timedelta(days=1)
        await (await call(name, "ft\re", "@X0F|07 {name}", "You are in.")).hang_up()

    world.now += timedelta(days=6)
    for name, turns in (("Ada", 3), ("Bea", 4)):  # Cid and Dot never call again
        caller = await call(name, "", "Main menu")
        await eventually(lambda: world.store.tournaments.get(1).rounds)
        await caller.press("ft\r", f"Your turn in {turns} games")
        for left in reversed(range(turns)):
            await caller.press("x", "Flut: game", "Your turn")
            game = world.store.games.get(int(caller.text.partition("Flut: game")[2].split()[0]))
            bucket = min(
                game.position.legal_pours(len(game.moves) + 1), key=lambda at: game.position[at].thirds
            )
            await caller.press(f"{bucket}\r", "Waiting for")
            await caller.press("q", f"Your turn in {left} game" if left else "Nothing waits for you")
        await caller.hang_up()

    world.now += timedelta(days=4)
    caller = await call("Bea", "", "Main menu")
    await eventually(lambda: world.store.tournaments.get(1).is_over)
    await caller.press("ft\r", "The Golden Bucket is yours!", "place 1 of 4")
    await caller.press("\r", "Won by Bea", "away")
    await caller.press("qqqqn", "Bea wins @X0F|07 {name}, ahead of Ada.")
    await eventually(lambda: "Bea@net wins" in (world.data / "bulletins/news.txt").read_text())
    assert "@X0F" not in (world.data / "bulletins/news.txt").read_text()


async def test_a_server_starts_one_and_plays_its_rivals_with_nobody_on(world, monkeypatch):
    monkeypatch.setattr(referee, "ROUND_SECONDS", 0.05)
    opened(world.store, "Ada", "Bea", now=START - timedelta(days=7))
    await world.start()
    world.service.referee.start_rounds()
    await eventually(lambda: any(fixture.points for fixture in world.store.tournaments.get(1).fixtures()))
    assert not any(game.people for game in games_of_round(world.store, 1) if game.result)


async def test_the_screen_follows_a_tournament_from_its_entry_to_its_podium(world):
    opened(world.store, *NAMES[:4])
    caller = await world.call("Drip")
    await caller.press("ft\re", "5 players", "You are in.")
    await caller.press("w", "4 players", "Press E")
    world.now += timedelta(days=7)
    await caller.see("All play all")
    await caller.press("2\r", "Bea", "since")
    await caller.press("qg3\r", "Flut: game 3")
    await caller.press("qq", "All play all")
    decide_round(world.store, 1, NAMES, world.now)
    await caller.see("Ada lifts the Golden Bucket.")


async def test_withdrawing_from_one_under_way_asks_first(world):
    started(world.store, "Drip", *NAMES[:3])
    caller = await world.call("Drip")
    await caller.press("ft\r", "Your turn in 3 games")
    await caller.press("w", "resign all your games")
    await caller.press("y", "left")
    assert not any(game.running for game in games_of_round(world.store, 1, "Drip"))


async def test_a_host_calls_it_off_and_cannot_open_another_that_day(world):
    host, other = await world.call("Drip"), await world.call("Drop")
    await host.press("ftn\r", "Open for entry", "Call off")
    await other.press("ft\re", "You are in.")
    await host.press("c", "Call this tournament off?")
    await host.press("y", "No tournament yet")
    await other.see("That tournament is called off.")
    await host.press("n", "one tournament a day")


async def test_the_end_of_a_season_is_news(world):
    finish(world.store, new_game(world.store, "Drip", "Drop"))
    world.store.indexes.start_season(START + timedelta(hours=1))
    deliver_events(world.store)
    champion = world.store.indexes.standings().champions[0].rating.person.name
    await (await world.call("Drip")).press("n", f"Season 1 belongs to {champion}", "all ratings start afresh")


@pytest.mark.parametrize("size", [6, 18])
async def test_its_screens_open_within_the_byte_budget(world, size):
    started(world.store, *NAMES[:size])
    while not decide_round(world.store, 1, NAMES).is_over:
        continue
    winner = world.store.tournaments.summary(1).podium[0].person.name  # the lot decides among the unbeaten
    caller = await world.call(winner)
    await caller.press("f", "Watch games")
    for keys, text in (("t", "Finished"), ("\r", "is yours!"), ("\r", f"Won by {winner}")):
        await caller.quiet(0.05)
        before = len(caller.received)
        await caller.press(keys, text)
        await caller.quiet(0.05)
        assert len(caller.received) - before <= 2400, text
