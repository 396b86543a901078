"""What the web page must know beyond the cells, to offer buttons, a text field and room for a thumb.

All of it comes from the page and its frame, so a screen needs no code for the browser.
"""

from msgspec import Struct

from screens.session.call import Call
from screens.terminal.canvas import ink_of
from screens.text.words import Text
from screens.ui.frame import Hint, Layout, Message, Prompt, Surround
from screens.ui.page import Page, Zone
from screens.ui.thumb_reach import Reach, own_reach, thumb_reach


class Area(Struct, frozen=True):
    """A zone, by its place on the screen."""

    x: int
    y: int
    width: int
    height: int
    field_size: tuple[int, int] | None
    reach: Reach


class Note(Struct, frozen=True):
    text: str
    ink: int


class Controls(Struct, frozen=True):
    language: str
    words: dict[str, Text]  # the page's own
    title: str
    notice: str  # to be read aloud; the cells show it
    turn_waits: bool
    is_signed_in: bool
    is_top: bool  # whether going back would end the call
    has_list: bool
    has_login_form: bool
    keys: tuple[Hint, ...]
    more_keys: list[Hint]  # those that neither the key bar nor the page offers
    areas: list[Area]


class Foot(Struct, frozen=True):
    """The controls that can change while the page stays as it is, as they do with each letter of a move."""

    message: Note | None
    prompt: Prompt | None
    page_end: int  # the first row of the message, the prompt and the key bar


def describe(call: Call, page: Page, surround: Surround, layout: Layout | None) -> Controls:
    """The plain layout has no `layout`."""
    words = call.wording.words
    hints = surround.keys.hints
    way_back = hints[-1].label if hints else ""
    on_the_page = [zone.target for zone in page.zones]
    return Controls(
        language=words.code,
        words=words.table("browser"),
        title=surround.title,
        notice=_notice_in_words(surround),
        turn_waits=call.turn_waits,
        is_signed_in=call.account is not None,
        is_top=page.has_login_form or way_back == words("keys.quit"),
        has_list=page.has_list,
        has_login_form=page.has_login_form,
        keys=hints,
        more_keys=[hint for hint in surround.keys_off_the_bar if hint.key not in on_the_page],
        areas=_areas(page, surround, layout) if layout else [],
    )


def describe_foot(surround: Surround, layout: Layout | None) -> Foot:
    return Foot(_note(surround.message), surround.prompt, layout.page_rows.stop if layout else 0)


def _notice_in_words(surround: Surround) -> str:
    notice = surround.notice
    if not notice:
        return ""
    return " ".join(notice.lines) or notice.text


def _areas(page: Page, surround: Surround, layout: Layout) -> list[Area]:
    """On a touch screen, buttons stand in for the key bar."""
    top, rows = layout.page_top, layout.page_rows
    in_view = [zone for zone in page.zones if rows.start - zone.height < top + zone.y < rows.stop]
    if page.kind.is_touched:
        return [_area(zone, top, thumb_reach(page, zone)) for zone in in_view]
    bar_top = len(layout.frame.rows) - len(surround.keys.rows)
    in_bar = [_area(zone, bar_top, own_reach(zone)) for zone in surround.keys.zones]
    return [_area(zone, top, own_reach(zone)) for zone in in_view] + in_bar


def _area(zone: Zone, top: int, reach: Reach) -> Area:
    return Area(zone.x, top + zone.y, zone.width, zone.height, zone.field_size, reach)


def _note(message: Message | None) -> Note | None:
    return Note(message.text, ink_of(message.style)) if message else None
