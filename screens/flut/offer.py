"""The waiting room of a challenge or a rematch: its guest accepts or declines, and its host waits."""

from functools import partial

from engine.club import duels, rights
from engine.flut.game import Game
from engine.names import Person
from engine.store import topics
from engine.store.topics import Topic
from screens.flut.drawing.duel import Corner, DuelCard, draw_duel
from screens.flut.duel_card import choices, read_corner, terms
from screens.flut.waiting import WaitingRoom
from screens.session.call import Call
from screens.terminal.keys import ENTER
from screens.text import describe
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.ignoring import ignore_action
from screens.ui.page import Page
from screens.ui.places import ProfilePlace
from screens.ui.screen import Action


class Offer(WaitingRoom):
    name = "offer"

    def __init__(self, call: Call, game: Game) -> None:
        super().__init__(call, game)
        (self._rival,) = [person for person in _players(game) if person.id != call.user.id]
        self._is_host = rights.is_seated(game, call.user.id)
        self._corners: list[Corner] = []
        self._rival_is_on = True

    def read(self) -> None:
        super().read()
        self._corners = [read_corner(self.call, person) for person in (self.call.user.person, self._rival)]
        self._rival_is_on = bool(self.store.presence.boards_of(self._rival.id))

    def watched(self) -> list[Topic]:
        if self.game.clock:
            return [*super().watched(), topics.PRESENCE]
        return super().watched()

    def actions(self) -> list[Action]:
        if self.game.result:
            return [Action(ENTER, "back", self.back, in_bar=False)]
        profile = Action("p", "profile", partial(self.go, ProfilePlace(self._rival.id)))
        if self._is_host:
            return [Action("r", "call_off", self.call_off), self.wall.action(self), profile]
        accept, decline = Action(ENTER, "accept", self.join), Action("n", "decline", self.withdraw)
        return [accept, decline, profile, self.wall.action(self), ignore_action(self, "i", self._rival)]

    def status(self) -> Message | None:
        if self.game.result:
            return None
        if self.game.clock and not self._rival_is_on:
            return Message(self.say("duel.has_hung_up", name=self._rival_name()), palette.BAD)
        if self._is_host:
            return Message(self.say("duel.you_will_be_told"))
        return Message(self.say("duel.answer"), palette.NOTICE)

    def draw(self, page: Page) -> None:
        own, rival = self._corners
        game = self.game
        facts = terms(self.wording, game.settings, game.clock, game.limit_days)
        if game.settings != duels.SETTINGS or game.pace != "turns":
            facts[0] = describe.rules(self.wording, game)
        has_only_to_wait = self._is_host and not game.result
        if has_only_to_wait and self.link():
            facts += ["", f"{self.say('guest.link')}:", self.link()]
        keys = [] if has_only_to_wait else choices(self)
        draw_duel(page, DuelCard(own, rival, self._headline(), facts, keys))

    def _headline(self) -> Message:
        name, result = self._rival_name(), self.game.result
        if result and result.ending == "declined" and self._is_host:
            return Message(self.say("duel.declined", name=name), palette.BAD)
        if result:
            return Message(describe.outcome(self.wording, self.game.seats, result), palette.BAD)
        if self._is_host:
            return Message(self.say("duel.awaited", name=name), palette.NOTICE)
        if self.game.origin.kind == "rematch":
            return Message(self.say("duel.wants_rematch", name=name), palette.GOOD)
        return Message(self.say("duel.challenges_you", name=name), palette.GOOD)

    def _rival_name(self) -> str:
        return self.wording.name(self._rival)


def _players(game: Game) -> list[Person]:
    return [seat.person for seat in game.seats if seat.person]
