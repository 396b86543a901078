import random

from msgspec.structs import replace

from engine.flut.coach import analysis
from engine.flut.coach.course import lessons
from engine.flut.coach.findings import Slip
from engine.flut.coach.reasons import FillsMore, LeavesLess, plain_reason
from engine.flut.opponent import choose_pour, solve_pours
from engine.service.jobs import AnalysisJob, OutlookJob
from tests.support.played_games import play_out, played_game, unplayed_game
from tests.support.world import START

SHARES = {"win": 1, "draw": 0.5, "loss": 0}
[TEMPO] = [lesson for lesson in lessons() if lesson.name == "tempo"]


def findings_of(game, pupil=1):
    return AnalysisJob(game, OutlookJob.for_game(game).answer(), pupil).answer()


def from_the_lesson(*moves, pace="turns"):
    game = unplayed_game(TEMPO.position.settings, pace, TEMPO.rows)
    for seat, move in moves:
        game = game.with_move(seat, move, START)
    assert game.result
    return game


def test_a_win_thrown_away_is_proven_and_shows_in_the_chances():
    findings = findings_of(from_the_lesson((1, "c3"), (2, "d4")))
    [slip] = findings.slips
    assert (slip.moves_before, slip.seat, str(slip.played), str(slip.better)) == (0, 1, "c3", "b4")
    assert (slip.is_proven, slip.cost) == (True, 1)
    assert findings.chances == [[1, 0], [0, 1], [0, 1]]


def test_perfect_play_and_resigning_are_not_blamed():
    assert findings_of(from_the_lesson((1, "b4"), (2, "c2"), (1, "b4"))).slips == []
    assert findings_of(from_the_lesson((1, "resign"))).slips == []


def test_nothing_is_called_sure_in_a_daily_game_where_seats_keep_no_order():
    [slip] = findings_of(from_the_lesson((1, "c3"), (2, "d4"), pace="daily")).slips
    assert not slip.is_proven


def test_proven_slips_agree_with_exact_search():
    checked = 0
    for lesson in lessons():
        game = play_out(unplayed_game(lesson.position.settings, start=lesson.rows), random.Random(1), care=0)
        history = list(game.history())
        slips = findings_of(game).slips
        assert len(slips) <= analysis.MOST_SLIPS
        for slip in slips:
            outcomes = solve_pours(history[slip.moves_before], slip.seat, 10**6)
            shares = {field: SHARES[outcome] for field, outcome in outcomes.items()}
            assert shares[slip.played] == slip.chance_as_played < slip.chance_if_better
            assert shares[slip.better] == slip.chance_if_better == max(shares.values())
            checked += 1
    assert checked >= 5


def test_a_long_game_for_six_gets_legal_advice_from_a_bounded_number_of_searches(monkeypatch):
    searches = []

    def quick_adviser(position, seat):
        searches.append(seat)
        return choose_pour(position, seat, "normal", random.Random(0))

    monkeypatch.setattr(analysis, "advised_pour", quick_adviser)
    game = played_game(9, 6, random.Random(1), care=0)
    findings = findings_of(game, pupil=None)
    history = list(game.history())
    assert len(searches) == analysis.SUSPECTS < len(game.moves) // 8
    assert len(findings.chances) == len(history) and findings.slips
    for slip in findings.slips:
        assert game.moves[slip.moves_before].move == str(slip.played)
        assert slip.better in history[slip.moves_before].legal_pours(slip.seat)
        assert slip.cost > 0 and not slip.is_proven


def test_a_reason_is_given_only_where_it_is_plain():
    reasons = {}
    for lesson in lessons():
        slip = Slip(0, 1, lesson.tempting_pour, lesson.winning_pour, 0, 1, is_proven=True)
        reasons[lesson.name] = plain_reason(lesson.position, slip)
    assert reasons["flood"] == FillsMore(7)
    assert reasons["distance"] == LeavesLess(seat=2, as_played=4, if_better=1)
    assert reasons["count"] == LeavesLess(seat=2, as_played=3, if_better=0)
    assert reasons["pour"] is None


def test_small_slips_only_make_up_two_and_the_last_proven_one_is_always_told():
    game = from_the_lesson((1, "c3"), (2, "d4"))

    def told(*costs, last_is_proven=False):
        pours = TEMPO.tempting_pour, TEMPO.winning_pour
        slips = [Slip(index, 1, *pours, 0, cost, is_proven=False) for index, cost in enumerate(costs)]
        slips[-1] = replace(slips[-1], is_proven=last_is_proven)
        return [slip.cost for slip in analysis._most_telling(game, slips, pupil=1)]

    assert told(0.1, 0.2, 0.15, 0.4) == [0.2, 0.4]
    assert told(0.9, 0.8, 0.7, 0.5) == [0.9, 0.8, 0.7]
    assert told(0.9, 0.8, 0.7, 0.5, last_is_proven=True) == [0.9, 0.8, 0.5]
