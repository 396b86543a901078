"""What an inbox or a conversation shows while it has nothing else."""

from screens.text.words import wrapped
from screens.ui import palette
from screens.ui.page import Page
from screens.ui.pictures import picture, width_of

_PICTURE_ROWS = 4
_TEXT_ROWS = 8
_WIDEST_TEXT = 50


def draw_empty_mail(page: Page, heading: str, explanation: str) -> None:
    y = 0
    if not page.scrolling:  # a screen reader could not read the picture
        bottle = picture(page.kind, "mail.bottle", page.span, page.height - _TEXT_ROWS)
        y = max(0, page.height - _PICTURE_ROWS - _TEXT_ROWS) // 2
        page.blit(page.centred(width_of(bottle)), y, bottle)
        y += len(bottle) + 1
    y = page.centre(y, heading, palette.STRONG) + 1
    for line in wrapped(explanation, min(page.span, _WIDEST_TEXT)):
        y = page.centre(y, line, palette.LABEL)
