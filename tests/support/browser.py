"""A person at a real Chromium, on a desktop or a phone."""

import os
import shutil
import time
from contextlib import asynccontextmanager

import pytest

from engine.fields import Field
from tests.support.caller import PASSWORD, PATIENCE
from tests.support.world import account, free_port

DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 720}},
    "phone": {
        "viewport": {"width": 390, "height": 664},
        "device_scale_factor": 2,
        "is_mobile": True,
        "has_touch": True,
    },
}
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_SHOWS = "text => document.body.innerText.replace(/\\s+/g, ' ').includes(text)"


def find_chromium():
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


def require_chromium():
    if find_chromium():
        return
    if os.environ.get("CI"):
        pytest.fail("CI must drive a browser, and there is no chromium on PATH")
    pytest.skip("the web page's tests need chromium on PATH")


@asynccontextmanager
async def open_chromium():
    from playwright.async_api import async_playwright  # slow to import, and most tests do without

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=_FLAGS)
        try:
            yield browser
        finally:
            await browser.close()


class Visitor:
    # A script to run before the page's own, after which its socket is `socket`.
    KEEP_SOCKET = (
        "WebSocket = class extends WebSocket { constructor(...all) { window.socket = super(...all) } }"
    )

    def __init__(self, page, address, device):
        self.page = page
        self.address = address
        self.is_touching = device == "phone"
        self.errors = []  # of scripts, and of the content security policy
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_error)

    @classmethod
    async def arrive(cls, browser, world, device, **options):
        """With a browser profile of their own, and nothing opened yet. `options` are Playwright's."""
        if not world.server:
            await world.start(web={"port": free_port()})
        context = await browser.new_context(**{**DEVICES[device], "locale": "en", **options})
        return cls(await context.new_page(), f"http://127.0.0.1:{world.server.ports['web']}/", device)

    async def open(self, link=""):
        await self.page.goto(f"{self.address}#{link}" if link else self.address)

    async def log_in(self, store, name, remember=False):
        account(store, name)
        form = self.page.locator("#log-in")
        await form.locator("[autocomplete=username]").fill(name)
        await form.locator("[autocomplete=current-password]").fill(PASSWORD)
        await self.page.locator("#remember").set_checked(remember)
        await form.locator("[type=submit]").click()
        await form.wait_for(state="hidden")

    async def shows(self, text):
        return await self.page.evaluate(_SHOWS, " ".join(text.split()))

    async def see(self, *texts):
        for text in texts:
            await self.wait_until(_SHOWS, " ".join(text.split()))

    async def wait_until(self, function, argument=None):
        """Playwright's own way of waiting needs `eval`, which our content security policy forbids."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            if await self.page.evaluate(function, argument):
                return
            await self.page.wait_for_timeout(50)
        text = await self.page.inner_text("body")
        raise AssertionError(f"never saw {argument or function!r} on:\n{text}\n{self.errors}")

    async def choose(self, name, *texts):
        """Clicks or taps the button whose name has `name` in it, and waits for the texts."""
        button = self.page.get_by_role("button", name=name).first
        await (button.tap() if self.is_touching else button.click())
        await self.see(*texts)

    async def sign_up(self, name):
        await self.choose("I am new here")
        form = self.page.locator("#sign-up")
        await form.locator("[autocomplete=username]").fill(name)
        for field in await form.locator("[autocomplete=new-password]").all():
            await field.fill(PASSWORD)
        await self.choose("Sign up", "Main menu")

    async def board_box(self):
        return await self.page.locator("#page .picture").bounding_box()

    async def point_at(self, field, across):
        """Clicks or taps a field such as `c2`, on a square board of so many fields."""
        box = await self.board_box()
        column, row = Field.parse(field)
        x = box["x"] + (column + 0.5) * box["width"] / across
        y = box["y"] + (row + 0.5) * box["height"] / across
        await (self.page.touchscreen.tap(x, y) if self.is_touching else self.page.mouse.click(x, y))

    def _note_error(self, message):
        if message.type == "error" and "WebSocket connection" not in message.text:
            self.errors.append(message.text)
