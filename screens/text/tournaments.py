"""Tournaments in words, for screens outside their own."""

from engine.club.tournament import Summary, Tournament
from screens.text.wording import Wording


def title_of(wording: Wording, tournament: Summary | Tournament) -> str:
    """The monthly one has a name in each language. Any other has the title that it was given."""
    month = tournament.month
    if not month:
        return wording.charset.spell(tournament.title) or "-"
    months = wording.say("cup.months").split()
    return wording.say("cup.monthly", month=months[month.month - 1], year=month.year)
