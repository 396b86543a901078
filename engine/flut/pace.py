"""Who may pour when, and what falls due as time passes. The time is always passed in."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from engine.errors import Refused
from engine.fields import Field
from engine.flut.game import Game
from engine.flut.rules import RESIGN, TIMEOUT, Settings

PAUSE = timedelta(hours=12)
DOUBLE_AFTER_DAYS = 3
_CLOCK_TOLERANCE = timedelta(minutes=5)


class ComputerTurn(NamedTuple):
    seat: int
    pours: int


def expected_turns(settings: Settings) -> int:
    """Turns for each player in a typical game; a fit to simulated games."""
    return max(3, round((1.1 * settings.width * settings.height + 4) / settings.players))


class Schedule:
    """The pace rules in one time zone; None is the system's."""

    def __init__(self, zone: tzinfo | None) -> None:
        self.zone = zone

    def day(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def midnight_after(self, moment: datetime) -> datetime:
        return datetime.combine(self.day(moment) + timedelta(days=1), time(), self.zone).astimezone(UTC)

    def pours_left(self, game: Game, seat: int, now: datetime) -> int:
        able = _able(game)
        if seat not in able:
            return 0
        if game.pace == "turns" or len(able) == 1 or all(game.seat(other).computer for other in able):
            return int(seat == _next_in_rotation(game, able))
        pours = _pour_times(game, seat)
        today = self.day(now)
        earlier = [at for at in pours if self.day(at) < today]
        poured_today = len(pours) - len(earlier)
        if pours and (now < pours[-1] or (not poured_today and now < pours[-1] + PAUSE)):
            return 0
        last_turn = self.day(earlier[-1] if earlier else game.started or now)
        allowance = 2 if (today - last_turn).days >= DOUBLE_AFTER_DAYS else 1
        return max(0, allowance - poured_today)

    def awaited(self, game: Game, now: datetime) -> list[int]:
        return [seat for seat in _able(game) if self.pours_left(game, seat, now)]

    def waits_for(self, game: Game, seat: int, now: datetime) -> bool:
        """Also true when only computers, which move once someone looks, stand before the seat."""
        able = _able(game)
        callers = [other for other in able if not game.seat(other).computer]
        if game.pace == "turns" and seat in callers:
            return seat == _next_in_rotation(game, callers)
        return bool(self.pours_left(game, seat, now))

    def next_pour(self, game: Game, seat: int, now: datetime) -> datetime | None:
        """When a Daily seat that has had its turn may pour again."""
        if game.pace != "daily" or seat not in _able(game) or self.pours_left(game, seat, now):
            return None
        pours = _pour_times(game, seat)
        return max(pours[-1] + PAUSE, self.midnight_after(pours[-1])) if pours else None

    def deadlines(self, game: Game) -> dict[int, datetime]:
        """When each caller on the clock times out."""
        able = _able(game)
        if game.pace == "turns" or len(able) == 1:
            since = {_next_in_rotation(game, able): game.last_event} if able else {}
        else:
            since = {
                seat: max(_pour_times(game, seat), default=game.started or game.created) for seat in able
            }
        return {seat: at + game.time_limit for seat, at in since.items() if not game.seat(seat).computer}

    def next_change(self, game: Game, now: datetime) -> datetime | None:
        """The next moment at which the clock alone changes something."""
        if game.waiting:
            return game.created + game.time_limit
        moments = list(self.deadlines(game).values())
        if game.running and game.pace == "daily":
            moments += filter(None, (self.next_pour(game, seat, now) for seat in game.settings.seats))
            moments.append(self.midnight_after(now))
        return min((moment for moment in moments if moment > now), default=None)

    def settle(self, game: Game, now: datetime) -> Game:
        """The game after expiry and time-outs; the same object if nothing is due."""
        if game.waiting and now >= game.created + game.time_limit:
            return game.called_off("expired", now)
        while overdue := [(at, seat) for seat, at in self.deadlines(game).items() if at <= now]:
            game = game.with_move(min(overdue)[1], TIMEOUT, now)
        return game

    def pour(self, game: Game, seat: int, field: Field, now: datetime) -> Game:
        self.check_turn(game, seat, now)
        return game.with_move(seat, str(field), max(now, game.last_event))

    def check_turn(self, game: Game, seat: int, now: datetime) -> None:
        if not game.running:
            raise Refused("game_over" if game.result else "game_waiting")
        if seat not in _able(game):
            raise Refused("seat_gone" if seat in game.position.gone else "out_of_moves")
        if not self.pours_left(game, seat, now):
            raise Refused("not_your_turn" if game.pace == "turns" else "turn_used")

    def resign(self, game: Game, seat: int, now: datetime) -> Game:
        return game.with_move(seat, RESIGN, max(now, game.last_event))

    def computer_turn(self, game: Game) -> ComputerTurn | None:
        """A Daily computer is judged at the time of the last move, so it is due whenever someone looks."""
        if game.pace == "daily" and not game.moves:
            return None
        for seat in _able(game):
            if game.seat(seat).computer and (pours := self.pours_left(game, seat, game.last_event)):
                return ComputerTurn(seat, pours)
        return None

    def computer_pour(self, game: Game, seat: int, field: Field, now: datetime) -> Game:
        at = game.last_event if game.pace == "daily" else max(now, game.last_event)
        return game.with_move(seat, str(field), at)


def clock_is_behind(game: Game, now: datetime) -> bool:
    return now + _CLOCK_TOLERANCE < game.last_event


def _able(game: Game) -> list[int]:
    return game.position.able_seats() if game.running else []


def _next_in_rotation(game: Game, able: list[int]) -> int:
    last = next((move.seat for move in reversed(game.moves) if move.is_pour), 0)
    return next((seat for seat in able if seat > last), able[0])


def _pour_times(game: Game, seat: int) -> list[datetime]:
    """The seat's last three pours, which is as far back as an allowance looks."""
    return [move.at for move in game.moves if move.seat == seat and move.is_pour][-3:]
