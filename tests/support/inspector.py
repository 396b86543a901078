"""Watches screens being drawn, for the tests that walk through all of them."""

import importlib
import pkgutil

import screens
from screens.text import describe, words
from screens.text.wording import Wording
from screens.ui import frame, page
from screens.ui.screen import Screen
from screens.ui.view import View


def screen_names():
    for module in pkgutil.walk_packages(screens.__path__, "screens."):
        importlib.import_module(module.name)
    found, pending = set(), [Screen]
    while pending:
        found.add(pending[-1].name)
        pending += pending.pop().__subclasses__()
    return found - {""}


class Inspector:
    """Notes all that is cut off, overwritten or left out on the way to the terminal."""

    def __init__(self, monkeypatch):
        self.faults, self.names = set(), set()
        said, show, put, say, paint = set(), View.__init__, page.Page.put, Wording.say, Screen.paint
        notice_row = frame._notice_row

        def inspected_show(view, call, drawn, surround):
            display = call.display
            message = words.wrapped(surround.message.text, display.width - 2) if surround.message else ()
            too_tall = len(drawn.rows) > drawn.height or len(message) > 2
            if drawn.clipped or (too_tall and not display.scrolling):
                self.faults.add(f"overflow on {surround.title} ({surround.message})")
            return show(view, call, drawn, surround)

        def inspected_put(drawn, x, y, text, *style):
            if y < len(drawn.rows) and drawn.rows[y][0][x : x + len(drawn.spell(text))].strip():
                self.faults.add(f"{text!r} covers {drawn.rows[y][0]!r}")
            return put(drawn, x, y, text, *style)

        def inspected_say(wording, key, /, **facts):
            said.add(text := say(wording, key, **facts))
            return text

        def inspected_shortening(text, width):
            if len(text) > width and text in said:
                self.faults.add(f"{text!r} is cut to {width}")
            return words.shortened(text, width)

        def notice_row_that_may_cut(*parts):
            """A title gives way to a notice on purpose."""
            faults = set(self.faults)
            row = notice_row(*parts)
            self.faults = faults
            return row

        async def inspected_paint(screen):
            self.names.add(screen.name)
            return await paint(screen)

        monkeypatch.setattr(View, "__init__", inspected_show)
        monkeypatch.setattr(page.Page, "put", inspected_put)
        monkeypatch.setattr(Wording, "say", inspected_say)
        monkeypatch.setattr(Screen, "paint", inspected_paint)
        monkeypatch.setattr(frame, "_notice_row", notice_row_that_may_cut)
        for module in (frame, page, describe):
            monkeypatch.setattr(module, "shortened", inspected_shortening)
