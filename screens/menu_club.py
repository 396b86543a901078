"""What the main menu tells of each club page, so that a caller sees which is worth opening."""

from contextlib import suppress

from engine.club.standings import Standings
from engine.club.walls import MAIN_WALL, Wall
from engine.flut.game import PACES
from engine.names import Person
from engine.store import topics
from engine.store.errors import StoreError
from engine.store.topics import Topic
from screens.menu_drawing import Teaser
from screens.session.call import Call
from screens.text.headlines import top_headline
from screens.ui.page import WIDE


class ClubGlance:
    """The menu calls `read`, `loaded` and `watched` from its own."""

    def __init__(self, call: Call) -> None:
        self.open_tournament: int | None = None  # one that the caller has not entered
        self._call = call
        self._wording = call.wording
        self._standings = Standings()
        self._wall = Wall()
        self._wanting_a_game: list[Person] = []

    def read(self) -> None:
        """Waits for the disk. The menu works without whatever cannot be read."""
        store = self._call.store
        with suppress(StoreError):
            self._standings = store.indexes.standings_as_kept()
        with suppress(StoreError):
            self._wall = store.walls.get(MAIN_WALL).seen_by(self._call.user)
        with suppress(StoreError):
            self._wanting_a_game = store.live_queue.waiting_for(self._call.user)
        with suppress(StoreError):
            self.open_tournament = self._tournament_to_enter()

    async def loaded(self) -> None:
        await self._call.service.first_callers.bring_up_to_date()

    def watched(self) -> list[Topic]:
        """Paper is not printed again for each caller who comes or goes. Its next sheet tells who is on."""
        if self._call.display.scrolling:
            return [topics.wall(MAIN_WALL)]
        return [topics.wall(MAIN_WALL), topics.LIVE_QUEUE, self._call.service.first_callers.topic]

    def unread_posts(self) -> int:
        return self._wall.unread(MAIN_WALL, self._call.user)

    def live_game(self) -> Teaser:
        if not self._wanting_a_game:
            return self._invitation("menu.nobody_waits")
        return self._about(self._wanting_a_game[0], "menu.waits")

    def news(self) -> Teaser:
        """The paper's top headline where there is room for it, or else who won last."""
        if not self._standings.news:
            return self._invitation("menu.no_news")
        if self._call.display.width >= WIDE:
            return Teaser("", top_headline(self._wording, self._standings.news))
        latest = self._standings.news[0]
        winners = [latest.seats[seat - 1] for seat in latest.result.winners]
        if len(winners) > 1:
            return Teaser("", self._wording.say("menu.drawn", game=latest.game))
        if winners and winners[0].person:
            return self._about(winners[0].person, "menu.won", game=latest.game)
        return Teaser("", self._wording.say("menu.computer_won"))

    def rankings(self) -> Teaser:
        for pace in PACES:
            if table := self._standings.top.get(pace):
                return self._about(table[0].person, "menu.leads", points=round(table[0].points))
        return self._invitation("menu.no_leader")

    def hall(self) -> Teaser:
        if not self._standings.chains:
            return self._invitation("menu.no_chain")
        longest = self._standings.chains[0]
        return self._about(longest.person, "menu.chain", n=longest.size)

    def wall(self) -> Teaser:
        if not self._wall.posts:
            return self._invitation("menu.no_post")
        latest = self._wall.posts[-1]
        return Teaser(self._wording.name(latest.person), self._wording.charset.spell(f": {latest.text}"))

    def online(self) -> Teaser:
        people = self._call.service.first_callers.value
        others = [person for person in people if person.id != self._call.user.id]
        if not others:
            return self._invitation("menu.alone")
        return Teaser(", ".join(map(self._wording.name, others)), "")

    def _tournament_to_enter(self) -> int | None:
        store = self._call.store
        if not store.needs_director():  # as on most boards, whose doors so load none of its code
            return None
        for summary in store.tournaments.index().unfinished:
            if summary.state == "open" and self._call.user.id not in summary.callers:
                return summary.id
        return None

    def _about(self, person: Person, text_key: str, **facts: object) -> Teaser:
        return Teaser(self._wording.name(person), self._wording.say(text_key, **facts))

    def _invitation(self, text_key: str) -> Teaser:
        return Teaser("", self._wording.say(text_key))
