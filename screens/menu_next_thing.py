"""The next thing to do, which the main menu names in its top line and offers on one key."""

from datetime import date

from msgspec import Struct

from engine.club import flut_puzzles, solitaire
from engine.club.attention import Need
from engine.club.careers import Career
from engine.flut.game import Game
from engine.names import Person
from screens.flut.overview import Overview
from screens.session.call import Call
from screens.text import describe
from screens.ui.places import GamePlace, MenuPlace, MessagePlace, Place, TournamentPlace

_ROOM_FOR_A_NAME = 12  # on a narrow page


class Suggestion(Struct, frozen=True):
    text: str
    place: Place


class Adviser:
    """Goes by what the menu has read."""

    def __init__(self, call: Call, overview: Overview, career: Career, today: date) -> None:
        self._call = call
        self._wording = call.wording
        self._say = call.wording.say
        self._overview = overview
        self._career = career
        self._today = today

    def next_thing(self, has_half_played_board: bool, open_tournament: int | None) -> Suggestion:
        """What keeps others waiting comes first, then what is gone by tomorrow."""
        user = self._call.user
        if due := self._overview.due():
            return Suggestion(self._why_it_is_due(due[0]), GamePlace(due[0].id))
        if sender := self._unread_message_from():
            name = self._wording.name(sender, self._room_for_a_name())
            return Suggestion(self._say("menu.do_message", name=name), MessagePlace(sender))
        if solitaire.has_unseen_daily(user):
            return Suggestion(self._say("menu.do_solved"), MenuPlace.DAILY_PUZZLE)
        if solitaire.has_unseen_last_board(user):
            return Suggestion(self._say("menu.do_solved"), MenuPlace.SAMOTNIK)
        if not (user.lesson_taken or user.lessons or user.games or user.boards):
            return Suggestion(self._say("menu.do_lesson"), MenuPlace.COURSE)
        if user.lessons and not user.games:
            from engine.club.schooling import next_lesson  # it loads the course, which most calls never need

            lesson = next_lesson(user)
            if lesson is not None:
                return Suggestion(self._say("menu.do_course", n=lesson + 1), MenuPlace.COURSE)
        if user.lesson_taken and not user.games:
            return self._next_rival()
        if user.streak_day != self._today:
            return Suggestion(self._say("menu.do_daily"), MenuPlace.DAILY_PUZZLE)
        if not flut_puzzles.attempt_on(user, self._today).solved:
            return Suggestion(self._say("menu.do_flut_puzzle"), MenuPlace.FLUT_PUZZLE)
        if has_half_played_board:
            return Suggestion(self._say("menu.do_board"), MenuPlace.SAMOTNIK)
        if open_tournament:
            return Suggestion(self._say("menu.do_tournament"), TournamentPlace(open_tournament))
        if not self._career.climb.is_complete:
            return self._next_rival()
        return Suggestion(self._say("menu.do_flut"), MenuPlace.LOBBY)

    def _unread_message_from(self) -> Person | None:
        waiting = self._call.notices.waiting if self._call.notices else ()
        return next((notice.sender for notice in waiting if notice.kind == "message"), None)

    def _next_rival(self) -> Suggestion:
        name = describe.rival_name(self._wording, self._career.climb.next_rival, self._room_for_a_name())
        return Suggestion(self._say("menu.do_ladder", name=name), MenuPlace.LADDER)

    def _room_for_a_name(self) -> int:
        return max(_ROOM_FOR_A_NAME, self._call.display.width // 3)

    def _why_it_is_due(self, game: Game) -> str:
        need = self._overview.need(game)
        rivals = [seat for seat in game.seats if not seat.person or seat.person.id != self._call.user.id]
        if need is Need.RESULT:
            return self._say("menu.do_result", game=game.id)
        if need is Need.INVITED:
            return self._say("menu.do_invitation", game=game.id)
        if len(rivals) == 1:
            name = describe.seat_name(self._wording, rivals[0], self._room_for_a_name())
            return self._say("menu.do_turn_against", name=name)
        return self._say("menu.do_turn", game=game.id)
