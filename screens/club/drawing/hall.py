"""Draws the Hall of Flut as a trophy room: four trophies on a shelf, and the roll of champions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.club.standings import Champion, Feat, Standings
from engine.names import Person
from screens.terminal.canvas import YELLOW, style
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.page import Mention, Page
from screens.ui.pictures import dimmed, has_half_blocks, picture, width_of

_TROPHY_WIDTH, _TROPHY_ROWS = 11, 5
_WOOD = style(YELLOW)
_ROLL_WIDTH, _ROLL_PITCH = 37, 39


class _Holder(NamedTuple):
    person: Person
    figure: int
    inscription: str = ""  # only for one who holds the trophy itself


class _Trophy(NamedTuple):
    name: str  # of its picture and its words
    holders: list[_Holder]  # the best first


def hall_blocks(
    page: Page, wording: Wording, standings: Standings, most_champions: int | None = None
) -> Iterator[Page]:
    trophies = [
        _leaders(wording, standings),
        _for_feats(wording, "chains", standings.chains),
        _for_feats(wording, "wins", standings.wins),
        _for_feats(wording, "streaks", standings.streaks),
    ]
    if page.wide:
        yield _shelf_with_plaques(page, wording, trophies)
    else:
        if page.scrolling and page.span > len(trophies) * _TROPHY_WIDTH:
            yield _long_shelf(page, trophies)
        yield from (_trophy_beside_plaque(page, wording, trophy) for trophy in trophies)
    yield _roll(page, wording, standings.champions[::-1][:most_champions])


def _leaders(wording: Wording, standings: Standings) -> _Trophy:
    holders = []
    for pace, table in standings.top.items():
        if table:
            holders.append(_Holder(table[0].person, round(table[0].points), wording.say(f"flut.{pace}")))
    return _Trophy("leaders", holders)


def _for_feats(wording: Wording, name: str, feats: Sequence[Feat]) -> _Trophy:
    best = [
        _Holder(feat.person, feat.size, wording.say("club.in_game", game=feat.game)) for feat in feats[:1]
    ]
    others = [_Holder(feat.person, feat.size) for feat in feats[1:]]
    return _Trophy(name, best + others)


def _long_shelf(page: Page, trophies: list[_Trophy]) -> Page:
    block = page.scratch()
    niche = page.span // len(trophies)
    for index, trophy in enumerate(trophies):
        _draw_trophy(block, page.left + index * niche + (niche - _TROPHY_WIDTH) // 2, trophy)
    plank = "▀" if has_half_blocks(page.kind) else "="
    block.put(page.left, _TROPHY_ROWS, plank * page.span, _WOOD)
    return block


def _shelf_with_plaques(page: Page, wording: Wording, trophies: list[_Trophy]) -> Page:
    block = _long_shelf(page, trophies)
    niche = page.span // len(trophies)
    for index, trophy in enumerate(trophies):
        _draw_plaque(block, wording, page.left + index * niche + 1, _TROPHY_ROWS + 1, niche - 2, trophy)
    return block


def _trophy_beside_plaque(page: Page, wording: Wording, trophy: _Trophy) -> Page:
    block = page.scratch()
    indent = 0
    if not page.scrolling:  # there, words beside a picture would be read out mixed with it
        _draw_trophy(block, page.left, trophy)
        indent = _TROPHY_WIDTH + 2
    _draw_plaque(block, wording, page.left + indent, 0, _ROLL_WIDTH - indent, trophy)
    return block


def _draw_trophy(block: Page, x: int, trophy: _Trophy) -> None:
    """One that nobody has won yet stands in the dark."""
    rows = picture(block.kind, f"clubhouse.{trophy.name}", _TROPHY_WIDTH, _TROPHY_ROWS)
    x += (_TROPHY_WIDTH - width_of(rows)) // 2
    block.blit(x, _TROPHY_ROWS - len(rows), rows if trophy.holders else dimmed(rows))


def _draw_plaque(block: Page, wording: Wording, x: int, top: int, width: int, trophy: _Trophy) -> None:
    title = wording.say(f"club.{trophy.name}")
    if block.scrolling:
        block.heading(x, top, title, width)
    else:
        block.put(x, top, title.center(width), palette.KEY if trophy.holders else palette.SELECTED)
    y = top + 1
    if not trophy.holders:
        block.paragraph(x, y, wording.say(f"club.no_{trophy.name}"), width)
    for holder in trophy.holders:
        figure = str(holder.figure)
        name = wording.name(holder.person, width - len(figure) - 1)
        line = name.ljust(width - len(figure)) + figure
        block.mentions.append(Mention(x, y, width, holder.person))
        y = block.paragraph(x, y, line, width, palette.NOTICE if holder.inscription else palette.TEXT)
        if holder.inscription:
            y = block.paragraph(x + 1, y, holder.inscription, width - 1, palette.LABEL)


def _roll(page: Page, wording: Wording, champions: Sequence[Champion]) -> Page:
    block = page.scratch()
    top = block.heading(page.left, 0, wording.say("club.champions"), page.span)
    if not champions:
        block.paragraph(page.left, top, wording.say("club.no_champions"), page.span)
    columns = 2 if page.wide else 1
    for index, champion in enumerate(champions):
        row, column = divmod(index, columns)
        x = page.left + column * _ROLL_PITCH
        title = wording.say(
            "club.champion", pace=wording.say(f"flut.{champion.pace}"), season=champion.season
        )
        name = wording.name(champion.rating.person, _ROLL_WIDTH - len(title) - 1)
        end = block.put(x, top + row, name, palette.NOTICE)
        block.mentions.append(Mention(x, top + row, len(name), champion.rating.person))
        block.put(end + 1, top + row, title)
    return block
