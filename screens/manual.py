"""The manual that H opens: both games, page by page."""

from collections.abc import Iterator, Sequence

from screens.flut.drawing.example import draw_flood_example
from screens.flut.drawing.ladder import draw_rivals_in_a_row
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.art import art_that_fits, art_width
from screens.ui.frame import Message
from screens.ui.help import Picture, help_blocks
from screens.ui.page import Page
from screens.ui.pager import Block, Pager

_FLUT_CHAPTERS = ("flut_1", "flut_2", "flut_3")
_LATER_CHAPTERS = (
    *("samotnik", "boards", "daily_puzzles", "rivals", "coach"),
    *("meeting", "cups", "inbox", "club_profiles"),
)
_CHAPTER_ART = {"flut_2": "menu-flut", "samotnik": "menu-samotnik", "daily_puzzles": "menu-daily"}
_SMALLEST_ART_ROWS = 4  # less is an icon, which would be lost on a page
_NEW_PAGE: Block = None
_SAM_START = ("  ...", "  .#.", "..###..", "...#...", "...#...", "  ...", "  ...")
_SAM_TARGET = ("  ...", "  ...", ".......", "...#...", ".......", "  ...", "  ...")


class Manual(Pager):
    name = "manual"

    def status(self) -> Message:
        """With the prompt of the Amiga game's own help."""
        return Message(f">>RETURN<<  {self.place()}", palette.NOTICE)

    def blocks(self, page: Page) -> Iterator[Block]:
        original_pages = self.call.options.flut_help  # the Amiga game's own help, if the sysop has it
        if original_pages:
            for lines in original_pages:
                yield _NEW_PAGE
                yield _original_block(page, lines)
        else:
            yield from self._chapters(page, _FLUT_CHAPTERS)
        yield from self._chapters(page, _LATER_CHAPTERS)

    def _chapters(self, page: Page, names: Sequence[str]) -> Iterator[Block]:
        pictures: dict[str, Picture] = {
            "@flood": draw_flood_example,
            "@rivals": draw_rivals_in_a_row,
            "@sam": _draw_sam_example,
        }
        for name in names:
            yield _NEW_PAGE
            blocks = list(help_blocks(self, page, name, pictures))
            yield from blocks
            if page.wide and name in _CHAPTER_ART:
                rows_used = sum(len(block.rows) + self.gap for block in blocks)
                yield from _art_if_it_fits(page, _CHAPTER_ART[name], page.height - rows_used)


def _art_if_it_fits(page: Page, name: str, height: int) -> Iterator[Page]:
    rows = art_that_fits(page, name, page.span, height)
    if len(rows) >= _SMALLEST_ART_ROWS:
        block = page.scratch()
        block.blit(page.centred(art_width(rows)), 0, rows)
        yield block


def _original_block(page: Page, lines: list[str]) -> Page:
    if any(len(line) > page.span for line in lines):  # it was written for 44 columns
        lines = _one_line_to_a_paragraph(lines)
    block = page.scratch()
    y = 0
    for line in lines:
        y = block.paragraph(page.left, y, line or " ", page.span)  # an empty line takes a row too
    return block


def _one_line_to_a_paragraph(lines: list[str]) -> list[str]:
    paragraphs = "\n".join(lines).split("\n\n")
    unwrapped = [" ".join(paragraph.split()) for paragraph in paragraphs]
    return "\n\n".join(unwrapped).split("\n")


def _draw_sam_example(wording: Wording, block: Page) -> None:
    _draw_square(block, block.left + 2, wording.say("help.sam_start"), _SAM_START)
    _draw_square(block, block.left + 20, wording.say("help.sam_target"), _SAM_TARGET)


def _draw_square(block: Page, x: int, caption: str, rows: Sequence[str]) -> None:
    block.put(x, 0, caption, palette.LABEL)
    for y, row in enumerate(rows, 1):
        block.put(x, y, row, palette.STRONG)
