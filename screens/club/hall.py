"""The Hall of Flut: champions, the longest chains and the biggest wins."""

from collections.abc import Iterator

from engine.flut.standings import Champion, Standings
from engine.people import Person
from engine.store.indexes import STANDINGS
from screens import palette
from screens.call import Call
from screens.page import Page
from screens.pager import Pager
from screens.voice import Voice

_CHAMPIONS_SHOWN = 6


def hall_blocks(page: Page, voice: Voice, standings: Standings) -> Iterator[Page]:
    leaders = [Champion(standings.season, pace, top[0]) for pace, top in standings.top.items() if top]
    champions = [
        (champion.rating.person, _crown(voice, champion, standings.season))
        for champion in [*leaders, *reversed(standings.champions)][:_CHAMPIONS_SHOWN]
    ]
    yield _section(page, voice, "champions", champions)
    for name, feats in (("chains", standings.chains), ("wins", standings.wins)):
        yield _section(
            page,
            voice,
            name,
            [(feat.person, voice.say(f"club.{name}_feat", n=feat.size, game=feat.game)) for feat in feats],
        )


def _crown(voice: Voice, champion: Champion, season: int) -> str:
    key = "club.leader" if champion.season == season else "club.champion"
    return voice.say(key, pace=voice.say(f"flut.{champion.pace}"), season=champion.season)


def _section(page: Page, voice: Voice, name: str, entries: list[tuple[Person, str]]) -> Page:
    block, width = page.scratch(), 24 if page.span > 50 else 14
    block.heading(page.left, 0, voice.say(f"club.{name}"), page.span)
    if not entries:
        block.paragraph(page.left, 1, voice.say(f"club.no_{name}"), page.span)
    for y, (person, feat) in enumerate(entries, 1):
        block.put(page.left, y, voice.name(person, width), palette.NOTICE if y == 1 else palette.STRONG)
        block.fit(page.left + width + 1, y, feat, page.span - width - 1)
    return block


class Hall(Pager):
    name = "hall"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._standings = Standings()

    def read(self) -> None:
        self._standings = self.store.indexes.standings()

    def watched(self) -> list[str]:
        return [STANDINGS]

    def blocks(self, page: Page) -> Iterator[Page]:
        return hall_blocks(page, self.voice, self._standings)
