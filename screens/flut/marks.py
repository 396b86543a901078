"""Which buckets carry a mark: those last poured into, and those that a pour changed."""

from itertools import islice

from engine.fields import Field
from engine.flut.game import Game
from engine.flut.rules import FULL, Position
from screens.flut.drawing.buckets import Marks
from screens.flut.drawing.signs import Mark


def filled_between(before: Position, after: Position) -> frozenset[Field]:
    return frozenset(field for field in after.changed_since(before) if after[field].thirds == FULL)


def marks_for_pour(before: Position, after: Position, field: Field) -> Marks:
    marks = dict.fromkeys(after.changed_since(before), Mark.CHANGED)
    marks[field] = Mark.POURED
    return marks


def marks_on_arrival(game: Game, moves_seen: int) -> Marks:
    """All that has happened since the caller last looked; if nothing has, the last pour."""
    marks: dict[Field, Mark] = {}
    moves = game.moves[moves_seen:]
    if moves:
        last_seen = next(islice(game.history(), moves_seen, None))
        marks = dict.fromkeys(game.position.changed_since(last_seen), Mark.CHANGED)
    else:
        moves = game.moves[-1:]
    for move in moves:
        if move.is_pour:
            marks[Field.parse(move.move)] = Mark.POURED
    return marks


def recent_pours(marks: Marks, players: int) -> Marks:
    """The marks that outlast the next pour, so that a caller sees the last pour of each other seat."""
    pours = [field for field, mark in marks.items() if mark == Mark.POURED]
    kept = players - 2  # all seats but the caller's and the one that pours next
    oldest_kept = max(0, len(pours) - kept)
    return dict.fromkeys(pours[oldest_kept:], Mark.POURED)
