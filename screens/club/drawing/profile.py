"""Draws a profile: a name, and four panels. They stand two by two where there is room."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from engine.club.badges import BADGES
from engine.club.careers import Appearance, Career
from engine.club.profile import CurrentRating, RatingHistory, Score
from engine.club.standings import TOP_KEPT
from engine.club.tournament import Trophy
from engine.flut.game import Game
from engine.names import Person
from screens.club.drawing.badges import PICTURE_ROWS, PICTURE_WIDTH, badge_picture
from screens.club.drawing.rating_graph import draw_rating_graph
from screens.text.describe import seat_names
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.ending import Fact
from screens.ui.page import Page, Zone
from screens.ui.pictures import lettering

_PANEL_WIDTH, _PANEL_PITCH = 37, 39
_NAME_ROWS, _NAME_INKS = 3, "WCC"
_GRAPH_ROWS, _NARROW_GRAPH_ROWS = 7, 4
_BADGES_SHOWN = 4
_SHORTEST_WITH_GAP_UNDER_NAME = 19
_OUTCOME_STYLES = {"won": palette.GOOD, "drawn": palette.NOTICE, "lost": palette.BAD}
_OUTCOME_WIDTH, _SCORE_WIDTH, _CHANGE_WIDTH = 7, 5, 3


class RecentGame(NamedTuple):
    key: str  # that replays it
    game: Game
    appearance: Appearance


class Portrait(NamedTuple):
    """All that a profile shows."""

    person: Person
    since: datetime
    is_on: bool
    career: Career
    histories: list[RatingHistory]
    ratings: list[CurrentRating]
    ladder_place: int
    peg_stars: int
    peg_streak: int
    flut_puzzle_streak: int
    score: Score | None  # the reader's against them; None in one's own profile
    recent_games: list[RecentGame]
    trophies: list[Trophy]
    badges: list[str]  # in the order earned


def profile_blocks(page: Page, wording: Wording, portrait: Portrait, graph_turns: int) -> Iterator[Page]:
    """`graph_turns` picks the pace of the graph, counting round those that have been played."""
    left = page.left
    right = left + _PANEL_PITCH if page.wide else left
    facts, graph, games, badges = (page.scratch() for _ in range(4))
    if page.wide:
        graph, badges = facts, games
    _draw_facts(facts, wording, left, list(_facts(wording, portrait)))
    _draw_graph(graph, wording, right, portrait.histories, graph_turns)
    _draw_recent_games(games, wording, left, portrait)
    _draw_badges(badges, wording, right, portrait.badges)
    head = _head(page, wording, portrait)
    if page.wide:
        yield from (head, facts, games)
    elif page.height >= _SHORTEST_WITH_GAP_UNDER_NAME:
        yield from (head, facts, graph, games, badges)
    else:  # that row is better spent on keeping the big letters off the title bar
        head.rows += facts.rows
        yield from (head, graph, games, badges)


def _head(page: Page, wording: Wording, portrait: Portrait) -> Page:
    """The name, in big letters if it is short and they can spell it."""
    block = page.scratch()
    name = wording.name(portrait.person, _PANEL_WIDTH - 2)
    letters = lettering(page.kind, name, _NAME_INKS, _PANEL_WIDTH, _NAME_ROWS)
    if letters:
        block.blit(page.left, 0, letters)
    elif not page.scrolling:  # there, the title says it in the line before
        block.put(page.left, 0, f" {name} ", palette.KEY)
    x, y = (page.left + _PANEL_PITCH, 0) if page.wide else (page.left, len(block.rows))
    end = block.put(x, y, wording.say("profile.since", date=wording.date(portrait.since)), palette.LABEL)
    if portrait.is_on:
        block.put(end + 2, y, wording.say("profile.is_on"), palette.GOOD)
    return block


def _facts(wording: Wording, portrait: Portrait) -> Iterator[Fact]:
    say, career = wording.say, portrait.career
    if portrait.score:
        yield _score(wording, portrait.score)
    for rating in portrait.ratings:
        text = say("profile.below_the_top", points=round(rating.points), top=TOP_KEPT)
        if rating.rank:
            text = say("profile.ranked", points=round(rating.points), rank=rating.rank, of=rating.of)
        yield Fact(say(f"flut.{rating.pace}"), text)
    yield Fact(say("profile.games"), say("profile.of_them_won", games=len(career.games), wins=career.wins))
    yield Fact(say("profile.streak"), say("profile.now_and_best", now=career.streak, best=career.best_streak))
    yield _ladder(wording, portrait)
    yield Fact(
        say("keys.stars"), say("profile.stars", ladder=len(career.climb.stars), pegs=portrait.peg_stars)
    )
    streaks = say("profile.puzzle_streaks", flut=portrait.flut_puzzle_streak, pegs=portrait.peg_streak)
    yield Fact(say("profile.puzzle_days"), streaks)
    if portrait.trophies:
        counts = Counter(trophy.place for trophy in portrait.trophies)
        metals = [f"{say(f'profile.place_{place}')} {counts[place]}" for place in sorted(counts)]
        yield Fact(say("keys.trophies"), ", ".join(metals), palette.NOTICE)


def _score(wording: Wording, score: Score) -> Fact:
    label = wording.say("profile.against_you")
    if not score.games:
        return Fact(label, wording.say("profile.never_met"), palette.NOTICE)
    figures = f"{score.wins}:{score.losses}"
    if score.wins > score.losses:
        return Fact(label, wording.say("profile.you_lead", score=figures), palette.GOOD)
    if score.wins < score.losses:
        return Fact(label, wording.say("profile.you_trail", score=figures), palette.BAD)
    return Fact(label, wording.say("profile.level", score=figures), palette.NOTICE)


def _ladder(wording: Wording, portrait: Portrait) -> Fact:
    label, climb = wording.say("keys.ladder"), portrait.career.climb
    if not climb.rung:
        return Fact(label, wording.say("profile.no_rung"), palette.TEXT)
    return Fact(label, wording.say("profile.rung", rung=climb.rung, place=portrait.ladder_place))


def _draw_facts(block: Page, wording: Wording, x: int, facts: list[Fact]) -> None:
    indent = max(len(fact.label) for fact in facts) + 2
    y = 0
    if block.wide:
        y = block.heading(x, y, wording.say("profile.glance"), _PANEL_WIDTH)
    for fact in facts:
        block.put(x, y, fact.label, palette.LABEL)
        y = block.paragraph(x + indent, y, fact.value, _PANEL_WIDTH - indent, fact.style)


def _draw_graph(block: Page, wording: Wording, x: int, histories: list[RatingHistory], turns: int) -> None:
    if not histories:
        y = block.heading(x, 0, wording.say("club.rating"), _PANEL_WIDTH)
        block.paragraph(x, y, wording.say("profile.unrated"), _PANEL_WIDTH)
        return
    history = histories[turns % len(histories)]
    title = wording.say("profile.graph", pace=wording.say(f"flut.{history.pace}"), season=history.season)
    if len(histories) > 1:
        following = wording.say(f"flut.{histories[(turns + 1) % len(histories)].pace}")
        title_width = _PANEL_WIDTH - len(f" [G] {following}")
        block.heading(x, 0, title, title_width)
        block.hotkey(x + title_width + 1, 0, "g", following, palette.TEXT)
    else:
        block.heading(x, 0, title, _PANEL_WIDTH)
    rows = _GRAPH_ROWS if block.wide else _NARROW_GRAPH_ROWS
    draw_rating_graph(block, x, 1, _PANEL_WIDTH, rows, history.points)


def _draw_recent_games(block: Page, wording: Wording, x: int, portrait: Portrait) -> None:
    top = block.heading(x, 0, wording.say("profile.recent"), _PANEL_WIDTH)
    if not portrait.recent_games:
        block.paragraph(x, top, wording.say("profile.no_games"), _PANEL_WIDTH)
    for y, recent in enumerate(portrait.recent_games, top):
        _draw_game(block, wording, x, y, recent, portrait.person)


def _draw_game(block: Page, wording: Wording, x: int, y: int, recent: RecentGame, person: Person) -> None:
    game, appearance = recent.game, recent.appearance
    own_seat = game.seat_of(person.id)
    if not own_seat or not game.result:  # the sysop has reopened it, and it is about to leave the career
        return
    outcome = wording.say(f"profile.{appearance.outcome}").ljust(_OUTCOME_WIDTH)
    end = block.hotkey(x, y, recent.key, outcome, _OUTCOME_STYLES[appearance.outcome])
    block.zones[-1] = Zone(x, y, _PANEL_WIDTH, 1, recent.key)  # a click anywhere on the line will do

    scores = dict(enumerate(game.result.scores, 1))
    own_score = scores.pop(own_seat)
    best_other = max(scores.values())
    score = f"{own_score}:{best_other}"
    is_forfeit = {"won": own_score <= best_other, "lost": own_score >= best_other}.get(appearance.outcome)
    if is_forfeit:  # "won 0:2" would look like a fault
        score = "-"
    end = block.put(end + 1, y, score.rjust(_SCORE_WIDTH))

    room = x + _PANEL_WIDTH - _CHANGE_WIDTH - end - 2
    block.fit(end + 1, y, seat_names(wording, [game.seat(seat) for seat in scores], room), room)
    if appearance.rating:
        change = round(appearance.rating.after) - round(appearance.rating.before)
        block.right(x + _PANEL_WIDTH, y, f"{change:+}")


def _draw_badges(block: Page, wording: Wording, x: int, held: list[str]) -> None:
    y = block.heading(x, 0, wording.say("profile.badges", n=len(held), of=len(BADGES)), _PANEL_WIDTH)
    latest = held[::-1][:_BADGES_SHOWN]
    if not block.scrolling:
        y = _draw_badge_pictures(block, x, y, latest)
        latest = latest[:1]  # the pictures speak for the others
    names = ", ".join(wording.say(f"badges.{name}") for name in latest)
    caption = wording.say("profile.latest", names=names) if latest else wording.say("profile.no_badges")
    block.paragraph(x, y, caption, _PANEL_WIDTH)


def _draw_badge_pictures(block: Page, x: int, y: int, latest: list[str]) -> int:
    """Unearned ones fill up the row, where colour can tell them apart. Returns the row below."""
    shown = list(latest)
    if block.kind.has_colour:
        shown += [name for name in BADGES if name not in latest]
    if not shown:
        return y
    for index, name in enumerate(shown[:_BADGES_SHOWN]):
        block.blit(x + index * (PICTURE_WIDTH + 1) + 1, y, badge_picture(block, name, name in latest))
    block.zones.append(Zone(x, y, _PANEL_WIDTH, PICTURE_ROWS, "b"))
    return y + PICTURE_ROWS
