"""`flutdoor admin`: upkeep, under the same lock as every move, so it is safe while callers are on.

Each task is a function that takes the `Console` and its own arguments. Its docstring is its help.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from door.commands.admin import accounts, content, games, links, tournaments, whole_store
from door.commands.admin.console import Console, Declined
from door.config import find_config, load_config
from engine.errors import BadInput, Refused


class Task(NamedTuple):
    run: Callable[..., None]
    arguments: tuple[str, ...] = ()


_TASKS = {
    "users": Task(accounts.list_users),
    "rename": Task(accounts.rename, ("name", "new_name")),
    "ban": Task(accounts.ban, ("name",)),
    "unban": Task(accounts.unban, ("name",)),
    "delete": Task(accounts.delete, ("name",)),
    "password": Task(accounts.set_password, ("name",)),
    "games": Task(games.list_games, ("--all",)),
    "end": Task(games.end, ("game",)),
    "void": Task(games.void, ("game",)),
    "reopen": Task(games.reopen, ("game",)),
    "posts": Task(content.list_posts),
    "remove-post": Task(content.remove_post, ("wall", "number")),
    "boards": Task(content.list_boards),
    "remove-board": Task(content.remove_board, ("title",)),
    "invite": Task(links.invite, ("tag", "--address")),
    "links": Task(links.list_links),
    "unlink": Task(links.unlink, ("tag",)),
    "season": Task(games.start_season),
    "backup": Task(whole_store.back_up, ("file",)),
    "restore": Task(whole_store.restore, ("file",)),
    "rebuild": Task(whole_store.rebuild),
}
_ARGUMENT_TYPES = {"game": int, "number": int, "file": Path}
_REQUIRED_FLAGS = {"--address": "HOST:PORT"}  # with what each takes; any other is a switch


def add_tasks(parser: ArgumentParser, add_store_options: Callable[[ArgumentParser], None]) -> None:
    def add_shared_options(subparser: ArgumentParser) -> None:
        subparser.add_argument("--yes", action="store_true", help="do not ask first")
        add_store_options(subparser)

    subparsers = parser.add_subparsers(dest="task", metavar="TASK", required=True)
    for name, task in _TASKS.items():
        subparser = subparsers.add_parser(name, help=task.run.__doc__, description=task.run.__doc__)
        for argument in task.arguments:
            if argument in _REQUIRED_FLAGS:
                subparser.add_argument(argument, metavar=_REQUIRED_FLAGS[argument], required=True)
            elif argument.startswith("--"):
                subparser.add_argument(argument, action="store_true")
            else:
                kind = _ARGUMENT_TYPES.get(argument, str)
                subparser.add_argument(argument, metavar=argument.upper(), type=kind)
        add_shared_options(subparser)
    tournament = subparsers.add_parser("tournament", help=tournaments.HELP, description=tournaments.HELP)
    add_store_options(tournament)
    tournaments.add_tasks(tournament, add_shared_options)


def run(arguments: Namespace) -> int:
    config = load_config(find_config(arguments.config), arguments.data)
    if arguments.task != "restore" and not Path(config.data).is_dir():
        raise BadInput(f"{config.data}: no data folder there; name yours with --config or --data")
    console = Console(config, asks_first=not arguments.yes)
    try:
        _run_task(console, arguments)
    except Declined:
        print("Nothing was changed.")
        return 1
    except Refused as refusal:
        raise BadInput(console.wording.say(f"refused.{refusal.reason}", **refusal.details)) from None
    return 0


def _run_task(console: Console, arguments: Namespace) -> None:
    if arguments.task == "tournament":
        tournaments.run(console, arguments)
        return
    task = _TASKS[arguments.task]
    values = [getattr(arguments, name.removeprefix("--")) for name in task.arguments]
    task.run(console, *values)
