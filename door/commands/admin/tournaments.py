"""The admin tasks on tournaments, which stand behind the word `tournament`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence

from door.commands.admin.accounts import find_account
from door.commands.admin.console import NAMES_WIDTH, Console
from engine.club.tournament import Summary
from engine.errors import BadInput
from engine.names import same_name
from screens.text import describe
from screens.text.tournaments import title_of

HELP = "Open, list and cancel tournaments."


def add_tasks(parser: ArgumentParser, add_shared_options: Callable[[ArgumentParser], None]) -> None:
    subparsers = parser.add_subparsers(dest="tournament_task", metavar="TASK", required=True)

    def add(name: str, task: Callable[..., None]) -> ArgumentParser:
        subparser = subparsers.add_parser(name, help=task.__doc__, description=task.__doc__)
        add_shared_options(subparser)
        return subparser

    new = add("new", open_tournament)
    new.add_argument("title", metavar="TITLE")
    new.add_argument("--enter", metavar="NAME", nargs="+", action="extend", default=[], help="enter callers")
    new.add_argument("--start-now", action="store_true", help="close entry at once")
    add("list", list_tournaments)
    add("cancel", cancel).add_argument("tournament", metavar="NUMBER", help="or its title")


def run(console: Console, arguments: Namespace) -> None:
    match arguments.tournament_task:
        case "new":
            open_tournament(console, arguments.title, arguments.enter, arguments.start_now)
        case "list":
            list_tournaments(console)
        case "cancel":
            cancel(console, arguments.tournament)


def open_tournament(console: Console, title: str, names: Sequence[str], start_now: bool) -> None:
    """Open a tournament, which callers can enter for a week."""
    entrants = [find_account(console, name) for name in names]
    for user in entrants:
        if user.banned:
            raise BadInput(f"{user.person.address} is banned, and cannot be entered")
    id = console.deeds.open_tournament(title, [user.id for user in entrants], start_now)
    summary = console.store.tournaments.summary(id)
    console.done(f"Tournament {id}, {summary.title}: {_progress(console, summary)}.")


def list_tournaments(console: Console) -> None:
    """List the tournaments."""
    for summary in console.store.tournaments.index().summaries:
        title = title_of(console.wording, summary)
        console.say(f"{summary.id:>5} {summary.state:<9} {title:<24} {_progress(console, summary)}")


def cancel(console: Console, number_or_title: str) -> None:
    """Call a tournament off and end its games, or take back the trophies of a finished one."""
    summary = _find_tournament(console, number_or_title)
    loss = "take back its trophies" if summary.podium else "end its games without a result"
    console.confirm(f"Cancel tournament {summary.id} ({title_of(console.wording, summary)}) and {loss}?")
    console.deeds.cancel_tournament(summary.id)
    console.done(f"Tournament {summary.id} is cancelled.")


def _find_tournament(console: Console, number_or_title: str) -> Summary:
    summaries = console.store.tournaments.index().summaries
    numbered = [summary for summary in summaries if str(summary.id) == number_or_title]
    standing = [summary for summary in summaries if summary.state != "cancelled"]
    titled = [one for one in standing if same_name(title_of(console.wording, one), number_or_title)]
    found = numbered or titled
    if len(found) == 1:
        return found[0]
    problem = "several tournaments are called" if found else "there is no tournament"
    raise BadInput(f"{problem} {number_or_title!a}; give a number from flutdoor admin tournament list")


def _progress(console: Console, summary: Summary) -> str:
    entered = f"{summary.size} entered"
    if summary.state == "open":
        return f"{entered}, starts {console.wording.date(summary.starts)}"
    if summary.state == "running":
        return f"{entered}, round {summary.round} is under way"
    ended = f"{entered}, ended {console.wording.date(summary.at)}"
    if summary.podium:
        return f"{ended}, won by {describe.seat_name(console.wording, summary.podium[0], NAMES_WIDTH)}"
    return ended
