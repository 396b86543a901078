"""The help that `?` gives on every screen.

In a help text, blank lines part blocks, `# ` starts a heading, `TERM :: words` is a definition,
and `@flood` or `@sam` stands for a picture.
"""

from collections.abc import Callable, Iterator, Mapping

from screens.session.call import Call
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.page import Page
from screens.ui.pager import Block, Pager
from screens.ui.places import HelpPlace
from screens.ui.screen import Screen

Picture = Callable[[Wording, Page], None]
_DEFINES = " :: "


class ScreenHelp(Pager):
    def __init__(self, call: Call, subject: HelpPlace) -> None:
        super().__init__(call)
        self._subject = subject

    def title(self) -> str:
        return f"{self.say('keys.help')}: {self._subject.title}"

    def blocks(self, page: Page) -> Iterator[Block]:
        text = self.wording.words(f"help.{self._subject.topic}")
        yield from text_blocks(self, page, text, {})
        yield self._key_table(page)

    async def show_help(self) -> None:
        self.done = True

    def _key_table(self, page: Page) -> Page:
        keys = self._subject.keys
        key_width = max(len(key) for key, _ in keys) + 1
        column_width = key_width + max(len(label) for _, label in keys) + 1
        columns = max(1, page.span // column_width)
        block = page.scratch()
        top = block.heading(page.left, 0, self.say("common.keys"), page.span)
        for index, (key, label) in enumerate(keys):
            row, column = divmod(index, columns)
            x = page.left + column * column_width
            block.put(x, top + row, f"{key} ".rjust(key_width), palette.NOTICE)
            block.put(x + key_width, top + row, label)
        return block


def text_blocks(screen: Screen, page: Page, text: str, pictures: Mapping[str, Picture]) -> Iterator[Page]:
    for source in text.strip().split("\n\n"):
        block = page.scratch()
        _draw_lines(screen.wording, block, source.split("\n"), pictures)
        yield block


def _draw_lines(wording: Wording, block: Page, lines: list[str], pictures: Mapping[str, Picture]) -> None:
    terms = [line.partition(_DEFINES)[0] for line in lines if _DEFINES in line]
    indent = max((len(block.spell(term)) + 2 for term in terms), default=0)
    y = 0
    for line in lines:
        if line.startswith("@"):
            pictures[line](wording, block)
        elif line.startswith("# "):
            y = block.heading(block.left, y, line.removeprefix("# "), block.span)
        elif _DEFINES in line:
            term, _, meaning = line.partition(_DEFINES)
            block.put(block.left, y, term, palette.NOTICE)
            y = block.paragraph(block.left + indent, y, meaning, block.span - indent)
        else:
            y = block.paragraph(block.left, y, line, block.span)
