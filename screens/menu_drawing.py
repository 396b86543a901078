"""Draws the main menu: the next thing to do, a card for each way to play, and a line for each club page.

For a caller who was away there is also a digest.
"""

from collections.abc import Awaitable, Callable, Sequence
from math import ceil

from msgspec import Struct

from screens.terminal.canvas import Style
from screens.text.words import shortened, shortened_by_words, wrapped
from screens.ui import palette
from screens.ui.art import art_that_fits
from screens.ui.frame import Message
from screens.ui.page import Page, Zone

_KEY_WIDTH = 4  # a key and the gap after it
_SHORTEST_NAME = 8
_CLUB_LABEL_WIDTH = 12  # at least, so that a teaser does not read on from its label
_ROOM_BESIDE_LABELS, _WIDE_GAP = 60, 3  # columns
# A wide page has the cards side by side, each under its picture.
_WIDE_ROWS = 20
_CARD_WIDTH, _CARD_PITCH = 24, 26
_PICTURE_ROWS, _WIDE_NOTE_ROWS = 6, 3
# Any other has them one below the other, each beside an icon if there is room.
_ROOMY_ROWS = 18
_FEWEST_ENTRY_ROWS = 2
_ICON_WIDTH, _ICON_ROWS = 4, 3
# A digest takes the place of all pictures but the first, or else the cards shrink to their keys.
_MOST_DIGEST_ROWS = _PICTURE_ROWS - 1
_WIDEST_DIGEST = 2 * _CARD_PITCH - 2
_ROWS_BESIDE_DIGEST = 14


class NextThing(Struct, frozen=True):
    key: str
    text: str


class Entry(Struct, frozen=True):
    key: str
    label: str
    notes: Sequence[Message]  # the most pressing first; those that do not fit are left out


class Card(Struct, frozen=True):
    art: str
    entries: Sequence[Entry]  # a click on the art chooses the first


class Teaser(Struct, frozen=True):
    """A glimpse of what is on a page."""

    who: str
    what: str


class ClubLine(Struct, frozen=True):
    key: str
    label: str
    teaser: Teaser


class DigestLine(Struct, frozen=True):
    text: str
    style: Style
    rating: str
    on_click: Callable[[int, int], Awaitable[None]]


class Digest(Struct, frozen=True):
    heading: str
    lines: Sequence[DigestLine]
    more: str  # says where the rest is, if any was left out
    key: str  # which leads there


class Menu(Struct, frozen=True):
    next_thing: NextThing
    cards: Sequence[Card]
    club_heading: str
    club: Sequence[ClubLine]
    digest: Digest | None
    crossing: Entry | None = None  # to a linked board's other game


def digest_rows(page: Page) -> int:
    if page.scrolling or _has_pictures(page):
        return _MOST_DIGEST_ROWS
    return max(1, min(_MOST_DIGEST_ROWS, page.height - _ROWS_BESIDE_DIGEST))


def digest_width(page: Page) -> int:
    return min(page.span, _WIDEST_DIGEST)


def draw_menu(page: Page, menu: Menu) -> None:
    if _has_pictures(page):
        _draw_wide(page, menu)
    elif menu.digest and not page.scrolling:
        _draw_round_digest(page, menu, menu.digest)
    elif page.height >= _ROOMY_ROWS and not page.scrolling:
        _draw_with_icons(page, menu)
    else:
        _draw_as_list(page, menu)


def _has_pictures(page: Page) -> bool:
    return page.wide and page.height >= _WIDE_ROWS


def _draw_wide(page: Page, menu: Menu) -> None:
    top = ceil((page.height - _WIDE_ROWS) / 3)
    _draw_next_thing(page, top, menu.next_thing)
    picture_top = top + 2
    label_row = picture_top + _PICTURE_ROWS + 1
    for index, card in enumerate(menu.cards):
        x = page.left + index * _CARD_PITCH
        _draw_entries(page, x, label_row, _CARD_WIDTH, 1 + _WIDE_NOTE_ROWS, card.entries)
        if index == 0 or not menu.digest:
            page.blit(x, picture_top, art_that_fits(page, card.art, _CARD_WIDTH, _PICTURE_ROWS))
            page.zones.append(Zone(x, picture_top, _CARD_WIDTH, _PICTURE_ROWS, card.entries[0].key))
    if menu.digest:
        _draw_digest(page, page.left + _CARD_PITCH, picture_top, menu.digest)
    y = _draw_club_heading(page, label_row + 1 + _WIDE_NOTE_ROWS, menu)
    _draw_club(page, y, menu.club)


def _draw_with_icons(page: Page, menu: Menu) -> None:
    _draw_next_thing(page, 1, menu.next_thing)
    y = 3
    for card in menu.cards:
        icon = art_that_fits(page, card.art, _ICON_WIDTH, _ICON_ROWS)
        page.blit(page.left, y, icon)
        indent = _ICON_WIDTH + 1 if icon else 0
        rows = max(_ICON_ROWS, _FEWEST_ENTRY_ROWS * len(card.entries))
        _draw_entries(page, page.left + indent, y, page.span - indent, rows, card.entries)
        y += rows
    if y + len(menu.club) <= page.height:
        y = _draw_club_heading(page, y, menu)
    else:
        _draw_crossing(page, 0, menu)
    if y + len(menu.club) <= page.height:
        _draw_club(page, y, menu.club)
    else:
        _draw_club_in_a_row_less(page, y, menu.club)


def _draw_club_in_a_row_less(page: Page, top: int, lines: Sequence[ClubLine]) -> None:
    """The last two share a row, without their teasers."""
    *others, left, right = lines
    _draw_club(page, top, others)
    y = top + len(others)
    x = _draw_small_entry(page, page.left, y, left.key, left.label)
    _draw_small_entry(page, x + 3, y, right.key, right.label)


def _draw_round_digest(page: Page, menu: Menu, digest: Digest) -> None:
    _draw_next_thing(page, 1, menu.next_thing)
    y = _draw_digest(page, page.left, 3, digest)
    entries = [entry for card in menu.cards for entry in card.entries]
    games, puzzles = entries[:2], entries[2:]
    x = page.left
    for column in (games, puzzles):
        ends = [_draw_small_entry(page, x, row, one.key, one.label) for row, one in enumerate(column, y + 1)]
        x = max(ends) + 3
    y = _draw_club_heading(page, y + 1 + len(games), menu)
    _draw_club(page, y, menu.club)


def _draw_digest(page: Page, x: int, top: int, digest: Digest) -> int:
    """Returns the row after the last one written."""
    width = digest_width(page)
    more = f" {digest.more}" if digest.more and not page.scrolling else ""
    y = page.heading(x, top, digest.heading, width - len(more))
    page.right(x + width, top, more, palette.NOTICE)
    page.zones.append(Zone(x, top, width, 1, digest.key))
    for line in digest.lines:
        page.put(x, y, line.text, line.style)
        page.right(x + width, y, line.rating, palette.NOTICE)
        page.zones.append(Zone(x, y, width, 1, line.on_click))
        y += 1
    if digest.more and page.scrolling:
        page.put(x, y, digest.more)
        y += 1
    return y


def _draw_as_list(page: Page, menu: Menu) -> None:
    """For paper, which has room for every note and a gap between the parts, and for a short window."""
    gap = 1 if page.scrolling else 0
    _draw_next_thing(page, 0, menu.next_thing)
    y = 1 + gap
    if menu.digest:
        y = _draw_digest(page, page.left, y, menu.digest) + gap
    note_rows = _WIDE_NOTE_ROWS if page.scrolling else 1
    entries = [entry for card in menu.cards for entry in card.entries]
    has_notes_beside = page.width >= _ROOM_BESIDE_LABELS  # which saves a row for each entry
    indent, label_width = _KEY_WIDTH, _CLUB_LABEL_WIDTH
    if has_notes_beside:
        label_width = max(len(entry.label) for entry in entries)
        indent += label_width + _WIDE_GAP
    for entry in entries:
        page.hotkey(page.left, y, entry.key, entry.label)
        notes_top = y if has_notes_beside else y + 1
        below = _draw_notes(page, page.left + indent, notes_top, page.span - indent, note_rows, entry.notes)
        y = max(y + 1, below)
    _draw_club(page, y + gap, menu.club, label_width)
    if menu.crossing:
        y += gap + len(menu.club)
        _draw_small_entry(page, page.left, y, menu.crossing.key, menu.crossing.label)


def _draw_club_heading(page: Page, y: int, menu: Menu) -> int:
    """Returns the row after it."""
    return page.heading(page.left, y, menu.club_heading, page.span - _draw_crossing(page, y, menu))


def _draw_crossing(page: Page, y: int, menu: Menu) -> int:
    """At the end of a row. Returns the columns that it takes."""
    if not menu.crossing:
        return 0
    width = _KEY_WIDTH + len(menu.crossing.label)
    page.hotkey(page.left + page.span - width, y, menu.crossing.key, menu.crossing.label)
    return width + 1


def _draw_next_thing(page: Page, y: int, next_thing: NextThing) -> None:
    shown = f"[{next_thing.key.upper()}]" if page.scrolling else f" {next_thing.key.upper()} "
    x = page.put(page.left, y, shown, palette.CURSOR)
    width = page.span - len(shown)
    page.put(x, y, f" {shortened(next_thing.text, width - 1)}".ljust(width), palette.INVITING)
    page.zones.append(Zone(page.left, y, page.span, 1, next_thing.key))


def _draw_entries(page: Page, x: int, top: int, width: int, rows: int, entries: Sequence[Entry]) -> None:
    """They share the rows equally."""
    rows_each = rows // len(entries)
    for index, entry in enumerate(entries):
        y = top + index * rows_each
        page.hotkey(x, y, entry.key, entry.label)
        _draw_notes(page, x, y + 1, width, rows_each - 1, entry.notes)


def _draw_notes(page: Page, x: int, top: int, width: int, rows: int, notes: Sequence[Message]) -> int:
    """Returns the row after the last one written."""
    y = top
    for note in notes:
        lines = wrapped(note.text, width)
        if y + len(lines) > top + rows:
            break
        y = page.paragraph(x, y, note.text, width, note.style)
    return y


def _draw_club(page: Page, top: int, lines: Sequence[ClubLine], label_width: int = _CLUB_LABEL_WIDTH) -> None:
    gap = _WIDE_GAP if page.width >= _ROOM_BESIDE_LABELS else 1
    label_width = max(label_width, *(len(line.label) for line in lines))
    teaser_x = page.left + _small_key_width(page) + label_width + gap
    for y, line in enumerate(lines, top):
        _draw_small_entry(page, page.left, y, line.key, line.label)
        _draw_teaser(page, teaser_x, y, page.left + page.span - teaser_x, line.teaser)
        page.zones.append(Zone(teaser_x, y, page.left + page.span - teaser_x, 1, line.key))


def _draw_small_entry(page: Page, x: int, y: int, key: str, label: str) -> int:
    """Returns the column after the last one written."""
    page.put(x, y, _small_key(page, key), palette.NOTICE)
    end = page.put(x + _small_key_width(page), y, label, palette.STRONG)
    page.zones.append(Zone(x, y, end - x, 1, key))
    return end


def _small_key_width(page: Page) -> int:
    if page.wide or page.scrolling:
        return _KEY_WIDTH
    return len(_small_key(page, "x")) + 1


def _small_key(page: Page, key: str) -> str:
    """Not filled like other keys, since a stack of those would run together."""
    if page.scrolling:
        return f"[{key.upper()}]"
    if not page.kind.has_colour:
        return f"{key.upper()})"
    return f" {key.upper()}" if page.wide else key.upper()


def _draw_teaser(page: Page, x: int, y: int, width: int, teaser: Teaser) -> None:
    """A long name gives way to what is said about it."""
    end = x + width
    if teaser.who:
        room_for_name = max(_SHORTEST_NAME, width // 3, width - len(teaser.what))
        shorten = shortened if teaser.what else shortened_by_words  # one name, or a list of them
        x = page.put(x, y, shorten(teaser.who, room_for_name), palette.HEADING)
    if teaser.what:
        page.put(x, y, shortened_by_words(teaser.what, end - x), palette.LABEL)
