"""Draws the ladder's table: how high each caller has climbed, as a row of rungs."""

from collections.abc import Iterator, Sequence

from engine.club.ladder import RIVALS, Climb, Climber, LadderTable
from screens.flut.drawing.ladder import NO_STAR, STAR, standing
from screens.text.describe import rival_name, short_rival_name
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.page import Mention, Page
from screens.ui.pictures import picture

_OTHER_ROWS = 6  # a margin, two of heading, a gap, and two for the caller's own standing
_SHORTEST_WITH_LEADER = 16
_FACE_WIDTH, _FACE_ROWS = 11, 5
_WIDE_NAME, _NARROW_NAME = 20, 14


def table_pages(page: Page, wording: Wording, table: LadderTable, own_id: str, own: Climb) -> Iterator[Page]:
    if not table.top:
        yield page.text_block(wording.say("ladder.empty"))
        return
    remaining = table.top
    while remaining:
        block = page.scratch()
        top = 0
        if remaining is table.top and page.height >= _SHORTEST_WITH_LEADER:
            top = _draw_leader(block, wording, table.top[0])
        count = max(1, page.height - top - _OTHER_ROWS)
        y = _draw_rows(block, wording, top, table, remaining[:count], own_id)
        block.paragraph(page.left, y + 1, standing(wording, table, own), page.span - 1, palette.NOTICE)
        remaining = remaining[count:]
        yield block


def top_climbers_block(page: Page, wording: Wording, table: LadderTable, count: int) -> Page:
    """For a bulletin, which has no reader of its own."""
    block = page.scratch()
    y = block.heading(page.left, 0, wording.say("title.ladder"), page.span)
    _draw_rows(block, wording, y, table, table.top[:count], own_id="")
    return block


def _draw_leader(block: Page, wording: Wording, leader: Climber) -> int:
    """Beside the face of the highest rival that anyone has beaten. Returns the row after a gap."""
    rung = leader.climb.rung
    words = wording.say("ladder.leader", name=wording.name(leader.person), rival=rival_name(wording, rung))
    if block.scrolling:
        return block.paragraph(0, 0, words, block.span) + 1
    block.blit(block.left, 0, picture(block.kind, f"rivals.rival_{rung}", _FACE_WIDTH, _FACE_ROWS))
    indent = _FACE_WIDTH + 2
    block.paragraph(block.left + indent, 1, words, block.span - indent - 1, palette.STRONG)
    return _FACE_ROWS + 1


def _draw_rows(
    block: Page, wording: Wording, top: int, table: LadderTable, shown: Sequence[Climber], own_id: str
) -> int:
    """Returns the row after the last."""
    name_width = _WIDE_NAME if block.wide else _NARROW_NAME
    heading = f"{'':5}{wording.say('ladder.caller'):{name_width}} {wording.say('ladder.beaten'):12} {STAR:>2}"
    if block.wide:
        heading += "   " + "".join(f"{rival:>3}" for rival in RIVALS)
    block.put(block.left, top, heading, palette.LABEL)
    block.put(block.left, top + 1, "─" * len(heading), palette.FAINT)
    for y, climber in enumerate(shown, top + 2):
        climb = climber.climb
        is_own = climber.person.id == own_id
        pointer = ">" if is_own else " "
        name = wording.name(climber.person, name_width)
        rung = f"{climb.rung:>2} {short_rival_name(wording, climb.rung)}"
        place = f"{pointer}{table.place_of(climb):>3} "
        block.mentions.append(Mention(block.left + len(place), y, name_width, climber.person))
        text = f"{place}{name:{name_width}} {rung:12} {len(climb.stars):>2}"
        end = block.put(block.left, y, text, palette.SELECTED if is_own else palette.TEXT)
        if block.wide:
            block.put(end + 3, y, _stars_by_rung(climb), palette.NOTICE)
    return top + 2 + len(shown)


def _stars_by_rung(climb: Climb) -> str:
    marks = [STAR * climb.stars_from(rival) or NO_STAR for rival in RIVALS if rival <= climb.rung]
    return "".join(f"{mark:>3}" for mark in marks)
