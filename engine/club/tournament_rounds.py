"""A tournament under way: its games, what they score, and what happens when a round's time is up."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from random import Random

from msgspec.structs import replace

from engine.club import crosstable, pairing
from engine.club.crosstable import DRAW, WIN
from engine.club.pairing import Pairing
from engine.club.tournament import Fixture, Round, Tournament
from engine.flut import fast_start
from engine.flut.game import Game, Proposal, Seat
from engine.flut.pace import Schedule
from engine.flut.rules import TIMEOUT

# From a fast start a game has about 21 pours, and two callers who each call once a day make two a day.
ROUND_DAYS = 14
POUR_DAYS = 4

Games = Mapping[int, Game]  # a tournament's, by number; one that cannot be read is missing
_NOTHING = (0, 0)
_POINTS_BY_WINNERS: dict[tuple[int, ...], tuple[int, int]] = {(1,): (WIN, 0), (2,): (0, WIN)}


# Pairing


def next_pairing(tournament: Tournament, sitting_out: Collection[int], rng: Random) -> Pairing:
    still_in = [standing for standing in crosstable.standings(tournament) if not standing.entrant.left]
    order = [standing.number for standing in still_in if standing.number not in sitting_out]
    if not tournament.rounds:
        rng.shuffle(order)
    earlier = Pairing(
        pairs=[fixture.entrants for fixture in tournament.fixtures()],
        byes=[number for one_round in tournament.rounds for number in one_round.byes],
    )
    return pairing.pair_round(len(tournament.entrants), order, earlier)


def both_games(one: Seat, other: Seat, rng: Random) -> tuple[Proposal, Proposal]:
    """From one start with the seats swapped, which evens out any edge that it gives."""
    first = Proposal(fast_start.SETTINGS, "turns", POUR_DAYS, (one, other), fast_start.deal(rng))
    return first, replace(first, seats=(other, one))


def is_last_round(tournament: Tournament) -> bool:
    return len(tournament.rounds) >= pairing.rounds_for(len(tournament.entrants))


# Results


def with_results(tournament: Tournament, games: Games) -> Tournament:
    """The present round follows its games. An earlier one changes only where the sysop has voided a game."""
    *closed, present = tournament.rounds
    rounds = [_without_void_games(one_round, games) for one_round in closed]
    fixtures = [_scored(fixture, games.get(fixture.game)) for fixture in present.fixtures]
    return replace(tournament, rounds=(*rounds, replace(present, fixtures=tuple(fixtures))))


def _without_void_games(closed: Round, games: Games) -> Round:
    fixtures = []
    for fixture in closed.fixtures:
        game = games.get(fixture.game)
        fixtures.append(_scored(fixture, game) if game and _is_void(game) else fixture)
    return replace(closed, fixtures=tuple(fixtures))


def _scored(fixture: Fixture, game: Game | None) -> Fixture:
    if not game:
        return fixture
    unscored = Fixture(fixture.game, fixture.entrants)
    if not game.result:
        return unscored
    if not game.was_played_out or _is_void(game):
        return replace(unscored, points=_NOTHING)
    points = _POINTS_BY_WINNERS.get(game.result.winners, (DRAW, DRAW))
    if not game.moves[-1].is_pour:  # given up, when the buckets say little
        return replace(unscored, points=points)
    first, second = game.result.scores
    return replace(unscored, points=points, buckets=(first, second))


def _is_void(game: Game) -> bool:
    return game.result is not None and game.result.excluded == "void"


# The end of a round


def round_ends(tournament: Tournament, schedule: Schedule) -> datetime:
    """At the latest. As in a game, time in which the board was down is given back."""
    return schedule.after(tournament.rounds[-1].started, timedelta(days=ROUND_DAYS))


def next_deadline(tournament: Tournament, schedule: Schedule) -> datetime | None:
    if tournament.state == "open":
        return tournament.starts
    if tournament.state == "running":
        return round_ends(tournament, schedule)
    return None


def ended_on_time(game: Game, now: datetime) -> Game:
    """When the round is over, the caller who has taken longer loses. Rivals are left to finish."""
    able = game.position.able_seats()
    time_taken = {seat: timedelta(0) for seat in game.people if seat in able}
    if not game.running or not time_taken:
        return game
    since = game.created
    for move in game.moves:
        if move.seat in time_taken:
            time_taken[move.seat] += move.at - since
        since = move.at
    last_to_pour = game.moves[-1].seat if game.moves else None
    awaited = next((seat for seat in able if seat != last_to_pour), able[0])
    if awaited in time_taken:
        time_taken[awaited] += now - since
    slower = max(time_taken, key=time_taken.__getitem__)
    return game.with_move(slower, TIMEOUT, max(now, game.last_event))


def is_round_over(tournament: Tournament, games: Games, time_is_up: bool) -> bool:
    """A game that cannot be read is awaited while there is time, since the sysop may mend it."""
    undecided = [fixture.game for fixture in tournament.rounds[-1].fixtures if fixture.points is None]
    if time_is_up:
        return not any(id in games for id in undecided)
    return not undecided


def with_round_closed(tournament: Tournament, games: Games) -> Tournament:
    """No-shows are out, and keep nothing of this round: two of them would have won a game each."""
    *earlier, present = tournament.rounds
    absent = [number for number in tournament.callers if _is_no_show(number, present, games)]
    fixtures = []
    for fixture in present.fixtures:
        by_seat = zip(fixture.entrants, fixture.points or _NOTHING, strict=True)
        first, second = (0 if number in absent else points for number, points in by_seat)
        fixtures.append(replace(fixture, points=(first, second)))
    byes = [number for number in present.byes if number not in absent]
    tournament = replace(tournament, rounds=(*earlier, Round(present.started, tuple(fixtures), tuple(byes))))
    for number in absent:
        tournament = tournament.with_entrant_out(number, "absent")
    return tournament


def _is_no_show(number: int, one_round: Round, games: Games) -> bool:
    """Has run out of time, and has done nothing else in any game of the round."""
    own_moves = set()
    for fixture in one_round.fixtures:
        if number in fixture.entrants and fixture.game in games:
            seat = fixture.entrants.index(number) + 1
            own_moves |= {move.move for move in games[fixture.game].moves if move.seat == seat}
    return own_moves == {TIMEOUT}
