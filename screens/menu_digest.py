"""A line of the main menu's digest, which tells what happened while the caller was away."""

from engine.club.careers import Career
from engine.club.notices import Notice
from screens.menu_drawing import DigestLine
from screens.terminal.canvas import Style
from screens.text.digest import rating_change
from screens.text.notices import notice_text
from screens.ui import palette
from screens.ui.detour import taken_up
from screens.ui.screen import Screen

_LOSSES = ("record_lost", "hall_record_lost", "lead_lost")


def digest_line(menu: Screen, notice: Notice, career: Career, width: int) -> DigestLine:
    async def go_there(_x: int, _y: int) -> None:
        await menu.go(taken_up(menu, notice))

    rating = rating_change(notice, career)
    room = width - len(rating) - 1 if rating else width
    return DigestLine(notice_text(menu.wording, notice, room), _style_of(notice), rating, go_there)


def _style_of(notice: Notice) -> Style:
    if notice.kind == "badge" or (notice.kind, notice.text) == ("result", "won"):
        return palette.GOOD
    if notice.kind in _LOSSES or (notice.kind, notice.text) == ("result", "lost"):
        return palette.BAD
    return palette.STRONG
