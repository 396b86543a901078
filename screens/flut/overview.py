"""A caller's games, sorted by how much each needs them."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, datetime

from engine.club import flut_puzzles
from engine.club.accounts import User
from engine.club.attention import Need, need
from engine.flut.game import Game
from engine.store import topics
from engine.store.topics import Topic
from screens.session.call import Call
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.frame import Message


def headlines(needs: Iterable[Need], wording: Wording) -> list[str]:
    """A sentence for each kind of thing that waits for a caller, the most pressing first."""
    counts = Counter(need for need in needs if need.is_due)
    return [wording.say(f"waits.{need.name.lower()}", n=count) for need, count in sorted(counts.items())]


class Overview:
    """A screen calls `read` from its own `read`, and `settle` from its `loaded`."""

    def __init__(self, call: Call) -> None:
        self.games: list[Game] = []  # the most pressing first
        self.unreadable = 0  # how many of the caller's own games could not be read
        self._call = call
        self._as_read: list[Game] = []
        self._needs: dict[int, Need] = {}

    def read(self, waiting: Iterable[int] = ()) -> None:
        """Waits for the disk. Those of the `waiting` games that the caller could join are listed too."""
        games = self._call.store.games
        own, own_errors = games.of(self._call.user)
        own_ids = {game.id for game in own}
        others, other_errors = games.readable([id for id in waiting if id not in own_ids])
        self._as_read = own + others
        self.unreadable = len(own_errors)
        for error in own_errors + other_errors:
            self._call.service.report(error)

    async def settle(self) -> None:
        """Lets the referee do what has fallen due, and then sorts the games."""
        call = self._call
        games = [await call.service.referee.look(game) for game in self._as_read]
        games = [game for game in games if self._is_listed(game)]
        now = call.service.now()
        self._needs = {game.id: need(call.store.schedule, game, call.user, now) for game in games}
        self.games = sorted(games, key=self._place_in_list)

    def need(self, game: Game) -> Need:
        return self._needs[game.id]

    def due(self) -> list[Game]:
        return [game for game in self.games if self.need(game).is_due]

    def next_due(self, after: int) -> int | None:
        """Goes round by number, so that pressing on visits every game that waits."""
        others = [game.id for game in self.due() if game.id != after]
        later = [id for id in others if id > after]
        return min(later or others, default=None)

    def headlines(self, wording: Wording) -> list[str]:
        return headlines(self._needs.values(), wording)

    def watched(self) -> list[Topic]:
        return [topics.game(game.id) for game in self.games if not game.result]

    def alarm(self) -> datetime:
        schedule = self._call.store.schedule
        now = self._call.service.now()
        changes = [schedule.next_change(game, now) for game in self.games]
        changes.append(schedule.midnight_after(now))
        return min(moment for moment in changes if moment)

    def _is_listed(self, game: Game) -> bool:
        if game.seat_of(self._call.user.id):
            return True
        return game.waiting and bool(game.open_seats())

    def _place_in_list(self, game: Game) -> tuple[Need, bool, int]:
        """Among equals the newest result comes first, or the oldest game; but the computer can wait."""
        if game.result:
            return self.need(game), False, -game.id
        return self.need(game), game.is_solo, game.id


def puzzle_note(wording: Wording, user: User, today: date) -> Message:
    """One line on today's puzzle."""
    attempt = flut_puzzles.attempt_on(user, today)
    streak = flut_puzzles.streak(user, today)
    if attempt.solved:
        return Message(wording.say("menu.daily_done", n=streak), palette.GOOD)
    if attempt.pours or attempt.misses:
        return Message(wording.say("menu.flut_puzzle_begun"), palette.NOTICE)
    if streak:
        return Message(wording.say("menu.daily_streak", n=streak), palette.NOTICE)
    return Message(wording.say("menu.flut_puzzle"), palette.LABEL)
