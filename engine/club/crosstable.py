"""Who stands where in a tournament.

Points decide. Equals are parted by their games against each other, if they have all met; then by the points
of their opponents; then by buckets won less buckets lost; and last by who entered first. Whoever has left
stands below all who have not.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from engine.club.tournament import Entrant, Summary, Tournament

WIN, DRAW = 2, 1
BYE = 2 * WIN  # as for both games of a pairing
PODIUM = 3


class Standing(NamedTuple):
    place: int
    number: int
    entrant: Entrant
    points: int
    opponents_points: int
    buckets: int  # won less lost
    opponents: list[int]  # in the order of pairing
    against: dict[int, int]  # by opponent, the points from the games that have ended
    games_ended: int
    games: int


class _Record:
    """What one entrant has done so far."""

    def __init__(self) -> None:
        self.points = 0
        self.buckets = 0
        self.games = 0
        self.games_ended = 0
        self.opponents: list[int] = []
        self.against: Counter[int] = Counter()


def standings(tournament: Tournament) -> list[Standing]:
    """The leader first. No two share a place."""
    records = _records(tournament)
    among_equals = _points_among_equals(tournament, records)
    opponents_points = [sum(records[other].points for other in record.opponents) for record in records]

    def rank(number: int) -> tuple[int, ...]:
        record = records[number]
        has_left = tournament.entrants[number].left is not None
        merits = (record.points, among_equals[number], opponents_points[number], record.buckets)
        return has_left, *(-merit for merit in merits), number

    table = []
    for place, number in enumerate(sorted(range(len(records)), key=rank), 1):
        record = records[number]
        standing = Standing(
            place=place,
            number=number,
            entrant=tournament.entrants[number],
            points=record.points,
            opponents_points=opponents_points[number],
            buckets=record.buckets,
            opponents=record.opponents,
            against=dict(record.against),
            games_ended=record.games_ended,
            games=record.games,
        )
        table.append(standing)
    return table


def podium(tournament: Tournament) -> list[Standing]:
    """Empty unless it is finished."""
    if tournament.state != "finished":
        return []
    return [standing for standing in standings(tournament)[:PODIUM] if not standing.entrant.left]


def summary_of(tournament: Tournament) -> Summary:
    callers = [] if tournament.is_over else tournament.callers.values()
    return Summary(
        id=tournament.id,
        title=tournament.title,
        month=tournament.month,
        host=tournament.host,
        state=tournament.state,
        opened=tournament.opened,
        starts=tournament.starts,
        ended=tournament.ended,
        size=len(tournament.entrants),
        round=len(tournament.rounds),
        callers=tuple(person.id for person in callers),
        podium=tuple(standing.entrant.seat for standing in podium(tournament)),
    )


def _records(tournament: Tournament) -> list[_Record]:
    records = [_Record() for _ in tournament.entrants]
    for one_round in tournament.rounds:
        for number in one_round.byes:
            records[number].points += BYE
    for fixture in tournament.fixtures():
        for own, other in ((0, 1), (1, 0)):
            record, opponent = records[fixture.entrants[own]], fixture.entrants[other]
            if opponent not in record.opponents:
                record.opponents.append(opponent)
            record.games += 1
            if fixture.points is not None:
                record.games_ended += 1
                record.points += fixture.points[own]
                record.against[opponent] += fixture.points[own]
                record.buckets += fixture.buckets[own] - fixture.buckets[other]
    return records


def _points_among_equals(tournament: Tournament, records: Sequence[_Record]) -> Counter[int]:
    groups: dict[int, set[int]] = defaultdict(set)  # by points
    for number, record in enumerate(records):
        if not tournament.entrants[number].left:
            groups[record.points].add(number)
    points: Counter[int] = Counter()
    for equals in groups.values():
        if all(equals - {number} <= set(records[number].opponents) for number in equals):
            for number in equals:
                points[number] = sum(records[number].against[other] for other in equals)
    return points
