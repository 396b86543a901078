"""Draws messages as speech bubbles: the partner's on the left, the caller's own on the right."""

from collections.abc import Sequence

from engine.club.walls import Post
from engine.names import Person
from screens.club.drawing.empty_mail import draw_empty_mail
from screens.terminal.canvas import BLACK, BLUE, CYAN, WHITE, Row, blank_row, style
from screens.text.wording import Wording
from screens.text.words import wrapped
from screens.ui import palette
from screens.ui.page import Page

_THEIRS, _OWN = style(BLACK, CYAN), style(WHITE, BLUE)
_WIDEST_TEXT = 48
_ROOM_OPPOSITE = 6  # columns that a bubble leaves free, so that its side tells whose it is
_ROWS_ON_PAPER = 10  # all of a page is printed again with each message


def conversation_pages(
    page: Page, wording: Wording, posts: Sequence[Post], partner: Person
) -> list[list[Row]]:
    """The page with the latest message first. Each reads from the top down."""
    if not posts:
        return [_empty_page(page, wording, partner)]
    height = _ROWS_ON_PAPER if page.scrolling else page.height - 1
    pages: list[list[Row]] = [[]]
    for post in reversed(posts):
        rows = [blank_row(page.width), *_message(page, wording, post, is_own=post.person.id != partner.id)]
        if pages[-1] and len(pages[-1]) + len(rows) > height:
            pages.append([])
        pages[-1] = rows + pages[-1]
    return pages


def _empty_page(page: Page, wording: Wording, partner: Person) -> list[Row]:
    block = page.scratch()
    heading = wording.say("messages.none", name=wording.name(partner))
    draw_empty_mail(block, heading, wording.say("messages.private"))
    return block.rows


def _message(page: Page, wording: Wording, post: Post, is_own: bool) -> list[Row]:
    block = page.scratch()
    author = wording.say("messages.you") if is_own else wording.name(post.person, 16)
    signature = f"{author}, {wording.when(post.at)}"
    if page.scrolling:
        block.put(page.left, 0, f"{signature}:")
        block.paragraph(page.left + 2, 1, post.text, page.span - 2)
        return block.rows

    lines = wrapped(page.spell(post.text), min(_WIDEST_TEXT, page.span - _ROOM_OPPOSITE - 2))
    text_width = max(map(len, lines))
    rows = [(signature, palette.LABEL)]
    rows += [(f" {line:<{text_width}} ", _OWN if is_own else _THEIRS) for line in lines]
    for y, (text, text_style) in enumerate(rows):
        x = page.left + page.span - len(text) if is_own else page.left
        block.put(x, y, text, text_style)
    return block.rows
