"""Draws messages as speech bubbles: the partner's on the left, the caller's own on the right."""

from collections.abc import Sequence

from engine.club.walls import Post
from engine.names import Person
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
    y = block.centre(
        page.height // 3, wording.say("messages.none", name=wording.name(partner)), palette.STRONG
    )
    block.centre(y + 1, wording.say("messages.private"), palette.LABEL)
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
    for y, line in enumerate([signature, *(f" {line:<{text_width}} " for line in lines)]):
        if is_own:
            block.right(page.left + page.span, y, line, _OWN if y else palette.LABEL)
        else:
            block.put(page.left, y, line, _THEIRS if y else palette.LABEL)
    return block.rows
