"""Takes a caller to a tournament, and on to its next screen whenever it starts or ends before their eyes."""

from engine.errors import Refused
from screens.flut.tournaments.entry import EntryScreen
from screens.flut.tournaments.podium import PodiumScreen
from screens.flut.tournaments.table import TableScreen
from screens.ui.screen import Screen


async def open_tournament(parent: Screen, id: int) -> None:
    while True:
        tournament = await parent.service.read(parent.store.tournaments.get, id)
        screen: EntryScreen | TableScreen | PodiumScreen
        match tournament.state:
            case "open":
                screen = EntryScreen(parent.call, tournament)
            case "running":
                screen = TableScreen(parent.call, tournament)
            case "finished":
                screen = PodiumScreen(parent.call, tournament)
            case "cancelled":
                raise Refused("tournament_cancelled")
        await parent.open(screen)
        if not screen.has_moved_on:
            return
