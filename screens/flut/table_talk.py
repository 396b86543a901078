"""Talk at the board and on the ending. It is the game's wall, shown as it arrives and typed in place.

Where no panel shows it, the latest *news* takes the message line: a post, or someone's coming or going.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from engine.club.accounts import User
from engine.club.walls import Post, Wall
from engine.flut.game import Game
from engine.store import topics
from engine.store.errors import StoreError
from screens.flut.company import Company
from screens.flut.drawing.talk import Remark
from screens.session.call import Call
from screens.terminal.keys import ENTER, ESCAPE
from screens.text.words import shortened_by_words, wrapped
from screens.ui import palette
from screens.ui.dialogs import ask_text
from screens.ui.frame import Message
from screens.ui.places import PeoplePlace, WallPlace
from screens.ui.screen import Action, LabelledKeys, Screen

TALK_KEY = "/"  # no letter, or stray words that begin with it would be posted
_POSTS_KEPT = 30  # more than the tallest panel shows
SECONDS_TO_READ = 3.0  # for which news outlasts any key
_NAME_WIDTH = 14
_MESSAGE_LINES = 2


class TableTalk:
    def __init__(self, call: Call, game: Game, company: Company) -> None:
        self.company = company
        self.is_being_typed = False
        self.has_new_posts = False  # since the caller was last here
        self._call = call
        self._game = game
        self._wall_name = str(game.id)
        self.topic = topics.wall(self._wall_name)
        self._as_read = Wall()
        self._posts: Sequence[Post] = ()
        self._last_shown = call.user.walls_read.get(self._wall_name, 0)
        self._news = ""
        self._news_is_a_post = False  # by somebody else
        self._news_came_at = 0.0

    # Following the wall.

    def read(self) -> None:
        """Waits for the disk."""
        self.company.read()
        with suppress(StoreError):  # the wall says so itself when it is opened
            self._as_read = self._call.store.walls.get(self._wall_name)

    def catch_up(self) -> None:
        """Takes over what was read."""
        user = self._call.user
        self._posts = self._as_read.seen_by(user).posts[-_POSTS_KEPT:]
        last_known = max(self._last_shown, user.walls_read.get(self._wall_name, 0))
        new_posts = [post for post in self._posts if post.number > last_known]
        self._last_shown = self._as_read.last
        events = self.company.catch_up()
        if self._call.display.scrolling:  # their own words are on the paper already
            new_posts = [post for post in new_posts if post.person.id != user.id]
        if new_posts:
            self.has_new_posts = True
            is_own = new_posts[-1].person.id == user.id  # then it only shows that the post has gone out
            self._announce(self._in_words(new_posts), is_a_post=not is_own)
        elif events and not (self._news_is_a_post and self._is_being_read()):
            self._announce(" ".join(events), is_a_post=False)

    def note_read(self) -> None:
        """Does not wait for the disk, so that it can follow a hang-up."""
        call = self._call
        is_own_game = self._game.id in call.user.games  # nothing would ever clear the mark of another
        if is_own_game and self._last_shown > call.user.walls_read.get(self._wall_name, 0):
            call.account = self._with_wall_read(call.user)
            update = call.store.users.update
            call.background_write = call.service.write_later(update, call.user.id, self._with_wall_read)

    def _with_wall_read(self, user: User) -> User:
        return replace(user, walls_read={**user.walls_read, self._wall_name: self._last_shown})

    # What is shown.

    def remarks(self) -> list[Remark]:
        return [self._remark(post) for post in self._posts]

    def news(self, opening: str = "") -> Message | None:
        """For the message line, after an `opening` that it must not hide. Only paper has room for all."""
        if not self._news:
            return None
        text = f"{opening} {self._news}".lstrip()
        display = self._call.display
        if not display.scrolling:
            text = _cut_to_message_lines(text, display.width - 2)
        return Message(text, palette.STRONG if self._news_is_a_post else palette.HEADING)

    @property
    def news_is_a_post(self) -> bool:
        return bool(self._news) and self._news_is_a_post

    @property
    def news_is_passing(self) -> bool:
        """It should go without a key, since the line that it covers tells a newcomer what to do."""
        return bool(self._news) and not self._news_is_a_post and not self._call.display.scrolling

    def dismiss_news(self) -> None:
        """The caller has turned to something else."""
        if self._news and not self._is_being_read():
            self._news = ""

    def _is_being_read(self) -> bool:
        if self._call.display.scrolling:  # it stays on the paper
            return False
        return time.monotonic() < self._news_came_at + SECONDS_TO_READ

    def _announce(self, text: str, is_a_post: bool) -> None:
        self._news, self._news_is_a_post = text, is_a_post
        self._news_came_at = time.monotonic()

    def _in_words(self, posts: Sequence[Post]) -> str:
        lines = [str(self._remark(post)) for post in posts]
        if self._call.display.scrolling:
            return " / ".join(lines)
        if len(lines) > 1:
            return f"{self._call.wording.say('table.earlier_posts', n=len(lines) - 1)} {lines[-1]}"
        return lines[0]

    def _remark(self, post: Post) -> Remark:
        wording = self._call.wording
        name = wording.name(post.person, _NAME_WIDTH)
        return Remark(self._game.seat_of(post.person.id), name, wording.charset.spell(post.text))

    # What the keys do.

    def talk_action(self, screen: Screen) -> Action:
        has_listeners = bool(self.company.others) or not self._game.is_solo
        return Action(TALK_KEY, "talk", partial(self._talk, screen), in_bar=has_listeners)

    def further_actions(self, screen: Screen, bar_has_room: bool) -> list[Action]:
        """For the end of a key bar, which is left out first."""
        offers_people = bar_has_room and bool(self.company.others)
        people = (*self._game.people.values(), *self.company.watchers)
        return [
            Action("w", "wall", partial(screen.go, WallPlace(self._wall_name)), in_bar=bool(self._posts)),
            Action("@", "who", partial(screen.go, PeoplePlace(people)), in_bar=offers_people),
        ]

    def prompt_keys(self) -> LabelledKeys:
        return (ENTER, "say"), (ESCAPE, "cancel")

    async def _talk(self, screen: Screen) -> None:
        call = self._call
        self.is_being_typed = True
        try:
            text = await ask_text(screen, "say", call.service.limits.post_length)
        finally:
            self.is_being_typed = False
            call.mark_stale()  # the screen may have put off its closing
        self.dismiss_news()
        if text:
            now = call.service.now()
            await call.service.write(call.store.walls.post, self._wall_name, call.user.id, text, now)


def _cut_to_message_lines(text: str, width: int) -> str:
    text = shortened_by_words(text, _MESSAGE_LINES * width)
    while len(wrapped(text, width)) > _MESSAGE_LINES:
        text = shortened_by_words(text, len(text) - 1)
    return text
