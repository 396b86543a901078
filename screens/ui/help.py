"""The help that `?` gives on every screen.

In a help text, blank lines part blocks, `# ` starts a heading, `TERM :: words` is a definition,
and `@flood` or `@sam` stands for a picture.
"""

import math
from collections.abc import Callable, Iterator, Mapping

from screens.session.call import Call
from screens.terminal.keys import ESCAPE
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.page import Page
from screens.ui.pager import Block, Pager
from screens.ui.places import HelpPlace
from screens.ui.screen import Screen

Picture = Callable[[Wording, Page], None]
_DEFINES = " :: "
_MOST_KEY_COLUMNS, _WIDEST_GAP = 3, 8


class ScreenHelp(Pager):
    def __init__(self, call: Call, subject: HelpPlace) -> None:
        super().__init__(call)
        self._subject = subject

    def title(self) -> str:
        return f"{self.say('keys.help')}: {self._subject.title}"

    def blocks(self, page: Page) -> Iterator[Block]:
        yield from help_blocks(self, page, self._subject.topic, {})
        yield self._key_table(page)

    async def show_help(self) -> None:
        self.done = True

    def _key_table(self, page: Page) -> Page:
        """The control keys are long. On a narrow page they stand below, so that the others have columns."""
        keys, control_keys = self._subject.keys, self._subject.control_keys
        block = page.scratch()
        block.heading(page.left, 0, self.say("common.keys"), page.span)
        if page.wide:
            _add_keys(block, keys + control_keys)
        else:
            _add_keys(block, keys)
            _add_keys(block, control_keys)
        return block


def _add_keys(block: Page, keys: list[tuple[str, str]]) -> None:
    columns = _as_many_columns_as_fit(keys, block.span)
    spare = block.span - sum(column.width for column in columns)
    gap = min(spare // max(1, len(columns) - 1), _WIDEST_GAP)
    x, top = block.left, len(block.rows)
    for column in columns:
        for y, (key, label) in enumerate(column.keys, top):
            block.put(x, y, key.rjust(column.key_width), palette.NOTICE)
            block.put(x + column.key_width + 1, y, label)
        x += column.width + gap


class _KeyColumn:
    def __init__(self, keys: list[tuple[str, str]]) -> None:
        self.keys = keys
        self.key_width = max(len(key) for key, _ in keys)
        self.width = self.key_width + 1 + max(len(label) for _, label in keys)


def _as_many_columns_as_fit(keys: list[tuple[str, str]], width: int) -> list[_KeyColumn]:
    for count in range(_MOST_KEY_COLUMNS, 1, -1):
        rows = math.ceil(len(keys) / count)
        columns = [_KeyColumn(keys[start : start + rows]) for start in range(0, len(keys), rows)]
        if sum(column.width + 1 for column in columns) <= width:
            return columns
    return [_KeyColumn(keys)]


def help_blocks(screen: Screen, page: Page, topic: str, pictures: Mapping[str, Picture]) -> Iterator[Page]:
    text = screen.wording.words(f"help.{topic}", escape=screen.key_name(ESCAPE))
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
