"""A tournament up to its start: who may open and enter one, the monthly one, and the rivals who fill it."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from msgspec.structs import replace

from engine.club.accounts import User
from engine.club.tournament import Entrant, Leaving, Tournament, TournamentIndex
from engine.errors import Refused
from engine.flut.game import Seat
from engine.flut.pace import Schedule
from engine.text import printable

LONGEST_TITLE = 24
ENTRY_DAYS = range(1, 15)
USUAL_ENTRY_DAYS = 7
SMALLEST_FIELD = 4  # rivals fill it up to this
LARGEST_FIELD = 64
MOST_AT_ONCE = 3  # for one caller
MOST_UNFINISHED = 20  # past this, only the sysop and the calendar open more

_BETWEEN_OPENINGS = timedelta(days=1)
_SHORTEST_MONTHLY_ENTRY = timedelta(days=3)
_STRONGEST_RIVAL = 8  # those above think for too long to play each other in a door's spare time


def opened(id: int, title: str, host_id: str | None, entry_days: int, now: datetime) -> Tournament:
    title = printable(title)
    if not title:
        raise Refused("no_title")
    if len(title) > LONGEST_TITLE:
        raise Refused("too_long", limit=LONGEST_TITLE)
    return Tournament(id=id, title=title, host=host_id, opened=now, starts=now + timedelta(days=entry_days))


def check_open(index: TournamentIndex, host_id: str, now: datetime) -> None:
    """A title makes the news, so a caller has one tournament at a time and opens at most one a day."""
    for summary in index.summaries:
        if summary.host != host_id:
            continue
        if not summary.ended:
            raise Refused("hosting_already")
        if timedelta(0) <= now - summary.opened < _BETWEEN_OPENINGS:
            raise Refused("hosted_today")
    if len(index.unfinished) >= MOST_UNFINISHED:
        raise Refused("too_many_tournaments")
    check_room(index, host_id)


def check_room(index: TournamentIndex, user_id: str) -> None:
    """For a caller who enters by themselves. Each tournament brings up to twelve games."""
    entered = [summary for summary in index.unfinished if user_id in summary.callers]
    if len(entered) >= MOST_AT_ONCE:
        raise Refused("entered_too_many", limit=MOST_AT_ONCE)


def may_enter(tournament: Tournament, user_id: str) -> bool:
    return tournament.state == "open" and not tournament.has_caller(user_id)


def may_withdraw(tournament: Tournament, user_id: str) -> bool:
    return not tournament.is_over and tournament.has_caller(user_id)


def may_act_as_host(tournament: Tournament, user_id: str) -> bool:
    """The host can start it early or call it off. Once it runs, they are an entrant like any other."""
    return tournament.state == "open" and tournament.host == user_id


def check_taking_entries(tournament: Tournament) -> None:
    if tournament.state != "open":
        raise Refused("entry_closed")


def check_host(tournament: Tournament, user_id: str) -> None:
    check_taking_entries(tournament)
    if not may_act_as_host(tournament, user_id):
        raise Refused("not_its_host")


def with_caller(tournament: Tournament, user: User) -> Tournament:
    check_taking_entries(tournament)
    if user.banned:
        raise Refused("no_such_caller")
    if tournament.has_caller(user.id):
        return tournament
    if len(tournament.entrants) >= LARGEST_FIELD:
        raise Refused("tournament_full", limit=LARGEST_FIELD)
    return replace(tournament, entrants=(*tournament.entrants, Entrant(Seat(user.person))))


def without_caller(tournament: Tournament, user_id: str, why: Leaving) -> Tournament:
    """Before the start that leaves no trace. After it, they stay in the table."""
    number = tournament.number_of(user_id)
    if number is None or not may_withdraw(tournament, user_id):
        raise Refused("not_entered")
    if tournament.state == "running":
        return tournament.with_entrant_out(number, why)
    return replace(tournament, entrants=tournament.entrants[:number] + tournament.entrants[number + 1 :])


def with_rivals(tournament: Tournament, rungs: Sequence[int]) -> Tournament:
    """`rungs` are its callers' on the ladder. The strongest rival is the best caller's next."""
    missing = max(0, SMALLEST_FIELD - len(tournament.entrants))
    strongest = min(max(max(rungs) + 1, missing), _STRONGEST_RIVAL)
    rivals = [Entrant(Seat(computer=strongest - step)) for step in range(missing)]
    return replace(tournament, entrants=(*tournament.entrants, *rivals))


def month_due(index: TournamentIndex, schedule: Schedule, now: datetime) -> date | None:
    """The month whose tournament should be taking entries, unless it has had one. They open a week ahead."""
    month = (schedule.day(now) + timedelta(days=USUAL_ENTRY_DAYS)).replace(day=1)
    if any(summary.month == month for summary in index.summaries):
        return None
    return month


def monthly(id: int, month: date, schedule: Schedule, now: datetime) -> Tournament:
    """It starts with its month; or later, where nobody has called in time to see it open."""
    first_midnight = datetime.combine(month, time(), schedule.zone).astimezone(now.tzinfo)
    return Tournament(
        id=id, month=month, opened=now, starts=max(first_midnight, now + _SHORTEST_MONTHLY_ENTRY)
    )
