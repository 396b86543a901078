"""Takes a caller to a game: its waiting room or its board, and on to the next one if they ask."""

from engine.club import duels, rights
from engine.flut.game import LIMIT_DAYS, Game, Proposal, Seat
from engine.names import Person
from screens.flut.ending import Ending, show_final_board
from screens.flut.new_game import NewGame
from screens.flut.offer import Offer
from screens.flut.play import GameScreen
from screens.flut.questions import ask_level
from screens.flut.waiting import WaitingRoom
from screens.session.call import Call
from screens.ui.places import MenuPlace
from screens.ui.screen import Screen


async def open_game(parent: Screen, id: int) -> None:
    next_game: int | None = id
    while next_game is not None:
        game = await parent.service.read(parent.store.games.get, next_game)
        screen = _screen_for(parent.call, game)
        await parent.open(screen)
        next_game = screen.next_game
        if isinstance(screen, GameScreen) and screen.wants_ending:
            next_game = await _open_ending(parent, screen)


def _screen_for(call: Call, game: Game) -> GameScreen | WaitingRoom:
    if game.started:
        return GameScreen(call, game)
    if rights.is_offer(game) and game.seat_of(call.user.id):
        return Offer(call, game)
    return WaitingRoom(call, game)


async def _open_ending(parent: Screen, board: GameScreen) -> int | None:
    """Returns the game to open next."""
    if board.end_is_news:
        await show_final_board(board)
    ending = Ending(parent.call, board.game)
    await parent.open(ending)
    if ending.wants_ladder and parent.name != "ladder":  # or else they are back there already
        await parent.go(MenuPlace.LADDER)
    return ending.next_game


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
