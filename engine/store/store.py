"""The parts of one data folder, put together. Every method of theirs may wait for the disk."""

from collections.abc import Callable
from datetime import tzinfo
from pathlib import Path

from engine.flut.pace import Schedule
from engine.limits import Limits
from engine.store.boards import Board, Boards
from engine.store.folder import Folder
from engine.store.games import Games
from engine.store.indexes import Indexes
from engine.store.presence import Presence
from engine.store.solitaire import Solitaire
from engine.store.users import Users
from engine.store.walls import Walls

# Draws the bulletins from the store as it stands: each file's name and content.
DrawBulletins = Callable[["Store"], dict[str, bytes]]


class Store:
    def __init__(
        self, root: Path, limits: Limits, zone: tzinfo | None = None, boards: Path | None = None
    ) -> None:
        self.limits = limits
        self.schedule = Schedule(zone)
        self.folder = Folder(root, limits.store_file_mb * 2**20)
        self.users = Users(self.folder)
        self.indexes = Indexes(self.folder, self.users)
        self.games = Games(self.folder, self.users, self.indexes, self.schedule, limits)
        self.walls = Walls(self.folder, self.users, limits)
        self.boards = Boards(self.folder, boards, limits.boards_per_caller)
        self.solitaire = Solitaire(self.folder, self.users)
        self.presence = Presence(self.folder)

    def write_bulletins(self, draw: DrawBulletins) -> None:
        with self.folder.change() as change:  # drawn under the lock, so an older state never replaces a newer
            for name, content in draw(self).items():
                change.write(f"bulletins/{name}", content)

    def remove_board(self, board: Board) -> None:
        self.boards.remove(board)
        self.solitaire.forget_record(board)
