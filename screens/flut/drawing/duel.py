"""Draws two callers face to face before their game: a challenge, an invitation, or the wait for a rival."""

from collections.abc import Sequence
from typing import NamedTuple

from screens.flut.drawing.sprites import seat_style
from screens.text.words import shortened
from screens.ui import palette
from screens.ui.ending import Choice
from screens.ui.frame import Message
from screens.ui.page import Page, Zone
from screens.ui.pictures import has_half_blocks, lettering, picture, width_of

_VERSUS = "VS"
_VERSUS_INKS = "WYYY"
_GAP = 1


class Corner(NamedTuple):
    picture: str  # in `duel.toml`
    name: str
    note: str  # such as a rating


class DuelCard(NamedTuple):
    own: Corner
    rival: Corner
    headline: Message
    facts: Sequence[str]
    choices: Sequence[Choice]  # the first is the obvious one


class _Sizes(NamedTuple):
    corner: int  # columns
    middle: int
    picture: tuple[int, int]  # columns, rows


_WIDE, _NARROW = _Sizes(26, 16, (20, 8)), _Sizes(14, 9, (11, 7))


def draw_duel(page: Page, card: DuelCard) -> None:
    """A short window loses the keys, which the key bar has too, and then the pictures."""
    words = page.scratch()
    y = words.centre(0, card.headline.text, card.headline.style)
    for fact in card.facts:
        y = words.centre(y, fact, palette.LABEL)
    if page.scrolling:
        _draw_on_paper(page, card, words)
        return
    keys = _keys(page, card.choices)
    faces = _faces(page, card, has_pictures=True)
    blocks = [faces, words, keys]
    if not card.choices or _height(blocks) > page.height:
        blocks = [faces, words]
    if _height(blocks) > page.height:
        blocks = [_faces(page, card, has_pictures=False), words]
    y = max(0, (page.height - _height(blocks) + 1) // 2)
    for block in blocks:
        page.blit(0, y, block.rows)
        page.zones += [zone._replace(y=y + zone.y) for zone in block.zones]
        y += len(block.rows) + _GAP


def _height(blocks: Sequence[Page]) -> int:
    return sum(len(block.rows) + _GAP for block in blocks) - _GAP


def _draw_on_paper(page: Page, card: DuelCard, words: Page) -> None:
    """The names in one sentence, since a screen reader would mix up two columns."""
    columns, rows = _NARROW.picture
    page.blit(0, 0, picture(page.kind, f"duel.{card.own.picture}", columns, rows))
    page.put(columns + 2, len(page.rows) // 2, _VERSUS)
    page.blit(columns + len(_VERSUS) + 4, 0, picture(page.kind, f"duel.{card.rival.picture}", columns, rows))
    names = f"{_in_words(card.own)} - {_in_words(card.rival)}"
    y = page.paragraph(0, len(page.rows) + _GAP, names, page.span)
    page.blit(0, y + _GAP, words.rows)


def _in_words(corner: Corner) -> str:
    if corner.note:
        return f"{corner.name} ({corner.note})"
    return corner.name


def _faces(page: Page, card: DuelCard, has_pictures: bool) -> Page:
    block = page.scratch()
    sizes = _WIDE if page.wide else _NARROW
    left = page.centred(2 * sizes.corner + sizes.middle)
    right = left + sizes.corner + sizes.middle
    columns, rows = sizes.picture
    for x, corner, seat in ((left, card.own, 1), (right, card.rival, 2)):
        art = picture(page.kind, f"duel.{corner.picture}", columns, rows) if has_pictures else []
        block.blit(x + (sizes.corner - width_of(art)) // 2, 0, art)
        for y, text, style in ((0, corner.name, seat_style(seat)), (1, corner.note, palette.TEXT)):
            text = shortened(text, sizes.corner)
            block.put(x + (sizes.corner - len(text)) // 2, len(art) + y, text, style)
    picture_rows = len(block.rows) - 2
    letters = lettering(page.kind, _VERSUS, _VERSUS_INKS, sizes.middle, picture_rows)
    if letters and page.wide and has_half_blocks(page.kind):  # in any coarser letters, V looks like U
        block.blit(page.centred(width_of(letters)), (picture_rows - len(letters) + 2) // 2, letters)
    else:
        block.put(page.centred(len(_VERSUS)), picture_rows // 2, _VERSUS, palette.NOTICE)
    return block


def _keys(page: Page, choices: Sequence[Choice]) -> Page:
    """One below the other, with the first lit like the main menu's next thing."""
    block = page.scratch()
    key_width = max((len(choice.shown) for choice in choices), default=0) + 2
    label_width = max((len(choice.label) for choice in choices), default=0) + 2
    left = page.centred(key_width + label_width)
    for y, choice in enumerate(choices):
        if y == 0:
            x = block.put(left, y, choice.shown.center(key_width), palette.CURSOR)
            block.put(x, y, f" {choice.label}".ljust(label_width), palette.INVITING)
        else:
            block.put(left, y, choice.shown.center(key_width), palette.NOTICE)
            block.put(left + key_width + 1, y, choice.label, palette.STRONG)
        block.zones.append(Zone(left, y, key_width + label_width, 1, choice.key))
    return block
