"""`admin stats`: the board's use over time, as a table with a chart, or as JSON."""

import json
from collections import Counter
from collections.abc import Sequence
from datetime import date
from math import ceil

import msgspec
from msgspec import Struct

from door.commands.admin.console import Console
from engine.errors import BadInput
from engine.store import usage
from engine.store.store import Store

_USUAL_DAYS = 30
_PERIODS = {"today": 1, "week": 7, "month": 30, "year": usage.DAYS_KEPT}  # each ends with today
_CHART_ROWS, _CHART_COLUMNS = 6, 62
_LABELS = {
    "calls": "Calls",
    "callers": "Callers",
    "new_accounts": "New accounts",
    "games_started": "Games started",
    "games_finished": "Games finished",
}


class Figures(Struct, frozen=True):
    """Of a day or a period."""

    calls: int
    callers: int
    new_accounts: int
    games_started: int
    games_finished: int
    ways: dict[str, int]


class _History:
    """Accounts and games carry their own dates, so only calls had to be counted as they came."""

    def __init__(self, store: Store) -> None:
        day_of = store.schedule.day
        self.new_accounts = Counter(day_of(user.created) for user in store.users.all())
        self._usage = store.usage()
        self._started: Counter[date] = Counter()
        self._finished: Counter[date] = Counter()
        for game in store.indexes.all_games():
            if game.started:
                self._started[day_of(game.started)] += 1
            if game.result and game.result.ending == "played":
                self._finished[day_of(game.result.at)] += 1

    def of_day(self, day: date) -> Figures:
        return self._figures(usage.calls_on(self._usage, day), [day])

    def of_period(self, days: Sequence[date]) -> Figures:
        return self._figures(usage.calls_since(self._usage, days[0]), days)

    def _figures(self, calls: usage.Calls, days: Sequence[date]) -> Figures:
        return Figures(
            calls=calls.calls,
            callers=calls.callers,
            new_accounts=sum(self.new_accounts[day] for day in days),
            games_started=sum(self._started[day] for day in days),
            games_finished=sum(self._finished[day] for day in days),
            ways=calls.ways,
        )


def stats(console: Console, as_json: bool, day_count: int | None) -> None:
    """Show calls, callers, games and ways in over time."""
    if day_count is not None and not 1 <= day_count <= usage.DAYS_KEPT:
        raise BadInput(f"--days takes 1 to {usage.DAYS_KEPT}; older calls are not kept")
    store = console.store
    history = _History(store)
    today = store.schedule.day(console.now())
    days = {day: history.of_day(day) for day in usage.last_days(today, day_count or _USUAL_DAYS)}
    periods = {name: history.of_period(usage.last_days(today, count)) for name, count in _PERIODS.items()}
    now = {
        "accounts": history.new_accounts.total(),
        "online": len(store.presence.visits()),
        "unfinished_games": len(store.indexes.games().unfinished),
    }
    if as_json:
        listed = [{"date": str(day), **msgspec.to_builtins(figures)} for day, figures in days.items()]
        print(json.dumps({**now, **msgspec.to_builtins(periods), "days": listed}))
        return
    head = "Accounts: {accounts}   On now: {online}   Unfinished games: {unfinished_games}".format(**now)
    for line in (head, "", *_table(periods), "", *_chart(days)):
        console.say(line.rstrip())


def _table(periods: dict[str, Figures]) -> list[str]:
    row = "{:<16}{:>8}{:>9}{:>9}{:>10}".format
    lines = [row("", "Today", "7 days", "30 days", "365 days")]
    for field, label in _LABELS.items():
        lines.append(row(label, *(getattr(figures, field) for figures in periods.values())))
    for way in periods["year"].ways:
        lines.append(row(f"By {way}", *(figures.ways.get(way, 0) for figures in periods.values())))
    return lines


def _chart(days: dict[date, Figures]) -> list[str]:
    """Columns of calls, in plain ASCII. If there are many days, several share a column."""
    calls = [figures.calls for figures in days.values()]
    if not any(calls):
        return ["No calls in that time."]
    days_each = ceil(len(calls) / _CHART_COLUMNS)
    ends = range(len(calls), 0, -days_each)  # so that today's column is a whole one
    columns = [sum(calls[max(0, end - days_each) : end]) for end in reversed(ends)]
    highest = max(columns)
    heights = [ceil(count * _CHART_ROWS / highest) for count in columns]
    pitch = 2 if 2 * len(columns) <= _CHART_COLUMNS else 1
    lines = ["Calls a day" if days_each == 1 else f"Calls in {days_each} days"]
    for level in range(_CHART_ROWS, 0, -1):
        scale = highest if level == _CHART_ROWS else ""
        bars = "".join(("#" if height >= level else "").rjust(pitch) for height in heights)
        lines.append(f"{scale:>6} |{bars}")
    width = pitch * len(columns)
    lines.append(f"{0:>6} +{'-' * width}")
    lines.append(f"{'':>8}{min(days)} " + "today".rjust(width - len("2027-01-04 ")))
    return lines
