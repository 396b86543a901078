"""Draws the news: a headline for each ended game and each Samotnik record, under its date."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from engine.club.solitaire import Solve
from engine.club.standings import Report
from screens.text import describe
from screens.text.titles import translated_title
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.page import Page

_INDENT = 2  # past the bullet


class NewsItem(NamedTuple):
    at: datetime
    subject: Report | Solve


class _Story(NamedTuple):
    headline: str
    details: str = ""


def news_blocks(page: Page, wording: Wording, items: Sequence[NewsItem]) -> Iterator[Page]:
    if not items:
        yield page.text_block(wording.say("club.no_news"))
    previous_day = None
    for item in items:
        block = page.scratch()
        day = wording.date(item.at)
        if day != previous_day:
            block.heading(page.left, 0, day, page.span)
        previous_day = day
        if isinstance(item.subject, Solve):
            _append_story(block, _record_story(wording, item.subject))
        else:
            _append_story(block, _game_story(wording, item.subject))
        yield block


def _append_story(block: Page, story: _Story) -> None:
    """The details follow on the headline's last line if they fit there."""
    x = block.left + _INDENT
    width = block.span - _INDENT
    y = len(block.rows)
    block.put(block.left, y, "·", palette.NOTICE)
    y = block.paragraph(x, y, story.headline, width, palette.STRONG)
    if not story.details:
        return
    last_line, _ = block.rows[-1]
    after_headline = len(last_line.rstrip()) + 1
    if after_headline + len(story.details) <= x + width:
        block.put(after_headline, y - 1, story.details, palette.LABEL)
    else:
        block.paragraph(x, y, story.details, width, palette.LABEL)


def _record_story(wording: Wording, record: Solve) -> _Story:
    board = translated_title(wording, record.board)
    return _Story(wording.say("club.record", name=wording.name(record.person), board=board, n=record.moves))


def _game_story(wording: Wording, report: Report) -> _Story:
    details = []
    beaten = [seat for number, seat in enumerate(report.seats, 1) if number not in report.result.winners]
    if beaten:
        details.append(wording.say("club.against", names=describe.seat_names(wording, beaten)))
    pace = wording.say(f"flut.{report.pace}")
    details.append(wording.say("club.game", id=report.game, size=describe.size(report.settings), pace=pace))
    return _Story(describe.outcome(wording, report.seats, report.result), " ".join(details))
