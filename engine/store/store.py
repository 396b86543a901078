"""The parts of one data folder, put together. Every method of theirs may wait for the disk."""

from datetime import tzinfo
from pathlib import Path

from engine.flut.pace import Schedule
from engine.limits import Limits
from engine.store.folder import Folder
from engine.store.games import Games
from engine.store.indexes import Indexes
from engine.store.presence import Presence
from engine.store.shelf import Board, Shelf
from engine.store.solitaire import Solitaire
from engine.store.users import Users
from engine.store.walls import Walls


class Store:
    def __init__(
        self, root: Path, limits: Limits, zone: tzinfo | None = None, boards: Path | None = None
    ) -> None:
        self.schedule = Schedule(zone)
        self.folder = Folder(root, limits.store_file_mb * 2**20)
        self.users = Users(self.folder)
        self.indexes = Indexes(self.folder, self.users)
        self.games = Games(self.folder, self.users, self.indexes, self.schedule, limits)
        self.walls = Walls(self.folder, self.users, limits)
        self.shelf = Shelf(self.folder, boards, limits.boards_per_caller)
        self.solitaire = Solitaire(self.folder, self.users)
        self.presence = Presence(self.folder)

    def remove_board(self, board: Board) -> None:
        self.shelf.remove(board)
        self.solitaire.forget_record(board)
