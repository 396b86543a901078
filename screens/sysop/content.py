"""What callers have posted and published, to remove a piece of it or to get at its author."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from heapq import nlargest
from typing import NamedTuple

from engine.club.walls import MAIN_WALL, Post
from engine.names import Person
from engine.samotnik.board import Board
from engine.store import topics
from engine.store.errors import StoreError
from engine.store.topics import Topic
from screens.sysop.base import ROOMY, SysopList, SysopScreen
from screens.sysop.callers import CallerPage
from screens.text.words import shortened_by_words, wrapped
from screens.ui import palette
from screens.ui.dialogs import choose, confirm
from screens.ui.listing import Column
from screens.ui.page import Page
from screens.ui.places import BoardPlace

_MOST_POSTS = 500
_WALL_WIDTH = 10
_QUOTE = 24  # characters of a post, within a question
_SHORTEST_WITH_WHOLE_POST = 12  # rows
_REMOVE, _AUTHOR, _VIEW, _CANCEL = ("r", "remove"), ("a", "author"), ("v", "view"), ("q", "cancel")


class _Posted(NamedTuple):
    wall: str
    post: Post


class PostList(SysopList[_Posted]):
    subject = "posts"

    def find_items(self) -> Sequence[_Posted]:
        """The latest of all walls."""
        found = []
        for name in self.store.walls.names():
            with suppress(StoreError):  # `flutdoor check` names it
                found += [_Posted(name, post) for post in self.store.walls.get(name).posts]
        return nlargest(_MOST_POSTS, found, key=lambda one: (one.post.at, one.post.number))

    def watched(self) -> list[Topic]:
        return [topics.wall(MAIN_WALL)]

    def draw_items(self, page: Page) -> None:
        """Under the list stands the whole of the chosen post; on paper, only once it is picked."""
        shows_post = self.question is not None if page.scrolling else page.height >= _SHORTEST_WITH_WHOLE_POST
        rows = (3 if page.wide else 5) if shows_post or page.scrolling else 0
        list_height = page.height - 1 - (rows + 1 if rows else 0)
        self.draw_list(page, page.left, 1, page.span, list_height)
        if not shows_post:
            return
        post = self.items[self.selected].post
        heading = f"{self.wording.name(post.person)}, {self.wording.when(post.at)}"
        top = len(page.rows) + 1 if page.scrolling else 1 + list_height
        top = page.heading(page.left, top, heading, page.span)
        for y, line in enumerate(wrapped(page.spell(post.text), page.span)[:rows], top):
            page.put(page.left, y, line, palette.STRONG)

    def columns(self, item: _Posted, width: int) -> list[Column]:
        name_width = width // 4
        columns = [
            Column(self.wording.name(item.post.person, name_width), name_width, palette.HEADING),
            Column(item.post.text, is_sentence=True),
        ]
        if width >= ROOMY:
            wall = "" if item.wall == MAIN_WALL else self.say("inbox.game", game=item.wall)
            columns.append(Column(wall, _WALL_WIDTH, palette.LABEL))
        return columns

    async def pick(self, item: _Posted) -> None:
        quote = shortened_by_words(self.wording.charset.spell(item.post.text), _QUOTE)
        key = await choose(self, self.say("sysop.what_about", title=quote), _REMOVE, _AUTHOR, _CANCEL)
        if key == "a":
            await _open_author(self, item.post.person)
        elif key == "r" and await confirm(self, self.say("sysop.confirm_remove", title=quote)):
            await self.do(self.deeds.remove_post, item.wall, item.post.number)
            self.tell("sysop.removed", palette.GOOD)


class BoardList(SysopList[Board]):
    subject = "boards"

    def find_items(self) -> Sequence[Board]:
        boards, _faults = self.store.boards.boards()
        published = [board for board in boards if board.source == "caller"]
        return sorted(published, key=lambda board: board.title.casefold())

    def identity(self, item: Board) -> Hashable:
        return item.key

    def columns(self, item: Board, width: int) -> list[Column]:
        name_width = width // 3
        author = self.wording.name(item.author, name_width) if item.author else ""
        return [Column(item.title, style=palette.STRONG), Column(author, name_width, palette.HEADING)]

    async def pick(self, item: Board) -> None:
        question = self.say("sysop.what_about", title=item.title)
        key = await choose(self, question, _REMOVE, _VIEW, _AUTHOR, _CANCEL)
        if key == "v":
            await self.go(BoardPlace(item.key))
        elif key == "a":
            await _open_author(self, item.author)
        elif key == "r" and await confirm(self, self.say("sysop.confirm_remove", title=item.title)):
            await self.do(self.deeds.remove_board, item)
            self.tell("sysop.removed", palette.GOOD)


async def _open_author(screen: SysopScreen, author: Person | None) -> None:
    if author:
        await screen.open(CallerPage(screen.call, author))
    else:
        screen.tell("refused.account_gone", palette.BAD)
