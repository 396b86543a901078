"""Takes a caller to a game: its waiting room or its board, and on to the next one if they ask."""

from engine.club import duels, rights
from engine.flut.game import LIMIT_DAYS, Game, Proposal, Seat
from engine.names import Person
from screens.flut.new_game import NewGame
from screens.flut.offer import Offer
from screens.flut.questions import ask_level
from screens.flut.sitting import sit_at
from screens.flut.waiting import WaitingRoom
from screens.session.call import Call
from screens.ui.places import GamePlace, link_to
from screens.ui.screen import Screen


async def open_game(parent: Screen, id: int) -> None:
    next_game: int | None = id
    while next_game is not None:
        game = await parent.service.read(parent.store.games.get, next_game)
        with parent.call.line.visiting(link_to(GamePlace(game.id))):  # where a broken call starts again
            if game.started:
                next_game = await sit_at(parent, game)
            else:
                room = _room_for(parent.call, game)
                await parent.open(room)
                next_game = room.next_game


def _room_for(call: Call, game: Game) -> WaitingRoom:
    if rights.is_offer(game) and game.seat_of(call.user.id):
        return Offer(call, game)
    return WaitingRoom(call, game)


async def propose_game(parent: Screen, guest: Person | None = None) -> None:
    """Opens the form for a new game, and then the game if the caller starts one."""
    form = NewGame(parent.call, guest)
    await parent.open(form)
    if form.created is not None:
        await open_game(parent, form.created)


async def play_computer(parent: Screen) -> None:
    """Asks how well it should play, and starts a duel."""
    level = await ask_level(parent)
    if not level:
        return
    person = parent.call.user.person
    proposal = Proposal(duels.SETTINGS, "turns", max(LIMIT_DAYS), (Seat(person), Seat(computer=level)))
    game = await parent.service.write(parent.store.seating.start, person.id, proposal, parent.service.now())
    await open_game(parent, game.id)
