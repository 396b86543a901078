"""Pouring, flooding, score and the end. Knows nothing of whose turn it is or who the players are."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.errors import Refused
from engine.fields import Field

FULL = 3  # thirds
SIZES = range(3, 17)
PLAYER_COUNTS = range(2, 7)
RESIGN = "resign"
TIMEOUT = "timeout"

Direction = Literal["n", "x"]  # a bucket floods its four sides, or its four corners
_STEPS = {
    "n": ((0, -1), (-1, 0), (1, 0), (0, 1)),
    "x": ((-1, -1), (1, -1), (-1, 1), (1, 1)),
}
_Size = Annotated[int, Meta(ge=SIZES[0], le=SIZES[-1])]
_PlayerCount = Annotated[int, Meta(ge=PLAYER_COUNTS[0], le=PLAYER_COUNTS[-1])]

# A cell is a bucket packed into one byte, so that a whole board is quick to copy, compare and search.
_CELLS_PER_SEAT = FULL + 1
_EMPTY_CELL = 0


class Settings(Struct, frozen=True):
    """The five entries of the original's Gamestart."""

    width: _Size
    height: _Size
    direction: Direction
    borders: bool  # without them, a flood wraps round the edges
    players: _PlayerCount

    @property
    def seats(self) -> range:
        return range(1, self.players + 1)

    @property
    def mirroring_draws(self) -> bool:
        """From an empty board and in turns, the second seat can force a draw by mirroring each pour.

        Floods to the corners keep to one colour of a chessboard, and mirroring an even side swaps the
        colours. Wrapping round an odd side joins them, though.
        """
        if self.players != 2 or self.direction != "x":
            return False
        even_sides = [side % 2 == 0 for side in (self.width, self.height)]
        return any(even_sides) if self.borders else all(even_sides)


class Bucket(NamedTuple):
    seat: int  # 0 while empty
    thirds: int


def seat_letter(seat: int) -> str:
    return chr(ord("A") + seat - 1)


class Position(Struct, frozen=True):
    """The board at one moment. A move returns a new position, or raises `Refused`."""

    settings: Settings
    cells: bytes  # row by row, each seat * 4 + thirds
    gone: frozenset[int] = frozenset()  # seats that resigned or timed out

    @classmethod
    def empty(cls, settings: Settings) -> "Position":
        return cls(settings, bytes(settings.width * settings.height))

    @classmethod
    def of(cls, settings: Settings, buckets: Iterable[Bucket]) -> "Position":
        """The buckets come row by row."""
        return cls(settings, bytes(_cell(bucket.seat, bucket.thirds) for bucket in buckets))

    @property
    def is_empty(self) -> bool:
        return not any(self.cells)

    def __getitem__(self, field: Field) -> Bucket:
        seat, thirds = divmod(self.cells[self._index(field)], _CELLS_PER_SEAT)
        return Bucket(seat, thirds)

    def row(self, y: int) -> list[Bucket]:
        return [self[Field(x, y)] for x in range(self.settings.width)]

    def score(self, seat: int) -> int:
        return self.cells.count(_cell(seat, FULL))

    def buckets_left(self) -> int:
        """How many are not full yet."""
        return len(self.cells) - sum(map(self.score, self.settings.seats))

    def reach(self, seat: int) -> int:
        """The highest score that the seat could still end with."""
        if self.can_pour(seat):
            return self.score(seat) + self.buckets_left()
        return self.score(seat)

    def winning_score(self) -> int:
        """A score that wins for any seat that gets there from here, whoever fills the other buckets."""
        scores = sorted(map(self.score, self.present_seats()), reverse=True)
        contested = sum(scores[:2]) + self.buckets_left()
        return contested // 2 + 1

    def can_pour(self, seat: int) -> bool:
        if seat in self.gone:
            return False
        return any(cell in self.cells for cell in _cells_open_to(seat))

    def present_seats(self) -> list[int]:
        """Those that have not left, whether or not they can pour."""
        return [seat for seat in self.settings.seats if seat not in self.gone]

    def able_seats(self) -> list[int]:
        """Those that can pour."""
        return [seat for seat in self.settings.seats if self.can_pour(seat)]

    def legal_pours(self, seat: int) -> list[Field]:
        if seat in self.gone:
            return []
        open_cells = _cells_open_to(seat)
        return [self._field(index) for index, cell in enumerate(self.cells) if cell in open_cells]

    def winners(self) -> list[int]:
        """The seats with the best score among those that have not left. Empty until the game is over."""
        if not self._is_over():
            return []
        present = self.present_seats()
        best = max(map(self.score, present))
        return [seat for seat in present if self.score(seat) == best]

    def waves(self, seat: int, field: Field) -> list["Position"]:
        """The position after the pour itself, and after each wave of the flood that it sets off."""
        self._check_playing(seat)
        self._check_open(seat, field)
        neighbours = _neighbours(self.settings)
        cells = bytearray(self.cells)
        positions = []
        wave = [self._index(field)]
        while wave:
            filled = _add_thirds(cells, wave, seat)
            positions.append(Position(self.settings, bytes(cells), self.gone))
            splashed = [neighbour for index in filled for neighbour in neighbours[index]]
            wave = [index for index in splashed if thirds_in(cells[index]) < FULL]
        return positions

    def pour(self, seat: int, field: Field) -> "Position":
        return self.waves(seat, field)[-1]

    def play(self, seat: int, move: str) -> "Position":
        """A move as records write it: a bucket, `resign` or `timeout`."""
        if move not in (RESIGN, TIMEOUT):
            return self.pour(seat, Field.parse(move))
        self._check_playing(seat)
        if move == TIMEOUT and not self.can_pour(seat):
            raise Refused("out_of_moves")
        return replace(self, gone=self.gone | {seat})

    def changed_since(self, earlier: "Position") -> frozenset[Field]:
        changed = [index for index, cell in enumerate(self.cells) if cell != earlier.cells[index]]
        return frozenset(map(self._field, changed))

    def _is_over(self) -> bool:
        scores = {seat: self.score(seat) for seat in self.settings.seats}
        if self._is_wide_open(scores):
            return False
        if not self.able_seats():
            return True
        return self._leader_is_out_of_reach()

    def _is_wide_open(self, scores: dict[int, int]) -> bool:
        """Every seat can pour and catch up. This is a short cut: every pour asks, and mostly it holds."""
        if self.gone or _EMPTY_CELL not in self.cells:
            return False
        buckets_left = len(self.cells) - sum(scores.values())
        return max(scores.values()) <= buckets_left

    def _leader_is_out_of_reach(self) -> bool:
        """Also true of the last seat left, since it has no rivals."""
        present = self.present_seats()
        leader = max(present, key=self.score)
        rivals = [seat for seat in present if seat != leader]
        return all(self.reach(rival) < self.score(leader) for rival in rivals)

    def _check_playing(self, seat: int) -> None:
        if seat not in self.settings.seats:
            raise Refused("no_seat")
        if self._is_over():
            raise Refused("game_over")
        if seat in self.gone:
            raise Refused("seat_gone")

    def _check_open(self, seat: int, field: Field) -> None:
        bucket = self[field]
        if bucket.thirds == FULL:
            raise Refused("bucket_full", bucket=field)
        if bucket.thirds > 0 and bucket.seat != seat:
            raise Refused("bucket_taken", bucket=field, letter=seat_letter(bucket.seat))

    def _index(self, field: Field) -> int:
        width, height = self.settings.width, self.settings.height
        if not (0 <= field.x < width and 0 <= field.y < height):
            raise Refused("off_board", bucket=field, last=Field(width - 1, height - 1))
        return field.y * width + field.x

    def _field(self, index: int) -> Field:
        y, x = divmod(index, self.settings.width)
        return Field(x, y)


def thirds_in(cell: int) -> int:
    return cell % _CELLS_PER_SEAT


def part_filled_cells(seat: int) -> tuple[int, int]:
    return _cell(seat, 1), _cell(seat, 2)


def _cell(seat: int, thirds: int) -> int:
    return seat * _CELLS_PER_SEAT + thirds


@lru_cache
def _cells_open_to(seat: int) -> tuple[int, ...]:
    return _EMPTY_CELL, *part_filled_cells(seat)


def _add_thirds(cells: bytearray, wave: list[int], seat: int) -> list[int]:
    """Adds a third in the seat's colour at each index of the wave, and returns those that became full."""
    filled = []
    for index in wave:
        thirds = thirds_in(cells[index]) + 1
        if thirds > FULL:  # one wave can hit a bucket several times, and an earlier hit filled this one
            continue
        cells[index] = _cell(seat, thirds)
        if thirds == FULL:
            filled.append(index)
    return filled


@lru_cache(maxsize=32)
def _neighbours(settings: Settings) -> list[list[int]]:
    """For each cell's index, the indexes that it floods."""
    return [_neighbours_of(settings, x, y) for y in range(settings.height) for x in range(settings.width)]


def _neighbours_of(settings: Settings, x: int, y: int) -> list[int]:
    width, height = settings.width, settings.height
    indexes = []
    for dx, dy in _STEPS[settings.direction]:
        column, row = x + dx, y + dy
        if not settings.borders:
            column, row = column % width, row % height
        if 0 <= column < width and 0 <= row < height:
            indexes.append(row * width + column)
    return indexes
