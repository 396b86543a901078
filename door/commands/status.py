"""`flutdoor status`. It only reads, and never makes an account."""

import os
import sys
from argparse import Namespace
from datetime import UTC, datetime

from door.assembly import open_store
from door.bbs.dropfile import read_drop_file
from door.config import find_config, load_config
from screens.flut.overview import Need, headlines, need
from screens.terminal import charsets
from screens.text.wording import Wording

_NUMBERS_SHOWN = 4


def run(arguments: Namespace) -> int:
    config = load_config(find_config(arguments.config, started_by_bbs=True), arguments.data)
    drop, store, now = read_drop_file(arguments.dropfile, os.environ), open_store(config), datetime.now(UTC)
    user = store.users.recognise(drop.identity, now)
    if not user or user.banned:
        return 0
    needs = {
        game.id: need(store.schedule, store.schedule.settle(game, now), user, now)
        for game in store.games.of(user)[0]
    }
    charset = charsets.UNICODE if drop.encoding == "utf8" else charsets.CP437 if drop.ansi else charsets.ASCII
    wording = Wording(config.language, charset, store.schedule, lambda: now)
    wording.use_language(user.preferences.language or drop.language)
    if news := headlines(list(needs.values()), wording):
        waiting = [f"#{id}" for id, kind in needs.items() if kind <= Need.RESULT]
        which = " ".join(waiting[:_NUMBERS_SHOWN]) + " ..." * (len(waiting) > _NUMBERS_SHOWN)
        sys.stdout.buffer.write(f"Flut: {'; '.join(news)} ({which})\n".encode(drop.encoding))
    return 0
