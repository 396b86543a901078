"""What one caller has left on the board that others must live with, and taking it all away."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from engine.club.accounts import User
from engine.club.events import TournamentChanged
from engine.club.messages import Mailbox
from engine.club.tournament import Tournament
from engine.club.walls import Wall
from engine.errors import Refused
from engine.flut.game import Game
from engine.samotnik.board import Board
from engine.store.errors import Damaged
from engine.store.registry import MAILBOX, WALL
from engine.store.store import Store

_PLAIN_TITLE = "#{}"  # a tournament's number, which reads the same in every language


class Traces(Struct, frozen=True):
    games: tuple[Game, ...] = ()  # unfinished, in which another caller waits for them or could join them
    posts: int = 0
    messages: int = 0  # that others hold
    boards: tuple[Board, ...] = ()
    tournaments: tuple[Tournament, ...] = ()  # whose titles they have chosen


def traces_of(store: Store, user: User) -> Traces:
    """Passes over damaged files, which nobody is shown either."""
    games, _unreadable = store.games.of(user)
    boards, _faults = store.boards.boards()
    return Traces(
        games=tuple(game for game in games if _holds_up_others(game, user.id)),
        posts=sum(_written_by(wall, user.id) for _, wall in _walls(store)),
        messages=sum(_written_by(box.wall_with(user.id), user.id) for _, box in _mailboxes(store, user.id)),
        boards=tuple(board for board in boards if board.author and board.author.id == user.id),
        tournaments=tuple(_named_by(store, user.id)),
    )


def remove_traces(store: Store, user: User, now: datetime) -> Traces:
    """All or nothing. Returns what there was. Results stand, since they are other callers' too."""
    with store.transaction() as transaction:
        traces = traces_of(store, user)
        store.leave_games(user.id, now)
        store.inboxes.withdraw_broadcast("wants_game", user.id)
        for name, wall in _walls(store):
            if _written_by(wall, user.id):
                others = tuple(post for post in wall.posts if post.person.id != user.id)
                transaction.write(WALL, replace(wall, posts=others), name)
        for owner_id, mailbox in _mailboxes(store, user.id):
            kept = tuple(one for one in mailbox.conversations if one.partner.id != user.id)
            transaction.write(MAILBOX, Mailbox(conversations=kept), owner_id)
            waiting = [notice for notice in store.inboxes.notices(owner_id) if notice.sender_id == user.id]
            store.inboxes.dismiss(owner_id, *(notice for notice in waiting if notice.kind == "message"))
        for board in traces.boards:
            store.remove_board(board)
        for tournament in traces.tournaments:
            _take_title_away(store, store.tournaments.get(tournament.id), user.id, now)
    return traces


def _holds_up_others(game: Game, user_id: str) -> bool:
    seat = game.seat_of(user_id)
    if game.result or game.is_solo or not seat:
        return False
    return all(move.is_pour for move in game.moves if move.seat == seat)  # or they have left it


def _written_by(wall: Wall, user_id: str) -> int:
    return sum(post.person.id == user_id for post in wall.posts)


def _walls(store: Store) -> Iterator[tuple[str, Wall]]:
    for name in store.walls.names():
        if wall := store.folder.read_unless_damaged(WALL, name):
            yield name, wall


def _mailboxes(store: Store, partner_id: str) -> Iterator[tuple[str, Mailbox]]:
    """Those that hold a conversation with this partner, whose own mailbox knows only the latest."""
    for owner_id in store.folder.keys(MAILBOX):
        mailbox = store.messages.mailbox(owner_id)
        if mailbox.wall_with(partner_id).posts:
            yield owner_id, mailbox


def _named_by(store: Store, host_id: str) -> Iterator[Tournament]:
    for summary in store.tournaments.index().summaries:
        if summary.host == host_id and summary.title != _PLAIN_TITLE.format(summary.id):
            with suppress(Refused, Damaged):
                yield store.tournaments.get(summary.id)


def _take_title_away(store: Store, tournament: Tournament, host_id: str, now: datetime) -> None:
    """It goes on if others have entered it."""
    store.tournaments.save(replace(tournament, title=_PLAIN_TITLE.format(tournament.id)))
    store.events.emit(TournamentChanged(tournament.id))  # the bulletins may show its title
    is_theirs_alone = all(person.id == host_id for person in tournament.callers.values())
    if is_theirs_alone and not tournament.is_over:
        store.tournaments.cancel(tournament.id, now)
