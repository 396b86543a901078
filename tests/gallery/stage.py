"""Where a scene plays: a server and store of its own, and one caller whose screen is photographed."""

import asyncio
import random
import tempfile
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from engine.flut.game import Seat
from screens.terminal.kinds import KINDS
from screens.text.words import words_in
from tests.gallery.snapshot import snapshot
from tests.support.caller import PASSWORD
from tests.support.web import open_page, start_web
from tests.support.world import START, World, account, finish, new_game, pour, solve

LONG_NAME = "Żółta Powódź Łódzka"
_STILL_SECONDS = 0.25  # a screen counts as whole when nothing has come for so long
_REPLY_SECONDS = 3


class Stage:
    def __init__(self, world, kind, language, size):
        self.world = world
        self.store = world.store
        self.kind = kind
        self.language = language
        self.size = size
        self.caller = None
        self.shots = {}  # by name

    async def connect(self, **settings):
        """As far as the title screen. `settings` are those of config.toml."""
        if not self.world.server:
            await self.world.start(language=self.language, **settings)
        self.caller = await self.world.connect(self.kind, size=self.size)
        await self.see("prompt.name")

    async def follow_link(self, link):
        """As a guest on the web port, where `link` follows the `#` of the address."""
        if not self.world.server:
            await start_web(self.world, language=self.language)
        self.caller = await open_page(self.world, kind=self.kind, size=self.size, link=link)

    async def log_in(self, name="Drip", **settings):
        """As far as the main menu."""
        account(self.store, name)
        await self.connect(**settings)
        await self.press(f"{name}\r", "prompt.password")
        await self.press(f"{PASSWORD}\r", "title.menu")

    async def see(self, text_key):
        """Waits for a text of the language files, up to its first placeholder."""
        text = words_in(self.language)(text_key).partition("{")[0]
        await self.caller.see(KINDS[self.kind].charset.spell(text))

    async def press(self, keys, text_key=None):
        """Waits for the answer: until it shows the text, if one is named, and then stands still."""
        before = len(self.caller.received)
        self.caller.type(keys)
        with suppress(TimeoutError):  # some keys change nothing
            async with asyncio.timeout(_REPLY_SECONDS):
                await self.caller.until(lambda: len(self.caller.received) > before)
        if text_key:
            await self.see(text_key)
        await self.caller.quiet(_STILL_SECONDS)

    async def shot(self, name, keys="", text_key=None):
        """Presses the keys, if any, and photographs the screen."""
        if keys:
            await self.press(keys, text_key)
        elif text_key:
            await self.see(text_key)
        self.shots[name] = snapshot(self.caller, f"{name} ({self.kind})")


@asynccontextmanager
async def open_stage(kind="ansi", language="en", size=None):
    with tempfile.TemporaryDirectory() as folder:
        world = World(Path(folder))
        try:
            yield Stage(world, kind, language, size)
        finally:
            await world.close()


def give_drip_games(store):
    """Two to move in, one that has ended, and an invitation."""
    rng = random.Random(5)
    crowd = new_game(store, "Drip", LONG_NAME, "Kübel", "Drop", "Spill", "Splash", size=16)
    pour(store, crowd, *[rng.choice] * 60)
    new_game(store, "Drip", "Kübel", size=5, pace="daily")
    finish(store, new_game(store, "Drip", LONG_NAME, "normal", size=4), choose=rng.choice)
    new_game(store, LONG_NAME, Seat(account(store, "Drip").person, invited=True), None, "hard")


def furnish(store):
    """A board with some life on it."""
    give_drip_games(store)
    store.walls.post("main", account(store, "Kübel").id, "Who dares a 16x16 tonight?", START)
    solve(store, account(store, LONG_NAME), store.boards.get("standard"))
