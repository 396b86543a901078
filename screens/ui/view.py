"""A page in its frame, as the caller sees it: showing it, and finding what a click has hit."""

from msgspec import Struct

from screens.session.call import Call
from screens.terminal.canvas import Canvas, shared_row
from screens.terminal.events import Click
from screens.terminal.teletype import Sheet
from screens.ui.frame import Layout, Message, Prompt, Surround, compose, compose_sheet
from screens.ui.page import Page, Zone


class Hit(Struct, frozen=True):
    """A zone that was clicked, and the place within it."""

    zone: Zone
    x: int
    y: int


class View:
    def __init__(self, call: Call, page: Page, surround: Surround) -> None:
        self._call = call
        self._display = call.display
        self._page = page
        page.rows = [shared_row(row) for row in page.rows]
        self._surround = surround
        self._layout: Layout | None = None  # stays None on a terminal that only scrolls
        self._is_described = False  # to a browser

    @property
    def shows_whole_page(self) -> bool:
        return self._layout is not None and len(self._page.rows) <= self._page.height

    def show(self) -> int:
        """Returns the number of bytes sent."""
        self._tell_keyboard_of_prompt()
        if self._display.scrolling:
            for x, y, row in self._page.overlay():
                self._page.stamp(x, y, row)
            self._describe_to_browser()
            return self._show_sheet(compose_sheet(self._page, self._surround))
        self._layout = compose(self._page, self._surround, self._display.rows)
        self._describe_to_browser()
        return self._show_with_overlay(self._layout)

    def show_again(self, message: Message | None, prompt: Prompt | None) -> int:
        """The same page with its overlay as it is now, which is far quicker than drawing it anew."""
        if self._layout and (message, prompt) == (self._surround.message, self._surround.prompt):
            self._tell_keyboard_of_prompt()
            return self._show_with_overlay(self._layout)
        self._surround = self._surround._replace(message=message, prompt=prompt)
        return self.show()

    def show_as_last(self) -> None:
        """Leaves a row free below, so that the shell's or BBS's next line scrolls nothing away."""
        display = self._display
        if display.kind.is_browser:  # nothing follows there
            self.show()
        elif display.scrolling:
            display.show_sheet(compose_sheet(self._page, self._surround)._replace(prompt=""))
        else:
            frame = compose(self._page, self._surround, display.rows - 1).frame
            if not display.holds_picture:
                display.forget()
            display.show_frame(frame._replace(typing=True))

    def hit_in_key_bar(self, click: Click) -> Hit | None:
        if not self._layout:
            return None
        key_bar = self._surround.keys
        top = self._display.rows - len(key_bar.rows)
        return _hit(key_bar.zones, click.x, click.y - top)

    def hit_on_page(self, click: Click) -> Hit | None:
        if not self._layout or click.y not in self._layout.page_rows:
            return None
        return _hit(self._page.zones, click.x, click.y - self._layout.page_top)

    def _describe_to_browser(self) -> None:
        if not self._display.kind.is_browser:
            return
        import screens.ui.browser_controls as controls  # a door starts without it

        if not self._is_described:
            self._display.describe(controls.describe(self._call, self._page, self._surround, self._layout))
            self._is_described = True
        self._display.describe(controls.describe_foot(self._surround, self._layout))

    def _show_with_overlay(self, layout: Layout) -> int:
        canvas = Canvas(self._display.width, layout.frame.rows)
        for x, y, row in self._page.overlay():
            screen_y = layout.page_top + y
            if screen_y in layout.page_rows:
                canvas.stamp(x, screen_y, row)
        frame = layout.frame._replace(rows=canvas.rows)
        if self._is_within_echoed_line():
            return 0
        if self._call.line.echoes_itself:
            prompt = self._surround.prompt or Prompt("", "")
            return self._display.show_frame_beside_echo(frame, prompt.text != "", prompt.is_secret)
        return self._display.show_frame(frame)

    def _show_sheet(self, sheet: Sheet) -> int:
        if self._is_within_echoed_line() and not sheet.notices:
            return 0
        return self._display.show_sheet(sheet, self._call.line.echoes_itself)

    def _is_within_echoed_line(self) -> bool:
        """Then the caller has seen this text as they typed it, and its Enter is about to be taken."""
        keyboard = self._call.keyboard
        return keyboard.is_mid_line and keyboard.text_awaits_enter and self._call.line.echoes_itself

    def _tell_keyboard_of_prompt(self) -> None:
        prompt = self._surround.prompt
        self._call.keyboard.text_awaits_enter = prompt is not None and prompt.text != ""


def _hit(zones: list[Zone], x: int, y: int) -> Hit | None:
    for zone in zones:
        if zone.x <= x < zone.x + zone.width and zone.y <= y < zone.y + zone.height:
            return Hit(zone, x - zone.x, y - zone.y)
    return None
