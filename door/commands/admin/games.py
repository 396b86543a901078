"""The admin tasks on Flut games and ratings."""

from collections.abc import Iterable

from door.commands.admin.console import NAMES_WIDTH, Console
from engine.flut.game import Game
from screens.text import describe


def list_games(console: Console, ended_too: bool) -> None:
    """List unfinished Flut games, or --all."""
    games: Iterable[Game]
    if ended_too:
        games = console.store.indexes.all_games()
    else:
        listed, _ = console.store.games.readable(console.store.indexes.games().unfinished)
        games = [game for game in listed if not game.result]
    for game in games:
        day = console.wording.date(game.last_event)
        size = describe.size(game.settings)
        console.say(f"{game.id:>5} {_state(game):<9} {day} {size:<5} {game.pace} {_players(console, game)}")


def end(console: Console, id: int) -> None:
    """End a game without a result."""
    game = console.store.games.get(id)
    console.confirm(f"End game {id} ({_players(console, game)}) without a result?")
    console.deeds.end_game(id)
    console.done(f"Game {id} has ended.")


def void(console: Console, id: int) -> None:
    """Take a game's result out of the ratings, the Hall and the news."""
    game = console.store.games.get(id)
    game.voided()  # refuses, before asking, a game that has no such result
    console.confirm(f"Void the result of game {id} ({_players(console, game)})?")
    console.deeds.void_game(id)
    console.done(f"Game {id} is void, and the ratings are worked out without it.")


def reopen(console: Console, id: int) -> None:
    """Undo a time-out or an expiry, and start the game's time limit afresh."""
    game = console.store.games.get(id)
    game.with_time_out_undone(console.now())  # refuses, before asking, a game in which nobody ran out of time
    console.confirm(f"Reopen game {id} ({_players(console, game)})?")
    console.deeds.reopen_game(id)
    if game.clock:
        console.done(f"Game {id} goes on. It is a live game, so its players must come at once.")
    else:
        console.done(f"Game {id} goes on, with {game.limit_days} days for the next move.")


def start_season(console: Console) -> None:
    """Crown the leaders and start the ratings afresh."""
    season = console.store.indexes.standings().season
    console.confirm(f"End season {season} and start all ratings afresh?")
    console.store.indexes.start_season(console.now())
    console.done(f"Season {season + 1} has begun.")


def _state(game: Game) -> str:
    if game.result:
        return game.result.excluded or game.result.ending
    return "running" if game.running else "waiting"


def _players(console: Console, game: Game) -> str:
    return describe.seat_names(console.wording, game.seats, NAMES_WIDTH)
