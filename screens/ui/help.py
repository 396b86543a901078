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


class ScreenHelp(Pager):
    def __init__(self, call: Call, subject: HelpPlace) -> None:
        super().__init__(call)
        self._subject = subject

    def title(self) -> str:
        return f"{self.say('keys.help')}: {self._subject.title}"

    def blocks(self, page: Page) -> Iterator[Block]:
        yield from text_blocks(self, page, self.wording.words(f"help.{self._subject.topic}"), {})
        lines = self._subject.keys
        indent = max(len(key) for key, _ in lines) + 1
        pitch = indent + max(len(label) for _, label in lines) + 1
        block, across = page.scratch(), max(1, page.span // pitch)
        top = block.heading(page.left, 0, self.say("common.keys"), page.span)
        for index, (key, label) in enumerate(lines):
            x, y = page.left + index % across * pitch, top + index // across
            block.put(block.put(x, y, f"{key} ".rjust(indent), palette.NOTICE), y, label)
        yield block

    async def show_help(self) -> None:
        self.done = True


def text_blocks(screen: Screen, page: Page, text: str, pictures: Mapping[str, Picture]) -> Iterator[Page]:
    for source in text.strip().split("\n\n"):
        block, y = page.scratch(), 0
        lines = source.split("\n")
        indent = max(
            (len(page.spell(line.partition(" :: ")[0])) + 2 for line in lines if " :: " in line), default=0
        )
        for line in lines:
            term, mark, meaning = line.partition(" :: ")
            if line.startswith("@"):
                pictures[line](screen.wording, block)
            elif line.startswith("# "):
                y = block.heading(page.left, y, line[2:], page.span)
            elif mark:
                block.put(page.left, y, term, palette.NOTICE)
                y = block.paragraph(page.left + indent, y, meaning, page.span - indent)
            else:
                y = block.paragraph(page.left, y, line, page.span)
        yield block
