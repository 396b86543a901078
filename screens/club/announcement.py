"""What the sysop has announced, in full."""

from collections.abc import Iterator

from screens.session.call import Call
from screens.ui import palette
from screens.ui.page import Page
from screens.ui.pager import Pager
from screens.ui.pictures import picture

_LARGE_PICTURE, _SMALL_PICTURE = (22, 7), (11, 3)  # columns, rows
_GUTTER = 4


class Announcement(Pager):
    name = "announcement"

    def __init__(self, call: Call, text: str) -> None:
        super().__init__(call)
        self._text = text

    def blocks(self, page: Page) -> Iterator[Page]:
        block = page.scratch()
        x, y = page.left, 0
        if not page.scrolling:
            width, rows = _LARGE_PICTURE if page.wide else _SMALL_PICTURE
            block.blit(x, 0, picture(page.kind, "megaphone.megaphone", width, rows))
            if page.wide:
                x, y = x + width + _GUTTER, 1
            else:
                y = rows + 1
        width = page.left + page.span - x
        y = block.heading(x, y, self.say("announcement.heading"), width)
        block.paragraph(x, y + 1, self._text, width, palette.STRONG)
        yield block
