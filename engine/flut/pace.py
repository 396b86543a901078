"""Who may pour when, and what falls due as time passes. The time is always passed in.

In Turns the seats pour in rotation. In Daily each has one turn a calendar day, in any order.
A live game is Turns with a clock in place of the limit in days.
"""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from enum import Enum, auto
from typing import NamedTuple

from engine.errors import Refused
from engine.fields import Field
from engine.flut.clock import MOVE_DELAY, REDRAW_DELAY, Times, time_to_show
from engine.flut.game import Game
from engine.flut.rules import RESIGN, TIMEOUT, Position, thirds_in
from engine.time import EARLIEST, Pause, deadline

DAILY_REST = timedelta(hours=12)  # between one day's turn and the next
DOUBLE_AFTER_DAYS = 3
RESTING_AFTER = timedelta(days=7)
_CLOCK_TOLERANCE = timedelta(minutes=5)


class ComputerTurn(NamedTuple):
    seat: int
    pours: int


class Whereabouts(Enum):
    """Of the caller whose clock runs."""

    AT_THE_BOARD = auto()
    ELSEWHERE = auto()  # on another screen
    HUNG_UP = auto()
    SHUT_OUT = auto()  # they call the server, and it is down


def expected_turns(first: Position) -> int:
    """Turns for each player in a typical game from this first position; a fit to simulated games."""
    pours_from_empty = 1.1 * len(first.cells) + 4
    pours_saved = 0.8 * sum(map(thirds_in, first.cells))
    return max(3, round((pours_from_empty - pours_saved) / first.settings.players))


def clock_is_behind(game: Game, now: datetime) -> bool:
    return now + _CLOCK_TOLERANCE < game.last_event


def is_resting(game: Game, now: datetime) -> bool:
    """A game against the computer that has been left lying. It can go on, but asks for nothing."""
    return game.running and game.is_solo and now >= game.last_event + RESTING_AFTER


class Schedule:
    """The pace rules in one time zone (None is the system's).

    Limits in days stand still in the `pauses`. A live turn begins again if the board has `restarted` since.
    """

    def __init__(
        self, zone: tzinfo | None, pauses: Sequence[Pause] = (), restarted: datetime = EARLIEST
    ) -> None:
        self.zone = zone
        self._pauses = pauses
        self._restarted = restarted

    def day(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def midnight_after(self, moment: datetime) -> datetime:
        next_day = self.day(moment) + timedelta(days=1)
        return datetime.combine(next_day, time(), self.zone).astimezone(UTC)

    def after(self, start: datetime, limit: timedelta) -> datetime:
        """When a time limit that is not a game's has run out."""
        return deadline(start, limit, self._pauses)

    # Whose turn it is

    def pours_left(self, game: Game, seat: int, now: datetime) -> int:
        able = _able_seats(game)
        if seat not in able:
            return 0
        only_computers = all(game.seat(other).computer for other in able)
        if game.pace == "turns" or len(able) == 1 or only_computers:
            return 1 if seat == _next_in_rotation(game, able) else 0
        return self._daily_pours_left(game, seat, now)

    def awaited(self, game: Game, now: datetime) -> list[int]:
        return [seat for seat in _able_seats(game) if self.pours_left(game, seat, now)]

    def waits_for(self, game: Game, seat: int, now: datetime) -> bool:
        """Also true when only computers, which move once someone looks, stand before the seat."""
        callers = [other for other in _able_seats(game) if not game.seat(other).computer]
        if game.pace == "turns" and seat in callers:
            return seat == _next_in_rotation(game, callers)
        return self.pours_left(game, seat, now) > 0

    def next_pour(self, game: Game, seat: int, now: datetime) -> datetime | None:
        """When a Daily seat that has had its turn may pour again."""
        if game.pace != "daily" or seat not in _able_seats(game) or self.pours_left(game, seat, now):
            return None
        pours = _latest_pours(game, seat)
        if not pours:
            return None
        return max(pours[-1] + DAILY_REST, self.midnight_after(pours[-1]))

    def check_turn(self, game: Game, seat: int, now: datetime) -> None:
        game.check_running()
        if seat in game.position.gone:
            raise Refused("seat_gone")
        if not game.position.can_pour(seat):
            raise Refused("out_of_moves")
        if self.pours_left(game, seat, now):
            return
        if game.pace == "turns":
            raise Refused("not_your_turn")
        raise Refused("turn_used")

    def computer_turn(self, game: Game) -> ComputerTurn | None:
        """A Daily computer is judged at the time of the last move, so it is due whenever someone looks."""
        if game.pace == "daily" and not game.moves:
            return None
        for seat in _able_seats(game):
            if game.seat(seat).computer:
                pours = self.pours_left(game, seat, game.last_event)
                if pours:
                    return ComputerTurn(seat, pours)
        return None

    # Moves. None is dated before the one that it follows, even if the clock has been set back.

    def pour(self, game: Game, seat: int, field: Field, now: datetime) -> Game:
        self.check_turn(game, seat, now)
        return self._move(game, seat, str(field), max(now, game.last_event))

    def resign(self, game: Game, seat: int, now: datetime) -> Game:
        return self._move(game, seat, RESIGN, max(now, game.last_event))

    def computer_pour(self, game: Game, seat: int, field: Field, now: datetime) -> Game:
        at = game.last_event if game.pace == "daily" else max(now, game.last_event)
        return self._move(game, seat, str(field), at)

    def _move(self, game: Game, seat: int, move: str, at: datetime) -> Game:
        after = game.with_move(seat, move, at)
        if not game.is_on_the_clock:
            return after
        return after.with_times(_times_after_move(game, after, self.times(game)))

    # The live clock

    def times(self, game: Game) -> Times:
        """As stored, unless the board has been down since, or the sysop has undone a time-out."""
        assert game.times, "only a live game that has begun has any"
        fresh_start = max(self._restarted, game.reopened or EARLIEST)
        if game.running and fresh_start > game.times.changed:
            return game.times.restarted(fresh_start)
        return game.times

    def seat_on_the_clock(self, game: Game) -> int | None:
        """The caller whose turn it is in a live game. Computers have no clock."""
        if not game.is_on_the_clock:
            return None
        seat = _next_in_rotation(game, _able_seats(game))
        return seat if seat in game.people else None

    def attended(self, game: Game, whereabouts: Whereabouts | None, now: datetime) -> Game:
        """Holds or releases the clock for the caller whose turn it is. The same object if that is no news."""
        seat = self.seat_on_the_clock(game)
        if not seat:
            return game
        times = before = self.times(game)
        if whereabouts is Whereabouts.AT_THE_BOARD:
            times = times.released(seat, now + REDRAW_DELAY)
        elif whereabouts is Whereabouts.HUNG_UP:
            times = times.held(seat, now)
        elif whereabouts is Whereabouts.SHUT_OUT and times.runs_from < now + 2 * MOVE_DELAY:
            times = times.restarted(now)
        return game if times is before else game.with_times(times)

    # Time limits

    def expiry(self, game: Game) -> datetime:
        """When a game that is still not full is called off."""
        return self._deadline(game, game.created)

    def deadlines(self, game: Game) -> dict[int, datetime]:
        """When each caller who is awaited times out. A computer never does."""
        if game.clock:
            seat = self.seat_on_the_clock(game)
            return {seat: self.times(game).flag_falls(seat)} if seat else {}
        able = _able_seats(game)
        if not able or game.is_solo:  # a computer waits for ever
            return {}
        if game.pace == "turns" or len(able) == 1:
            clocks = {_next_in_rotation(game, able): game.last_event}
        else:
            start = game.started or game.created
            clocks = {seat: max(_latest_pours(game, seat), default=start) for seat in able}
        return {seat: self._deadline(game, since) for seat, since in clocks.items() if seat in game.people}

    def next_deadline(self, game: Game) -> datetime | None:
        if game.waiting:
            return self.expiry(game)
        return min(self.deadlines(game).values(), default=None)

    def is_overdue(self, game: Game, now: datetime) -> bool:
        is_within_days = game.pace == "turns" and not game.clock and now < game.last_event + game.time_limit
        if is_within_days:  # spares most moves the rest
            return False
        due = self.next_deadline(game)
        return due is not None and due <= now

    def settle(self, game: Game, now: datetime) -> Game:
        """The game after expiry and time-outs; the same object if nothing is due."""
        while self.is_overdue(game, now):
            if game.waiting:
                return game.called_off("expired", now)
            deadlines = self.deadlines(game)
            longest_overdue = min(deadlines, key=deadlines.__getitem__)
            game = self._move(game, longest_overdue, TIMEOUT, now)
        return game

    def next_change(self, game: Game, now: datetime) -> datetime | None:
        """The next moment at which the clock alone changes something."""
        moments = [self.next_deadline(game)]
        if game.is_on_the_clock and self.times(game).held_from:
            moments.append(self.times(game).runs_from)
        if game.running and game.pace == "daily":
            moments += [self.next_pour(game, seat, now) for seat in game.settings.seats]
            moments.append(self.midnight_after(now))
        return min((moment for moment in moments if moment and moment > now), default=None)

    def _deadline(self, game: Game, since: datetime) -> datetime:
        start = max(since, game.reopened or since)
        return deadline(start, game.time_limit, self._pauses)

    def _daily_pours_left(self, game: Game, seat: int, now: datetime) -> int:
        pours = _latest_pours(game, seat)
        today = self.day(now)
        earlier = [at for at in pours if self.day(at) < today]
        poured_today = len(pours) - len(earlier)
        if pours and now < pours[-1]:  # the clock has been set back
            return 0
        if pours and not poured_today and now < pours[-1] + DAILY_REST:
            return 0
        last_turn = earlier[-1] if earlier else game.started or now
        days_away = (today - self.day(last_turn)).days
        allowance = 2 if days_away >= DOUBLE_AFTER_DAYS else 1
        return max(0, allowance - poured_today)


def _able_seats(game: Game) -> list[int]:
    return game.position.able_seats() if game.running else []


def _next_in_rotation(game: Game, able: list[int]) -> int:
    if game.origin.kind == "retry" and len(game.moves) == game.origin.moves_kept:
        return min(game.people)  # its one caller begins, even after Daily moves that kept no order
    last_to_pour = next((move.seat for move in reversed(game.moves) if move.is_pour), 0)
    return next((seat for seat in able if seat > last_to_pour), able[0])


def _times_after_move(before: Game, after: Game, times: Times) -> Times:
    assert before.clock
    move = after.moves[-1]
    flood_waves = 0
    if move.is_pour:
        times = times.after_pour(move.seat, before.clock.increment, move.at)
        flood_waves = len(before.position.waves(move.seat, Field.parse(move.move))) - 1
    if not after.running:
        return times
    next_seat = _next_in_rotation(after, _able_seats(after))
    if not move.is_pour and next_seat == _next_in_rotation(before, _able_seats(before)):
        return times  # somebody has left in the middle of another's turn
    delay = time_to_show(len(after.position.cells), flood_waves)
    is_first_pour = not _latest_pours(after, next_seat)
    return times.for_next_turn(delay, is_first_pour, move.at)


def _latest_pours(game: Game, seat: int) -> list[datetime]:
    """The times of the seat's last three pours, which is as far back as an allowance looks."""
    return [move.at for move in game.moves if move.seat == seat and move.is_pour][-3:]
