"""Draws the telephone that goes with the list of who is on."""

from screens.ui import palette
from screens.ui.page import Page
from screens.ui.pictures import picture

_LARGE_PICTURE, _SMALL_PICTURE = (20, 7), (11, 3)  # columns, rows
_SHORTEST_WITH_PICTURE = 12
_GUTTER = 4


def draw_telephone(page: Page, caption: str) -> tuple[int, int]:
    """Beside the list or above it, if there is room. Returns where the list begins."""
    if page.scrolling or page.height < _SHORTEST_WITH_PICTURE:
        return page.left, 1
    width, rows = _LARGE_PICTURE if page.wide else _SMALL_PICTURE
    page.blit(page.left, 1, picture(page.kind, "clubhouse.telephone", width, rows))
    if page.wide:
        page.paragraph(page.left, rows + 2, caption, width, palette.LABEL)
        return page.left + width + _GUTTER, 1
    page.paragraph(page.left + width + 2, 1, caption, page.span - width - 2, palette.LABEL)
    return page.left, rows + 2
