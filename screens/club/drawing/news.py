"""Draws the news as a small daily paper: a masthead, the top story, and the rest in columns."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from engine.club.careers import winning_lead
from engine.club.league import Match, board_of
from engine.club.solitaire import Solve
from engine.club.standings import Champion, Report
from engine.club.tournament import Summary
from screens.club.drawing.league import Joining, in_words
from screens.terminal.canvas import BLACK, GREY, Row, Style, blank_row, style
from screens.text import describe
from screens.text.headlines import STILL_FRESH, headline, one_of, top_story
from screens.text.titles import translated_title
from screens.text.tournaments import title_of
from screens.text.wording import Wording
from screens.text.words import wrapped
from screens.ui import palette
from screens.ui.page import Page
from screens.ui.pictures import has_half_blocks, lettering, width_of

_NEWSPRINT = style(BLACK, GREY)
_MASTHEAD_INKS = "WWww"
_MASTHEAD_ROWS = 5
_SHORTEST_WITH_MASTHEAD = 16
_GUTTER = 3
_KNOWN_BY_WEEKDAY = timedelta(days=6)


class SeasonEnd(NamedTuple):
    season: int
    champions: Sequence[Champion]


class NewsItem(NamedTuple):
    at: datetime
    subject: Report | Solve | Summary | SeasonEnd | Joining | Match


class _Story(NamedTuple):
    headline: str
    text: str
    style: Style = palette.STRONG
    aside: str = ""  # in brackets, after the text


def paper_pages(
    page: Page, wording: Wording, items: Sequence[NewsItem], height: int, board_name: str
) -> Iterator[Page]:
    """`items` come newest first."""
    sheet = page.scratch()
    if not items:
        top = _draw_masthead(sheet, wording, height, board_name)
        top = _draw_strip(sheet, top, wording.say("paper.motto"), "")
        _draw_top_story(sheet, top + 1, _Story(wording.say("paper.quiet"), wording.say("club.no_news")))
        yield sheet
        return
    latest = items[0].at
    first = _top_item(items)
    stories = [_story(wording, item, latest) for item in items if item is not first]
    top = _draw_masthead(sheet, wording, height, board_name)
    weather = one_of(wording, "paper.weather", latest.toordinal())
    top = _draw_strip(sheet, top, wording.date(latest), weather)
    top = _draw_top_story(sheet, top + 1, _story(wording, first, latest))
    if stories:
        sheet.put(page.left, top, "─" * page.span, palette.FAINT)
    stories = _fill_columns(sheet, top + 1, height, stories)
    yield sheet
    while stories:
        sheet = page.scratch()
        top = _draw_strip(sheet, 1, wording.say("paper.name"), wording.date(latest))
        stories = _fill_columns(sheet, top + 1, height, stories, at_least_one=True)
        yield sheet


def _top_item(items: Sequence[NewsItem]) -> NewsItem:
    """A champion leads for a day. A Samotnik record or a new tournament leads until a game ends."""
    for item in items:
        if _crowns_a_champion(item) and items[0].at - item.at < STILL_FRESH:
            return item
    if not isinstance(items[0].subject, Report):
        return items[0]
    report = top_story([item.subject for item in items if isinstance(item.subject, Report)])
    return next(item for item in items if item.subject is report)


def _crowns_a_champion(item: NewsItem) -> bool:
    if isinstance(item.subject, Summary):
        return bool(item.subject.podium)
    return isinstance(item.subject, SeasonEnd)


def _draw_masthead(sheet: Page, wording: Wording, height: int, board_name: str) -> int:
    """Returns the row after it, as do the other parts."""
    name = wording.say("paper.name")
    letters = lettering(sheet.kind, name, _MASTHEAD_INKS, sheet.span, _MASTHEAD_ROWS)
    top = sheet.centre(0, board_name, palette.HEADING) if board_name else 0
    if not letters or height < _SHORTEST_WITH_MASTHEAD:
        return sheet.centre(top, f"~~~ {name.upper()} ~~~", palette.STRONG)
    top = 1
    sheet.blit(sheet.left + (sheet.span - width_of(letters)) // 2, top, letters)
    if has_half_blocks(sheet.kind):  # such letters end half a row early
        return top + len(letters)
    return top + len(letters) + 1


def _draw_strip(sheet: Page, y: int, left: str, right: str) -> int:
    if sheet.scrolling:
        return sheet.paragraph(0, y, f"{left}  {right}", sheet.span)
    sheet.put(sheet.left, y, f" {left}".ljust(sheet.span - len(right) - 1) + f"{right} ", _NEWSPRINT)
    return y + 1


def _draw_top_story(sheet: Page, y: int, story: _Story) -> int:
    y = sheet.centre(y, story.headline, palette.NOTICE)
    for line in _text_lines(story, sheet.span):
        y = sheet.centre(y, line)
    return y


def _text_lines(story: _Story, width: int) -> list[str]:
    """The aside is kept in one piece."""
    *lines, last = wrapped(story.text, width)
    with_aside = f"{last} {story.aside}".rstrip()
    if len(with_aside) <= width:
        return [*lines, with_aside]
    return [*lines, last, story.aside]


def _fill_columns(
    sheet: Page, top: int, bottom: int, stories: list[_Story], at_least_one: bool = False
) -> list[_Story]:
    """Each story goes to the shorter column. Returns those that found no room."""
    count = 2 if sheet.wide else 1
    width = (sheet.span - _GUTTER * (count - 1)) // count
    columns: list[list[Row]] = [[] for _ in range(count)]
    remaining = list(stories)
    while remaining:
        column = min(columns, key=len)
        rows = _story_rows(sheet, remaining[0], width)
        if column:
            rows.insert(0, blank_row(width))
        must_be_taken = at_least_one and not any(columns)
        if top + len(column) + len(rows) > bottom and not must_be_taken:
            break
        column += rows
        del remaining[0]
    for number, column in enumerate(columns):
        x = sheet.left + number * (width + _GUTTER)
        sheet.blit(x, top, column)
        if number and column:
            for y in range(top, top + max(map(len, columns))):
                sheet.put(x - 2, y, "│", palette.FAINT)
    return remaining


def _story_rows(sheet: Page, story: _Story, width: int) -> list[Row]:
    block = Page(sheet.kind, width, 0)
    opening = "" if sheet.kind.has_colour else "* "  # else nothing tells a headline from its story
    x = block.put(0, 0, opening)
    y = block.paragraph(x, 0, story.headline, width - x, story.style)
    for line in _text_lines(story, width - x):
        y = block.paragraph(x, y, line, width - x)
    return block.rows


def _story(wording: Wording, item: NewsItem, issued: datetime) -> _Story:
    """In brackets follow a game's number, and the day if that is not the paper's."""
    asides = []
    if isinstance(item.subject, Solve):
        story = _record_story(wording, item.subject)
    elif isinstance(item.subject, Summary):
        story = _tournament_story(wording, item.subject)
    elif isinstance(item.subject, SeasonEnd):
        story = _season_story(wording, item.subject)
    elif isinstance(item.subject, Joining | Match):
        story = _league_story(wording, item.subject)
    else:
        story = _game_story(wording, item.subject)
        asides.append(wording.say("paper.game", id=item.subject.game))
    if wording.date(item.at) != wording.date(issued):
        is_recent = issued - item.at < _KNOWN_BY_WEEKDAY
        asides.append(wording.weekday(item.at) if is_recent else wording.date(item.at))
    if not asides:
        return story
    return story._replace(aside=f"({', '.join(asides)})")


def _record_story(wording: Wording, record: Solve) -> _Story:
    board = translated_title(wording, record.board)
    words = one_of(wording, "headline.samotnik", record.moves, name=wording.name(record.person))
    return _Story(words, wording.say("paper.record", board=board, n=record.moves), palette.GOOD)


def _tournament_story(wording: Wording, tournament: Summary) -> _Story:
    title = title_of(wording, tournament)
    if not tournament.podium:
        words = one_of(wording, "headline.cup_open", tournament.id, title=title)
        return _Story(words, wording.say("cup.news_open", day=wording.date(tournament.starts)), palette.GOOD)
    name, *others = (describe.seat_name(wording, seat) for seat in tournament.podium)
    key = "cup.news_won" if others else "cup.news_won_alone"
    text = wording.say(key, name=name, title=title, others=", ".join(others))
    return _Story(one_of(wording, "headline.cup_won", tournament.id, name=name), text, palette.NOTICE)


def _season_story(wording: Wording, end: SeasonEnd) -> _Story:
    sentences = [wording.say("cup.news_season", n=end.season)]
    if not end.champions:
        return _Story(wording.say("headline.empty_season", n=end.season), sentences[0])
    for champion in end.champions:
        pace, name = wording.say(f"flut.{champion.pace}"), wording.name(champion.rating.person)
        sentences.append(
            wording.say("cup.news_champion", pace=pace, name=name, points=round(champion.rating.points))
        )
    first = wording.name(end.champions[0].rating.person)
    words = one_of(wording, "headline.season", end.season, name=first, n=end.season)
    return _Story(words, " ".join(sentences), palette.NOTICE)


def _league_story(wording: Wording, news: Joining | Match) -> _Story:
    if isinstance(news, Joining):
        text = wording.say("linked.joins_story", board=news.tag)
        return _Story(wording.say("linked.welcome", board=news.tag), text, palette.GOOD)
    words = wording.say("linked.takes_the_lead", board=board_of(news.first))
    return _Story(words, in_words(wording, news), palette.NOTICE)


def _game_story(wording: Wording, report: Report) -> _Story:
    names = describe.names_at_table(wording, report.seats)
    scores = describe.best_first(report.result)
    first, *others = (names[seat - 1] for seat in scores)
    is_outright = winning_lead(report.result, report.result.winners[0]) > 0
    text = wording.say(
        "paper.beats" if is_outright else "paper.meets",
        first=first,
        others=", ".join(others),
        scores=":".join(map(str, scores.values())),
    )
    return _Story(headline(wording, report), text, palette.HEADING if report.highlights else palette.STRONG)
