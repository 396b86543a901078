"""The admin tasks on what callers have written: posts and boards."""

from door.commands.admin.console import NAMES_WIDTH, Console
from engine.club.walls import MAIN_WALL, Post
from engine.errors import BadInput
from engine.samotnik.board import Board
from engine.store.errors import StoreError


def list_posts(console: Console) -> None:
    """List the posts on every wall."""
    walls = console.store.walls
    main_first_then_by_number = sorted(walls.names(), key=lambda name: (name != MAIN_WALL, len(name), name))
    for wall in main_first_then_by_number:
        try:
            posts = walls.get(wall).posts
        except StoreError as error:
            console.say(str(error))
            continue
        for post in posts:
            author = console.wording.name(post.person, NAMES_WIDTH)
            console.say(f"{wall} {post.number} {console.wording.date(post.at)} {author}: {post.text}")


def remove_post(console: Console, wall: str, number: int) -> None:
    """Remove a post, named by the first two columns of `posts`."""
    post = _post(console, wall, number)
    console.confirm(f'Remove "{post.text}"?')
    console.deeds.remove_post(wall, number)
    console.done("The post is removed.")


def list_boards(console: Console) -> None:
    """List the boards that callers have published."""
    for board in _published(console):
        author = console.wording.name(board.author, NAMES_WIDTH) if board.author else ""
        console.say(f"{board.title:<25} {author}")


def remove_board(console: Console, title: str) -> None:
    """Remove a published board and its record."""
    titled = [board for board in _published(console) if board.title.casefold() == title.casefold()]
    if not titled:
        raise BadInput(f"no caller has published {title!a}; flutdoor admin boards lists them")
    console.confirm(f"Remove the board {titled[0].title}?")
    console.deeds.remove_board(titled[0])
    console.done("The board is removed.")


def _post(console: Console, wall: str, number: int) -> Post:
    if wall in console.store.walls.names():
        for post in console.store.walls.get(wall).posts:
            if post.number == number:
                return post
    raise BadInput(f"there is no post {number} on wall {wall}; flutdoor admin posts lists them")


def _published(console: Console) -> list[Board]:
    boards, _ = console.store.boards.boards()
    return [board for board in boards if board.source == "caller"]
