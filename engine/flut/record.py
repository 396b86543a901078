"""A game's settings and moves in the form that scripts exchange."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import msgspec

from engine.errors import BadInput, Refused
from engine.fields import Field
from engine.flut.game import Game
from engine.flut.record_file import RecordFile, quoted, read_record
from engine.flut.rows import position_from, rows_of
from engine.flut.rules import Position

_CAUSES = {
    "bucket_full": "that bucket is full",
    "bucket_taken": "that bucket belongs to another seat",
    "off_board": "that bucket is off the board, which goes from a1 to {last_bucket}",
    "no_seat": "the game has no such seat, only 1 to {players}",
    "seat_gone": "that seat has left the game",
    "out_of_moves": "a seat that is out of moves never times out",
    "game_over": "the game is already over",
    "unreadable": 'not a bucket such as "c4", nor "resign" or "timeout"',
}


def replay(data: bytes, name: str) -> Position:
    """The position that a record ends in. `name` is what an error calls the file."""
    record = read_record(data, name)
    try:
        position = _first_position(record)
    except ValueError as error:
        raise BadInput(f"{name}: bad start: {error}") from None
    for number, (seat, move) in enumerate(record.moves, 1):
        try:
            position = position.play(seat, move.strip().lower())
        except Refused as refusal:
            raise _bad_move(name, record, number, refusal.reason) from None
        except ValueError:
            raise _bad_move(name, record, number, "unreadable") from None
    return position


def last_pour(data: bytes, name: str) -> Field | None:
    """Of a record that `replay` has accepted."""
    for _, move in reversed(read_record(data, name).moves):
        with suppress(ValueError):  # a resignation or a time-out
            return Field.parse(move.strip().lower())
    return None


def summary(position: Position) -> dict[str, Any]:
    """What `flutdoor replay --json` prints."""
    settings = position.settings
    winners = position.winners()
    return {
        "board": list(rows_of(position)),
        "scores": [position.score(seat) for seat in settings.seats],
        "over": bool(winners),
        "winners": winners,
    }


def export(game: Game) -> dict[str, Any]:
    return record_of(game.first_position, [(move.seat, move.move) for move in game.moves])


def record_of(first: Position, moves: Iterable[tuple[int, str]]) -> dict[str, Any]:
    """Each move comes with its seat."""
    log = [[seat, move] for seat, move in moves]
    settings = msgspec.structs.asdict(first.settings)
    if first.is_empty:
        return {**settings, "rules": 1, "moves": log}
    return {**settings, "rules": 2, "start": list(rows_of(first)), "moves": log}


def _first_position(record: RecordFile) -> Position:
    rows = record.start
    if isinstance(rows, list) and all(isinstance(row, str) for row in rows):
        if record.rules == 1:
            raise ValueError('a record with a "start" needs "rules": 2')
        return position_from(rows, record.settings)
    if record.rules == 2:
        raise ValueError('"rules": 2 needs a "start", a list of rows such as "A1 B2 .."')
    return Position.empty(record.settings)


def _bad_move(name: str, record: RecordFile, number: int, reason: str) -> BadInput:
    settings = record.settings
    seat, move = record.moves[number - 1]
    last_bucket = Field(settings.width - 1, settings.height - 1)
    cause = _CAUSES[reason].format(last_bucket=last_bucket, players=settings.players)
    return BadInput(f"{name}: move {number} (seat {quoted(seat)}, {quoted(move)}): {cause}")
