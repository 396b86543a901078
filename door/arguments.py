"""Every command's flags and help. To add a command, add it to `_COMMANDS` and a module to `commands/`."""

import argparse
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from engine.errors import BadInput

# Repeated here so that parsing loads nothing else.
BBS_HOSTS = ("synchronet", "mystic", "enigma", "wwiv")
TERMINALS = ("ansi", "utf8", "amiga", "plain", "petscii", "atascii")
_NAMED_LEVELS = ("easy", "normal", "hard")
_LADDER_LEVELS = range(1, 11)
_HIGHEST_PORT = 65535
_DAILY_GAMES = ("flut", "samotnik")
_MOST_DAYS = 10_000


def parse_arguments(words: list[str]) -> Namespace:
    parser = _Parser(prog="flutdoor", description="Flut and Samotnik, as a BBS door and a server.")
    parser.set_defaults(config=None, data=None)
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    names = list(_COMMANDS)
    if words and words[0] in _COMMANDS:
        names = [words[0]]  # setting up the others would slow a door's start
    for name in names:
        summary, add_flags = _COMMANDS[name]
        add_flags(commands.add_parser(name, help=summary, description=summary))
    return parser.parse_args(words)


class _Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # A fixed width spares each start the import of shutil and three compression libraries.
        super().__init__(formatter_class=partial(argparse.HelpFormatter, width=79), **options)

    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see {self.prog} --help)")


class _ShowVersion(argparse.Action):
    def __call__(self, parser: ArgumentParser, *_: Any, **__: Any) -> NoReturn:
        from door.release import VERSION

        print(f"flutdoor {VERSION}")
        parser.exit()


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > _HIGHEST_PORT:
        raise argparse.ArgumentTypeError(f"{text!a} is not a port number, 0-{_HIGHEST_PORT}")
    return int(text)


def _size(text: str) -> tuple[int, int]:
    columns, _, rows = text.lower().partition("x")
    if not (columns.isdecimal() and rows.isdecimal()):
        raise argparse.ArgumentTypeError(f"{text!a} is not a size such as 80x24")
    return int(columns), int(rows)


def _store_flags(parser: ArgumentParser) -> None:
    unset = argparse.SUPPRESS  # so that an admin task's default does not undo a flag that came before it
    parser.add_argument("--config", type=Path, metavar="FILE", default=unset, help="the config file to use")
    parser.add_argument("--data", type=Path, metavar="DIR", default=unset, help="the data folder to use")


def _terminal_flag(parser: ArgumentParser, help: str) -> None:
    parser.add_argument("--terminal", choices=TERMINALS, help=help)


def _serve_flags(parser: ArgumentParser) -> None:
    _store_flags(parser)
    parser.add_argument("--host", help="the address to listen on (default 127.0.0.1)")
    parser.add_argument("--port", type=_port, help="the telnet port (default 2323; 0 picks a free one)")
    parser.add_argument("--web-port", type=_port, metavar="PORT", help="also serve browsers (default 0, off)")
    parser.add_argument("--ssh-port", type=_port, metavar="PORT", help="also serve SSH (default 0, off)")
    parser.add_argument(
        "--link-port",
        type=_port,
        metavar="PORT",
        help="for linked boards (default 0: off until one is invited)",
    )


def _play_flags(parser: ArgumentParser) -> None:
    _store_flags(parser)
    _terminal_flag(parser, "default: by $TERM")


def _drop_file_flags(parser: ArgumentParser) -> None:
    _store_flags(parser)
    parser.add_argument(
        "dropfile", type=Path, nargs="?", help="a drop file or node folder (default $BBSDEV_DRP)"
    )


def _status_flags(parser: ArgumentParser) -> None:
    _drop_file_flags(parser)
    parser.add_argument(
        "--show", action="store_true", help="send it to the caller as a door would, and pause"
    )
    parser.add_argument(
        "--connect", type=_port, metavar="PORT", help="show it by connecting to this local port"
    )


def _door_flags(parser: ArgumentParser) -> None:
    _drop_file_flags(parser)
    parser.add_argument(
        "--io",
        choices=("auto", "stdio", "socket"),
        default="auto",
        help="default: the drop file's socket, if usable",
    )
    parser.add_argument("--connect", type=_port, metavar="PORT", help="talk by connecting to this local port")
    parser.add_argument(
        "--telnet", action="store_true", help="does nothing: telnet commands are always filtered"
    )
    _terminal_flag(parser, "default: by the drop file")
    parser.add_argument("--size", type=_size, metavar="80x24", help="default: by the drop file")


def _init_flags(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="for the config, the data and your boards")
    parser.add_argument("--bbs", type=str.lower, choices=BBS_HOSTS, help="print the settings for this BBS")


def _join_flags(parser: ArgumentParser) -> None:
    _store_flags(parser)
    parser.add_argument("invitation", nargs="+", metavar="INVITATION", help="the line from the hub's sysop")


def _level(text: str) -> str | int:
    if text in _NAMED_LEVELS:
        return text
    if text in map(str, _LADDER_LEVELS):
        return int(text)
    raise argparse.ArgumentTypeError("choose easy, normal, hard or a number from 1 to 10")


def _replay_flags(parser: ArgumentParser) -> None:
    parser.add_argument("record", type=Path, metavar="GAME.json")
    parser.add_argument("--json", action="store_true", help="print it for scripts")
    parser.add_argument(
        "--suggest", type=int, metavar="SEAT", help="print only the computer's pour for a seat"
    )
    parser.add_argument(
        "--level", type=_level, default="normal", help="easy, normal (the default), hard, or 1-10"
    )
    parser.add_argument("--seed", type=int, help="makes --suggest repeat")


def _export_flags(parser: ArgumentParser) -> None:
    _store_flags(parser)
    parser.add_argument("game", type=int, metavar="NUMBER")


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if float(text) >= 0:  # which "nan" is not
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!a} is not a number of seconds")


def _solve_flags(parser: ArgumentParser) -> None:
    parser.add_argument("board", type=Path, metavar="FILE.sam")
    parser.add_argument("--json", action="store_true", help="print it for scripts")
    parser.add_argument("--seconds", type=_seconds, default=30, help="give up after this long (default 30)")


def _date(text: str) -> date:
    with suppress(ValueError):
        day = date.fromisoformat(text)
        if str(day) == text:  # Python also reads other forms, such as 2027-W01
            return day
    raise argparse.ArgumentTypeError(f"{text!a} is not a date such as 2027-01-31")


def _day_count(text: str) -> int:
    with suppress(ValueError):
        if 1 <= int(text) <= _MOST_DAYS:
            return int(text)
    raise argparse.ArgumentTypeError(f"{text!a} is not a number of days, 1-{_MOST_DAYS}")


def _daily_flags(parser: ArgumentParser) -> None:
    parser.add_argument("game", choices=_DAILY_GAMES)
    parser.add_argument("--date", type=_date, metavar="YYYY-MM-DD", help="the first day (default today)")
    parser.add_argument("--days", type=_day_count, default=1, metavar="N", help="how many days (default 1)")


def _admin_flags(parser: ArgumentParser) -> None:
    from door.commands.admin import add_tasks  # loads the store, which no other command's flags need

    _store_flags(parser)
    add_tasks(parser, _store_flags)


_COMMANDS: dict[str, tuple[str, Callable[[ArgumentParser], None]]] = {
    "serve": ("run the server: telnet, and if asked SSH and the browser", _serve_flags),
    "play": ("play in this terminal, with no server and no password", _play_flags),
    "door": ("take one call from a BBS", _door_flags),
    "status": ("print what waits for a BBS's caller, for a logon script", _status_flags),
    "init": ("set up a folder with a config, and print the settings for a BBS", _init_flags),
    "check": ("test the config, boards, art and store", _store_flags),
    "join": ("link this board to a hub, with the line that its sysop has sent", _join_flags),
    "leave": ("end this board's link to its hub", _store_flags),
    "replay": ("show the position of a Flut record", _replay_flags),
    "export": ("print a stored Flut game as a record", _export_flags),
    "solve": ("solve a Samotnik board", _solve_flags),
    "daily": ("print the daily puzzles, without answers", _daily_flags),
    "admin": (
        "look after users, games, tournaments, posts, boards, links, seasons and backups",
        _admin_flags,
    ),
}
