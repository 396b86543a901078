"""Who has lost first place in a table of the Hall or the rankings, and to whom."""

from collections.abc import Collection, Iterator

from engine.club.notices import Notice
from engine.club.standings import Standings
from engine.flut.game import PACES


def records_lost(before: Standings, after: Standings, games: Collection[int]) -> Iterator[tuple[str, Notice]]:
    """Each loser's id with their notice. Only a place that one of `games` has won counts, not a recount."""
    tables = (before.chains, after.chains), (before.wins, after.wins), (before.streaks, after.streaks)
    for old, new in tables:
        if old and new and old[0].person.id != new[0].person.id and new[0].game in games:
            yield old[0].person.id, Notice("hall_record_lost", sender=new[0].person)

    if before.season != after.season or not games:
        return
    for pace in PACES:
        old_top, new_top = before.top.get(pace), after.top.get(pace)
        if old_top and new_top and old_top[0].person.id != new_top[0].person.id:
            yield old_top[0].person.id, Notice("lead_lost", sender=new_top[0].person)
