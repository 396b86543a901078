"""The referee's look at the tournaments: it has the director do what is due, and sets the rivals thinking."""

from engine.errors import Refused
from engine.service.computer_turns import ComputerTurns
from engine.service.store_threads import StoreThreads
from engine.store.errors import StoreError


async def look_at_tournaments(threads: StoreThreads, computers: ComputerTurns) -> None:
    """Takes the store's lock only if something is due."""
    store = threads.store
    if store.holds_monthly_tournament and await threads.read(store.director.is_monthly_due, threads.now()):
        await threads.write(store.director.open_monthly, threads.now())
    index = await threads.read(store.tournaments.index)
    for summary in index.unfinished:
        try:
            await _look_at(summary.id, threads, computers)
        except (Refused, StoreError) as error:  # one bad file hurts only its own tournament
            threads.report(error)


async def _look_at(id: int, threads: StoreThreads, computers: ComputerTurns) -> None:
    director = threads.store.director
    inspection = await threads.read(director.inspect, id, threads.now())
    if inspection.is_due:
        await threads.write(director.advance, id, threads.now())
        inspection = await threads.read(director.inspect, id, threads.now())
    for game in inspection.running:
        computers.play_if_due(game)
