from functools import cache

import pytest

from engine.club import schooling
from engine.club.accounts import User
from engine.flut.coach.best_line import best_line
from engine.flut.coach.course import PUPIL, RIVAL, lessons
from tests.support.world import START

every_lesson = pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.name)


@cache
def pupils_share(position, seat):
    """Of the win, with perfect play. It uses the rules alone, so it also checks the solver."""
    winners = position.winners()
    if winners:
        return winners.count(PUPIL) / len(winners)
    other = PUPIL if seat == RIVAL else RIVAL
    if not position.can_pour(seat):
        return pupils_share(position, other)
    shares = [pupils_share(position.pour(seat, field), other) for field in position.legal_pours(seat)]
    return max(shares) if seat == PUPIL else min(shares)


@every_lesson
def test_only_the_answer_wins_and_the_tempting_pour_loses(lesson):
    position = lesson.position
    shares = {
        field: pupils_share(position.pour(PUPIL, field), RIVAL) for field in position.legal_pours(PUPIL)
    }
    assert [field for field, share in shares.items() if share == 1] == [lesson.winning_pour]
    assert shares[lesson.tempting_pour] == 0


@every_lesson
def test_the_line_shown_after_any_pour_ends_as_perfect_play_does(lesson):
    for first in lesson.position.legal_pours(PUPIL):
        position = lesson.position.pour(PUPIL, first)
        expected = pupils_share(position, RIVAL)
        for seat, field in best_line(position, RIVAL):
            position = position.pour(seat, field)
        assert position.winners() and pupils_share(position, PUPIL) == expected


@pytest.mark.parametrize(
    ("name", "reply"),
    [
        ("pour", "c2"),
        ("flood", "d1"),
        ("distance", "c2"),
        ("tempo", "d4"),
        ("chain", "c4"),
        ("defuse", "a1"),
        ("count", "b4"),
        ("exam", "a1"),
    ],
)
def test_the_tempting_pour_is_punished_as_its_text_says(name, reply):
    [lesson] = [lesson for lesson in lessons() if lesson.name == name]
    seat, field = best_line(lesson.position.pour(PUPIL, lesson.tempting_pour), RIVAL)[0]
    assert (seat, str(field)) == (RIVAL, reply)


def test_the_old_single_lesson_stands_for_the_basics_and_they_for_it():
    user = User(id="0123456789abcdef", realm="", name="Drip", created=START)
    pouring, flooding, *_ = lessons()
    user = schooling.having_solved(user, flooding)
    assert (schooling.next_lesson(user), user.lesson_taken) == (0, False)
    assert schooling.having_solved(user, pouring).lesson_taken

    veteran = User(id="0123456789abcdef", realm="", name="Drop", created=START, lesson_taken=True)
    assert schooling.next_lesson(veteran) == 2
    for lesson in lessons()[2:]:
        veteran = schooling.having_solved(veteran, lesson)
    assert (schooling.next_lesson(veteran), veteran.lesson_taken) == (None, True)
