"""What every admin task works with: the store, and the sysop's terminal."""

import sys
from datetime import datetime
from pathlib import Path

from door.assembly import bulletin_artist, open_store
from door.config import Config
from engine.service.deeds import Deeds
from engine.text import one_line
from screens.terminal.charsets import UNICODE
from screens.text.wording import Wording

NAMES_WIDTH = 50


class Declined(Exception):
    """The sysop did not answer yes."""


class Console:
    def __init__(self, config: Config, asks_first: bool, config_file: Path | None) -> None:
        self.config = config
        self.config_file = config_file
        self.store = open_store(config)
        self.deeds = Deeds(self.store)
        self.now = self.store.clock.now
        self.wording = Wording("en", UNICODE, self.store.schedule, self.now)
        self.wording.renamed = self.store.users.renamed()
        self._draw_bulletins = bulletin_artist(config)
        self._asks_first = asks_first

    def say(self, line: str) -> None:
        print(one_line(line))

    def moment(self, moment: datetime) -> str:
        return f"{moment.astimezone(self.store.schedule.zone):%Y-%m-%d %H:%M}"

    def confirm(self, question: str) -> None:
        if self._asks_first:
            print(one_line(question), "[y/N] ", end="", flush=True)
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                raise Declined

    def done(self, line: str) -> None:
        """Brings ratings, notices and bulletins up to date first, since no server may be running."""
        errors = self.store.deliver_events(self._draw_bulletins)
        self.say(line)
        for error in errors:
            self.say(f"Note: not all that follows from it could be done yet: {error}")
