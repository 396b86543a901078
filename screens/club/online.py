"""Who is on just now, by any way in and from which board, what they are doing, and the ways to reach them."""

from collections import Counter
from datetime import datetime, timedelta
from functools import partial
from itertools import chain

from engine.club.ignoring import ignores
from engine.club.league import HUB, board_of
from engine.flut.game import Game
from engine.store import topics
from engine.store.bookkeeping import Visit
from engine.store.topics import Topic
from screens.club.drawing.online import draw_telephone
from screens.session.call import Call
from screens.text import describe
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.ignoring import ignore_action
from screens.ui.listing import Column, ListScreen
from screens.ui.page import Page
from screens.ui.places import ChallengePlace, GamePlace, MenuPlace, MessagePlace, ProfilePlace
from screens.ui.screen import Action

_RATING_WIDTH = 4
_ROOMY = 45  # a wider row has room for the rating, and for whom they play
_DOING_WIDTH, _NARROW_DOING_WIDTH = 22, 16
_CROWD = 100
_READ_A_CROWD_EVERY = timedelta(seconds=3)


class Online(ListScreen[Visit]):
    """The caller's own line comes last, so the bar starts on somebody else."""

    name = "online"

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._as_read: list[Visit] = []
        self._ratings: dict[str, int] = {}  # each caller's best, of those at the top of a table
        self._games: dict[int, Game] = {}  # at whose boards they are
        self._wanting_a_game: set[str] = set()
        self._from_board: Counter[str] = Counter()

    async def run(self) -> None:
        await self.call.writes_done()  # the caller's own arrival
        await super().run()

    def read(self) -> None:
        visits = sorted(self.store.presence.visits(), key=self._order)
        tables = self.store.indexes.standings_as_kept().top.values()
        ratings = sorted(chain.from_iterable(tables), key=lambda rating: rating.points)
        self._ratings = {rating.person.id: round(rating.points) for rating in ratings}
        game_ids = dict.fromkeys(visit.game for visit in visits if visit.game)
        games, _unreadable = self.store.games.readable(list(game_ids)[:_CROWD])
        self._games = {game.id: game for game in games}
        self._wanting_a_game = {person.id for person in self.store.live_queue.waiting_for(self.call.user)}
        self._as_read = visits

    async def loaded(self) -> None:
        """The bar stays with its caller while others come and go."""
        ids = [visit.person.id for visit in self._as_read]
        chosen = self._chosen()
        self.selected = ids.index(chosen.person.id) if chosen and chosen.person.id in ids else 0
        self.items = self._as_read
        self._from_board = Counter(board_of(visit.person) for visit in self.items)

    def watched(self) -> list[Topic]:
        if self._is_crowded():
            return []
        return [topics.PRESENCE, topics.LIVE_QUEUE, topics.STANDINGS]

    def alarm(self) -> datetime | None:
        if self._is_crowded():
            return self.service.now() + _READ_A_CROWD_EVERY
        return None

    def actions(self) -> list[Action]:
        chosen = self._chosen()
        live_game = Action("g", "live_game", partial(self.go, MenuPlace.LIVE_GAME), in_bar=not chosen)
        if not chosen:
            return [live_game, *super().actions()]
        person = chosen.person
        actions = [
            Action("c", "challenge_caller", partial(self.go, ChallengePlace(person))),
            Action("m", "message", partial(self.go, MessagePlace(person))),
            Action("p", "profile", partial(self.pick, chosen)),
        ]
        if chosen.game:
            actions.append(Action("v", "watch_game", partial(self.go, GamePlace(chosen.game))))
        actions.append(ignore_action(self, "i", person))
        return [*actions, live_game, *super().actions()]

    async def press(self, key: str) -> None:
        """On paper too, a number chooses the caller whom the next key is about."""
        await super().press(key)
        if self._has_item(self.typed):
            self.selected = int(self.typed) - 1

    async def run_key(self, key: str) -> None:
        if self.action_for(key):
            self.typed = ""
        await super().run_key(key)

    def status(self) -> Message:
        if len(self.items) <= 1:
            return Message(self.say("club.alone"))
        if self._wanting_a_game:
            return Message(self.say("online.somebody_waits"), palette.NOTICE)
        return Message(self.say("online.pick"))

    def draw(self, page: Page) -> None:
        x, top = draw_telephone(page, self.say("online.caption"))
        self.draw_list(page, x, top, page.left + page.span - x, page.height - top)

    def section(self, item: Visit) -> str:
        if self._from_board.keys() <= {HUB}:  # as on a board that stands alone
            return self.say("club.callers", n=len(self.items))
        board = board_of(item.person)
        callers = self.say("club.callers", n=self._from_board[board])
        return self.say(
            "linked.from_the_hub" if board == HUB else "linked.from_board", callers=callers, board=board
        )

    def columns(self, item: Visit, width: int) -> list[Column]:
        is_roomy = width > _ROOMY
        doing_width = _DOING_WIDTH if is_roomy else _NARROW_DOING_WIDTH
        doing = self._doing(item, doing_width)
        others = [Column(doing.text, doing_width, doing.style)]
        if is_roomy:
            others.insert(
                0, Column(str(self._ratings.get(item.person.id, "")), _RATING_WIDTH, palette.NOTICE)
            )
        name_width = width - sum(column.width + 1 for column in others) - 1
        return [Column(self.wording.name(item.person, name_width), style=palette.STRONG), *others]

    async def pick(self, item: Visit) -> None:
        await self.go(ProfilePlace(item.person.id))

    def _is_crowded(self) -> bool:
        """In a crowd somebody is always coming or going, too often to read the whole list each time."""
        return len(self.items) > _CROWD

    def _order(self, visit: Visit) -> tuple[bool, str, bool]:
        """Board by board, and the caller's own last."""
        board = board_of(visit.person)
        return board == board_of(self.call.user.person), board, self._is_own(visit)

    def _is_own(self, visit: Visit) -> bool:
        return visit.person.id == self.call.user.id

    def _chosen(self) -> Visit | None:
        """None while the bar is on the caller's own line, or a number is typed that nobody has."""
        if self.typed and not self._has_item(self.typed):
            return None
        if not self.items or self._is_own(self.items[self.selected]):
            return None
        return self.items[self.selected]

    def _doing(self, visit: Visit, width: int) -> Message:
        if self._is_own(visit):
            return Message(self.say("club.you"), palette.LABEL)
        if ignores(self.call.user, visit.person.id):
            return Message(self.say("online.ignored"), palette.BAD)
        if visit.person.id in self._wanting_a_game:
            return Message(self.say("online.wants_a_game"), palette.GOOD)
        if visit.game in self._games:
            return Message(self._at_the_board(visit, self._games[visit.game], width), palette.HEADING)
        return Message(
            self.say("online.since", time=visit.since.astimezone(self.store.schedule.zone)), palette.LABEL
        )

    def _at_the_board(self, visit: Visit, game: Game, width: int) -> str:
        own_seat = game.seat_of(visit.person.id)
        if not own_seat:
            return self.say("online.watches")
        rivals = [seat for number, seat in enumerate(game.seats, 1) if number != own_seat]
        if len(rivals) > 1:
            return self.say("online.plays_flut")
        room = width - len(self.say("online.plays", name=""))
        return self.say("online.plays", name=describe.seat_name(self.wording, rivals[0], room))
