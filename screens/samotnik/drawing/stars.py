"""Stars in a line of text."""

from engine.club.stars import MOST

STAR = "*"  # the one that every terminal has


def star_marks(count: int) -> str:
    """Such as `**-`."""
    return (STAR * count).ljust(MOST, "-")
