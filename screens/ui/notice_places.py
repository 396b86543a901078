"""Where each kind of notice leads."""

from engine.club.notices import Notice
from screens.ui.places import (
    AnnouncementPlace,
    BoardPlace,
    GamePlace,
    MenuPlace,
    MessagePlace,
    NewBadgesPlace,
    Place,
    TournamentPlace,
    WallPlace,
)


def place_of_notice(notice: Notice) -> Place:
    match notice.kind:
        case "turn" | "invitation" | "rematch" | "result":
            return GamePlace(notice.subject)
        case "game_begun" | "declined" | "game_voided" | "game_reopened":
            return GamePlace(notice.subject)
        case "post":
            return WallPlace(str(notice.subject))
        case "message" if notice.sender:
            return MessagePlace(notice.sender)
        case "badge":
            return NewBadgesPlace(tuple(notice.text.split()))
        case "record_lost":
            return BoardPlace(notice.text)
        case "hall_record_lost":
            return MenuPlace.HALL
        case "lead_lost":
            return MenuPlace.RANKINGS
        case "tournament_round" | "tournament_result" | "tournament_off":
            return TournamentPlace(notice.subject)
        case "announcement":
            return AnnouncementPlace(notice.text)
        case "wants_game":
            return MenuPlace.LIVE_GAME
    return MenuPlace.NEWS
