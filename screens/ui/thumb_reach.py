"""How far round a zone a tap still counts for it. A finger needs more room than a mouse."""

from typing import NamedTuple

from screens.ui.page import Page, Zone

_MOST_NOTE_ROWS = 2


class Reach(NamedTuple):
    """It begins in the zone's own first row. The web page makes a reach of one row twice as high."""

    x: int
    width: int
    height: int


def own_reach(zone: Zone) -> Reach:
    return Reach(zone.x, zone.width, zone.height)


def thumb_reach(page: Page, zone: Zone) -> Reach:
    """The zones in a row share all of it. Boards and pictures are large enough as they are."""
    if zone.height > 1:
        return own_reach(zone)
    row = sorted((other for other in page.zones if other.y == zone.y), key=lambda other: other.x)
    edges = [0, *[other.x for other in row[1:]], page.width]
    index = row.index(zone)
    note_rows = _note_rows_below(page, zone) if len(row) == 1 else 0
    return Reach(edges[index], edges[index + 1] - edges[index], 1 + note_rows)


def _note_rows_below(page: Page, zone: Zone) -> int:
    """A key beside an icon takes in its notes. Were its own row to grow, the icon would be torn apart."""
    if not isinstance(zone.target, str) or zone.x <= page.left:
        return 0
    rows_with_zones = {other.y for other in page.zones}
    count = 0
    for y, (text, _) in enumerate(page.rows[zone.y + 1 : zone.y + 1 + _MOST_NOTE_ROWS], zone.y + 1):
        has_words_further_left = any(character.isalnum() for character in text[: zone.x])
        if y in rows_with_zones or not text.strip() or has_words_further_left:
            break
        count += 1
    return count
