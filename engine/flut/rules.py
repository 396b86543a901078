"""Pouring, flooding, score and the end. Knows nothing of whose turn it is or who the players are."""

from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.errors import Refused
from engine.fields import Field

FULL = 3
SIZES = range(3, 17)
PLAYER_COUNTS = range(2, 7)
RESIGN = "resign"
TIMEOUT = "timeout"

Direction = Literal["n", "x"]
_Size = Annotated[int, Meta(ge=SIZES[0], le=SIZES[-1])]
_STEPS = {"n": ((0, -1), (-1, 0), (1, 0), (0, 1)), "x": ((-1, -1), (1, -1), (-1, 1), (1, 1))}


class Settings(Struct, frozen=True):
    """The five entries of the original's Gamestart."""

    width: _Size
    height: _Size
    direction: Direction
    borders: bool
    players: Annotated[int, Meta(ge=PLAYER_COUNTS[0], le=PLAYER_COUNTS[-1])]

    @property
    def seats(self) -> range:
        return range(1, self.players + 1)


class Bucket(NamedTuple):
    seat: int  # 0 while empty
    thirds: int


def seat_letter(seat: int) -> str:
    return chr(ord("A") + seat - 1)


@lru_cache(maxsize=32)
def _neighbours(settings: Settings) -> tuple[tuple[int, ...], ...]:
    width, height = settings.width, settings.height
    return tuple(
        tuple(
            (y + dy) % height * width + (x + dx) % width
            for dx, dy in _STEPS[settings.direction]
            if not settings.borders or (0 <= x + dx < width and 0 <= y + dy < height)
        )
        for y in range(height)
        for x in range(width)
    )


class Position(Struct, frozen=True):
    settings: Settings
    cells: bytes  # row by row, each seat * 4 + thirds
    gone: frozenset[int] = frozenset()  # seats that resigned or timed out

    @classmethod
    def empty(cls, settings: Settings) -> "Position":
        return cls(settings, bytes(settings.width * settings.height))

    def __getitem__(self, field: Field) -> Bucket:
        return Bucket(*divmod(self.cells[self._index(field)], 4))

    def row(self, y: int) -> list[Bucket]:
        return [self[Field(x, y)] for x in range(self.settings.width)]

    def score(self, seat: int) -> int:
        return self.cells.count(seat * 4 + FULL)

    def can_pour(self, seat: int) -> bool:
        return seat not in self.gone and any(cell in self.cells for cell in _pourable(seat))

    def able_seats(self) -> list[int]:
        return [seat for seat in self.settings.seats if self.can_pour(seat)]

    def legal_pours(self, seat: int) -> list[Field]:
        width, pourable = self.settings.width, _pourable(seat)
        found = [Field(at % width, at // width) for at, cell in enumerate(self.cells) if cell in pourable]
        return [] if seat in self.gone else found

    def winners(self) -> list[int]:
        """Empty until the game is over."""
        scores = {seat: self.score(seat) for seat in self.settings.seats}
        not_full = len(self.cells) - sum(scores.values())
        if (
            not self.gone and 0 in self.cells and max(scores.values()) <= not_full
        ):  # all can pour and catch up
            return []
        present = [seat for seat in scores if seat not in self.gone]
        able = self.able_seats()
        best = max(scores[seat] for seat in present)
        leaders = [seat for seat in present if scores[seat] == best]
        reaches = (scores[seat] + not_full * (seat in able) for seat in present if seat != leaders[0])
        return leaders if not able or all(best > reach for reach in reaches) else []

    def waves(self, seat: int, field: Field) -> list["Position"]:
        """The position after the pour itself, and after each wave of the flood that it sets off."""
        self._check_playing(seat)
        owner, thirds = self[field]
        if thirds == FULL:
            raise Refused("bucket_full", bucket=field)
        if owner not in (0, seat):
            raise Refused("bucket_taken", bucket=field, letter=seat_letter(owner))
        neighbours = _neighbours(self.settings)
        cells = bytearray(self.cells)
        wave, positions = [self._index(field)], []
        while wave := [at for at in wave if cells[at] % 4 < FULL]:
            filled = []
            for at in wave:
                if cells[at] % 4 < FULL:  # a bucket can be hit twice in one wave
                    cells[at] = seat * 4 + cells[at] % 4 + 1
                    if cells[at] % 4 == FULL:
                        filled.append(at)
            positions.append(Position(self.settings, bytes(cells), self.gone))
            wave = [neighbour for at in filled for neighbour in neighbours[at]]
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
        width = self.settings.width
        pairs = enumerate(zip(self.cells, earlier.cells, strict=True))
        return frozenset(Field(at % width, at // width) for at, (now, was) in pairs if now != was)

    def _check_playing(self, seat: int) -> None:
        if seat not in self.settings.seats:
            raise Refused("no_seat")
        if self.winners():
            raise Refused("game_over")
        if seat in self.gone:
            raise Refused("seat_gone")

    def _index(self, field: Field) -> int:
        width, height = self.settings.width, self.settings.height
        if not (0 <= field.x < width and 0 <= field.y < height):
            raise Refused("off_board", bucket=field, last=Field(width - 1, height - 1))
        return field.y * width + field.x


def _pourable(seat: int) -> tuple[int, int, int]:
    return 0, seat * 4 + 1, seat * 4 + 2
