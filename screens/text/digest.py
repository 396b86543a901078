"""What happened while a caller was away, in words: for the main menu, and for a BBS's logon script."""

from collections import Counter
from collections.abc import Sequence

from engine.club.careers import Career
from engine.club.notices import Notice, NoticeKind
from screens.text.wording import Wording

# The kinds that are summed up in one phrase of the `waits` table, in the order in which they are told.
_SUMMED_UP_AS: dict[NoticeKind, str] = {
    "tournament_round": "round",
    "tournament_result": "tournament",
    "tournament_off": "tournament",
    "record_lost": "record_lost",
    "hall_record_lost": "record_lost",
    "lead_lost": "record_lost",
    "message": "message",
    "post": "post",
    "badge": "badge",
    "game_voided": "sysop",
    "game_reopened": "sysop",
}


def rating_change(notice: Notice, career: Career) -> str:
    """Such as `1516 (+16)`. Empty unless the notice is of a rated game that has been counted."""
    appearance = career.appearance_in(notice.subject) if notice.kind == "result" else None
    if not appearance or not appearance.rating:
        return ""
    before, after = round(appearance.rating.before), round(appearance.rating.after)
    return f"{after} ({after - before:+})"


def summary(wording: Wording, notices: Sequence[Notice], career: Career) -> list[str]:
    """Phrases for all but the games that wait or have ended, which `overview.headlines` counts."""
    ended = {notice.subject for notice in notices if notice.kind == "result"}
    changes = [one.rating for one in career.games if one.game in ended and one.rating]
    phrases = []
    if changes:
        points = sum(round(change.after) - round(change.before) for change in changes)
        phrases.append(wording.say("waits.rating", points=f"{points:+}"))
    counts = Counter(_SUMMED_UP_AS.get(notice.kind) for notice in notices)
    counts["badge"] = sum(notice.figure for notice in notices if notice.kind == "badge")
    for name in dict.fromkeys(_SUMMED_UP_AS.values()):
        if counts[name]:
            phrases.append(wording.say(f"waits.{name}", n=counts[name]))
    return phrases
