"""Who may do what.

A `may_` function answers yes or no, so that a screen can offer a key. A `check_` function raises `Refused`
with the reason. The store calls those under its lock, so what a screen offers is never the only guard.
"""

from collections.abc import Sequence
from datetime import date

from engine.club.accounts import User
from engine.club.ignoring import ignores
from engine.errors import Refused
from engine.flut.game import Game, Seat
from engine.limits import Limits
from engine.samotnik.board import Board
from engine.samotnik.puzzle import Jump, Puzzle

# Flut


def check_start(host: User, seats: Sequence[Seat], own_games: Sequence[Game], limits: Limits) -> None:
    """A caller seats themselves and computers. Other callers can only be invited."""
    is_solo = sum(not seat.computer for seat in seats) == 1
    check_room(host, own_games, limits, is_solo)
    seated = [seat.person.id for seat in seats if seat.person and not seat.invited]
    if seated != [host.id]:
        raise Refused("no_seat")
    named = [seat.person.id for seat in seats if seat.person]
    if len(set(named)) < len(named):
        raise Refused("already_seated")


def may_join(game: Game, user_id: str) -> bool:
    return game.waiting and not is_seated(game, user_id)


def check_join(game: Game, user: User, own_games: Sequence[Game], limits: Limits) -> None:
    check_room(user, own_games, limits)
    if not game.waiting:
        raise Refused("game_started")
    if not game.seat_of(user.id) and not game.open_seats():
        raise Refused("game_full")
    if game.clock:
        check_not_in_live_game(own_games, user.id)


def check_not_in_live_game(own_games: Sequence[Game], user_id: str) -> None:
    if live_game_among(own_games, user_id):
        raise Refused("in_live_game")


def live_game_among(own_games: Sequence[Game], user_id: str) -> Game | None:
    """The one in which another caller waits for this one on the clock."""
    for game in own_games:
        if game.clock and may_resign(game, user_id) and not game.is_solo:
            return game
    return None


def is_offer(game: Game) -> bool:
    """A game for two that is meant for one guest alone, and so is off if they decline."""
    is_personal = game.origin.kind in ("challenge", "rematch") or game.clock is not None
    return is_personal and len(game.seats) == 2 and any(seat.invited for seat in game.seats)


def is_unwanted(game: Game, user: User) -> bool:
    """An invitation or an open seat from somebody whom the caller ignores."""
    return may_join(game, user.id) and any(ignores(user, person.id) for person in game.people.values())


def may_meet(one: User, other: User) -> bool:
    """Neither ignores the other."""
    return not ignores(one, other.id) and not ignores(other, one.id)


def may_be_paired(asker: User, other: User) -> bool:
    return other.id != asker.id and may_be_invited(other) and may_meet(asker, other)


def check_challenge(host: User, guest_id: str) -> None:
    if guest_id == host.id:
        raise Refused("invite_self")
    if ignores(host, guest_id):
        raise Refused("you_ignore")


def may_act_as_host(game: Game, user_id: str) -> bool:
    """The host fills seats with guests or computers, and can call the game off before it begins."""
    return game.waiting and game.origin.host == user_id


def check_host(game: Game, user_id: str) -> None:
    if not game.waiting:
        raise Refused("game_started")
    if not may_act_as_host(game, user_id):
        raise Refused("not_the_host")


def may_invite(game: Game, user_id: str) -> bool:
    return may_act_as_host(game, user_id) and bool(game.open_seats())


def check_invite(game: Game, host_id: str, guest_id: str) -> None:
    check_host(game, host_id)
    if game.seat_of(guest_id):
        raise Refused("already_seated")
    if not game.open_seats():
        raise Refused("game_full")


def may_be_invited(guest: User) -> bool:
    return not guest.banned


def check_guest(guest: User, guests_games: Sequence[Game], host: User, limits: Limits) -> None:
    """Unanswered invitations are limited, or a stranger could bury a caller's own games under them."""
    if not may_be_invited(guest):
        raise Refused("no_such_caller")
    check_challenge(host, guest.id)
    if ignores(guest, host.id):
        raise Refused("too_many_invitations")  # nobody is told that they are ignored
    hosts = [game.origin.host for game in guests_games if may_join(game, guest.id)]
    if len(hosts) >= limits.games_per_caller or hosts.count(host.id) >= limits.invitations_per_guest:
        raise Refused("too_many_invitations")


def may_leave(game: Game, user_id: str) -> bool:
    """To give up a seat, or decline an invitation, before the game begins."""
    return game.waiting and game.seat_of(user_id) is not None


def may_resign(game: Game, user_id: str) -> bool:
    return game.running and is_seated(game, user_id) and game.seat_of(user_id) not in game.position.gone


def may_rematch(game: Game, user_id: str) -> bool:
    return bool(game.started and game.result) and is_seated(game, user_id)


def check_rematch(game: Game, user_id: str) -> None:
    if not is_seated(game, user_id):
        raise Refused("no_seat")
    if not may_rematch(game, user_id):
        raise Refused("game_not_over")


def may_practise(game: Game, user_id: str) -> bool:
    """To have help, which makes the game practice. Only where no other caller has a stake in it."""
    return game.is_solo and may_resign(game, user_id)


def check_practise(game: Game, user_id: str) -> None:
    game.check_running()
    if not may_practise(game, user_id):
        raise Refused("no_help_here")


def may_get_pour_hint(game: Game, user_id: str) -> bool:
    seat = game.seat_of(user_id)
    return may_practise(game, user_id) and seat is not None and game.position.can_pour(seat)


def may_undo_pour(game: Game, user_id: str) -> bool:
    seat = game.seat_of(user_id)
    return may_practise(game, user_id) and seat is not None and bool(game.up_to_last_pour_of(seat))


def may_leap(user: User, today: date) -> bool:
    """To challenge a rival of the ladder that is not open yet."""
    return user.leap_day != today


def check_leap(user: User, today: date) -> None:
    if not may_leap(user, today):
        raise Refused("leap_used")


def is_seated(game: Game, user_id: str) -> bool:
    """An invitation alone is not a seat."""
    return game.seat_of(user_id) in game.people


def has_room(user: User, own_games: Sequence[Game], limits: Limits, is_solo: bool = False) -> bool:
    """Games against the computer never run out, so they are counted apart and keep nobody from company.

    The ladder's and a tournament's are not counted at all: no caller chooses how many those are.
    """
    unfinished = [game for game in own_games if not game.result and is_seated(game, user.id)]
    playing = [game for game in unfinished if game.seat_of(user.id) not in game.position.gone]
    chosen = [game for game in playing if game.origin.kind not in ("ladder", "tournament")]
    alike = [game for game in chosen if game.is_solo == is_solo]
    return len(alike) < limits.games_per_caller


def check_room(user: User, own_games: Sequence[Game], limits: Limits, is_solo: bool = False) -> None:
    if has_room(user, own_games, limits, is_solo):
        return
    if is_solo:
        raise Refused("too_many_solo_games", limit=limits.games_per_caller)
    raise Refused("too_many_games", limit=limits.games_per_caller)


# Samotnik


def check_unsolved(board: Board, jumps: Sequence[Jump]) -> None:
    """Needed for a jump, a hint or a watched solution."""
    if board.puzzle.is_solved(board.puzzle.play(jumps)):
        raise Refused("already_solved")


def check_undo(jumps: Sequence[Jump]) -> None:
    """Any jump may be taken back, even the one that solved the board."""
    if not jumps:
        raise Refused("nothing_to_undo")


def check_is_a_task(puzzle: Puzzle) -> None:
    """A board that starts solved can be neither tested nor published."""
    if puzzle.is_solved(puzzle.start):
        raise Refused("nothing_to_do")


def check_publish(boards_published: int, limits: Limits) -> None:
    if boards_published >= limits.boards_per_caller:
        raise Refused("too_many_boards", limit=limits.boards_per_caller)


def may_remove_board(board: Board, user_id: str) -> bool:
    return board.author is not None and board.author.id == user_id
