"""Where Samotnik's boards come from: our collection and calendar, the sysop's folder and callers' own."""

import os
from collections.abc import Sequence
from datetime import date
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from engine.club import rights
from engine.club.events import DeedDone
from engine.errors import BadInput, Refused
from engine.limits import Limits
from engine.names import Person, name_key
from engine.samotnik.board import ARCHIVE_KEY, MAX_TITLE, RANDOM_KEY, Board, CollectionEntry, Source
from engine.samotnik.puzzle import Puzzle
from engine.samotnik.samfile import MAX_BYTES, format_sam, parse_sam
from engine.store.errors import StoreError
from engine.store.events import Events
from engine.store.folder import Folder
from engine.store.registry import PUBLISHED_BOARD
from engine.store.system import read_input
from engine.text import printable

OUR_BOARDS = Path(__file__).parents[1] / "samotnik" / "boards"
USUAL_FOLDER = "boards"  # for the sysop's, within the data folder, unless the config names another
_TITLE, _AUTHOR = "Title: ", "By: "
_CALLERS_KEY = "caller/"


class BoardFile(NamedTuple):
    key: str
    path: Path
    source: Source


class Boards:
    """Folders are read at every look, so a new file appears without a restart."""

    def __init__(self, folder: Folder, sysop_boards: Path | None, limits: Limits, events: Events) -> None:
        self._folder = folder
        self._sysop_boards = sysop_boards
        self._limits = limits
        self._events = events

    def boards(self) -> tuple[list[Board], list[BadInput]]:
        """Every board, and what is wrong with each file that is not one."""
        boards = {key: _our_board(key) for key in _collection()}
        files, faults = self.files()
        for file in files:
            try:
                boards[file.key] = _read(file)
            except BadInput as fault:
                faults.append(fault)
        return list(boards.values()), faults

    def collection(self) -> list[Board]:
        """Our own boards, also those that a sysop's file hides."""
        return [_our_board(key) for key in _collection()]

    def get(self, key: str) -> Board | None:
        if key.startswith(RANDOM_KEY):
            return _random_board(key)
        if key.startswith(ARCHIVE_KEY):
            return self._archived(key)
        files, _ = self.files()
        for file in files:
            if file.key == key:
                try:
                    return _read(file)
                except BadInput:
                    break
        return _our_board(key) if key in _collection() else None

    def daily(self, day: date) -> Board:
        """The day's board here: the same as everywhere, unless another was played here before an upgrade."""
        from engine.store.kept_days import is_kept

        if is_kept(self._folder, day):
            return _first_release_daily(day)
        return published_daily(day)

    def files(self) -> tuple[list[BoardFile], list[BadInput]]:
        """The boards outside the collection, and why a folder could not be listed."""
        files, faults = [], []
        for list_files in (self._sysop_files, self._callers_files):
            try:
                files += list_files()
            except (BadInput, StoreError) as fault:
                faults.append(BadInput(str(fault)))
        return files, faults

    def publish(self, author: Person, title: str, puzzle: Puzzle) -> Board:
        """The file is named by the author's id and chance, never by the title."""
        rights.check_is_a_task(puzzle)
        title = printable(title)
        if len(title) > MAX_TITLE:
            raise Refused("too_long", limit=MAX_TITLE)
        with self._folder.transaction() as transaction:
            self.check_room(author)
            boards, _ = self.boards()
            for board in boards:
                if board.puzzle == puzzle:
                    raise Refused("board_exists", title=board.title)
                if name_key(board.title) == name_key(title):
                    raise Refused("title_taken")
            stem = f"{author.id}-{os.urandom(4).hex()}"
            text = format_sam(puzzle, (_TITLE + title, _AUTHOR + author.address))
            transaction.write_bytes(PUBLISHED_BOARD, text.encode(), stem)
            self._events.emit(DeedDone(author.id))
        return Board(_CALLERS_KEY + stem, title, puzzle, "caller", author=author)

    def authors(self) -> set[str]:
        """The accounts that have a board published."""
        return {stem.partition("-")[0] for stem in self._folder.keys(PUBLISHED_BOARD)}

    def check_room(self, author: Person) -> None:
        own = [stem for stem in self._folder.keys(PUBLISHED_BOARD) if stem.startswith(author.id)]
        rights.check_publish(len(own), self._limits)

    def remove(self, board: Board) -> None:
        with self._folder.transaction() as transaction:
            transaction.remove(PUBLISHED_BOARD, board.key.removeprefix(_CALLERS_KEY))

    def _archived(self, key: str) -> Board | None:
        from engine.club import archive  # the main menu can do without it

        day = archive.day_in(key, ARCHIVE_KEY)
        return archive.archived(self.daily(day)) if day else None

    def _sysop_files(self) -> list[BoardFile]:
        folder = self._sysop_boards or self._folder.root / USUAL_FOLDER
        try:
            paths = sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
        except OSError as error:
            if isinstance(error, FileNotFoundError) and not self._sysop_boards:
                return []
            raise BadInput(f"{folder}: {error.strerror}") from None
        files: dict[str, BoardFile] = {}
        for path in paths:
            if path.suffix.lower() == ".sam" and not path.name.startswith("."):
                key = printable(path.stem).casefold()
                if key in files:  # such as a.sam beside A.SAM
                    key = f"sysop/{path.name}"
                files[key] = BoardFile(key, path, "sysop")
        return list(files.values())

    def _callers_files(self) -> list[BoardFile]:
        return [
            BoardFile(_CALLERS_KEY + stem, Path(self._folder.path(PUBLISHED_BOARD, stem)), "caller")
            for stem in self._folder.keys(PUBLISHED_BOARD)
        ]


def published_daily(day: date) -> Board:
    """The day's board on every installation."""
    from engine.samotnik.daily import calendar_board  # the main menu can do without it

    return calendar_board(day, _calendar())


@lru_cache(maxsize=64)
def _first_release_daily(day: date) -> Board:
    from engine.samotnik.daily import first_release_board

    return first_release_board(day)


@lru_cache(maxsize=64)
def _random_board(key: str) -> Board | None:
    from engine.samotnik.random_boards import board_with_key  # it loads the solver

    return board_with_key(key)


@cache
def _calendar() -> list[str]:
    return (OUR_BOARDS / "daily.txt").read_text("ascii").splitlines()


@cache
def _collection() -> dict[str, CollectionEntry]:
    entries = msgspec.json.decode((OUR_BOARDS / "collection.json").read_bytes(), type=list[CollectionEntry])
    return {entry.name.casefold(): entry for entry in entries}


@cache
def _our_board(key: str) -> Board:
    entry = _collection()[key]
    puzzle = parse_sam((OUR_BOARDS / f"{entry.name}.sam").read_bytes(), entry.name).puzzle
    return Board(
        key,
        entry.name,
        puzzle,
        "ours",
        entry,
        known_solution=entry.solution,
        par_is_optimal=entry.optimal,
        grade=entry.grade,
    )


def _read(file: BoardFile) -> Board:
    return _parsed(file, read_input(file.path, MAX_BYTES))


@lru_cache(maxsize=1024)
def _parsed(file: BoardFile, data: bytes) -> Board:
    puzzle, notes = parse_sam(data, str(file.path))
    if file.key in _collection() and _our_board(file.key).puzzle == puzzle:
        return _our_board(file.key)
    title = _note(notes, _TITLE) or printable(file.path.stem)
    author = None
    name, _, realm = _note(notes, _AUTHOR).rpartition("@")
    if file.source == "caller" and name:
        author = Person(file.path.stem.partition("-")[0], name, realm)
    return Board(file.key, title[:MAX_TITLE], puzzle, file.source, author=author)


def _note(notes: Sequence[str], label: str) -> str:
    for line in notes:
        if line.startswith(label):
            return line.removeprefix(label)
    return ""
