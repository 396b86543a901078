"""Headlines for the newspaper and the main menu.

A language has several for each sort of story, one to a line. The game's number picks one, so a story keeps
its headline, and the same sort of story twice running reads differently.
"""

from collections.abc import Sequence
from datetime import timedelta

from engine.club.careers import HIGHLIGHT_KINDS, winning_lead
from engine.club.standings import Report
from screens.text import describe
from screens.text.wording import Wording

STILL_FRESH = timedelta(days=1)
_NOT_NEWS = ("star", "best_chain", "best_lead")  # they matter only to the caller
_CLOSE = 2  # buckets
_ROUT = 3  # times the next best score


def top_headline(wording: Wording, news: Sequence[Report]) -> str:
    """Empty if there is no news."""
    return headline(wording, top_story(news)) if news else ""


def top_story(news: Sequence[Report]) -> Report:
    """The most remarkable within a day of the latest, which comes first."""
    fresh = [report for report in news if news[0].result.at - report.result.at < STILL_FRESH]
    return min(fresh, key=_dullness)


def headline(wording: Wording, report: Report) -> str:
    sort, seat, size = _angle(report)
    name = describe.names_at_table(wording, report.seats)[seat - 1]
    rival = describe.short_rival_name(wording, size) if sort == "rung" else ""
    return one_of(wording, f"headline.{sort}", report.game, name=name, n=size, rival=rival)


def one_of(wording: Wording, key: str, number: int, **facts: object) -> str:
    forms = wording.words(key).splitlines()
    return wording.charset.spell(forms[number % len(forms)].format_map(facts))


def _dullness(report: Report) -> int:
    kinds = [highlight.kind for highlight in report.highlights if highlight.kind not in _NOT_NEWS]
    return HIGHLIGHT_KINDS.index(kinds[0]) if kinds else len(HIGHLIGHT_KINDS)


def _angle(report: Report) -> tuple[str, int, int]:
    """The sort of story, the seat that it is about, and its number."""
    for highlight in report.highlights:
        if highlight.kind not in _NOT_NEWS:
            return highlight.kind, highlight.seat, highlight.size
    winner = report.result.winners[0]
    return _sort_of_result(report, winner), winner, winning_lead(report.result, winner)


def _sort_of_result(report: Report, winner: int) -> str:
    result = report.result
    lead = winning_lead(result, winner)
    score = result.scores[winner - 1]
    computer = report.seats[winner - 1].computer
    if len(result.winners) > 1:
        return "draw"
    if isinstance(computer, int) and not report.in_tournament:
        return "rival"
    if isinstance(computer, str):
        return "computer"
    if report.by_forfeit or not lead:
        return "forfeit"
    if lead <= _CLOSE:
        return "close"
    if score >= _ROUT * (score - lead):
        return "rout"
    return "win"
