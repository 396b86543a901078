"""One stay at a game that has begun: its board, and its ending if it comes to that."""

from engine.flut.game import Game
from screens.flut.company import Company
from screens.flut.ending import Ending, show_final_board
from screens.flut.play import GameScreen
from screens.flut.table_talk import TableTalk
from screens.ui.places import MenuPlace
from screens.ui.screen import Screen


async def sit_at(parent: Screen, game: Game) -> int | None:
    """Returns the game to open next."""
    call = parent.call
    with Company(call, game) as company:
        table = TableTalk(call, game, company)
        board = GameScreen(call, game, table)
        await parent.open(board)
        if not board.wants_ending:
            return board.next_game
        if board.end_is_news:
            await show_final_board(board)
        ending = Ending(call, board.game, table)
        await parent.open(ending)
    if ending.wants_ladder and parent.name != "ladder":  # or else they are back there already
        await parent.go(MenuPlace.LADDER)
    return ending.next_game
