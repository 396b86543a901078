"""The manual that H opens: both games, page by page."""

from collections.abc import Iterator

from screens.flut.drawing.example import draw_flood_example
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.help import Picture, text_blocks
from screens.ui.page import Page
from screens.ui.pager import Block, Pager

_MANUAL = ("flut_1", "flut_2", "flut_3", "samotnik", "boards")
_FLUT_PAGES = 3
_SAM_EXAMPLE = ("  ...", "  .#.", "..###..", "...#...", "...#...", "  ...", "  ...")
_SAM_TARGET = ("  ...", "  ...", ".......", "...#...", ".......", "  ...", "  ...")


class Manual(Pager):
    name = "manual"

    def blocks(self, page: Page) -> Iterator[Block]:
        pictures: dict[str, Picture] = {"@flood": draw_flood_example, "@sam": _draw_sam}
        original = self.call.options.flut_help
        for lines in original or ():
            yield from (None, _original_page(page, lines))
        for name in _MANUAL[_FLUT_PAGES if original else 0 :]:
            yield None
            yield from text_blocks(self, page, self.wording.words(f"help.{name}"), pictures)


def _original_page(page: Page, lines: list[str]) -> Page:
    block, y = page.scratch(), 0
    if max(map(len, lines)) > page.span:  # written for 44 columns, so set its paragraphs anew
        lines = "\n".join(lines).split("\n\n")
        lines = [line for paragraph in lines for line in (" ".join(paragraph.split()), "")][:-1]
    for line in lines:
        y = block.paragraph(page.left, y, line or " ", page.span)
    return block


def _draw_sam(wording: Wording, block: Page) -> None:
    for x, caption, rows in ((2, "help.sam_start", _SAM_EXAMPLE), (20, "help.sam_target", _SAM_TARGET)):
        block.put(block.left + x, 0, wording.say(caption), palette.LABEL)
        for y, row in enumerate(rows, 1):
            block.put(block.left + x, y, row, palette.STRONG)
