"""The one frame round every screen: title bar, page, message line and the keys that work now."""

from functools import lru_cache
from typing import NamedTuple

from screens.terminal.canvas import Canvas, Frame, Row, Style, blank_row, joined, run
from screens.terminal.teletype import Sheet
from screens.text.words import shortened, wrapped
from screens.ui import palette
from screens.ui.page import WIDE, Page, Zone


class Hint(NamedTuple):
    key: str
    shown: str
    label: str


class Message(NamedTuple):
    text: str
    style: Style = palette.TEXT


class Prompt(NamedTuple):
    label: str
    text: str


class KeyBar(NamedTuple):
    rows: list[Row]
    zones: list[Zone]


class Surround(NamedTuple):
    """All that stands round the page, already spelled for the terminal. No `title`, no title bar."""

    title: str
    caller: str
    keys: KeyBar
    message: Message | None
    prompt: Prompt | None


class View(NamedTuple):
    frame: Frame
    page_top: int  # the screen row of the page's row 0
    page_rows: range  # the screen rows on which the page can be seen


@lru_cache(maxsize=256)
def key_bar(hints: tuple[Hint, ...], width: int, most_rows: int, terminal: str) -> KeyBar:
    """The last two hints, help and back, always stay; of the others, the later go first if room is short."""
    for gap in (3, 2, 1) if width >= WIDE else (2, 1):
        bar = _lay_out(hints, width - 1, gap, terminal)
        if len(bar.rows) <= most_rows:
            return bar
    return bar if len(hints) <= 2 else key_bar(hints[:-3] + hints[-2:], width, most_rows, terminal)


def _lay_out(hints: tuple[Hint, ...], width: int, gap: int, terminal: str) -> KeyBar:
    bar, zones, margin = Canvas(width + 1), [], int(terminal != "plain")
    key_style = palette.KEY if terminal == "atascii" else palette.NOTICE
    x, y = margin, 0
    for key, shown, label in hints:
        shown = f"[{shown}]" if terminal == "plain" else shown
        size = len(shown) + 1 + len(label)
        if x > margin and x + size > width:
            x, y = margin, y + 1
        bar.stamp(x, y, joined([run(shown, key_style), run(f" {label}", palette.HEADING)]))
        zones.append(Zone(x, y, size, 1, key))
        x += size + gap
    return KeyBar(bar.rows, zones)


def page_height(rows: int, width: int, titled: bool, key_rows: int) -> int:
    return max(1, rows - titled - key_rows - (1 if width >= WIDE else 2))


def compose(page: Page, surround: Surround, rows: int) -> View:
    width, key_top = page.width, rows - len(surround.keys.rows)
    top = [_title_bar(surround.title, surround.caller, width)] if surround.title else []
    room = key_top - len(top)
    first = max(0, min(page.focus_row - page.height // 2, len(page.rows) - page.height))
    body = page.rows[first : first + page.height]
    body += [blank_row(width)] * (room - len(body))
    # Lines beyond those kept for a message cover the foot of the page for the moment.
    notes = _notes(surround, width)[-room:]
    body[room - len(notes) :] = notes
    column = len(notes[-1][0].rstrip()) if notes else 0
    if surround.prompt:
        column = 1 + len(_prompt_line(surround.prompt, width - 3))
    frame = Frame(
        top + body + surround.keys.rows, (min(column, width - 2), key_top - 1), bool(surround.prompt)
    )
    return View(frame, len(top) - first, range(len(top), key_top - len(notes)))


def compose_sheet(page: Page, surround: Surround) -> Sheet:
    body: list[str] = []
    for text, _ in page.rows:
        if text.strip() or (body and body[-1]):
            body.append(text.rstrip())
    message = list(wrapped(surround.message.text, page.width)) if surround.message else []
    title = (
        [*wrapped(f"== {surround.title} == {surround.caller}".rstrip(), page.width), ""]
        if surround.title
        else []
    )
    keys = [text.rstrip() for text, _ in surround.keys.rows]
    return Sheet(
        title,
        body,
        keys,
        message,
        f"{surround.prompt.label} {surround.prompt.text}" if surround.prompt else "> ",
    )


@lru_cache(maxsize=256)
def _title_bar(title: str, caller: str, width: int) -> Row:
    title = shortened(title, width - 3 - min(len(caller), 14))
    caller = shortened(caller, width - 3 - len(title))
    return joined(
        [run(f" {title}".ljust(width - len(caller) - 1), palette.BAR), run(f"{caller} ", palette.BAR_SIDE)]
    )


def _notes(surround: Surround, width: int) -> list[Row]:
    rows = []
    if surround.message:
        lines = wrapped(surround.message.text, width - 2)
        rows = [run(f" {line}".ljust(width), surround.message.style) for line in lines]
    if surround.prompt:
        line, label = _prompt_line(surround.prompt, width - 3), surround.prompt.label
        rows.append(
            joined(
                [
                    run(f" {label}", palette.HEADING),
                    run(line[len(label) :].ljust(width - len(label) - 1), palette.STRONG),
                ]
            )
        )
    return rows


def _prompt_line(prompt: Prompt, width: int) -> str:
    """Shows the end of a text that is longer than the line."""
    return f"{prompt.label} {prompt.text[-max(1, width - len(prompt.label) - 1) :]}"
