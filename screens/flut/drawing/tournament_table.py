"""Draws a tournament's table: a round robin's as a crosstable, a Swiss's with results beside it."""

from collections.abc import Sequence

from engine.club import pairing
from engine.club.crosstable import BYE, Standing
from engine.club.tournament import Tournament
from engine.club.tournament_rounds import round_ends
from engine.flut.pace import Schedule
from screens.flut.drawing.tournaments import TROPHY, Room, draw_head, progress
from screens.terminal.canvas import Style
from screens.text import describe
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.frame import Message
from screens.ui.listing import Column
from screens.ui.page import Page
from screens.ui.pictures import picture

_SIDE_WIDTH = 24
_SIDE_TROPHY_ROWS = 5
_SHORTEST_WITH_SIDE = 12
_GUTTER = 3
_WIDEST_SWISS = 49
_ROOM_FOR_BUCKETS = 42  # in a wider row
_ROOM_FOR_BOTH_SCORES = 70
_LONGEST_NAME = 20
_NOT_YET, _ONESELF = ".", "x"


class TableDrawing:
    def __init__(
        self, wording: Wording, tournament: Tournament, table: Sequence[Standing], own_number: int | None
    ) -> None:
        self._wording = wording
        self._tournament = tournament
        self._table = table
        self._own_number = own_number
        self._is_crosstable = pairing.is_round_robin(len(table))

    def draw_surroundings(self, page: Page, schedule: Schedule, selected: Standing) -> Room:
        """All but the table, for which it returns the room. A long table gets the page's whole height."""
        lines = self._state_in_words(schedule)
        has_side = page.wide and page.height >= _SHORTEST_WITH_SIDE
        if self._is_crosstable or not has_side:
            top = draw_head(page, lines)
            width = page.span if self._is_crosstable else min(page.span, _WIDEST_SWISS)
            return Room(page.left, top, width, page.height - top)
        x = page.left + page.span - _SIDE_WIDTH
        page.blit(x, 1, picture(page.kind, TROPHY, _SIDE_WIDTH, _SIDE_TROPHY_ROWS))
        y = 2 + _SIDE_TROPHY_ROWS
        for line in lines:
            y = page.paragraph(x, y, line.text, _SIDE_WIDTH, line.style)
        self._draw_results(page, x, y + 1, selected)
        return Room(page.left, 1, page.span - _SIDE_WIDTH - _GUTTER, page.height - 1)

    def heads(self, width: int) -> list[Column]:
        against = [Message(str(other.place)) for other in self._table]
        names = ("points", "games", "opponents", "buckets")
        figures = [self._wording.say(f"cup.column_{name}") for name in names]
        return [Column(""), *self._columns_after_name(against, figures, width)]

    def row(self, standing: Standing, width: int) -> list[Column]:
        games = f"{standing.games_ended}/{standing.games}"
        if standing.entrant.left:
            games = self._wording.say(f"cup.{standing.entrant.left}")
        buckets = f"{standing.buckets:+}" if standing.buckets else "0"
        figures = [str(standing.points), games, str(standing.opponents_points), buckets]
        against = [_result(standing, other, width > _ROOM_FOR_BOTH_SCORES) for other in self._table]
        others = self._columns_after_name(against, figures, width)
        room = width - sum(column.width + 1 for column in others) - 1
        return [Column(self._name(standing, min(room, _LONGEST_NAME)), 0, self._style_of(standing)), *others]

    def _columns_after_name(self, against: list[Message], figures: list[str], width: int) -> list[Column]:
        points, games, opponents, buckets = figures
        columns = []
        if self._is_crosstable:
            cell = len("4:0") if width > _ROOM_FOR_BOTH_SCORES else 1
            columns += [Column(result.text.center(cell), cell, result.style) for result in against]
        columns.append(Column(points.rjust(3), 3, palette.STRONG))
        columns.append(Column(games.rjust(5), 5, palette.LABEL))
        if not self._is_crosstable:  # in a round robin, equals have equal opponents
            columns.append(Column(opponents.rjust(4), 4, palette.LABEL))
        if width > _ROOM_FOR_BUCKETS:
            columns.append(Column(buckets.rjust(4), 4, palette.LABEL))
        return columns

    def _state_in_words(self, schedule: Schedule) -> list[Message]:
        wording, tournament, size = self._wording, self._tournament, len(self._table)
        if tournament.ended:
            state = wording.say("cup.won_by", name=self._name(self._table[0], _LONGEST_NAME))
            time = wording.date(tournament.ended)
        else:
            state = progress(wording, size, len(tournament.rounds))
            time = wording.say("cup.until", when=wording.when(round_ends(tournament, schedule)))
        lines = [Message(state, palette.NOTICE), Message(time)]
        for own in self._table:
            if own.number == self._own_number and own.games_ended:
                lines.append(Message(wording.say("cup.your_place", n=own.place, of=size), palette.GOOD))
        return lines

    def _draw_results(self, page: Page, x: int, top: int, standing: Standing) -> None:
        """One entrant's, against each opponent."""
        by_number = {other.number: other for other in self._table}
        lines = []
        for number in standing.opponents:
            other = by_number[number]
            lines.append((_result(standing, other, both_scores=True), self._name(other, _LONGEST_NAME)))
        if any(standing.number in one_round.byes for one_round in self._tournament.rounds):
            lines.append((Message(f"{BYE}:0"), self._wording.say("cup.bye")))
        if top + len(lines) >= page.height:
            return
        top = page.heading(x, top, self._name(standing, _LONGEST_NAME), _SIDE_WIDTH)
        for y, (result, name) in enumerate(lines, top):
            end = page.put(x, y, result.text.center(3), result.style)
            page.put(end + 1, y, name)

    def _name(self, standing: Standing, width: int) -> str:
        return describe.seat_name(self._wording, standing.entrant.seat, width)

    def _style_of(self, standing: Standing) -> Style:
        if standing.number == self._own_number:
            return palette.NOTICE
        return palette.FAINT if standing.entrant.left else palette.TEXT


def _result(standing: Standing, other: Standing, both_scores: bool) -> Message:
    """The points from their games that have ended."""
    if other is standing:
        return Message(_ONESELF, palette.FAINT)
    if other.number not in standing.against:
        return Message(_NOT_YET)
    own, others = standing.against[other.number], other.against[standing.number]
    text = f"{own}:{others}" if both_scores else str(own)
    if own == others:
        return Message(text)
    return Message(text, palette.GOOD if own > others else palette.BAD)
