"""`flutdoor admin`: upkeep, under the same lock as every move, so it is safe while callers are on."""

import getpass
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from door.assembly import bulletin_artist, open_store
from door.config import find_config, load_config
from engine import passwords
from engine.errors import BadInput, Refused
from engine.names import TELNET_REALM
from engine.store import upkeep
from engine.store.folder import StoreError
from engine.store.users import User
from engine.store.walls import MAIN_WALL
from engine.text import one_line
from screens.terminal.charsets import UNICODE
from screens.text import describe
from screens.text.wording import Wording

# Each task's arguments. Its help is the docstring of the `Admin` method of the same name.
_TASKS = {
    "users": (),
    "rename": ("name", "new_name"),
    "ban": ("name",),
    "unban": ("name",),
    "delete": ("name",),
    "password": ("name",),
    "games": ("--all",),
    "end": ("game",),
    "posts": (),
    "remove-post": ("wall", "number"),
    "boards": (),
    "remove-board": ("title",),
    "season": (),
    "backup": ("file",),
    "restore": ("file",),
    "rebuild": (),
}
_TYPES = {"game": int, "number": int, "file": Path}


class _Declined(Exception):
    pass


def add_tasks(parser: ArgumentParser, add_store_options: Callable[[ArgumentParser], None]) -> None:
    tasks = parser.add_subparsers(dest="task", metavar="TASK", required=True)
    for name, parameters in _TASKS.items():
        summary = getattr(Admin, name.replace("-", "_")).__doc__
        task = tasks.add_parser(name, help=summary, description=summary)
        for parameter in parameters:
            if parameter.startswith("--"):
                task.add_argument(parameter, action="store_true")
            else:
                task.add_argument(parameter, metavar=parameter.upper(), type=_TYPES.get(parameter, str))
        task.add_argument("--yes", action="store_true", help="do not ask first")
        add_store_options(task)


def run(arguments: Namespace) -> int:
    admin = Admin(arguments)
    try:
        getattr(admin, arguments.task.replace("-", "_"))(
            *(getattr(arguments, name.lstrip("-")) for name in _TASKS[arguments.task])
        )
    except _Declined:
        print("Nothing was changed.")
        return 1
    except Refused as refusal:
        raise BadInput(admin.wording.say(f"refused.{refusal.reason}", **refusal.details)) from None
    return 0


class Admin:
    def __init__(self, arguments: Namespace) -> None:
        config = load_config(find_config(arguments.config), arguments.data)
        if arguments.task != "restore" and not Path(config.data).is_dir():
            raise BadInput(f"{config.data}: no data folder there; name yours with --config or --data")
        self._store, self._draw_bulletins, self._yes = (
            open_store(config),
            bulletin_artist(config),
            arguments.yes,
        )
        self.wording = Wording("en", UNICODE, self._store.schedule, _now)
        self.wording.renamed = self._store.users.renamed()

    def users(self) -> None:
        """List the accounts."""
        for user in sorted(self._store.users.all(), key=lambda user: user.name.casefold()):
            state = "  banned" if user.banned else ""
            _say(f"{user.person.address:<30} {user.id}  since {self.wording.date(user.created)}{state}")

    def rename(self, name: str, new_name: str) -> None:
        """Rename a telnet account."""
        user = self._user(name)
        if user.realm != TELNET_REALM:
            raise BadInput(f"{user.person.address} is named by their BBS; rename them there")
        self._store.users.rename(user.id, new_name)
        self._done(f"{user.name} is now {new_name}.")

    def ban(self, name: str) -> None:
        """End a caller's calls and refuse new ones."""
        user = self._user(name)
        self._ask(f"Ban {user.person.address}?")
        self._store.users.update(user.id, lambda user: replace(user, banned=True))
        _say(f"{user.person.address} is banned.")

    def unban(self, name: str) -> None:
        """Let a banned caller in again."""
        user = self._store.users.update(self._user(name).id, lambda user: replace(user, banned=False))
        _say(f"{user.person.address} may call again.")

    def delete(self, name: str) -> None:
        """Delete an account, resign its games and free its name."""
        user, games = self._user(name), self._store.games
        self._ask(f"Delete {user.person.address} and resign their games? This cannot be undone.")
        for game in games.of(user)[0]:
            with suppress(Refused):  # it is over, or they have left it
                (games.withdraw if game.waiting else games.resign)(game.id, user.id, _now())
        self._store.users.delete(user.id)
        self._store.indexes.rebuild()
        self._done(f"{user.person.address} is deleted.")

    def password(self, name: str) -> None:
        """Set a caller's password, read from the terminal or stdin."""
        user = self._user(name)
        self._ask(f"Replace the password of {user.person.address}?")
        password = (
            getpass.getpass("New password: ") if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
        )
        if not 0 < len(password) <= passwords.MAX_LENGTH or not password.isprintable():
            raise BadInput(
                f"a password has 1-{passwords.MAX_LENGTH} printable characters; nothing was changed"
            )
        stored = passwords.hash_password(password)
        self._store.users.update(user.id, lambda user: replace(user, password=stored))
        _say(f"The password of {user.person.address} is set.")

    def games(self, ended_too: bool) -> None:
        """List unfinished Flut games, or --all."""
        indexes = self._store.indexes
        for game in (
            indexes.all_games()
            if ended_too
            else self._store.games.readable(list(indexes.games().uncounted))[0]
        ):
            if ended_too or not game.result:
                state = game.result.ending if game.result else "running" if game.running else "waiting"
                seats = describe.seat_names(self.wording, game.seats, 50)
                day, size = self.wording.date(game.last_event), describe.size(game.settings)
                _say(f"{game.id:>5} {state:<9} {day} {size:<5} {game.pace} {seats}")

    def end(self, id: int) -> None:
        """End a game without a result."""
        game = self._store.games.get(id)
        self._ask(f"End game {id} ({describe.seat_names(self.wording, game.seats, 50)}) without a result?")
        self._store.indexes.count(self._store.games.cancel(id, _now()))
        _say(f"Game {id} has ended.")

    def posts(self) -> None:
        """List the posts on every wall."""
        for wall in sorted(
            self._store.folder.stems("walls"), key=lambda wall: (wall != MAIN_WALL, wall.zfill(9))
        ):
            try:
                for post in self._store.walls.get(wall).posts:
                    author = self.wording.name(post.person, 50)
                    _say(f"{wall} {post.number} {self.wording.date(post.at)} {author}: {post.text}")
            except StoreError as error:
                _say(str(error))

    def remove_post(self, wall: str, number: int) -> None:
        """Remove a post, named by the first two columns of `posts`."""
        posts = self._store.walls.get(wall).posts if wall in self._store.folder.stems("walls") else ()
        post = next((post for post in posts if post.number == number), None)
        if not post:
            raise BadInput(f"there is no post {number} on wall {wall}; flutdoor admin posts lists them")
        self._ask(f'Remove "{post.text}"?')
        self._store.walls.remove(wall, number)
        _say("The post is removed.")

    def boards(self) -> None:
        """List the boards that callers have published."""
        for board in self._store.boards.boards()[0]:
            if board.source == "caller":
                _say(f"{board.title:<25} {self.wording.name(board.author, 50) if board.author else ''}")

    def remove_board(self, title: str) -> None:
        """Remove a published board and its record."""
        boards = self._store.boards.boards()[0]
        board = next(
            (b for b in boards if b.source == "caller" and b.title.casefold() == title.casefold()), None
        )
        if not board:
            raise BadInput(f"no caller has published {title!a}; flutdoor admin boards lists them")
        self._ask(f"Remove the board {board.title}?")
        self._store.remove_board(board)
        self._done("The board is removed.")

    def season(self) -> None:
        """Crown the leaders and start the ratings afresh."""
        season = self._store.indexes.standings().season
        self._ask(f"End season {season} and start all ratings afresh?")
        self._store.indexes.start_season(_now())
        self._done(f"Season {season + 1} has begun.")

    def backup(self, file: Path) -> None:
        """Copy the store into a new zip file."""
        self._back_up(file, lambda flags: os.open(file, flags | os.O_CREAT, 0o600))

    def restore(self, file: Path) -> None:
        """Put the store back as a backup has it."""
        files, folder = upkeep.read_backup(file), self._store.folder
        self._ask(f"Replace everything in {folder.root} with {file}?")
        if upkeep.stored_files(folder):
            name = f"before-restore-{_now():%Y%m%d-%H%M%S-%f}.zip"
            self._back_up(folder.root / name, partial(folder.open_shared, name))
        upkeep.restore(folder, files)
        self._done(f"{len(files)} files are restored.")

    def rebuild(self) -> None:
        """Work out ratings, indexes and bulletins again from the games and accounts."""
        self._store.users.restore_claims()
        self._store.indexes.rebuild()
        self._done("Ratings, indexes and bulletins are rebuilt.")

    def _back_up(self, file: Path, create: Callable[[int], int]) -> None:
        try:
            descriptor = create(os.O_WRONLY | os.O_EXCL)
            try:
                with open(descriptor, "wb") as target:
                    count = upkeep.back_up(self._store.folder, target)
                    target.flush()
                    os.fsync(descriptor)
            except BaseException:
                file.unlink()
                raise
        except OSError as error:
            raise BadInput(f"{file}: {error.strerror}; name a new file where there is room") from None
        _say(f"{count} files are saved in {file}.")

    def _user(self, name: str) -> User:
        if user := self._store.users.find(name):
            return user
        with suppress(Refused):
            if name in self._store.folder.stems("users"):
                return self._store.users.get(name)
        raise BadInput(
            f"there is no account {name!a}; give name@tag or the id, as flutdoor admin users lists them"
        )

    def _ask(self, question: str) -> None:
        if not self._yes:
            print(one_line(question), "[y/N] ", end="", flush=True)
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                raise _Declined

    def _done(self, words: str) -> None:
        self._store.write_bulletins(self._draw_bulletins)
        _say(words)


def _now() -> datetime:
    return datetime.now(UTC)


def _say(line: str) -> None:
    print(one_line(line))
