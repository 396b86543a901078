"""Playing the daily Flut puzzle in tests."""

from functools import cache

from engine.club import flut_puzzles, puzzle_attempts
from engine.flut.opponent import Defence
from engine.store.flut_puzzles import daily_puzzle
from tests.support.world import START, account

TODAY = START.date()


def pours_that(win, play):
    """The legal pours that win, or those that do not, the one that fills most first."""
    defence = Defence(play)
    fields = play.position.legal_pours(play.seat)
    fields.sort(key=lambda field: -play.after(field).position.score(play.seat))
    return [field for field in fields if defence.solver_wins(play.after(field)) == win]


def wrong_pour(day):
    return pours_that(False, daily_puzzle(day).play)[0]


@cache
def winning_pours(day):
    play, pours = daily_puzzle(day).play, []
    while not play.position.winners():
        pours.append(pours_that(True, play)[0])
        play = play.after(pours[-1], *Defence(play).reply(play, pours[-1]).pours)
    return pours


def winning_keys(day):
    return "".join(f"{field}\r" for field in winning_pours(day))


def attempt_of(store, name, day=TODAY):
    return flut_puzzles.attempt_on(account(store, name), day)


def pour_in_puzzle(store, name, day, field, now=START):
    puzzle, shown = daily_puzzle(day), attempt_of(store, name, day)
    play = puzzle_attempts.play_of(puzzle, shown)
    attempt = puzzle_attempts.after_pour(puzzle, shown, field, Defence(play).reply(play, field))
    return store.flut_puzzles.save(account(store, name).id, day, shown, attempt, now)


def solve_puzzle(store, name, day=TODAY, misses=0, now=START):
    for _ in range(misses):
        user = pour_in_puzzle(store, name, day, wrong_pour(day))
        shown = attempt_of(store, name, day)
        store.flut_puzzles.save(user.id, day, shown, puzzle_attempts.taken_back(shown), now)
    for field in winning_pours(day):
        user = pour_in_puzzle(store, name, day, field, now)
    return user
