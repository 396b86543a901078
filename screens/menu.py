"""The main menu, which shows what is alive and offers the next thing to do on one key."""

import time
from contextlib import suppress
from datetime import date, datetime
from functools import partial
from typing import Literal

from msgspec import Struct

from engine.club import solitaire
from engine.club.careers import Career
from engine.club.notices import Notice
from engine.club.walls import MAIN_WALL
from engine.store import topics
from engine.store.errors import StoreError
from engine.store.topics import Topic
from screens.flut.overview import Overview, puzzle_note
from screens.menu_club import ClubGlance
from screens.menu_drawing import (
    Card,
    ClubLine,
    Digest,
    Entry,
    Menu,
    NextThing,
    Teaser,
    digest_rows,
    digest_width,
    draw_menu,
)
from screens.menu_next_thing import Adviser, Suggestion
from screens.session.call import Call
from screens.session.events import CallEnded
from screens.text import describe
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import WIDE, Page
from screens.ui.places import (
    MenuPlace,
    Place,
    ProfilePlace,
    WallPlace,
)
from screens.ui.screen import Action, Screen

# A Q that comes so long after the Q that led here is a slip of the finger. A sooner one is a script's.
SLIP_FROM_SECONDS, SLIP_UNTIL_SECONDS = 0.07, 1.0
# A linked board has two games: its hub's and its own. A call in one ends for this reason to go to the other.
CROSSING = "crossing"
OtherGame = Literal["home", "hub"]
_CROSSING_KEY = "b"
_CROSSING_LABELS = {"home": "own_board", "hub": "all_boards"}
_NEXT_KEY = "x"
_DIGEST_ORDER = {"result": 0, "turn": 2, "invitation": 2, "rematch": 2}  # Flut's card counts the last three


class _Choice(Struct, frozen=True):
    key: str
    label: str  # in the `keys` table of a language file
    place: Place


_FLUT = _Choice("f", "flut", MenuPlace.LOBBY)
_SAMOTNIK = _Choice("s", "samotnik", MenuPlace.SAMOTNIK)
_DAILY_PUZZLE = _Choice("d", "daily", MenuPlace.DAILY_PUZZLE)
_FLUT_PUZZLE = _Choice("p", "flut_puzzle", MenuPlace.FLUT_PUZZLE)
_LIVE_GAME = _Choice("g", "live_game", MenuPlace.LIVE_GAME)
_NEWS = _Choice("n", "news", MenuPlace.NEWS)
_RANKINGS = _Choice("r", "rankings", MenuPlace.RANKINGS)
_HALL = _Choice("a", "hall", MenuPlace.HALL)
_WALL = _Choice("w", "wall", WallPlace(MAIN_WALL))
_ONLINE = _Choice("o", "online", MenuPlace.ONLINE)
_IN_THE_CLUB = (_LIVE_GAME, _ONLINE, _WALL, _NEWS, _RANKINGS, _HALL)
_ON_THE_PAGE = (_FLUT, _SAMOTNIK, _DAILY_PUZZLE, _FLUT_PUZZLE, *_IN_THE_CLUB)
_INBOX = _Choice("m", "inbox", MenuPlace.NOTICES)
_SYSOP = _Choice("!", "sysop", MenuPlace.SYSOP)
_IN_THE_KEY_BAR = (
    _Choice("c", "settings", MenuPlace.SETTINGS),
    _Choice("h", "manual", MenuPlace.MANUAL),
    _Choice("*", "wrong_terminal", MenuPlace.TERMINAL_QUESTION),
)


async def _cross() -> None:
    raise CallEnded(CROSSING)


class MainMenu(Screen):
    name = "menu"
    back_label = "quit"

    def __init__(self, call: Call, other_game: OtherGame | None = None) -> None:
        super().__init__(call)
        self._other_game = other_game
        self._overview = Overview(call)
        self._club = ClubGlance(call)
        self._career = Career()
        self._moves_on_last_board = 0

    def read(self) -> None:
        self._overview.read()
        self._club.read()
        with suppress(StoreError):
            self._career = self.store.indexes.career_as_kept(self.call.user.id)
        with suppress(StoreError):  # the menu works without its notes
            self._moves_on_last_board = self.store.solitaire.moves_waiting(self.call.user)

    async def loaded(self) -> None:
        await self._overview.settle()
        await self._club.loaded()

    def watched(self) -> list[Topic]:
        watched = [*self._overview.watched(), *self._club.watched(), topics.inbox(self.call.user.id)]
        if self._digest():
            watched.append(topics.STANDINGS)  # in a door, a result may be counted only now
        return watched

    def alarm(self) -> datetime:
        return self._overview.alarm()

    def actions(self) -> list[Action]:
        actions = [Action(_NEXT_KEY, "next_thing", self._do_next_thing, in_bar=False)]
        profile = _Choice("y", "own_profile", ProfilePlace(self.call.user.id))
        for_a_sysop = [_SYSOP] if self.call.is_sysop else []
        for choice in (*_ON_THE_PAGE, *for_a_sysop, _INBOX, profile, *_IN_THE_KEY_BAR):
            if choice.place == MenuPlace.TERMINAL_QUESTION and self.call.display.kind.is_browser:
                continue
            go_there = partial(self.go, choice.place)
            actions.append(Action(choice.key, choice.label, go_there, in_bar=choice not in _ON_THE_PAGE))
        if self._other_game:
            actions.append(Action(_CROSSING_KEY, _CROSSING_LABELS[self._other_game], _cross, in_bar=False))
        return actions

    def key_label(self, label: str) -> str:
        """In 40 columns the whole of this label would push it out of the key bar."""
        if label == "wrong_terminal" and self.call.display.width < WIDE:
            return super().key_label("wrong_terminal_short")
        return super().key_label(label)

    def status(self) -> Message:
        if self._overview.due():
            return Message(self.say("menu.next"), palette.NOTICE)
        if self._other_game:
            return Message(self.say("menu.at_home" if self._other_game == "hub" else "menu.at_the_hub"))
        return Message(self.say("menu.hint"))

    async def back(self) -> None:
        if self._is_a_slip():
            self.tell("menu.one_too_many")
        else:
            self.done = True

    def draw(self, page: Page) -> None:
        puzzles = [
            self._entry(_DAILY_PUZZLE, self._daily_notes()),
            self._entry(_FLUT_PUZZLE, [puzzle_note(self.wording, self.call.user, self._today())]),
        ]
        cards = [
            Card("menu-flut", [self._entry(_FLUT, self._flut_notes())]),
            Card("menu-samotnik", [self._entry(_SAMOTNIK, self._samotnik_notes())]),
            Card("menu-daily", puzzles),
        ]
        club = [
            self._club_line(_LIVE_GAME, self._club.live_game()),
            self._club_line(_ONLINE, self._club.online()),
            self._club_line(_WALL, self._club.wall()),
            self._club_line(_NEWS, self._club.news()),
            self._club_line(_RANKINGS, self._club.rankings()),
            self._club_line(_HALL, self._club.hall()),
        ]
        next_thing = NextThing(_NEXT_KEY, self._suggestion().text)
        crossing = None
        if self._other_game:
            crossing = Entry(_CROSSING_KEY, self.key_label(_CROSSING_LABELS[self._other_game]), notes=())
        draw_menu(
            page, Menu(next_thing, cards, self.say("menu.club"), club, self._digest_for(page), crossing)
        )

    def _is_a_slip(self) -> bool:
        if self.call.went_back_at is None:
            return False
        return SLIP_FROM_SECONDS <= time.monotonic() - self.call.went_back_at < SLIP_UNTIL_SECONDS

    # The digest.

    def _digest(self) -> list[Notice]:
        """Empty if it would tell no more than Flut's card does."""
        notices = self.call.notices.from_before if self.call.notices else []
        if all(notice.kind in ("turn", "invitation", "rematch") for notice in notices):
            return []
        return sorted(notices, key=lambda notice: _DIGEST_ORDER.get(notice.kind, 1))

    def _digest_for(self, page: Page) -> Digest | None:
        notices = self._digest()
        if not notices or not self.call.notices:
            return None
        from screens.menu_digest import digest_line  # many calls begin without any

        shown = notices[: digest_rows(page)]
        self.call.notices.note_shown(shown)
        lines = [digest_line(self, notice, self._career, digest_width(page)) for notice in shown]
        left_out = len(notices) - len(shown)
        more = self.say("menu.more", n=left_out, key=_INBOX.key.upper()) if left_out else ""
        return Digest(self.say("menu.away"), lines, more, _INBOX.key)

    # The next thing.

    async def _do_next_thing(self) -> None:
        await self.go(self._suggestion().place)

    def _suggestion(self) -> Suggestion:
        adviser = Adviser(self.call, self._overview, self._career, self._today())
        return adviser.next_thing(self._moves_on_last_board > 0, self._club.open_tournament)

    # The cards and the club's lines.

    def _entry(self, choice: _Choice, notes: list[Message]) -> Entry:
        return Entry(choice.key, self.key_label(choice.label), notes)

    def _club_line(self, choice: _Choice, teaser: Teaser) -> ClubLine:
        label = self.key_label(choice.label)
        if choice is _WALL and self._club.unread_posts():
            label += f" ({self._club.unread_posts()})"
        return ClubLine(choice.key, label, teaser)

    def _flut_notes(self) -> list[Message]:
        notes = self._notes_on_games()
        if self._club.open_tournament:
            notes.append(Message(self.say("menu.tournament"), palette.GOOD))
        if not self._career.climb.is_complete:
            name = describe.short_rival_name(self.wording, self._career.climb.next_rival)
            notes.append(Message(self.say("menu.next_rival", name=name), palette.GOOD))
        return notes

    def _notes_on_games(self) -> list[Message]:
        headlines = self._overview.headlines(self.wording)
        if headlines:
            return [Message(headline, palette.NOTICE) for headline in headlines]
        unfinished = [game for game in self._overview.games if not game.result]
        if unfinished:
            return [Message(self.say("menu.running", n=len(unfinished)), palette.LABEL)]
        if self.call.user.games and not self._career.climb.is_complete:  # the next rival says more
            return []
        return [Message(self.say("menu.flut"), palette.LABEL)]

    def _samotnik_notes(self) -> list[Message]:
        if self._moves_on_last_board:
            return [Message(self.say("menu.half_played", n=self._moves_on_last_board), palette.NOTICE)]
        return [Message(self.say("menu.samotnik"), palette.LABEL)]

    def _daily_notes(self) -> list[Message]:
        streak = solitaire.streak(self.call.user, self._today())
        if self.call.user.streak_day == self._today():
            return [Message(self.say("menu.daily_done", n=streak), palette.GOOD)]
        if streak:
            return [Message(self.say("menu.daily_streak", n=streak), palette.NOTICE)]
        return [Message(self.say("menu.daily"), palette.LABEL)]

    def _today(self) -> date:
        return self.store.schedule.day(self.service.now())
