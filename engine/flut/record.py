"""A game's settings and moves in the form that scripts exchange."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Literal

import msgspec
from msgspec import Struct

from engine.errors import BadInput, Refused
from engine.fields import Field
from engine.flut.game import Game
from engine.flut.rows import position_from, rows_of
from engine.flut.rules import Position, Settings
from engine.text import decode

MAX_BYTES = 1_048_576
# How many characters an error repeats: of a bad move, and of the JSON library's complaint.
_LONGEST_QUOTE = 20
_LONGEST_COMPLAINT = 120
_CAUSES = {
    "bucket_full": "that bucket is full",
    "bucket_taken": "that bucket belongs to another seat",
    "off_board": "that bucket is off the board",
    "no_seat": "the game has no such seat",
    "seat_gone": "that seat has left the game",
    "out_of_moves": "a seat that is out of moves never times out",
    "game_over": "the game is already over",
}


class _Move(Struct, array_like=True):
    """Written as `[1, "c4"]`."""

    seat: int
    move: str


class _MoveLog(Struct):
    """The keys of a record that are not settings."""

    moves: list[_Move]
    rules: Literal[1, 2] = 1
    start: Any = None  # under rules 1 this may be a script's own key, such as the time of the game


def replay(data: bytes, name: str) -> Position:
    """The position that a record ends in. `name` is what an error calls the file."""
    settings, log = _parse(data, name)
    try:
        position = _first_position(settings, log)
    except ValueError as error:
        raise BadInput(f"{name}: bad start: {error}") from None
    for number, entry in enumerate(log.moves, 1):
        try:
            position = position.play(entry.seat, entry.move.strip().lower())
        except Refused as refusal:
            raise _bad_move(name, number, entry, _CAUSES[refusal.reason]) from None
        except ValueError:
            raise _bad_move(name, number, entry, "not a bucket, resign or timeout") from None
    return position


def last_pour(data: bytes, name: str) -> Field | None:
    """Of a record that `replay` has accepted."""
    _, log = _parse(data, name)
    for entry in reversed(log.moves):
        with suppress(ValueError):  # a resignation or a time-out
            return Field.parse(entry.move.strip().lower())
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


def _parse(data: bytes, name: str) -> tuple[Settings, _MoveLog]:
    if len(data) > MAX_BYTES:
        raise BadInput(f"{name}: larger than {MAX_BYTES} bytes, so it is not a game record")
    try:
        record = msgspec.json.decode(decode(data))
        settings = msgspec.convert(record, Settings)
        log = msgspec.convert(record, _MoveLog)
    except (msgspec.DecodeError, RecursionError) as error:
        complaint = _shortened(str(error), _LONGEST_COMPLAINT)
        raise BadInput(f"{name}: not a Flut record: {complaint}") from None
    return settings, log


def _first_position(settings: Settings, log: _MoveLog) -> Position:
    has_rows = isinstance(log.start, list) and all(isinstance(row, str) for row in log.start)
    if log.rules == 1:
        if has_rows:
            raise ValueError('a record with a "start" needs "rules": 2')
        return Position.empty(settings)
    if not has_rows:
        raise ValueError('"rules": 2 needs a "start", a list of rows such as "A1 B2 .."')
    return position_from(log.start, settings)


def _bad_move(name: str, number: int, entry: _Move, cause: str) -> BadInput:
    seat = _shortened(str(entry.seat), _LONGEST_QUOTE)
    move = _shortened(entry.move, _LONGEST_QUOTE)
    return BadInput(f"{name}: move {number} (seat {seat}, {move!a}): {cause}")


def _shortened(text: str, limit: int) -> str:
    """Cuts out the middle, because a complaint names its key at the end."""
    if len(text) <= limit:
        return text
    half = limit // 2
    return f"{text[:half]}...{text[-half:]}"
