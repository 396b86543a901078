"""What a linked board shows its caller by itself, while the hub cannot. It needs no call and no store."""

from screens.session.display import Display
from screens.terminal.kinds import ANSI, KINDS, Kind, Size
from screens.text.words import languages, words_in
from screens.ui import palette
from screens.ui.frame import Hint, Message, Surround, compose, compose_sheet, key_bar, page_height
from screens.ui.page import Page
from screens.ui.pictures import picture, width_of

_LARGEST_WINDOW = (250, 100)
_PICTURE_SIZE = (20, 7)
_TEXT_ROWS = 6


def notice(terminal: str, size: Size | None, language: str) -> bytes:
    """A whole screen, which says that we are calling again."""
    kind = _kind(terminal)
    words = words_in(language if language in languages() else "en")

    def say(key: str) -> str:
        return kind.charset.spell(words(key))

    sent = bytearray()
    display = Display(kind, kind.usable_size(size, _LARGEST_WINDOW), sent.extend)
    page = Page(kind, display.width, page_height(display.rows, display.width, titled=True, key_rows=1))
    y = page.centre(_draw_telephone(page), say("linked.broken"), palette.NOTICE)
    page.centre(y + 1, say("linked.nothing_lost"))
    hints = (Hint("b", "B", say("keys.own_board")), Hint("q", "Q", say("keys.quit")))
    keys = key_bar(hints, display.width, 1, kind.scrolling, kind.has_colour)
    surround = Surround(say("linked.title"), "", keys, Message(say("linked.calling_again")), None)
    if kind.scrolling:
        display.show_sheet(compose_sheet(page, surround))
    else:
        display.show_frame(compose(page, surround, display.rows).frame)
    return bytes(sent)


def last_bytes(terminal: str) -> bytes:
    """After the notice, so that what follows begins on a line of its own and in plain colours."""
    kind = _kind(terminal)
    sent = bytearray()
    Display(kind, kind.usual_size, sent.extend).release()
    return bytes(sent)


def _kind(terminal: str) -> Kind:
    return KINDS.get(terminal, ANSI)


def _draw_telephone(page: Page) -> int:
    """If there is room. Returns the row at which the text begins."""
    width, rows = _PICTURE_SIZE
    spare_rows = page.height - rows - _TEXT_ROWS
    if page.scrolling or spare_rows < 0:
        return 0
    telephone = picture(page.kind, "clubhouse.telephone", width, rows)
    top = spare_rows // 2
    page.blit(page.centred(width_of(telephone)), top, telephone)
    return top + len(telephone) + 1
