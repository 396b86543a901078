"""A game's settings and moves in the form that scripts exchange."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from engine.errors import BadInput, Refused
from engine.flut.game import Game
from engine.flut.rules import Position, Settings, seat_letter
from engine.text import decode

MAX_BYTES = 1_048_576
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
    seat: int
    move: str


class _Moves(Struct):
    moves: list[_Move]
    rules: Literal[1] = 1


def replay(data: bytes, name: str) -> Position:
    if len(data) > MAX_BYTES:
        raise BadInput(f"{name}: larger than {MAX_BYTES} bytes, so it is not a game record")
    try:
        record = msgspec.json.decode(decode(data))
        settings, log = msgspec.convert(record, Settings), msgspec.convert(record, _Moves)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"{name}: not a Flut record: {error}") from None
    position = Position.empty(settings)
    for number, entry in enumerate(log.moves, 1):
        try:
            position = position.play(entry.seat, entry.move.strip().lower())
        except (Refused, ValueError) as error:
            cause = _CAUSES[error.reason] if isinstance(error, Refused) else "not a bucket, resign or timeout"
            raise BadInput(
                f"{name}: move {number} (seat {entry.seat}, {entry.move[:20]!a}): {cause}"
            ) from None
    return position


def summary(position: Position) -> dict[str, Any]:
    """What `flutdoor replay --json` prints."""
    settings, winners = position.settings, position.winners()
    return {
        "board": [
            " ".join(f"{seat_letter(seat)}{thirds}" if seat else ".." for seat, thirds in position.row(y))
            for y in range(settings.height)
        ],
        "scores": [position.score(seat) for seat in settings.seats],
        "over": bool(winners),
        "winners": winners,
    }


def export(game: Game) -> dict[str, Any]:
    moves = [[move.seat, move.move] for move in game.moves]
    return {**msgspec.structs.asdict(game.settings), "rules": game.rules, "moves": moves}
