"""The eight ways to turn and mirror a square board. None of them changes how a game goes."""

from engine.fields import Field

ORIENTATIONS = range(8)  # 0 leaves the board as it is


def turned(field: Field, side: int, orientation: int) -> Field:
    """Where the field comes to lie on a board that is `side` buckets wide and high."""
    mirrorings, quarter_turns = divmod(orientation, 4)
    x, y = field
    if mirrorings:
        x = side - 1 - x
    for _ in range(quarter_turns):
        x, y = side - 1 - y, x
    return Field(x, y)
