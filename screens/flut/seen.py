"""Noting how much of a game a caller has seen."""

from engine.club.attention import having_seen
from engine.flut.game import Game
from screens.session.call import Call


def note_seen(call: Call, game: Game) -> None:
    """Does not wait for the disk, so that it can follow a hang-up."""
    user = having_seen(call.user, game)
    if user is not call.user:
        call.account = user
        call.background_write = call.service.write_later(call.store.games.note_seen, user.id, game)
