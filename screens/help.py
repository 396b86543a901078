"""The manual, and the help that `?` gives on every screen.

In a help text, blank lines part blocks, `# ` starts a heading, `TERM :: words` is a definition,
and `@flood` or `@sam` stands for a picture.
"""

from collections.abc import Iterator

from screens import palette
from screens.flut.example import draw_flood_example
from screens.page import Page
from screens.pager import Block, Pager
from screens.screen import Screen
from screens.voice import Voice

_MANUAL = ("flut_1", "flut_2", "flut_3", "samotnik", "boards")
_FLUT_PAGES = 3
_SAM_EXAMPLE = ("  ...", "  .#.", "..###..", "...#...", "...#...", "  ...", "  ...")
_SAM_TARGET = ("  ...", "  ...", ".......", "...#...", ".......", "  ...", "  ...")


class Manual(Pager):
    name = "manual"

    def blocks(self, page: Page) -> Iterator[Block]:
        original = self.hub.options.flut_help
        for lines in original or ():
            yield from (None, _original_page(page, lines))
        for name in _MANUAL[_FLUT_PAGES if original else 0 :]:
            yield None
            yield from _text_blocks(self, page, self.voice.words(f"help.{name}"))


class ScreenHelp(Pager):
    def __init__(self, subject: Screen) -> None:
        super().__init__(subject.call)
        self._subject = subject

    def title(self) -> str:
        return f"{self.say('keys.help')}: {self._subject.title()}"

    def blocks(self, page: Page) -> Iterator[Block]:
        subject = self._subject
        yield from _text_blocks(self, page, self.voice.words(f"help.{subject.name}"))
        keys = [(self.key_name(action.key), action.label) for action in subject.actions()]
        keys += [("Q", subject.back_label), (self.say("key_names.repaint"), "repaint")]
        lines = [(key, self.say(f"keys.{label}")) for key, label in keys]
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


def _text_blocks(screen: Screen, page: Page, text: str) -> Iterator[Page]:
    for source in text.strip().split("\n\n"):
        block, y = page.scratch(), 0
        lines = source.split("\n")
        indent = max(
            (len(page.spell(line.partition(" :: ")[0])) + 2 for line in lines if " :: " in line), default=0
        )
        for line in lines:
            term, mark, meaning = line.partition(" :: ")
            if line.startswith("@"):
                (draw_flood_example if line == "@flood" else _draw_sam)(screen.voice, block)
            elif line.startswith("# "):
                y = block.heading(page.left, y, line[2:], page.span)
            elif mark:
                block.put(page.left, y, term, palette.NOTICE)
                y = block.paragraph(page.left + indent, y, meaning, page.span - indent)
            else:
                y = block.paragraph(page.left, y, line, page.span)
        yield block


def _original_page(page: Page, lines: list[str]) -> Page:
    block, y = page.scratch(), 0
    if max(map(len, lines)) > page.span:  # written for 44 columns, so set its paragraphs anew
        lines = "\n".join(lines).split("\n\n")
        lines = [line for paragraph in lines for line in (" ".join(paragraph.split()), "")][:-1]
    for line in lines:
        y = block.paragraph(page.left, y, line or " ", page.span)
    return block


def _draw_sam(voice: Voice, block: Page) -> None:
    for x, caption, rows in ((2, "help.sam_start", _SAM_EXAMPLE), (20, "help.sam_target", _SAM_TARGET)):
        block.put(block.left + x, 0, voice.say(caption), palette.LABEL)
        for y, row in enumerate(rows, 1):
            block.put(block.left + x, y, row, palette.STRONG)
