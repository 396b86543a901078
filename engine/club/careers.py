"""Each caller's finished games, and what was remarkable about each. Only games that count are here."""

import zlib
from collections.abc import Iterator
from typing import Literal, get_args

from msgspec import Struct, field
from msgspec.structs import replace

from engine.club.ladder import Climb
from engine.club.ratings import RatingChange
from engine.document import Document
from engine.flut.game import Game, Pace, Result
from engine.time import Moment, check_moments

# A file for each caller would make a rebuild slow, and one for all would make every look slow.
VOLUMES = 64
SHORTEST_CHAIN = 2
SHORTEST_STREAK = 3
SMALLEST_UPSET = 100  # rating points
SMALLEST_CROWD = 4  # seats
SMALLEST_LARGE_BOARD = 100  # buckets

# The most remarkable first.
HighlightKind = Literal[
    "upset",  # beat a caller who was rated so many points higher
    "took_lead",  # went to the top of the rankings, with so many points
    "rung",  # beat this rival of the ladder, a higher one than ever before
    "star",  # won another star on the ladder, which makes so many
    "ended_streak",  # beat a caller who had won so many in a row
    "streak_record",  # these three beat everyone's best
    "chain_record",
    "lead_record",
    "streak",
    "first_game",
    "first_win",
    "best_chain",  # these two beat the caller's own best
    "best_lead",
]
HIGHLIGHT_KINDS: tuple[HighlightKind, ...] = get_args(HighlightKind)

Outcome = Literal["won", "drawn", "lost"]
# What kind of game it was, as far as a badge asks.
Trait = Literal[
    "against_callers",
    "rematch",
    "tournament",
    "live",
    "daily",
    "crowd",
    "large_board",
    "diagonal",
    "wrapping",
]


class Highlight(Struct, frozen=True, array_like=True):
    kind: HighlightKind
    seat: int
    size: int = 0


class Appearance(Struct, frozen=True, array_like=True):
    """One game in a caller's career."""

    game: int
    at: Moment
    season: int
    pace: Pace
    rating: RatingChange | None  # None if the game was not rated
    highlights: tuple[Highlight, ...]
    outcome: Outcome
    traits: tuple[Trait, ...]


class Career(Struct, frozen=True):
    """Over all seasons, and against the computer too. A shared win is no win here."""

    wins: int = 0
    streak: int = 0  # wins in a row, up to the latest game; one against computers alone is passed over
    best_streak: int = 0
    best_chain: int = 0
    best_lead: int = 0
    climb: Climb = Climb()
    games: tuple[Appearance, ...] = ()  # oldest first

    def appearance_in(self, game: int) -> Appearance | None:
        for appearance in reversed(self.games):
            if appearance.game == game:
                return appearance
        return None

    def with_game(
        self, appearance: Appearance, result: Result, seat: int, climb: Climb, against_callers: bool
    ) -> "Career":
        has_won = has_won_alone(result, seat)
        wins = self.wins + 1 if has_won else self.wins
        streak = self.streak
        if against_callers:
            streak = streak + 1 if has_won else 0
        return Career(
            wins=wins,
            streak=streak,
            best_streak=max(self.best_streak, streak),
            best_chain=max(self.best_chain, result.chains[seat - 1]),
            best_lead=max(self.best_lead, winning_lead(result, seat)),
            climb=climb,
            games=(*self.games, appearance),
        )


class Volume(Document, frozen=True, kw_only=True):
    """The careers that share a file."""

    careers: dict[str, Career] = field(default_factory=dict)  # by account

    def check(self) -> None:
        for career in self.careers.values():
            check_moments(*(appearance.at for appearance in career.games))


class HeldBadges(Document, frozen=True, kw_only=True):
    """One caller's. `badges` has the rules."""

    names: tuple[str, ...] = ()  # in the order they were earned


class Bests(Struct, frozen=True):
    """The records to beat."""

    chain: int
    lead: int
    streak: int


def volume_of(user_id: str) -> int:
    return zlib.crc32(user_id.encode()) % VOLUMES


def has_won_alone(result: Result, seat: int) -> bool:
    return result.winners == (seat,)


def outcome_for(result: Result, seat: int) -> Outcome:
    if has_won_alone(result, seat):
        return "won"
    return "drawn" if seat in result.winners else "lost"


def traits_of(game: Game) -> tuple[Trait, ...]:
    settings = game.settings
    holds: dict[Trait, bool] = {
        "against_callers": len(game.people) > 1,
        "rematch": game.origin.kind == "rematch",
        "tournament": game.origin.kind == "tournament",
        "live": game.clock is not None,
        "daily": game.pace == "daily",
        "crowd": settings.players >= SMALLEST_CROWD,
        "large_board": settings.width * settings.height >= SMALLEST_LARGE_BOARD,
        "diagonal": settings.direction == "x",
        "wrapping": not settings.borders,
    }
    return tuple(trait for trait, does_hold in holds.items() if does_hold)


def winning_lead(result: Result, seat: int) -> int:
    """In full buckets. A win by forfeit may have none."""
    if not has_won_alone(result, seat):
        return 0
    other_scores = result.scores[: seat - 1] + result.scores[seat:]
    return max(0, result.scores[seat - 1] - max(other_scores))


def highlights_of(
    result: Result,
    careers: dict[int, Career],
    changes: dict[int, RatingChange],
    climbs: dict[int, Climb],
    records: Bests,
) -> tuple[Highlight, ...]:
    """The most remarkable first. `careers` and `records` are from before the game, `climbs` from after."""
    found: list[Highlight] = []
    longest_chain = max((result.chains[seat - 1] for seat in careers), default=0)
    # Of two chains that beat the record, only the longer is the new one.
    records = replace(records, chain=max(records.chain, longest_chain - 1))
    for seat, career in careers.items():
        if not career.games:
            found.append(Highlight("first_game", seat))
        found += _of_chain(result, seat, career, records)
        if has_won_alone(result, seat):
            found += _of_win(result, seat, career, records)
            if len(careers) > 1:
                found += _of_streak(seat, career, records)
            found += _of_rivals(seat, careers, changes)
            found += _of_climb(seat, career.climb, climbs[seat])
    return tuple(sorted(found, key=lambda highlight: HIGHLIGHT_KINDS.index(highlight.kind)))


def _of_chain(result: Result, seat: int, career: Career, records: Bests) -> Iterator[Highlight]:
    chain = result.chains[seat - 1]
    if chain < SHORTEST_CHAIN:
        return
    if chain > records.chain:
        yield Highlight("chain_record", seat, chain)
    elif career.games and chain > career.best_chain:
        yield Highlight("best_chain", seat, chain)


def _of_win(result: Result, seat: int, career: Career, records: Bests) -> Iterator[Highlight]:
    lead = winning_lead(result, seat)
    if lead > records.lead:
        yield Highlight("lead_record", seat, lead)
    elif career.wins and lead > career.best_lead:
        yield Highlight("best_lead", seat, lead)
    if not career.wins:
        yield Highlight("first_win", seat)


def _of_streak(seat: int, career: Career, records: Bests) -> Iterator[Highlight]:
    streak = career.streak + 1
    if streak >= SHORTEST_STREAK:
        yield Highlight("streak_record" if streak > records.streak else "streak", seat, streak)


def _of_climb(seat: int, before: Climb, after: Climb) -> Iterator[Highlight]:
    if after.rung > before.rung:
        yield Highlight("rung", seat, after.rung)
    elif after != before:
        yield Highlight("star", seat, len(after.stars))


def _of_rivals(
    seat: int, careers: dict[int, Career], changes: dict[int, RatingChange]
) -> Iterator[Highlight]:
    streak_ended = max((career.streak for other, career in careers.items() if other != seat), default=0)
    if streak_ended >= SHORTEST_STREAK:
        yield Highlight("ended_streak", seat, streak_ended)
    own = changes.get(seat)
    if not own:
        return
    gap = round(max(change.before for change in changes.values()) - own.before)
    if gap >= SMALLEST_UPSET:
        yield Highlight("upset", seat, gap)
    if own.rank_after == 1 and own.rank_before != 1:
        yield Highlight("took_lead", seat, round(own.after))
