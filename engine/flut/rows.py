"""A board as rows of text, such as `A1 B2 ..`: a seat's letter and its thirds, or two dots if empty."""

from collections.abc import Sequence

from engine.flut.rules import FULL, Bucket, Position, Settings, seat_letter

Rows = tuple[str, ...]

_EMPTY = ".."
_LONGEST_QUOTE = 10


def rows_of(position: Position) -> Rows:
    return tuple(" ".join(map(_word, position.row(y))) for y in range(position.settings.height))


def position_from(rows: Sequence[str], settings: Settings) -> Position:
    """Raises ValueError, with the row and the cause, if the rows are not a board of these settings."""
    if len(rows) != settings.height:
        raise ValueError(f"it needs {settings.height} rows, not {len(rows)}")
    known = _buckets_by_word(settings)
    buckets = []
    for number, row in enumerate(rows, 1):
        words = row.upper().split()
        if len(words) != settings.width:
            raise ValueError(f"row {number} needs {settings.width} buckets, not {len(words)}")
        for word in words:
            if word not in known:
                choices = f"{_EMPTY} or A1 to {seat_letter(settings.players)}{FULL}"
                raise ValueError(f"row {number} has {word[:_LONGEST_QUOTE]!a}, but a bucket is {choices}")
            buckets.append(known[word])
    return Position.of(settings, buckets)


def _word(bucket: Bucket) -> str:
    if bucket.thirds == 0:
        return _EMPTY
    return f"{seat_letter(bucket.seat)}{bucket.thirds}"


def _buckets_by_word(settings: Settings) -> dict[str, Bucket]:
    with_water = [Bucket(seat, thirds) for seat in settings.seats for thirds in range(1, FULL + 1)]
    return {_word(bucket): bucket for bucket in [Bucket(0, 0), *with_water]}
