"""What a screen can ask to be woken for, without knowing which file holds it."""

from datetime import date
from typing import NewType

Topic = NewType("Topic", str)

GAME_LIST = Topic("index/games.json")
STANDINGS = Topic("index/standings.json")
RECORDS = Topic("samotnik/records.json")


def game(id: int) -> Topic:
    return Topic(f"games/{id}.json")


def account(id: str) -> Topic:
    return Topic(f"users/{id}.json")


def wall(name: str) -> Topic:
    return Topic(f"walls/{name}.json")


def daily_solvers(day: date) -> Topic:
    return Topic(f"samotnik/{day}.json")
