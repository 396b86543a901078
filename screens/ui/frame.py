"""The one frame round every screen: title bar, page, message line and the keys that work now."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from screens.terminal.canvas import Canvas, Frame, Row, Style, blank_row, joined, run
from screens.terminal.teletype import Sheet
from screens.text.words import shortened, wrapped
from screens.ui import palette
from screens.ui.page import WIDE, Page, Zone

_HINTS_ALWAYS_SHOWN = 2  # the last ones: help and back
_ROOM_FOR_CALLER = 14  # columns of the title bar that a long title cannot take


class Hint(Struct, frozen=True):
    """One entry of the key bar."""

    key: str
    shown: str  # the key's name in words
    label: str


class Message(Struct, frozen=True):
    text: str
    style: Style = palette.TEXT


class Prompt(Struct, frozen=True):
    label: str
    text: str
    field: str = ""  # the name of the text field that it shows, if it does
    is_secret: bool = False


class KeyBar(Struct, frozen=True):
    rows: list[Row]
    zones: list[Zone]
    hints: tuple[Hint, ...] = ()  # also those that it has no room for


class NoticeBar(Struct, frozen=True):
    """Stands in the title bar. `in_full`, it tells of one notice; otherwise it only counts them."""

    key: str
    text: str
    in_full: bool
    lines: tuple[str, ...] = ()  # for paper, which has no bar: what has arrived since the last sheet


class Surround(NamedTuple):
    """All that stands round the page, already spelled for the terminal. No `title`, no title bar."""

    title: str
    caller: str
    keys: KeyBar
    message: Message | None
    prompt: Prompt | None
    notice: NoticeBar | None = None
    keys_off_the_bar: tuple[Hint, ...] = ()  # for a touch screen, where they need buttons


class Layout(Struct, frozen=True):
    frame: Frame
    page_top: int  # the screen row of the page's row 0
    page_rows: range  # the screen rows on which the page can be seen


@lru_cache(maxsize=256)
def key_bar(hints: tuple[Hint, ...], width: int, most_rows: int, scrolling: bool, has_colour: bool) -> KeyBar:
    """If room is short, the gaps shrink, and then hints are left out from the end."""
    key_style = palette.NOTICE if has_colour else palette.KEY
    gaps = (3, 2, 1) if width >= WIDE else (2, 1)
    shown = list(hints)
    while True:
        for gap in gaps:
            bar = _lay_out_keys(shown, width, gap, key_style, scrolling)
            if len(bar.rows) <= most_rows:
                return KeyBar(bar.rows, bar.zones, hints)
        if len(shown) <= _HINTS_ALWAYS_SHOWN:
            return KeyBar(bar.rows, bar.zones, hints)
        del shown[-_HINTS_ALWAYS_SHOWN - 1]


def _lay_out_keys(hints: list[Hint], width: int, gap: int, key_style: Style, scrolling: bool) -> KeyBar:
    bar = Canvas(width)
    zones = []
    margin = 0 if scrolling else 1
    x, y = margin, 0
    names = [f"[{hint.shown}]" if scrolling else hint.shown for hint in hints]
    sizes = [len(name) + 1 + len(hint.label) for name, hint in zip(names, hints, strict=True)]
    for index, (hint, name, size) in enumerate(zip(hints, names, sizes, strict=True)):
        needed = size
        if index == len(hints) - _HINTS_ALWAYS_SHOWN:  # the last one must not be left on a row by itself
            needed += gap + sizes[-1]
        if x > margin and x + needed >= width:
            x, y = margin, y + 1
        bar.stamp(x, y, joined([run(name, key_style), run(f" {hint.label}", palette.HEADING)]))
        zones.append(Zone(x, y, size, 1, hint.key))
        x += size + gap
    return KeyBar(bar.rows, zones)


def page_height(rows: int, width: int, titled: bool, key_rows: int) -> int:
    title_rows = 1 if titled else 0
    message_rows = 1 if width >= WIDE else 2
    return max(1, rows - title_rows - message_rows - key_rows)


def compose(page: Page, surround: Surround, rows: int) -> Layout:
    """The whole screen, for a terminal with a cursor."""
    width = page.width
    title = [_title_bar(surround.title, surround.caller, width)] if surround.title else []
    key_top = rows - len(surround.keys.rows)
    room = key_top - len(title)

    first = _first_row_in_view(page)
    body = page.rows[first : first + page.height]
    pinned = min(page.pinned_rows, page.height // 2) if first else 0
    body[:pinned] = page.rows[:pinned]
    body += [blank_row(width)] * (room - len(body))
    # Lines beyond those kept for a message cover the foot of the page for the moment.
    notes = _message_and_prompt(surround, width)[-room:]
    body[room - len(notes) :] = notes

    cursor = min(_cursor_column(surround.prompt, notes, width), width - 2), key_top - 1
    all_rows = title + body + surround.keys.rows
    if surround.notice:
        all_rows[0] = _notice_row(surround.title, surround.notice, width, page.kind.has_colour)
    frame = Frame(all_rows, cursor, typing=surround.prompt is not None)
    page_rows = range(len(title) + pinned, key_top - len(notes))
    return Layout(frame, len(title) - first, page_rows)


def compose_sheet(page: Page, surround: Surround) -> Sheet:
    """The whole screen as lines, for a terminal that only scrolls."""
    title: list[str] = []
    if surround.title:
        heading = f"== {surround.title} == {surround.caller}".rstrip()
        if surround.notice and not surround.notice.in_full:
            heading += f" * {surround.notice.text} [{surround.notice.key}]"
        title = [*wrapped(heading, page.width), ""]
    keys = [text.rstrip() for text, _ in surround.keys.rows]
    message = list(wrapped(surround.message.text, page.width)) if surround.message else []
    prompt = f"{surround.prompt.label} {surround.prompt.text}" if surround.prompt else "> "
    notices = surround.notice.lines if surround.notice else ()
    return Sheet(title, _without_spare_blank_lines(page), keys, message, prompt, notices)


def _without_spare_blank_lines(page: Page) -> list[str]:
    lines: list[str] = []
    for text, _ in page.rows:
        follows_text = bool(lines) and lines[-1] != ""
        if text.strip() or follows_text:
            lines.append(text.rstrip())
    if lines and not lines[-1]:
        lines.pop()
    return lines


def _first_row_in_view(page: Page) -> int:
    """A page that is taller than its window keeps its focus in the middle."""
    centred = page.focus_row - page.height // 2
    last_possible = len(page.rows) - page.height
    return max(0, min(centred, last_possible))


def _cursor_column(prompt: Prompt | None, notes: list[Row], width: int) -> int:
    if prompt:
        return len(f" {prompt.label} {_end_of_text(prompt, width)}")
    if notes:
        text, _ = notes[-1]
        return len(text.rstrip())
    return 0


@lru_cache(maxsize=256)
def _title_bar(title: str, caller: str, width: int) -> Row:
    room = width - 3  # a space at each end, and one between
    title = shortened(title, room - min(len(caller), _ROOM_FOR_CALLER))
    right = shortened(caller, room - len(title)) + " "
    left = f" {title}".ljust(width - len(right))
    return joined([run(left, palette.BAR), run(right, palette.BAR_SIDE)])


@lru_cache(maxsize=256)
def _notice_row(title: str, notice: NoticeBar, width: int, has_colour: bool) -> Row:
    """The notice takes the place of the caller's name, and in full on a narrow screen that of the title."""
    key = run(f" {notice.key} ", palette.CURSOR if has_colour else palette.TEXT)
    if notice.in_full and width < WIDE:
        key_text, _ = key
        return joined([key, run(f" {notice.text}".ljust(width - len(key_text)), palette.ALERT)])
    right = joined([run(f" {notice.text} ", palette.ALERT), key])
    right_text, _ = right
    room = width - len(right_text)
    return joined([run(f" {shortened(title, room - 2)}".ljust(room), palette.BAR), right])


def _message_and_prompt(surround: Surround, width: int) -> list[Row]:
    message, prompt = surround.message, surround.prompt
    rows = []
    if message:
        for line in wrapped(message.text, width - 2):
            rows.append(run(f" {line}".ljust(width), message.style))
    if prompt:
        label = f" {prompt.label}"
        text = f" {_end_of_text(prompt, width)}".ljust(width - len(label))
        rows.append(joined([run(label, palette.HEADING), run(text, palette.STRONG)]))
    return rows


def _end_of_text(prompt: Prompt, width: int) -> str:
    """As much as fits after the label, with room left for the cursor."""
    room = max(1, width - len(prompt.label) - 4)
    return prompt.text[-room:]
