"""One caller's profile, and all that can be done about them from there."""

from collections.abc import Iterator
from functools import partial

from engine.club import flut_puzzles, journey, profile, solitaire
from engine.club.accounts import User
from engine.club.badges import known
from engine.club.careers import Career
from engine.store import topics
from engine.store.topics import Topic
from screens.club.badges import BadgeCase, invitation
from screens.club.drawing.profile import Portrait, RecentGame, profile_blocks
from screens.club.trophies import Trophies
from screens.session.call import Call
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.ignoring import ignore_action
from screens.ui.page import Page
from screens.ui.pager import Pager
from screens.ui.places import ChallengePlace, MessagePlace, ReplayPlace
from screens.ui.screen import Action

_GAME_KEYS = ("1", "2", "3", "4", "5")  # one for each recent game


class Profile(Pager):
    name = "profile"
    _portrait: Portrait

    def __init__(self, call: Call, user_id: str) -> None:
        super().__init__(call)
        self._user_id = user_id
        self._is_own = user_id == call.user.id
        self._graph_turns = 0  # how often the caller has asked for the other pace's

    def read(self) -> None:
        self._portrait = self._portrait_of(self.store.users.get(self._user_id))

    def watched(self) -> list[Topic]:
        return [topics.STANDINGS, topics.badges(self._user_id)]

    def title(self) -> str:
        return self.say("title.profile", name=self.wording.name(self._portrait.person))

    def blocks(self, page: Page) -> Iterator[Page]:
        return profile_blocks(page, self.wording, self._portrait, self._graph_turns)

    def status(self) -> Message | None:
        if self._is_own and self.number == 0:
            return invitation(self.wording, self._portrait.badges) or super().status()
        if self._portrait.recent_games and self.count == 1:
            return Message(self.say("profile.replay_hint"), palette.TEXT)
        return super().status()

    def actions(self) -> list[Action]:
        person = self._portrait.person
        onward, *backward = super().actions()
        actions = [onward] if self.count > 1 else []
        if not self._is_own:
            actions.append(Action("c", "challenge_caller", partial(self.go, ChallengePlace(person))))
        actions.append(Action("b", "badges", lambda: self.open(BadgeCase(self.call, self._user_id))))
        if not self._is_own:
            actions.append(Action("m", "message", partial(self.go, MessagePlace(person))))
            actions.append(ignore_action(self, "i", person))
        trophies = self._portrait.trophies
        actions.append(Action("t", "trophies", self._show_trophies, in_bar=bool(trophies)))
        if len(self._portrait.histories) > 1:
            actions.append(Action("g", "other_graph", self._show_other_graph, in_bar=False))
        for recent in self._portrait.recent_games:
            replay = partial(self.go, ReplayPlace(recent.game.id))
            actions.append(Action(recent.key, "replay", replay, in_bar=False))
        return actions + backward

    def _portrait_of(self, user: User) -> Portrait:
        career = self.store.indexes.career(user.id)
        standings = self.store.indexes.standings()
        histories = profile.rating_histories(career)
        today = self.store.schedule.day(self.service.now())
        return Portrait(
            person=user.person,
            since=user.created,
            is_on=not self._is_own and bool(self.store.presence.boards_of(user.id)),
            career=career,
            histories=histories,
            ratings=profile.current_ratings(user.id, histories, standings),
            ladder_place=standings.ladder.place_of(career.climb),
            peg_stars=journey.journey_of(user, self.store.boards.collection()).stars,
            peg_streak=solitaire.streak(user, today),
            flut_puzzle_streak=flut_puzzles.streak(user, today),
            score=self._score_against(career),
            recent_games=self._recent_games(career),
            trophies=self.store.tournaments.trophies(user.id),
            badges=known(self.store.badges.held(user.id)),
        )

    def _score_against(self, career: Career) -> profile.Score | None:
        if self._is_own:
            return None
        return profile.score_between(self.store.indexes.career(self.call.user.id), career)

    def _recent_games(self, career: Career) -> list[RecentGame]:
        """The latest first."""
        latest = {one.game: one for one in reversed(career.games[-len(_GAME_KEYS) :])}
        games, _unreadable = self.store.games.readable(latest)
        return [RecentGame(key, game, latest[game.id]) for key, game in zip(_GAME_KEYS, games, strict=False)]

    async def _show_trophies(self) -> None:
        await self.open(Trophies(self.call, self._portrait.person, self._portrait.trophies))

    async def _show_other_graph(self) -> None:
        self._graph_turns += 1
