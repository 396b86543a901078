"""Draws a wall of bricks, with each post as a poster on it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle

from engine.club.walls import Post
from screens.terminal.canvas import BLACK, BLUE, CYAN, GREEN, GREY, RED, WHITE, Row, run, style
from screens.text.wording import Wording
from screens.text.words import wrapped
from screens.ui import palette
from screens.ui.art import pieces
from screens.ui.page import Page

_PAPERS = (style(BLACK, GREY), style(BLACK, CYAN), style(WHITE, BLUE), style(BLACK, GREEN))
_BRICK = style(BLACK, RED)
_WIDEST_WALL, _TALLEST_WALL = 72, 19  # a slow line has to carry every brick
_WIDEST_TEXT = 50
_LEAST_BRICK = 2  # columns on each side of a poster
_SHIFTS = (0.1, 0.9, 0.35, 0.7, 0.0, 0.55)  # how far to the right each poster hangs

Poster = list[Row]


def wall_pages(
    page: Page, wording: Wording, posts: Sequence[Post], is_new: Callable[[Post], bool]
) -> Iterator[Page]:
    """`posts` come newest first."""
    if page.scrolling:
        yield from _on_paper(page, wording, posts, is_new)
        return
    width = min(page.width - 2, _WIDEST_WALL)
    height = min(page.height - 1, _TALLEST_WALL)
    text_width = min(_WIDEST_TEXT, width - 2 * _LEAST_BRICK - 2)
    if not posts:
        wall = _bricks(page, width, height)
        poster = _poster(_invitation(wording), _PAPERS[0])
        _hang(wall, poster, max(0, (height - len(poster)) // 2), width, shift=0.5)
        yield wall
        return
    wall, y = _bricks(page, width, height), 1
    for post in posts:
        lines = [_signature(page, wording, post, is_new(post)), *wrapped(page.spell(post.text), text_width)]
        poster = _poster([part for line in lines for part in wrapped(line, text_width)], _paper_for(post))
        if y > 1 and y + len(poster) > height:
            yield wall
            wall, y = _bricks(page, width, height), 1
        _hang(wall, poster, y, width, _SHIFTS[post.number % len(_SHIFTS)])
        y += len(poster) + 1
    yield wall


def _on_paper(
    page: Page, wording: Wording, posts: Sequence[Post], is_new: Callable[[Post], bool]
) -> Iterator[Page]:
    yield _bricks(page, page.span, height=2)
    if not posts:
        yield page.text_block(" ".join(_invitation(wording)))
    for post in posts:
        block = page.text_block(_signature(page, wording, post, is_new(post)))
        block.paragraph(2, len(block.rows), post.text, page.span - 2)
        yield block


def _invitation(wording: Wording) -> list[str]:
    return [wording.say("club.empty_wall"), wording.say("club.first_post")]


def _signature(page: Page, wording: Wording, post: Post, is_new: bool) -> str:
    author = wording.name(post.person, 24 if page.span > _WIDEST_TEXT else 12)
    signature = f"{author}, {wording.when(post.at)}"
    if is_new:
        return f"{signature} *{wording.say('club.new')}*"
    return signature


def _paper_for(post: Post) -> int:
    """By its number, so that neighbours differ and a poster keeps its colour."""
    return _PAPERS[post.number % len(_PAPERS)]


def _poster(lines: Sequence[str], paper: int) -> Poster:
    width = max(map(len, lines))
    return [run(f" {line:<{width}} ", paper) for line in lines]


def _hang(wall: Page, poster: Poster, y: int, wall_width: int, shift: float) -> None:
    text, _ = poster[0]
    spare = wall_width - len(text) - 2 * _LEAST_BRICK
    wall.blit(wall.centred(wall_width) + _LEAST_BRICK + round(spare * shift), y, poster)


def _bricks(page: Page, width: int, height: int) -> Page:
    """Without colour they are only outlines, or a poster would not stand out."""
    patterns = pieces("clubhouse")["bricks"]
    courses = cycle(patterns.get(page.kind.shapes, patterns["plain"]))
    brick = _BRICK if page.kind.has_colour else palette.TEXT
    wall = page.scratch()
    for y in range(height):
        wall.put(page.centred(width), y, (next(courses) * width)[:width], brick)
    return wall
