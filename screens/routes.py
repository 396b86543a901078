"""Opens the screen for each place. A screen's module loads only when it is opened, for a quick door start."""

from screens.ui.places import GamePlace, HelpPlace, NewGamePlace, Place, WallPlace
from screens.ui.screen import Screen


async def open_place(parent: Screen, place: Place) -> None:
    match place:
        case GamePlace(id):
            from screens.flut.opening import open_game

            await open_game(parent, id)
        case NewGamePlace(guest):
            from screens.flut.opening import propose_game

            await propose_game(parent, guest)
        case WallPlace(name):
            from screens.club.wall import WallScreen

            await parent.open(WallScreen(parent.call, name))
        case HelpPlace():
            from screens.ui.help import ScreenHelp

            await parent.open(ScreenHelp(parent.call, place))
