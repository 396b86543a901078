"""What the screens before a duel have in common: the two corners, the terms, and the keys on the page."""

from engine.flut.clock import Clock
from engine.flut.rules import Settings
from engine.names import Person
from screens.flut.drawing.duel import Corner
from screens.session.call import Call
from screens.text import describe
from screens.text.wording import Wording
from screens.ui.choices import as_choices
from screens.ui.ending import Choice
from screens.ui.page import WIDE
from screens.ui.screen import Screen

_MOST_CHOICES = 3
_NAME_WIDTH, _NARROW_NAME_WIDTH = 26, 14


def read_corner(call: Call, person: Person) -> Corner:
    """Waits for the disk."""
    picture = "own" if person.id == call.user.id else "rival"
    width = _NAME_WIDTH if call.display.width >= WIDE else _NARROW_NAME_WIDTH
    place = call.store.indexes.standings_as_kept().place_of(person.id, "turns")
    note = call.wording.say("duel.rating", points=round(place.rating.points)) if place else ""
    return Corner(picture, call.wording.name(person, width), note)


def terms(wording: Wording, settings: Settings, clock: Clock | None, limit_days: int) -> list[str]:
    board = wording.say("duel.board", size=describe.size(settings))
    if clock:
        return [board, wording.say("duel.clock", minutes=clock.minutes, seconds=clock.increment)]
    return [board, wording.say("duel.days", n=limit_days)]


def choices(screen: Screen) -> list[Choice]:
    """Its first few actions."""
    return as_choices(screen, screen.actions()[:_MOST_CHOICES])
