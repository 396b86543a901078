"""Samotnik's tables, for their screens and for the bulletins: stars, a day's solvers and records."""

from collections import Counter
from collections.abc import Iterable, Sequence

from engine.club.solitaire import Solve
from engine.club.stars import StarRanking
from screens.samotnik.drawing.stars import STAR
from screens.text.wording import Wording
from screens.ui.caller_table import Line


def star_lines(ranking: StarRanking) -> list[Line]:
    return [
        Line(ranking.place_with(one.stars), one.person, f"{one.stars} {STAR}", one.stars)
        for one in ranking.top
    ]


def solver_lines(wording: Wording, solves: Sequence[Solve]) -> list[Line]:
    lines = []
    for place, solve in enumerate(solves, 1):
        if solve.helped:
            lines.append(Line(place, solve.person, wording.say("samotnik.helped"), 0))
        else:
            lines.append(Line(place, solve.person, wording.say("common.moves", n=solve.moves), solve.moves))
    return lines


def record_lines(wording: Wording, records: Iterable[Solve]) -> list[Line]:
    """Who holds the record on most boards."""
    people = {}
    held: Counter[str] = Counter()
    for record in records:
        people[record.person.id] = record.person
        held[record.person.id] += 1
    lines = []
    for user_id, count in held.most_common():
        place = 1 + sum(other > count for other in held.values())
        lines.append(Line(place, people[user_id], wording.say("bulletin.boards", n=count), count))
    return lines
