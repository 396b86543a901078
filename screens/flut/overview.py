"""A caller's games, sorted by how much each needs them."""

from collections import Counter
from datetime import datetime
from enum import IntEnum

from engine.flut.game import Game
from engine.flut.pace import Schedule
from engine.store import topics
from engine.store.topics import Topic
from engine.store.users import User
from screens.session.call import Call
from screens.text.wording import Wording


class Need(IntEnum):
    TURN = 0
    INVITED = 1
    RESULT = 2  # ended, and not yet seen
    RUNNING = 3
    WAITING = 4
    OPEN = 5  # someone else's, to join
    ENDED = 6


def need(schedule: Schedule, game: Game, user: User, now: datetime) -> Need:
    seat = game.seat_of(user.id)
    if game.result:
        unseen = user.games.get(game.id, 0) <= len(game.moves)
        return Need.RESULT if unseen else Need.ENDED
    if not seat:
        return Need.OPEN
    if game.waiting:
        return Need.INVITED if game.seat(seat).invited else Need.WAITING
    return Need.TURN if schedule.waits_for(game, seat, now) else Need.RUNNING


def headlines(needs: list[Need], wording: Wording) -> list[str]:
    counts = Counter(needs)
    urgent = (Need.TURN, Need.INVITED, Need.RESULT)
    return [wording.say(f"waits.{kind.name.lower()}", n=counts[kind]) for kind in urgent if counts[kind]]


class Overview:
    def __init__(self, call: Call) -> None:
        self.games: list[Game] = []
        self.unreadable = 0
        self._call = call
        self._needs: dict[int, Need] = {}

    def read(self, others: tuple[int, ...] = ()) -> None:
        """Waits for the disk. `others` are games that may be open to join."""
        call = self._call
        self.games, errors = call.store.games.of(call.user)
        self.unreadable = len(errors)
        own = {game.id for game in self.games}
        more, more_errors = call.store.games.readable([id for id in others if id not in own])
        self.games += more
        for error in errors + more_errors:
            call.service.report(error)

    async def settle(self) -> None:
        call = self._call
        games = [await call.service.referee.look(game) for game in self.games]
        games = [game for game in games if game.seat_of(call.user.id) or (game.waiting and game.open_seats())]
        self._needs = {
            game.id: need(call.store.schedule, game, call.user, call.service.now()) for game in games
        }
        self.games = sorted(games, key=lambda game: (self.need(game), -game.id if game.result else game.id))

    def need(self, game: Game) -> Need:
        return self._needs[game.id]

    def due(self) -> list[Game]:
        return [game for game in self.games if self.need(game) <= Need.RESULT]

    def headlines(self, wording: Wording) -> list[str]:
        return headlines(list(self._needs.values()), wording)

    def watched(self) -> list[Topic]:
        return [topics.game(game.id) for game in self.games if not game.result]

    def alarm(self) -> datetime:
        schedule, now = self._call.store.schedule, self._call.service.now()
        changes = (schedule.next_change(game, now) for game in self.games)
        return min([schedule.midnight_after(now), *filter(None, changes)])
