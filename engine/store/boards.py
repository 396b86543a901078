"""Where Samotnik's boards come from: our collection, the sysop's folder and the callers' own."""

import os
from datetime import date
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from engine.errors import BadInput, Refused
from engine.names import Person, name_key
from engine.samotnik.puzzle import Puzzle
from engine.samotnik.samfile import MAX_BYTES, format_sam, parse_sam
from engine.store.folder import Folder, StoreError
from engine.store.system import read_input
from engine.text import printable

STANDARD = "standard"
MAX_TITLE = 24
OUR_BOARDS = Path(__file__).parents[1] / "samotnik" / "boards"
PUBLISHED = "published"
_TITLE, _AUTHOR = "Title: ", "By: "

Source = Literal["ours", "sysop", "caller", "daily"]


class Entry(Struct, frozen=True):
    """What we know about a board of the collection."""

    name: str
    grade: int
    par: int
    optimal: bool
    solution: str


class Board(Struct, frozen=True):
    key: str
    title: str
    puzzle: Puzzle
    source: Source
    entry: Entry | None = None
    author: Person | None = None
    day: date | None = None
    known_solution: str = ""


def daily_board(day: date) -> Board:
    from engine.samotnik.daily import daily_puzzle

    puzzle, solution = daily_puzzle(day)
    return Board(
        f"daily/{day}", str(day), puzzle, "daily", day=day, known_solution=" ".join(map(str, solution))
    )


class Boards:
    """Folders are read at every look, so a new file appears without a restart."""

    def __init__(self, folder: Folder, sysop_boards: Path | None, per_caller: int) -> None:
        self._folder = folder
        self._sysop_boards = sysop_boards
        self._per_caller = per_caller

    def boards(self) -> tuple[list[Board], list[BadInput]]:
        """Every board, and what is wrong with each file that is not one."""
        boards = {key: _our_board(key) for key in _collection()}
        faults: list[BadInput] = []
        for key, path, source in self.files(faults):
            try:
                boards[key] = _read(key, path, source)
            except BadInput as fault:
                faults.append(fault)
        return list(boards.values()), faults

    def get(self, key: str) -> Board | None:
        for found, path, source in self.files([]):
            if found == key:
                try:
                    return _read(key, path, source)
                except BadInput:
                    break
        return _our_board(key) if key in _collection() else None

    def files(self, faults: list[BadInput]) -> list[tuple[str, Path, Source]]:
        """The key, path and source of each board outside the collection."""
        found: list[tuple[str, Path, Source]] = []
        folder, keys = self._sysop_boards or self._folder.root / "boards", set()
        try:
            paths = sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
        except OSError as error:
            paths = []
            if self._sysop_boards or not isinstance(error, FileNotFoundError):
                faults.append(BadInput(f"{folder}: {error.strerror}"))
        for path in paths:
            if path.suffix.lower() == ".sam" and not path.name.startswith("."):
                key = printable(path.stem).casefold()
                found.append((f"sysop/{path.name}" if key in keys else key, path, "sysop"))  # a.sam, A.SAM
                keys.add(key)
        try:
            for stem in sorted(self._folder.stems(PUBLISHED, ".sam")):
                found.append((f"caller/{stem}", self._folder.root / PUBLISHED / f"{stem}.sam", "caller"))
        except StoreError as error:
            faults.append(BadInput(str(error)))
        return found

    def publish(self, author: Person, title: str, puzzle: Puzzle) -> Board:
        """The file is named by the author's id and chance, never by the title."""
        title = printable(title)
        if len(title) > MAX_TITLE:
            raise Refused("too_long", limit=MAX_TITLE)
        with self._folder.change() as change:
            self.check_room(author)
            for board in self.boards()[0]:
                if board.puzzle == puzzle:
                    raise Refused("board_exists", title=board.title)
                if name_key(board.title) == name_key(title):
                    raise Refused("title_taken")
            stem = f"{author.id}-{os.urandom(4).hex()}"
            text = format_sam(puzzle, (_TITLE + title, _AUTHOR + author.address))
            change.write(f"{PUBLISHED}/{stem}.sam", text.encode())
        return Board(f"caller/{stem}", title, puzzle, "caller", author=author)

    def check_room(self, author: Person) -> None:
        own = [stem for stem in self._folder.stems(PUBLISHED, ".sam") if stem.startswith(author.id)]
        if len(own) >= self._per_caller:
            raise Refused("too_many_boards", limit=self._per_caller)

    def remove(self, board: Board) -> None:
        with self._folder.change() as change:
            change.remove(f"{PUBLISHED}/{board.key.removeprefix('caller/')}.sam")


@cache
def _collection() -> dict[str, Entry]:
    entries = msgspec.json.decode((OUR_BOARDS / "collection.json").read_bytes(), type=list[Entry])
    return {entry.name.casefold(): entry for entry in entries}


@cache
def _our_board(key: str) -> Board:
    entry = _collection()[key]
    puzzle = parse_sam((OUR_BOARDS / f"{entry.name}.sam").read_bytes(), entry.name).puzzle
    return Board(key, entry.name, puzzle, "ours", entry, known_solution=entry.solution)


def _read(key: str, path: Path, source: Source) -> Board:
    return _parsed(key, path, source, read_input(path, MAX_BYTES))


@lru_cache(maxsize=1024)
def _parsed(key: str, path: Path, source: Source, data: bytes) -> Board:
    puzzle, notes = parse_sam(data, str(path))
    if key in _collection() and _our_board(key).puzzle == puzzle:
        return _our_board(key)

    def note(label: str) -> str:
        return next((line.removeprefix(label) for line in notes if line.startswith(label)), "")

    name, _, realm = note(_AUTHOR).rpartition("@")
    author = Person(path.stem.partition("-")[0], name, realm) if source == "caller" and name else None
    return Board(key, (note(_TITLE) or printable(path.stem))[:MAX_TITLE], puzzle, source, author=author)
