"""The page that ends a game or a puzzle: a word in big letters, a picture, scores, facts and what to do next.

A screen fills in a `Card`. Where room is short the keys go first, since the key bar has them too, then the
spacing, and then the big letters shrink.
"""

from collections.abc import Sequence
from typing import NamedTuple

from screens.terminal.canvas import Row, Style, blank_row
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import Page, Zone
from screens.ui.pictures import has_half_blocks, lettering, picture, width_of

GOLD, WATER, SILVER = "WYYy", "CCBB", "WWwc"  # inks for the big letters

_LARGE_PICTURE = (22, 10)  # columns, rows
_SMALL_PICTURE = (11, 5)
_WIDE_TEXT = 46  # beside the large picture
_GUTTER = 4
_NAME_WIDTH = 20
_SHORTEST_BAR = 4
_KEY_GAP = 4
_SMALL_LETTER_ROWS = 3


class Bar(NamedTuple):
    """A score, drawn as long as it is high."""

    name: str
    value: int
    style: Style


class Fact(NamedTuple):
    label: str
    value: str
    style: Style = palette.STRONG


class Choice(NamedTuple):
    key: str
    shown: str  # the key's name in words
    label: str


class Card(NamedTuple):
    word: str  # in big letters
    inks: str
    picture: str  # such as `endings.win`
    headline: Message
    bars: Sequence[Bar] = ()
    facts: Sequence[Fact] = ()
    notes: Sequence[Message] = ()  # records and remarks, the most important first
    choices: Sequence[Choice] = ()


def draw_card(page: Page, card: Card) -> None:
    banner = _card_banner(page, card, page.height)
    body = _wide_body(page, card) if page.wide else _narrow_body(page, card)
    choices = _choices(page, card.choices)
    gap = [blank_row(page.width)]
    if page.scrolling:
        page.blit(0, 0, banner + gap + body)
        return
    with_choices = banner + gap + body + gap + choices.rows
    small_banner = _card_banner(page, card, _SMALL_LETTER_ROWS)
    one_line = _card_banner(page, card, 1)
    tight_body = [(text, styles) for text, styles in body if text.strip()]
    layouts = (
        with_choices,
        banner + gap + body,
        banner + body,
        small_banner + body,
        small_banner + tight_body,
        one_line + tight_body,
    )
    room = page.height - 1  # so that nothing touches the title bar
    rows = next((rows for rows in layouts if len(rows) <= room), body[: page.height])
    top = (page.height - len(rows) + 1) // 2
    page.blit(0, top, rows)
    if rows is with_choices:
        choices_top = top + len(rows) - len(choices.rows)
        page.zones += [zone._replace(y=choices_top + zone.y) for zone in choices.zones]


def banner_block(page: Page, word: str, inks: str, most_rows: int, plain_style: Style) -> Page:
    """In big letters, or between stars where none fit."""
    block = page.scratch()
    letters = lettering(page.kind, word, inks, page.span, most_rows)
    if letters:
        block.blit(page.centred(width_of(letters)), 0, letters)
    else:
        block.centre(0, f"*** {word.upper()} ***", plain_style)
    return block


def _card_banner(page: Page, card: Card, most_rows: int) -> list[Row]:
    return banner_block(page, card.word, card.inks, most_rows, card.headline.style).rows


def _wide_body(page: Page, card: Card) -> list[Row]:
    """The picture on the left, and all the words beside it."""
    picture_width, _ = _LARGE_PICTURE
    left = page.centred(picture_width + _GUTTER + _WIDE_TEXT)
    x = left + picture_width + _GUTTER
    block = page.scratch()
    y = block.paragraph(x, 0, card.headline.text, _WIDE_TEXT, card.headline.style)
    y = _draw_bars(block, x, y + 1, _WIDE_TEXT, card.bars)
    _draw_facts(block, x, y + 1, _WIDE_TEXT, card)
    block.blit(left, 0, picture(page.kind, card.picture, *_LARGE_PICTURE))
    return block.rows


def _narrow_body(page: Page, card: Card) -> list[Row]:
    """A small picture beside the headline and scores, and the facts below. Paper gets one after the other."""
    block = page.scratch()
    small = picture(page.kind, card.picture, *_SMALL_PICTURE)
    block.blit(page.left, 0, small)
    if page.scrolling:
        x, y = page.left, len(small) + 1
    else:
        x, y = page.left + width_of(small) + 2, 0
    width = page.left + page.span - 1 - x
    y = block.paragraph(x, y, card.headline.text, width, card.headline.style)
    if y + len(card.bars) < len(small):
        y += 1
    _draw_bars(block, x, y, width, card.bars)
    _draw_facts(block, page.left, len(block.rows) + 1, page.span - 1, card)
    return block.rows


def _draw_bars(block: Page, x: int, top: int, width: int, bars: Sequence[Bar]) -> int:
    """Returns the row after the last."""
    if not bars:
        return top
    highest = max(1, *(bar.value for bar in bars))
    digits = len(str(highest))
    longest_name = max(len(bar.name) for bar in bars)
    name_width = min(longest_name, _NAME_WIDTH, width - digits - 1)
    room = width - name_width - digits - 2
    for y, bar in enumerate(bars, top):
        block.fit(x, y, bar.name, name_width, bar.style)
        end = block.put(x + name_width + 1, y, f"{bar.value:>{digits}}", palette.STRONG)
        if room >= _SHORTEST_BAR and not block.scrolling:
            block.put(end + 1, y, bar_glyph(block) * round(room * bar.value / highest), bar.style)
    return top + len(bars)


def bar_glyph(page: Page) -> str:
    """One that leaves a gap between a bar and the next."""
    if page.kind.charset.has("■"):
        return "■"
    return "▄" if has_half_blocks(page.kind) else "="


def _draw_facts(block: Page, x: int, y: int, width: int, card: Card) -> None:
    indent = max((len(fact.label) for fact in card.facts), default=0) + 2
    for fact in card.facts:
        block.put(x, y, fact.label, palette.LABEL)
        y = block.paragraph(x + indent, y, fact.value, width - indent, fact.style)
    if card.facts and block.wide:
        y += 1
    for note in card.notes:
        y = block.paragraph(x, y, note.text, width, note.style)


def _choices(page: Page, choices: Sequence[Choice]) -> Page:
    """In one row, or not at all: stacked, they would only repeat the key bar just below."""
    block = page.scratch()
    widths = [len(choice.shown) + len(choice.label) + 3 for choice in choices]
    row_width = sum(widths) + _KEY_GAP * (len(choices) - 1)
    if row_width > page.span:
        return block
    x = page.centred(row_width)
    for choice in choices:
        key_end = block.put(x, 0, f" {choice.shown} ", palette.KEY)
        end = block.put(key_end + 1, 0, choice.label, palette.STRONG)
        block.zones.append(Zone(x, 0, end - x, 1, choice.key))
        x = end + _KEY_GAP
    return block
