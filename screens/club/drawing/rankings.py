"""Draws the rankings: for each pace a podium, and a table with everyone's movement."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.club.ratings import Place
from engine.club.standings import Standings
from engine.flut.game import PACES, Pace
from engine.names import MAX_HOST_NAME, Person
from screens.terminal.canvas import Style
from screens.text.wording import Wording
from screens.text.words import shortened
from screens.ui import palette
from screens.ui.page import Mention, Page
from screens.ui.pictures import dimmed, picture, width_of

_TABLE_WIDTH = 37
_TABLE_PITCH = _TABLE_WIDTH + 2
_STEP_WIDTH = 12
_PODIUM_ORDER = (2, 1, 3)  # from left to right
_PODIUM_ROWS = 8
_SHORTEST_WITH_PODIUM = 16
_OTHER_ROWS = 5  # a margin, two of headings, and two for the caller's own place
_RATING_WIDTH = 4


class Spread(NamedTuple):
    """What one page shows."""

    paces: Sequence[Pace]
    ranks: range
    has_podium: bool


class _Row(NamedTuple):
    place: Place
    rank: str
    won: str
    movement: str
    movement_style: Style


def spreads(page: Page, standings: Standings) -> list[Spread]:
    """The tables side by side where there is room, or else one after the other."""
    groups = [PACES] if page.wide else [(pace,) for pace in PACES]
    has_podium = page.height >= _SHORTEST_WITH_PODIUM
    per_page = max(1, page.height - _OTHER_ROWS)
    on_first = per_page - _PODIUM_ROWS if has_podium else per_page
    found = []
    for paces in groups:
        longest = max(len(standings.top.get(pace, ())) for pace in paces)
        found.append(Spread(paces, range(1, on_first + 1), has_podium))
        for first in range(on_first + 1, longest + 1, per_page):
            found.append(Spread(paces, range(first, first + per_page), has_podium=False))
    return found


def spread_block(
    page: Page, wording: Wording, standings: Standings, spread: Spread, own_places: Sequence[Place] = ()
) -> Page:
    block = page.scratch()
    left = page.left if len(spread.paces) > 1 else page.centred(_TABLE_WIDTH)
    for column, pace in enumerate(spread.paces):
        x = left + column * _TABLE_PITCH
        places = standings.places(pace)
        y = _draw_title(block, x, wording.say(f"flut.{pace}"))
        if spread.has_podium:
            y = _draw_podium(block, wording, x, y, places)
        shown = [place for place in places if place.rank in spread.ranks]
        own = next((place for place in own_places if place.pace == pace), None)
        if shown:
            _draw_table(block, wording, x, y, shown, own)
        elif not places and 1 in spread.ranks:
            block.paragraph(x, y, wording.say(f"club.no_{pace}_ratings"), _TABLE_WIDTH)
    return block


def _draw_title(block: Page, x: int, title: str) -> int:
    """A plaque, since a rule would cost more bytes. Returns the row after it."""
    if block.scrolling:
        return block.heading(x, 1, title, _TABLE_WIDTH)
    plaque = block.spell(title).center(_STEP_WIDTH + 1)
    block.put(x + (_TABLE_WIDTH - len(plaque)) // 2, 1, plaque, palette.KEY)
    return 2


def _draw_podium(block: Page, wording: Wording, x: int, top: int, places: Sequence[Place]) -> int:
    """A step that nobody stands on is dark. Returns the row after it."""
    steps = {
        rank: picture(block.kind, f"clubhouse.step_{rank}", _STEP_WIDTH, _PODIUM_ROWS)
        for rank in _PODIUM_ORDER
    }
    floor = top + 1 + len(steps[1])
    width = width_of(steps[1])
    margin = (_TABLE_WIDTH - len(steps) * (width + 1) + 1) // 2
    for index, rank in enumerate(_PODIUM_ORDER):
        step = steps[rank]
        left, y = x + margin + index * (width + 1), floor - len(step)
        if rank > len(places):
            block.blit(left, y, dimmed(step))
            continue
        block.blit(left, y, step)
        name = _name_on_step(wording, places[rank - 1].rating.person, width)
        style = palette.NOTICE if rank == 1 else palette.STRONG
        block.put(left + (width - len(name)) // 2, y - 1, name, style)
    return floor + 1


def _name_on_step(wording: Wording, person: Person, width: int) -> str:
    """A tag would leave of most names only two letters, and the table below shows it."""
    in_full = wording.name(person, MAX_HOST_NAME)
    if len(in_full) <= width or in_full.count("@") != 1:
        return wording.name(person, width)
    return shortened(in_full.partition("@")[0], width)


def _draw_table(
    block: Page, wording: Wording, x: int, top: int, shown: list[Place], own: Place | None
) -> None:
    """The caller's own row follows if it is not among those shown."""
    own_id = own.rating.person.id if own else None
    places = list(shown)
    if own and all(place.rating.person.id != own_id for place in shown):
        places.append(own)
    rows = [_row(wording, place) for place in places]
    rank_width = max(len(row.rank) for row in rows) + 1
    won_width = max(len(wording.say("club.won")), *(len(row.won) for row in rows))
    movement_width = max(3, *(len(row.movement) for row in rows))
    won_end = _TABLE_WIDTH - movement_width - 1
    rating_end = won_end - won_width - 1
    name_width = rating_end - _RATING_WIDTH - rank_width - 2

    block.right(x + rating_end, top, wording.say("club.rating"), palette.LABEL)
    block.right(x + won_end, top, wording.say("club.won"), palette.LABEL)
    block.right(x + _TABLE_WIDTH, top, "+/-", palette.LABEL)
    for y, row in enumerate(rows, top + 1):
        rating = row.place.rating
        is_own = rating.person.id == own_id
        if is_own and len(places) > len(shown):
            y = block.paragraph(x + 1, y, wording.say("club.you_are_here"), _TABLE_WIDTH - 1, palette.LABEL)
        rank = f">{row.rank:>{rank_width - 1}}" if is_own else row.rank.rjust(rank_width)
        name = wording.name(rating.person, name_width).ljust(name_width)
        text = f"{rank} {name} {rating.points:>{_RATING_WIDTH}.0f} {row.won:>{won_width}} "
        end = block.put(x, y, text, palette.SELECTED if is_own else palette.TEXT)
        block.mentions.append(Mention(x + len(rank) + 1, y, name_width, rating.person))
        movement_style = palette.SELECTED if is_own else row.movement_style
        block.put(end, y, row.movement.rjust(movement_width), movement_style)


def _row(wording: Wording, place: Place) -> _Row:
    movement, style = _movement(wording, place)
    return _Row(place, str(place.rank), f"{place.rating.wins}/{place.rating.games}", movement, style)


def _movement(wording: Wording, place: Place) -> tuple[str, Style]:
    if place.earlier_rank is None:
        return wording.say("club.new"), palette.NOTICE
    gained = place.earlier_rank - place.rank
    if not gained:
        return "=", palette.TEXT
    return f"{gained:+}", palette.GOOD if gained > 0 else palette.BAD
