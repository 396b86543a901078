"""Going to a notice's place, and coming back to the screen that was left, just as it was."""

from engine.club.notices import Notice
from screens.ui.notice_places import place_of_notice
from screens.ui.places import MenuPlace, Place
from screens.ui.screen import Screen

MOST_DETOURS = 6  # or to and fro between two games would pile up screens without end


class _GoInstead(Exception):
    """Closes the innermost detour, so that the next can take its place."""

    def __init__(self, place: Place) -> None:
        self.place = place


async def follow_notice(screen: Screen) -> None:
    """To the notice that the title bar tells of. If it only counts several, or none, to the inbox."""
    notices = screen.call.notices
    if not notices:  # nobody has logged in yet
        return
    if notices.in_full or len(notices.fresh) == 1:
        await _make_detour(screen, taken_up(screen, notices.fresh[-1]))
    elif not screen.shows(MenuPlace.NOTICES):
        await _make_detour(screen, MenuPlace.NOTICES)


def taken_up(screen: Screen, notice: Notice) -> Place:
    """The notice's place. The notice is done with, even if that place should be gone."""
    if screen.call.notices:
        screen.call.notices.note_seen(lambda other: other == notice)
    return place_of_notice(notice)


async def _make_detour(screen: Screen, place: Place) -> None:
    call = screen.call
    if call.detours >= MOST_DETOURS:
        raise _GoInstead(place)
    call.detours += 1
    try:
        while True:
            try:
                return await screen.go(place)
            except _GoInstead as instead:
                place = instead.place
    finally:
        call.detours -= 1
