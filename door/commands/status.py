"""`flutdoor status`: one line for a BBS's logon script. It only reads, and never makes an account."""

import os
import sys
from argparse import Namespace
from contextlib import suppress
from datetime import UTC, datetime

from door.assembly import open_store
from door.bbs.dropfile import DropFile, read_drop_file
from door.bbs.host_codes import defuse
from door.config import find_config, load_config
from engine.club.accounts import User
from engine.club.attention import Need, need
from engine.club.careers import Career
from engine.service.lookout import Lookout
from engine.store.errors import StoreError
from engine.store.store import Store
from screens.flut.overview import headlines
from screens.terminal import charsets
from screens.text.digest import summary
from screens.text.wording import Wording

_NUMBERS_SHOWN = 4


def run(arguments: Namespace) -> int:
    config = load_config(find_config(arguments.config, started_by_bbs=True), arguments.data)
    drop = read_drop_file(arguments.dropfile, os.environ)
    store = open_store(config)
    now = datetime.now(UTC)
    user = store.users.recognise(drop.identity)
    if not user or user.banned:
        return 0

    games, _unreadable = store.games.of(user)
    needs = {game.id: need(store.schedule, store.schedule.settle(game, now), user, now) for game in games}
    wording = Wording(config.language, _charset(drop), store.schedule, lambda: now)
    wording.use_language(user.preferences.language or drop.language)
    news = headlines(list(needs.values()), wording)
    phrases = []
    if news:
        waiting = [number for number, kind in needs.items() if kind <= Need.RESULT]
        phrases.append(f"{'; '.join(news)} ({_game_numbers(waiting)})")
    phrases += _other_news(store, user, wording, now)
    if phrases:
        line = f"Flut: {'; '.join(phrases)}\n"
        sys.stdout.buffer.write(defuse(line).encode(drop.encoding))
    return 0


def _other_news(store: Store, user: User, wording: Wording, now: datetime) -> list[str]:
    lookout = Lookout(store)
    lookout.look(user, changed=set(), now=now)
    career = Career()
    with suppress(StoreError):
        career = store.indexes.career_as_kept(user.id)
    return summary(wording, [*lookout.of_games, *lookout.in_inbox], career)


def _charset(drop: DropFile) -> charsets.Charset:
    if drop.encoding == "utf8":
        return charsets.UNICODE
    if drop.ansi:
        return charsets.CP437
    return charsets.ASCII


def _game_numbers(numbers: list[int]) -> str:
    words = [f"#{number}" for number in numbers[:_NUMBERS_SHOWN]]
    if len(numbers) > _NUMBERS_SHOWN:
        words.append("...")
    return " ".join(words)
