"""What a screen can ask to be woken for, without knowing which file holds it."""

from datetime import date
from typing import NewType

from engine.store import registry

Topic = NewType("Topic", str)

GAME_LIST = Topic(registry.GAME_INDEX.file())
STANDINGS = Topic(registry.STANDINGS.file())
RECORDS = Topic(registry.RECORDS.file())
STAR_RANKING = Topic(registry.STAR_RANKING.file())
TOURNAMENTS = Topic(registry.TOURNAMENT_INDEX.file())
EVENTS = Topic(registry.OUTBOX.file())
BROADCASTS = Topic(registry.BROADCASTS.file())
LIVE_QUEUE = Topic(registry.LIVE_QUEUE.file())
LINKS = Topic(registry.LINKS.file())
HUB_KEY = Topic(registry.HUB_KEY.file())
ADDRESS_BANS = Topic(registry.ADDRESS_BANS.file())
SWITCHES = Topic(registry.SWITCHES.file())
RESTORES = Topic(registry.MARKER.file())
PRESENCE = Topic(registry.VISIT.file("anyone"))  # a caller has come on, gone off, or changed boards


def game(id: int) -> Topic:
    return Topic(registry.GAME.file(id))


def board(game_id: int) -> Topic:
    """A caller has come to that game's board, or left it."""
    return Topic(registry.VISIT.file(f"game-{game_id}"))


def tournament(id: int) -> Topic:
    return Topic(registry.TOURNAMENT.file(id))


def account(id: str) -> Topic:
    return Topic(registry.USER.file(id))


def inbox(user_id: str) -> Topic:
    return Topic(registry.INBOX.file(user_id))


def mailbox(user_id: str) -> Topic:
    return Topic(registry.MAILBOX.file(user_id))


def badges(user_id: str) -> Topic:
    return Topic(registry.HELD_BADGES.file(user_id))


def wall(name: str) -> Topic:
    return Topic(registry.WALL.file(name))


def daily_solvers(day: date) -> Topic:
    return Topic(registry.DAILY_TABLE.file(day))


def puzzle_solvers(day: date) -> Topic:
    return Topic(registry.PUZZLE_SOLVERS.file(day))
