"""Opens the guest's screen for a link."""

from engine.names import TELNET_REALM
from engine.store.flut_puzzles import daily_puzzle
from screens.guest.base import GuestScreen
from screens.guest.game import GuestInvitation, GuestReplay
from screens.guest.puzzles import GuestFlutPuzzle, GuestSamotnik
from screens.session.call import Call
from screens.ui.places import GamePlace, MenuPlace, Place


async def look_around(call: Call, place: Place) -> GuestScreen | None:
    """Returns the screen that the guest has left; None for a place that needs an account."""
    service = call.service
    call.wording.realm = TELNET_REALM  # which the guest would join, so its callers' names need no tag
    today = call.store.schedule.day(service.now())
    screen: GuestScreen
    match place:
        case GamePlace(id):
            return await _look_at_game(call, id)
        case MenuPlace.FLUT_PUZZLE:
            screen = GuestFlutPuzzle(call, await service.read(daily_puzzle, today))
        case MenuPlace.DAILY_PUZZLE:
            board = await service.read(call.store.boards.daily, today)
            screen = GuestSamotnik(call, board, call.wording.say("title.daily", day=today))
        case _:
            return None
    await screen.run()
    return screen


async def _look_at_game(call: Call, id: int) -> GuestScreen:
    game = await call.service.read(call.store.games.get, id)
    if not game.started:
        invitation = GuestInvitation(call, game)
        await invitation.run()
        game = invitation.game
        if not game.started:
            return invitation
    replay = GuestReplay(call, game)
    await replay.run()
    return replay
