"""Draws the posts on a wall."""

from engine.club.walls import Post
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.page import Page

_INDENT = 2


def post_block(page: Page, wording: Wording, post: Post, is_new: bool) -> Page:
    block = page.scratch()
    author = wording.name(post.person, 24 if page.wide else 14)
    end = block.put(page.left, 0, author, palette.HEADING)
    end = block.put(end + 1, 0, wording.when(post.at), palette.LABEL)
    if is_new:
        block.put(end + 1, 0, wording.say("club.new"), palette.NOTICE)
    block.paragraph(page.left + _INDENT, 1, post.text, page.span - _INDENT)
    return block
