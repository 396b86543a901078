"""A caller's progress through Flut's course."""

from msgspec.structs import replace

from engine.club.accounts import User
from engine.flut.coach.course import Lesson, basics, first_unsolved


def solved_lessons(user: User) -> set[str]:
    """By name. The single lesson of format 1 taught what the basic ones do, so it stands for them."""
    solved = set(user.lessons)
    if user.lesson_taken:
        solved |= basics()
    return solved


def next_lesson(user: User) -> int | None:
    """Its index in the course. None once all are solved."""
    return first_unsolved(solved_lessons(user))


def having_solved(user: User, lesson: Lesson) -> User:
    solved = solved_lessons(user) | {lesson.name}
    return replace(user, lessons=tuple(sorted(solved)), lesson_taken=basics() <= solved)
