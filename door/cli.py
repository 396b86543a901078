"""The command line. A command's module loads only when it runs, since a door starts for each call."""

import argparse
import gc
import os
import signal
import sys
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from engine.errors import BadInput, Fault
from engine.text import one_line

# Repeated here so that parsing loads nothing else.
TERMINALS = ("ansi", "utf8", "amiga", "plain", "petscii", "atascii")
BBS_HOSTS = ("synchronet", "mystic", "enigma", "wwiv")


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # A fixed width spares each start the import of shutil and three compression libraries.
        super().__init__(formatter_class=partial(argparse.HelpFormatter, width=79), **options)

    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see {self.prog} --help)")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> NoReturn:
        from importlib.metadata import version  # too slow to load at every start

        print(f"flutdoor {version('flutdoor')}")
        parser.exit()


def main() -> int:
    try:
        arguments = _parser().parse_args()
        code: int = _load_command(arguments).run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as under `| head`
        sys.stdout = None
        return 0
    except (Fault, OSError) as fault:
        print(f"flutdoor: {one_line(fault)}", file=sys.stderr)
        return 2
    return code


def _load_command(arguments: argparse.Namespace) -> ModuleType:
    if arguments.command == "door":  # a caller may hang up while the door is still loading
        for name in {"SIGHUP", "SIGTERM"} & vars(signal).keys():
            signal.signal(getattr(signal, name), lambda *_: os._exit(0))
    if arguments.command in ("door", "status") and not getattr(arguments, "telnet", False):
        sys.modules.setdefault("ssl", None)  # type: ignore[arg-type]  # asyncio then starts without OpenSSL
    gc.disable()  # modules make no garbage, and looking for some slows the start
    command = import_module(f"door.commands.{arguments.command}")
    gc.freeze()
    gc.enable()
    return command


def _add_store_options(parser: argparse.ArgumentParser) -> None:
    hidden = argparse.SUPPRESS  # so that a later subcommand does not undo them
    parser.add_argument("--config", type=Path, metavar="FILE", default=hidden, help="the config file to use")
    parser.add_argument("--data", type=Path, metavar="DIR", default=hidden, help="the data folder to use")


def _parser() -> Parser:
    parser = Parser(prog="flutdoor", description="Flut and Samotnik as a BBS door and telnet server.")
    parser.set_defaults(config=None, data=None)
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str, uses_store: bool = True) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        if uses_store:
            _add_store_options(added)
        return added

    serve = command("serve", "run the telnet server")
    serve.add_argument("--host", help="the address to listen on (default 127.0.0.1)")
    serve.add_argument("--port", type=_port, help="the port to listen on (default 2323; 0 picks a free one)")

    play = command("play", "play in this terminal, with no server and no password")
    play.add_argument("--terminal", choices=TERMINALS, help="default: by $TERM")

    door = command("door", "take one call from a BBS")
    status = command("status", "print what waits for a BBS's caller, for a logon script")
    for hosted in (door, status):
        hosted.add_argument(
            "dropfile", type=Path, nargs="?", help="a drop file or node folder (default $BBSDEV_DRP)"
        )
    door.add_argument("--io", choices=("auto", "stdio", "socket"), default="auto", help="default: auto")
    door.add_argument("--connect", type=_port, metavar="PORT", help="talk by connecting to this local port")
    door.add_argument("--telnet", action="store_true", help="the BBS passes on raw telnet, commands and all")
    door.add_argument("--terminal", choices=TERMINALS, help="default: by the drop file")
    door.add_argument("--size", type=_size, metavar="80x24", help="default: by the drop file")

    init = command(
        "init", "set up a folder with a config, and print the settings for a BBS", uses_store=False
    )
    init.add_argument("folder", type=Path, metavar="DIR")
    init.add_argument("--bbs", type=str.lower, choices=BBS_HOSTS)

    command("check", "test the config, boards, art and store")

    replay = command("replay", "show the position of a Flut record", uses_store=False)
    replay.add_argument("record", type=Path, metavar="GAME.json")
    replay.add_argument("--json", action="store_true", help="print it for scripts")
    replay.add_argument(
        "--suggest", type=int, metavar="SEAT", help="print only the computer's pour for a seat"
    )
    replay.add_argument(
        "--level", choices=("easy", "normal", "hard"), default="normal", help="default: normal"
    )
    replay.add_argument("--seed", type=int, help="makes --suggest repeat")

    command("export", "print a stored Flut game as a record").add_argument("game", type=int, metavar="NUMBER")

    solve = command("solve", "solve a Samotnik board", uses_store=False)
    solve.add_argument("board", type=Path, metavar="FILE.sam")
    solve.add_argument("--json", action="store_true", help="print it for scripts")
    solve.add_argument("--seconds", type=float, default=30, help="give up after this long (default 30)")

    admin = command("admin", "look after users, games, posts, boards, seasons and backups")
    if sys.argv[1:2] == ["admin"]:
        import_module("door.commands.admin").add_tasks(admin, _add_store_options)
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!a} is not a port number, 0-65535")
    return int(text)


def _size(text: str) -> tuple[int, int]:
    columns, _, rows = text.lower().partition("x")
    if not (columns.isdecimal() and rows.isdecimal()):
        raise argparse.ArgumentTypeError(f"{text!a} is not a size such as 80x24")
    return int(columns), int(rows)
