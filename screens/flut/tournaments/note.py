"""A few words on the tournaments, for beside the key that leads to them."""

from engine.club.tournament import TournamentIndex
from screens.text.wording import Wording
from screens.ui import palette
from screens.ui.frame import Message


def tournament_note(wording: Wording, index: TournamentIndex, user_id: str) -> Message:
    unfinished = index.unfinished
    if any(summary.state == "open" and user_id not in summary.callers for summary in unfinished):
        return Message(wording.say("cup.note_open"), palette.NOTICE)
    if any(user_id in summary.callers for summary in unfinished):
        return Message(wording.say("cup.note_entered"), palette.GOOD)
    if unfinished:
        return Message(wording.say("cup.running"), palette.LABEL)
    return Message(wording.say("cup.note_none"), palette.LABEL)
