"""`flutdoor admin`: upkeep, under the same lock as every move, so it is safe while callers are on.

Each task is a function that takes the `Console` and its own arguments. Its docstring is its help.
"""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any, NamedTuple, get_args

from door.commands.admin import (
    access,
    accounts,
    callers,
    content,
    games,
    links,
    stats,
    tournaments,
    whole_store,
)
from door.commands.admin.console import Console, Declined
from door.config import find_config, load_config
from door.logs import LogWriter
from engine.errors import BadInput, Refused
from engine.store.bookkeeping import Switch


class Task(NamedTuple):
    run: Callable[..., None]
    arguments: tuple[str, ...] = ()


_TASKS = {
    "who": Task(callers.who),
    "stats": Task(stats.stats, ("--json", "--days")),
    "announce": Task(callers.announce, ("text", "--for", "--withdraw")),
    "users": Task(accounts.list_users),
    "sysop": Task(accounts.mark_sysop, ("name", "--off")),
    "rename": Task(accounts.rename, ("name", "new_name")),
    "ban": Task(accounts.ban, ("name",)),
    "unban": Task(accounts.unban, ("name",)),
    "purge": Task(accounts.purge, ("name",)),
    "ban-address": Task(access.ban_address, ("address", "--for")),
    "unban-address": Task(access.unban_address, ("address",)),
    "bans": Task(access.list_bans),
    "close": Task(access.close, ("switch",)),
    "open": Task(access.reopen, ("switch",)),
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
    "backup": Task(whole_store.back_up, ("file", "--all")),
    "restore": Task(whole_store.restore, ("file", "--all")),
    "rebuild": Task(whole_store.rebuild),
}
# What the sysop's menu can do too is logged by `Deeds`. These are logged here.
_LOGGED = ("rename", "delete", "password", "invite", "unlink", "season", "backup", "restore", "rebuild")
_TIME_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days", "w": "weeks"}


def _length_of_time(text: str) -> timedelta:
    match = re.fullmatch(r"([1-9][0-9]{0,3}) ?([smhdw])", text.strip().lower())
    if not match:
        raise ArgumentTypeError(f"{text!a} is not like 30m, 12h, 7d or 4w")
    return timedelta(**{_TIME_UNITS[match[2]]: int(match[1])})


# As `add_argument` takes them. Any other flag takes no value, and any other argument is text.
_ARGUMENTS: dict[str, dict[str, Any]] = {
    "game": {"type": int},
    "number": {"type": int},
    "file": {"type": Path},
    "text": {"nargs": "?"},
    "switch": {"choices": get_args(Switch), "metavar": "|".join(get_args(Switch))},
    "--address": {"metavar": "HOST:PORT", "required": True},
    "--days": {"metavar": "N", "type": int, "help": "how far the chart and the list of days go back"},
    "--for": {"metavar": "TIME", "type": _length_of_time, "help": "such as 30m, 12h, 7d or 4w"},
}


def add_tasks(parser: ArgumentParser, add_store_options: Callable[[ArgumentParser], None]) -> None:
    def add_shared_options(subparser: ArgumentParser) -> None:
        subparser.add_argument("--yes", action="store_true", help="do not ask first")
        add_store_options(subparser)

    subparsers = parser.add_subparsers(dest="task", metavar="TASK", required=True)
    for name, task in _TASKS.items():
        subparser = subparsers.add_parser(name, help=task.run.__doc__, description=task.run.__doc__)
        for argument in task.arguments:
            if argument.startswith("--"):
                settings = _ARGUMENTS.get(argument, {"action": "store_true"})
            else:
                settings = {"metavar": argument.upper(), **_ARGUMENTS.get(argument, {})}
            subparser.add_argument(argument, **settings)
        add_shared_options(subparser)
    tournament = subparsers.add_parser("tournament", help=tournaments.HELP, description=tournaments.HELP)
    add_store_options(tournament)
    tournaments.add_tasks(tournament, add_shared_options)


def run(arguments: Namespace) -> int:
    config_file = find_config(arguments.config)
    config = load_config(config_file, arguments.data)
    if arguments.task != "restore" and not Path(config.data).is_dir():
        raise BadInput(f"{config.data}: no data folder there; name yours with --config or --data")
    console = Console(config, asks_first=not arguments.yes, config_file=config_file)
    try:
        with LogWriter(console.store.folder, echo=False):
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
    if arguments.task in _LOGGED:
        given = [str(getattr(arguments, name)) for name in task.arguments if not name.startswith("--")]
        console.deeds.note(" ".join(["ran", arguments.task, *given]))
