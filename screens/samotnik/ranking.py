"""The ranking by stars."""

from collections.abc import Iterator

from engine.club import journey
from engine.store import topics
from engine.store.topics import Topic
from screens.samotnik.tables import star_lines
from screens.ui import palette
from screens.ui.caller_table import head_block, line_blocks
from screens.ui.frame import Message
from screens.ui.page import Page
from screens.ui.people_pager import PeoplePager


class StarTable(PeoplePager):
    name = "stars"
    gap = 0

    def read(self) -> None:
        self._ranking = self.store.stars.ranking()
        self._journey = journey.journey_of(self.call.user, self.store.boards.collection())

    def watched(self) -> list[Topic]:
        return [topics.STAR_RANKING]

    def blocks(self, page: Page) -> Iterator[Page]:
        yield head_block(page, "pawn_pictures.star", self._summary(), self.say("journey.collectors"))
        if not self._ranking.top:
            yield page.text_block(self.say("journey.no_stars_yet"))
        lines = star_lines(self._ranking)
        yield from line_blocks(page, self.wording, lines, self.call.user.id)

    def _summary(self) -> list[Message]:
        own = self._journey
        stars = self.say("solved.of", n=own.stars, of=own.most_stars)
        lines = [
            Message(f"{self.say('solved.stars')} {stars}", palette.NOTICE),
            Message(self.say("journey.solved", n=own.solved, of=own.boards)),
        ]
        if own.stars:
            place = self._ranking.place_with(own.stars)
            callers = max(place, self._ranking.size)  # a first star may not be counted yet
            out_of = self.say("solved.of", n=place, of=callers)
            lines.append(Message(f"{self.say('solved.place')} {out_of}", palette.STRONG))
        return lines
