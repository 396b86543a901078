"""Draws the Hall of Flut: the champions, the longest chains and the biggest wins."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.club.standings import Feat, Standings
from engine.names import Person
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.page import Page

_ROOMY = 50


class _Honour(NamedTuple):
    person: Person
    words: str  # what it is for


def hall_blocks(
    page: Page, wording: Wording, standings: Standings, most_champions: int | None = None
) -> Iterator[Page]:
    champions = _champions(wording, standings)[:most_champions]
    yield _section(page, wording, "champions", champions)
    yield _section(page, wording, "chains", _feats(wording, "club.chains_feat", standings.chains))
    yield _section(page, wording, "wins", _feats(wording, "club.wins_feat", standings.wins))


def _champions(wording: Wording, standings: Standings) -> list[_Honour]:
    """Those who lead this season, and then those of past seasons, the latest first."""
    honours = []
    for pace, table in standings.top.items():
        if table:
            words = wording.say("club.leader", pace=wording.say(f"flut.{pace}"))
            honours.append(_Honour(table[0].person, words))
    for champion in reversed(standings.champions):
        pace_name = wording.say(f"flut.{champion.pace}")
        words = wording.say("club.champion", pace=pace_name, season=champion.season)
        honours.append(_Honour(champion.rating.person, words))
    return honours


def _feats(wording: Wording, key: str, feats: Sequence[Feat]) -> list[_Honour]:
    return [_Honour(feat.person, wording.say(key, n=feat.size, game=feat.game)) for feat in feats]


def _section(page: Page, wording: Wording, name: str, honours: list[_Honour]) -> Page:
    block = page.scratch()
    block.heading(page.left, 0, wording.say(f"club.{name}"), page.span)
    if not honours:
        block.paragraph(page.left, 1, wording.say(f"club.no_{name}"), page.span)
    name_width = 24 if page.span > _ROOMY else 14
    indent = name_width + 1
    for place, honour in enumerate(honours, 1):
        style = palette.NOTICE if place == 1 else palette.STRONG
        block.put(page.left, place, wording.name(honour.person, name_width), style)
        block.fit(page.left + indent, place, honour.words, page.span - indent)
    return block
