"""Opens the screen for each place. A screen's module loads only when it is opened, for a quick door start."""

from screens.ui.places import (
    AnnouncementPlace,
    BoardPlace,
    ChallengePlace,
    GamePlace,
    HelpPlace,
    MenuPlace,
    MessagePlace,
    NewBadgesPlace,
    PeoplePlace,
    Place,
    ProfilePlace,
    ReplayPlace,
    TournamentPlace,
    WallPlace,
)
from screens.ui.screen import Screen


async def open_place(parent: Screen, place: Place) -> None:
    match place:
        case MenuPlace.LOBBY:
            from screens.flut.lobby import Lobby

            await parent.open(Lobby(parent.call))
        case MenuPlace.LIVE_GAME:
            from screens.flut.live_game import play_live_game

            await play_live_game(parent)
        case MenuPlace.COURSE:
            from screens.flut.lesson import Course

            course = Course(parent.call)
            await parent.open(course)
            if course.is_finished:
                await open_place(parent, MenuPlace.LADDER)
        case MenuPlace.LADDER:
            from screens.flut.ladder import Ladder

            await parent.open(Ladder(parent.call))
        case MenuPlace.LADDER_TABLE:
            from screens.flut.ladder import Climbers

            await parent.open(Climbers(parent.call))
        case MenuPlace.TOURNAMENTS:
            from screens.flut.tournaments.listing import AllTournaments

            await parent.open(AllTournaments(parent.call))
        case MenuPlace.SAMOTNIK:
            from screens.samotnik.play import Samotnik

            await parent.open(Samotnik(parent.call))
        case MenuPlace.DAILY_PUZZLE:
            from screens.samotnik.daily import DailyPuzzle

            await parent.open(DailyPuzzle(parent.call))
        case MenuPlace.STARS:
            from screens.samotnik.ranking import StarTable

            await parent.open(StarTable(parent.call))
        case MenuPlace.FLUT_PUZZLE:
            from screens.flut.puzzle import open_puzzle

            await open_puzzle(parent)
        case MenuPlace.NEWS:
            from screens.club.news import News

            await parent.open(News(parent.call))
        case MenuPlace.RANKINGS:
            from screens.club.rankings import Rankings

            await parent.open(Rankings(parent.call))
        case MenuPlace.HALL:
            from screens.club.rankings import Hall

            await parent.open(Hall(parent.call))
        case MenuPlace.LEAGUE:
            from screens.club.league import Boards

            await parent.open(Boards(parent.call))
        case MenuPlace.ONLINE:
            from screens.club.online import Online

            await parent.open(Online(parent.call))
        case MenuPlace.SETTINGS:
            from screens.account.settings import SettingsScreen

            await parent.open(SettingsScreen(parent.call))
        case MenuPlace.SYSOP:
            from screens.sysop.menu import SysopMenu

            await parent.open(SysopMenu(parent.call))
        case MenuPlace.MANUAL:
            from screens.manual import Manual

            await parent.open(Manual(parent.call))
        case MenuPlace.TERMINAL_QUESTION:
            from screens.account.settings import change_terminal

            await change_terminal(parent.call)
        case GamePlace(id):
            from screens.flut.opening import open_game

            await open_game(parent, id)
        case ChallengePlace(guest):
            from screens.flut.challenge import challenge

            await challenge(parent, guest)
        case TournamentPlace(id):
            from screens.flut.tournaments.opening import open_tournament

            await open_tournament(parent, id)
        case WallPlace(name):
            from screens.club.wall import WallScreen

            await parent.open(WallScreen(parent.call, name))
        case ProfilePlace(user_id):
            from screens.club.profile import Profile

            await parent.open(Profile(parent.call, user_id))
        case NewBadgesPlace(names):
            from screens.club.badges import present_badges

            await present_badges(parent, names)
        case ReplayPlace(id):
            from screens.flut.review_report import open_review

            await open_review(parent, await parent.service.read(parent.store.games.get, id))
        case PeoplePlace(people):
            from screens.ui.people_list import open_profile_among

            await open_profile_among(parent, people)
        case MenuPlace.NOTICES:
            from screens.club.inbox import InboxScreen

            await parent.open(InboxScreen(parent.call))
        case MenuPlace.LATEST_NOTICE:
            from screens.ui.detour import follow_notice

            await follow_notice(parent)
        case MessagePlace(partner):
            from screens.club.conversation import ConversationScreen

            await parent.open(ConversationScreen(parent.call, partner))
        case BoardPlace(key):
            from screens.samotnik.play import Samotnik

            board = await parent.service.read(parent.store.boards.get, key)
            await parent.open(Samotnik(parent.call, board))
        case AnnouncementPlace(text):
            from screens.club.announcement import Announcement

            await parent.open(Announcement(parent.call, text))
        case HelpPlace():
            from screens.ui.help import ScreenHelp

            await parent.open(ScreenHelp(parent.call, place))
