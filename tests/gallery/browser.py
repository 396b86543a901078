"""Plays the scenes in Chromium, on a desktop and on a phone, and saves the screenshots as sheets."""

import argparse
import asyncio
import io
import itertools
import os
import tempfile
from pathlib import Path

from PIL import Image

from engine import passwords
from screens.text.words import languages, words_in
from tests.gallery.__main__ import scenes_named
from tests.gallery.stage import Stage
from tests.support.browser import DEVICES, Visitor, open_chromium
from tests.support.caller import Caller
from tests.support.emulators import EMULATORS
from tests.support.web import start_web
from tests.support.world import World

_MAIN_SCENES = [
    "menu.title",
    "menu.main_menu",
    "lobby.lobby",
    "flut.board",
    "flut.crowd",
    "table.duel",
    "samotnik.board",
    "guest",
]
_ACROSS = {"desktop": 2, "phone": 5}
_TO_A_SHEET = {"desktop": 4, "phone": 10}
_GAP = 12


class SceneCaller(Caller):
    """What a scene expects of a caller, done in a browser. Its bytes go straight into the page's socket."""

    def __init__(self, visitor):
        self.visitor = visitor
        self.terminal = EMULATORS["utf8"]()  # only to encode keys
        self.received = b""
        self._sending = []
        visitor.page.on("websocket", lambda socket: socket.on("framereceived", self._note))

    def send(self, data):
        sending = self.visitor.page.evaluate("bytes => socket.send(new Uint8Array(bytes))", list(data))
        self._sending.append(asyncio.create_task(sending))

    async def until(self, condition, what=None):
        while not condition():
            await asyncio.sleep(0.02)

    async def see(self, *texts):
        await self.visitor.see(*texts)

    def _note(self, message):
        if isinstance(message, bytes):
            self.received += message


class BrowserStage(Stage):
    def __init__(self, world, language, browser, device):
        super().__init__(world, "utf8", language, None)
        self._browser = browser
        self._device = device

    async def connect(self, **settings):
        await self.follow_link("", **settings)
        await self.see("browser.remember")

    async def follow_link(self, link, **settings):
        if not self.world.server:
            await start_web(self.world, language=self.language, **settings)
        visitor = await Visitor.arrive(self._browser, self.world, self._device, locale=self.language)
        self.caller = SceneCaller(visitor)
        await visitor.page.add_init_script(Visitor.KEEP_SOCKET)
        await visitor.open(link)

    async def log_in(self, name="Drip", **settings):
        await self.connect(**settings)
        await self.caller.visitor.log_in(self.store, name)
        await self.see("title.menu")

    async def see(self, text_key):
        if self._device == "phone" and text_key in words_in(self.language).table("tapped"):
            text_key = f"tapped.{text_key}"
        await super().see(text_key)

    async def shot(self, name, keys="", text_key=None):
        if keys:
            await self.press(keys, text_key)
        elif text_key:
            await self.see(text_key)
        visitor = self.caller.visitor
        picture = Image.open(io.BytesIO(await visitor.page.screenshot()))
        viewport = visitor.page.viewport_size
        self.shots[name] = picture.resize((viewport["width"], viewport["height"]), Image.Resampling.LANCZOS)
        assert not visitor.errors, visitor.errors


async def play(scene, browser, device, language):
    """A scene that was written for terminals alone may stop early here. Its shots until then are kept."""
    with tempfile.TemporaryDirectory() as folder:
        stage = BrowserStage(World(Path(folder)), language, browser, device)
        try:
            await scene(stage)
        except (AssertionError, AttributeError) as error:
            print(f"{scene.__module__}.{scene.__name__} stopped early: {error}")
        finally:
            for context in browser.contexts:
                await context.close()
            await stage.world.close()
    return list(stage.shots.values())


def save_sheet(path, shots, across):
    width, height = shots[0].width + _GAP, shots[0].height + _GAP
    lines = (len(shots) + across - 1) // across
    sheet = Image.new("RGB", (width * min(across, len(shots)), height * lines), "#444")
    for index, shot in enumerate(shots):
        line, column = divmod(index, across)
        sheet.paste(shot, (column * width + _GAP // 2, line * height + _GAP // 2))
    sheet.save(path)
    print(path, flush=True)


async def save_sheets(browser, device, arguments):
    """Each as soon as it is full, since all the scenes take minutes."""
    paths = (arguments.out / f"{device}-{number}.png" for number in itertools.count(1))
    full = _TO_A_SHEET[device]
    shots = []
    for scene in scenes_named(arguments.scenes).values():
        shots += await play(scene, browser, device, arguments.language)
        while len(shots) >= full:
            save_sheet(next(paths), shots[:full], _ACROSS[device])
            del shots[:full]
    if shots:
        save_sheet(next(paths), shots, _ACROSS[device])


def read_arguments():
    parser = argparse.ArgumentParser(prog="run.py shots", description=__doc__)
    parser.add_argument("scenes", nargs="*", default=_MAIN_SCENES, help="areas or scenes, as for `sheet`")
    parser.add_argument("-d", "--device", nargs="+", choices=DEVICES, default=list(DEVICES))
    parser.add_argument("-l", "--language", choices=languages(), default="en")
    parser.add_argument("-o", "--out", type=Path, default=Path("sheets"), help="the folder for the sheets")
    return parser.parse_args()


async def main():
    arguments = read_arguments()
    arguments.out.mkdir(parents=True, exist_ok=True)
    passwords._COST = (16, 1, 1)  # the stores are thrown away
    os.fsync = lambda descriptor: None
    async with open_chromium() as browser:
        for device in arguments.device:
            await save_sheets(browser, device, arguments)


if __name__ == "__main__":
    asyncio.run(main())
