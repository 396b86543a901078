"""A challenge to one caller, just before it is sent. It is for a live game if they are on."""

from engine.club import duels, rights
from engine.flut.clock import USUAL_CLOCK, Clock
from engine.names import Person
from engine.store import topics
from engine.store.topics import Topic
from screens.flut.drawing.duel import Corner, DuelCard, draw_duel
from screens.flut.duel_card import choices, read_corner, terms
from screens.flut.opening import open_game, propose_game
from screens.session.call import Call
from screens.terminal.keys import ENTER
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.page import Page
from screens.ui.screen import Action, Screen


async def challenge(parent: Screen, guest: Person) -> None:
    rights.check_challenge(parent.call.user, guest.id)
    screen = Challenge(parent.call, guest)
    await parent.open(screen)
    if screen.sent:
        await open_game(parent, screen.sent)
    elif screen.wants_form:
        await propose_game(parent, guest)


class Challenge(Screen):
    name = "challenge"

    def __init__(self, call: Call, guest: Person) -> None:
        super().__init__(call)
        self.sent: int | None = None  # the game's id
        self.wants_form = False
        self._guest = guest
        self._corners: list[Corner] = []
        self._guest_is_on = False
        self._prefers_days = False

    def read(self) -> None:
        self._guest = self.store.users.get(self._guest.id).person
        self._corners = [read_corner(self.call, person) for person in (self.call.user.person, self._guest)]
        self._guest_is_on = bool(self.store.presence.boards_of(self._guest.id))

    def watched(self) -> list[Topic]:
        return [topics.PRESENCE]

    def actions(self) -> list[Action]:
        actions = [Action(ENTER, "send_challenge", self._send)]
        if self._guest_is_on:
            actions.append(
                Action("t", "play_live" if self._prefers_days else "play_slowly", self._switch_pace)
            )
        actions.append(Action("n", "other_rules", self._leave_for_form))
        return actions

    def status(self) -> Message:
        if self._clock():
            return Message(self.say("duel.sees_it_at_once"))
        return Message(self.say("duel.no_need_to_meet"))

    def draw(self, page: Page) -> None:
        own, rival = self._corners
        if self._guest_is_on:
            headline = Message(self.say("duel.is_on", name=rival.name), palette.GOOD)
        else:
            headline = Message(self.say("duel.is_away", name=rival.name), palette.STRONG)
        facts = terms(self.wording, duels.SETTINGS, self._clock(), duels.LIMIT_DAYS)
        draw_duel(page, DuelCard(own, rival, headline, facts, choices(self)))

    def _clock(self) -> Clock | None:
        if self._guest_is_on and not self._prefers_days:
            return USUAL_CLOCK
        return None

    async def _switch_pace(self) -> None:
        self._prefers_days = not self._prefers_days

    async def _send(self) -> None:
        send = self.store.matchmaking.challenge
        game = await self.service.write(
            send, self.call.user.id, self._guest.id, self._clock(), self.service.now()
        )
        self.sent = game.id
        self.done = True

    async def _leave_for_form(self) -> None:
        self.wants_form = True
        self.done = True
