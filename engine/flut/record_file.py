"""Reads a record's JSON. Each error says which key or move is wrong, and what is allowed there."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.errors import BadInput
from engine.flut.rules import PLAYER_COUNTS, SIZES, Settings
from engine.text import decode

MAX_BYTES = 1_048_576
_LONGEST_QUOTE = 24  # characters of a bad value that an error repeats
_A_MOVE = 'a seat and a bucket, such as [1, "c4"]'


class _Allowed(NamedTuple):
    values: Sequence[object]
    in_words: str


_A_SIZE = _Allowed(SIZES, f"a whole number from {SIZES[0]} to {SIZES[-1]}")
_SETTINGS = {
    "width": _A_SIZE,
    "height": _A_SIZE,
    "direction": _Allowed(("n", "x"), '"n" for floods to the sides, or "x" for floods to the corners'),
    "borders": _Allowed((True, False), "true or false, without quotes"),
    "players": _Allowed(PLAYER_COUNTS, f"a whole number from {PLAYER_COUNTS[0]} to {PLAYER_COUNTS[-1]}"),
}
_RULES = _Allowed((1, 2), '1, or 2 for a record with a "start"')


class RecordFile(NamedTuple):
    settings: Settings
    moves: list[tuple[int, str]]  # each seat with what it did, as written
    rules: int
    start: object  # under rules 1 this may be a script's own key, such as the time of the game


def read_record(data: bytes, name: str) -> RecordFile:
    """`name` is what an error calls the file."""
    if len(data) > MAX_BYTES:
        raise BadInput(f"{name}: larger than {MAX_BYTES} bytes, so it is not a game record")
    try:
        record = {"rules": 1, **_json_object(decode(data))}
        settings = Settings(**{key: _value(record, key, allowed) for key, allowed in _SETTINGS.items()})
        return RecordFile(settings, _moves(record), _value(record, "rules", _RULES), record.get("start"))
    except BadInput as fault:
        raise BadInput(f"{name}: {fault}") from None


def quoted(value: object) -> str:
    """As JSON in plain ASCII, and without the middle if it is long."""
    try:
        text = json.dumps(value)
    except RecursionError:
        return "nested too deeply"
    if len(text) <= _LONGEST_QUOTE:
        return text
    half = _LONGEST_QUOTE // 2
    return f"{text[:half]}...{text[-half:]}"


def _json_object(text: str) -> dict[str, Any]:
    if not text.strip():
        raise BadInput("not a Flut record: it is empty")
    try:
        record = json.loads(text)
    except json.JSONDecodeError as error:
        raise BadInput(f"not a Flut record: {_slip_in(error)}") from None
    except (ValueError, RecursionError):
        raise BadInput("not a Flut record: a number is too long, or its brackets go too deep") from None
    if not isinstance(record, dict):
        raise BadInput('not a Flut record, which is one object such as {"width": 6, ..., "moves": [...]}')
    return record


def _slip_in(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :].strip()
    if not rest:
        return "it ends too early; a closing ] or } may be missing"
    place = f"line {error.lineno}, column {error.colno}"
    hint = "text needs double quotes, and a comma goes between entries but not after the last"
    return f"{place} is not JSON, at {quoted(rest.splitlines()[0])}; {hint}"


def _value(record: dict[str, Any], key: str, allowed: _Allowed) -> Any:
    if key not in record:
        raise BadInput(f'"{key}" is missing; it must be {allowed.in_words}')
    value = record[key]
    has_its_type = type(value) is type(allowed.values[0])  # or else true would pass for 1
    if not has_its_type or value not in allowed.values:
        raise BadInput(f'"{key}" is {quoted(value)}; it must be {allowed.in_words}')
    return value


def _moves(record: dict[str, Any]) -> list[tuple[int, str]]:
    entries = record.get("moves")
    if not isinstance(entries, list):
        found = quoted(entries) if "moves" in record else "missing"
        raise BadInput(f'"moves" is {found}; it must be a list, each move {_A_MOVE}')
    moves = []
    for number, entry in enumerate(entries, 1):
        match entry:
            case [int(seat), str(move), *_] if not isinstance(seat, bool):
                moves.append((seat, move))
            case _:
                raise BadInput(f"move {number} is {quoted(entry)}; it must be {_A_MOVE}")
    return moves
