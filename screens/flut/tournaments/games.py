"""A tournament's games: the caller's own of this round, and then everyone's, to watch or to step through."""

from engine.club.tournament import Tournament
from engine.flut.game import Game
from engine.names import MAX_NAME
from engine.store import topics
from engine.store.topics import Topic
from screens.flut.game_list import GameList
from screens.flut.tournaments.following import FollowsTournament
from screens.session.call import Call
from screens.text import describe
from screens.ui import palette
from screens.ui.listing import Column

_STATE_WIDTH = 12


class TournamentGames(FollowsTournament, GameList):
    name = "tournament_games"
    empty_text = "cup.no_games"

    def __init__(self, call: Call, tournament: Tournament) -> None:
        super().__init__(call, tournament)
        self._games: dict[int, Game] = {}
        self._round_of: dict[int, int] = {}  # by game

    def read(self) -> None:
        super().read()
        self._games = self.store.tournaments.games_of(self._as_read)

    async def loaded(self) -> None:
        await super().loaded()
        self._round_of = {}
        for number, one_round in enumerate(self.tournament.rounds, 1):
            self._round_of |= {fixture.game: number for fixture in one_round.fixtures}
        games = [game for game in self._games.values() if game.id in self._round_of]
        self.items = sorted(games, key=self._place_in_list)

    def watched(self) -> list[Topic]:
        running = [topics.game(game.id) for game in self.items if game.running]
        return [*super().watched(), *running]

    def title(self) -> str:
        return self.say("title.tournament_games", title=super().title())

    def section(self, item: Game) -> str:
        if self._is_own_and_present(item):
            return self.say("cup.your_games")
        return self.say("cup.round_games", n=self._round_of[item.id])

    def columns(self, item: Game, width: int) -> list[Column]:
        name_width = min((width - _STATE_WIDTH - 3) // 2, MAX_NAME)
        winners = item.result.winners if item.result else ()
        columns = []
        for seat, name in enumerate(describe.names_at_table(self.wording, item.seats, name_width), 1):
            columns.append(Column(name, name_width, palette.STRONG if seat in winners else palette.TEXT))
        return [*columns, self._state(item)]

    def _is_own_and_present(self, game: Game) -> bool:
        is_present = self._round_of[game.id] == len(self.tournament.rounds)
        return is_present and game.seat_of(self.call.user.id) is not None

    def _place_in_list(self, game: Game) -> tuple[bool, int, int]:
        """It does not depend on the moves, so the list stands still under the caller's hand."""
        return not self._is_own_and_present(game), -self._round_of[game.id], game.id

    def _state(self, game: Game) -> Column:
        if game.result:
            fixture = next(fixture for fixture in self.tournament.fixtures() if fixture.game == game.id)
            if fixture.points and any(fixture.points):
                return Column("{}:{}".format(*fixture.points), _STATE_WIDTH, palette.STRONG)
            return Column(self.say("cup.no_result"), _STATE_WIDTH, palette.LABEL)
        seat = game.seat_of(self.call.user.id)
        if seat and self.store.schedule.waits_for(game, seat, self.service.now()):
            return Column(self.say("cup.to_pour"), _STATE_WIDTH, palette.GOOD)
        return Column(self.say("cup.under_way"), _STATE_WIDTH, palette.LABEL)
