"""Works out all that follows from finished games, taken in the order they ended.

Counting one more game on top of what is stored must give just what counting all from the first would give.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime

from msgspec.structs import replace

from engine.club.careers import (
    SHORTEST_CHAIN,
    SHORTEST_STREAK,
    Appearance,
    Bests,
    Career,
    Volume,
    highlights_of,
    outcome_for,
    traits_of,
    volume_of,
    winning_lead,
)
from engine.club.elo import Table
from engine.club.ladder import Climb
from engine.club.league import League
from engine.club.ratings import Baseline
from engine.club.standings import (
    HALL_KEPT,
    NEWS_KEPT,
    TOP_KEPT,
    Champion,
    Feat,
    Ledger,
    Report,
    Seasons,
    Standings,
)
from engine.flut.game import PACES, Game, Pace, Result
from engine.names import Person


def end_order(game: Game) -> tuple[datetime, int]:
    ended = game.result.at if game.result else game.last_event
    return ended, game.id


def tally_of(games: Iterable[Game], seasons: Seasons, deleted: frozenset[str]) -> "Tally":
    """Everything, worked out from the first game on."""
    tally = Tally(Ledger(), Standings(), {}, deleted)
    ends_to_come = list(seasons.ends)
    for game in sorted(games, key=end_order):
        while ends_to_come and game.result and ends_to_come[0] < game.result.at:
            tally.close_season(ends_to_come.pop(0))
        tally.count(game)
    for end in ends_to_come:
        tally.close_season(end)
    return tally


def can_count_on(ledger: Ledger, standings: Standings, seasons: Seasons, games: Sequence[Game]) -> bool:
    """Whether `games` come after all that is counted. If not, all is counted again: order matters."""
    first = min(map(end_order, games))
    in_this_season = standings.season == len(seasons.ends) + 1 and all(end < first[0] for end in seasons.ends)
    last_counted = ledger.counted_to[1] if ledger.counted_to else None
    last_reported = standings.news[0].game if standings.news else None
    comes_later = ledger.counted_to is None or ledger.counted_to < first
    has_careers = standings.volumes is not None
    return has_careers and in_this_season and last_counted == last_reported and comes_later


def with_what_format_1_lacked(old: Standings, recounted: Standings) -> Standings:
    """All that `old` has stays as it is, even if a game behind it can no longer be read."""
    reports = {report.game: report for report in recounted.news}
    return replace(
        old,
        sizes=recounted.sizes,
        baselines=recounted.baselines,
        streaks=recounted.streaks,
        league=recounted.league,
        news=tuple(reports.get(report.game, report) for report in old.news),
        season_ends=recounted.season_ends,
        volumes=recounted.volumes,
    )


class Tally:
    """Counts games on top of what is already counted. `deleted` callers leave every list."""

    def __init__(
        self, ledger: Ledger, standings: Standings, volumes: dict[int, Volume], deleted: frozenset[str]
    ) -> None:
        """`volumes` need only be those of the callers whose games will be counted."""
        self._deleted = deleted
        self._counted_to = ledger.counted_to
        self._tables = {
            pace: Table(ledger.ratings.get(pace, {}), ledger.baselines.get(pace, Baseline()), deleted)
            for pace in PACES
        }
        self._careers = {number: dict(volume.careers) for number, volume in volumes.items()}
        self._stored_volumes = set(standings.volumes or ())
        self._season = standings.season
        self._season_ends = standings.season_ends
        self._champions = list(standings.champions)
        self._chains = standings.chains
        self._wins = standings.wins
        self._streaks = standings.streaks
        self._ladder = standings.ladder
        self._league = standings.league
        self._news = standings.news

    def count(self, game: Game) -> None:
        result = game.result
        if not result or not result.counts or not game.people:  # in a tournament, rivals meet each other
            return
        self._counted_to = end_order(game)
        changes = self._tables[game.pace].rate(game, result) if game.rated else {}
        self._league = self._league.after(game, result)
        people = game.people
        careers = {seat: self._volume_for(one.id).get(one.id, Career()) for seat, one in people.items()}
        records = Bests(_record(self._chains), _record(self._wins), _record(self._streaks))
        climbs = {seat: career.climb.after(game) for seat, career in careers.items()}
        highlights = highlights_of(result, careers, changes, climbs, records)

        by_forfeit = any(not move.is_pour for move in game.moves[-1:])
        in_tournament = game.origin.kind == "tournament"
        report = Report(
            game.id, game.settings, game.pace, game.seats, result, highlights, by_forfeit, in_tournament
        )
        self._news = (report, *self._news)[:NEWS_KEPT]
        against_callers = len(people) > 1
        traits = traits_of(game)
        for seat, person in people.items():
            own = tuple(highlight for highlight in highlights if highlight.seat == seat)
            rating, outcome = changes.get(seat), outcome_for(result, seat)
            appearance = Appearance(game.id, result.at, self._season, game.pace, rating, own, outcome, traits)
            career = careers[seat].with_game(appearance, result, seat, climbs[seat], against_callers)
            self._volume_for(person.id)[person.id] = career
            self._enter_feats(game, result, seat, career.streak)
            self._enter_climb(person, careers[seat].climb, career.climb)

    def close_season(self, at: datetime) -> None:
        for pace in PACES:
            for leader in self._tables[pace].top(1):
                self._champions.append(Champion(self._season, pace, leader))
            self._tables[pace] = Table({}, Baseline(), self._deleted)
        self._league = League()
        self._season += 1
        self._season_ends += (at,)

    def ledger(self) -> Ledger:
        return Ledger(
            counted_to=self._counted_to,
            ratings={pace: table.ratings for pace, table in self._tables.items()},
            baselines={pace: table.baseline for pace, table in self._tables.items()},
        )

    def standings(self) -> Standings:
        return Standings(
            season=self._season,
            season_ends=self._season_ends,
            top={pace: table.top(TOP_KEPT) for pace, table in self._tables.items()},
            sizes={pace: len(table) for pace, table in self._tables.items()},
            baselines={pace: self._baseline_of_top(pace) for pace in PACES},
            champions=tuple(self._champions),
            chains=self._chains,
            wins=self._wins,
            streaks=self._streaks,
            ladder=self._ladder,
            league=self._league,
            news=self._news,
            volumes=tuple(sorted(self._stored_volumes | self._careers.keys())),
        )

    def volumes(self) -> dict[int, Volume]:
        return {number: Volume(careers=careers) for number, careers in self._careers.items()}

    def _volume_for(self, user_id: str) -> dict[str, Career]:
        return self._careers.setdefault(volume_of(user_id), {})

    def _baseline_of_top(self, pace: Pace) -> Baseline:
        table = self._tables[pace]
        ranks = table.baseline.ranks
        ids = [rating.person.id for rating in table.top(TOP_KEPT)]
        return Baseline(table.baseline.since, {id: ranks[id] for id in ids if id in ranks})

    def _enter_feats(self, game: Game, result: Result, seat: int, streak: int) -> None:
        person = game.people[seat]
        chain = result.chains[seat - 1]
        lead = winning_lead(result, seat)
        if chain >= SHORTEST_CHAIN:
            self._chains = self._with_feat(self._chains, Feat(person, chain, game.id))
        if lead:
            self._wins = self._with_feat(self._wins, Feat(person, lead, game.id))
        if streak >= SHORTEST_STREAK:
            self._streaks = self._with_feat(self._streaks, Feat(person, streak, game.id))

    def _enter_climb(self, person: Person, before: Climb, after: Climb) -> None:
        if after != before and person.id not in self._deleted:
            self._ladder = self._ladder.with_step(person, before, after, TOP_KEPT)

    def _with_feat(self, feats: tuple[Feat, ...], new: Feat) -> tuple[Feat, ...]:
        """One place for each caller; of equal feats the earlier stays ahead."""
        best: dict[str, Feat] = {}
        for feat in sorted((*feats, new), key=lambda feat: -feat.size):
            if feat.person.id not in self._deleted:
                best.setdefault(feat.person.id, feat)
        return tuple(best.values())[:HALL_KEPT]


def _record(feats: Sequence[Feat]) -> int:
    return feats[0].size if feats else 0
