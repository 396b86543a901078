"""The caller's terminal as it is set now: its kind, its size, and what it shows."""

from collections.abc import Callable

from screens.terminal.ansi import MOUSE_OFF, MOUSE_ON
from screens.terminal.canvas import Canvas, Frame
from screens.terminal.keys import Click
from screens.terminal.kinds import Kind, Size
from screens.terminal.teletype import Teletype
from screens.ui.frame import Message, Prompt, Surround, View, compose, compose_sheet
from screens.ui.page import Page, Zone


class Display:
    _page: Page
    _surround: Surround

    def __init__(self, kind: Kind, size: Size, send: Callable[[bytes], None]) -> None:
        self.kind = kind
        self.width, self.rows = size
        self.shows_whole_page = False
        self._send = send
        self._output = kind.painter(kind.charset) if kind.painter else Teletype()
        self._view: View | None = None
        self._mouse = False

    @property
    def scrolling(self) -> bool:
        return self.kind.painter is None

    def show(self, page: Page, surround: Surround) -> int:
        """Returns the number of bytes sent."""
        if isinstance(self._output, Teletype):
            for stamp in page.overlay():
                page.stamp(*stamp)
            return self._sent(self._output.paint(compose_sheet(page, surround)))
        self._page, self._surround, self._view = page, surround, compose(page, surround, self.rows)
        self.shows_whole_page = len(page.rows) <= page.height
        return self.show_again(surround.message, surround.prompt)

    def show_again(self, message: Message | None, prompt: Prompt | None) -> int:
        """The last page with its overlay as it is now, which is far quicker than drawing it anew."""
        assert self._view and not isinstance(self._output, Teletype)
        if (message, prompt) != (self._surround.message, self._surround.prompt):
            self._surround = self._surround._replace(message=message, prompt=prompt)
            self._view = compose(self._page, self._surround, self.rows)
        frame, page_top, page_rows = self._view
        canvas = Canvas(self.width, frame.rows)
        for x, y, row in self._page.overlay():
            if y + page_top in page_rows:
                canvas.stamp(x, y + page_top, row)
        return self._sent(self._output.paint(Frame(canvas.rows, frame.cursor, frame.typing)))

    def show_last(self, page: Page, surround: Surround) -> None:
        """Leaves a row free below, so that the shell's or BBS's next line scrolls nothing away."""
        if isinstance(self._output, Teletype):
            self._send(self._output.paint(compose_sheet(page, surround)._replace(prompt="")))
        else:
            self._output.forget()
            self._send(self._output.paint(compose(page, surround, self.rows - 1).frame._replace(typing=True)))

    def resize(self, size: Size) -> None:
        self.width, self.rows = size
        if not self.scrolling:
            self.forget()

    def forget(self) -> None:
        self._output.forget()

    def end_typed_line(self) -> None:
        if isinstance(self._output, Teletype):
            self._output.enter()

    def clicked(self, click: Click) -> tuple[Zone, int, int] | None:
        """The zone under a click, and the place within it."""
        if self._view:
            keys = self._surround.keys
            key_top = self.rows - len(keys.rows)
            zones, top = (
                (keys.zones, key_top) if click.y >= key_top else (self._page.zones, self._view.page_top)
            )
            for zone in zones:
                x, y = click.x - zone.x, click.y - top - zone.y
                if 0 <= x < zone.width and 0 <= y < zone.height:
                    return zone, x, y
        return None

    def set_mouse(self, wanted: bool) -> None:
        if self.kind.takes_escapes and wanted != self._mouse:
            self._mouse = wanted
            self._send(MOUSE_ON if wanted else MOUSE_OFF)

    def release(self) -> None:
        self.set_mouse(False)
        self._send(self._output.finish())

    def _sent(self, data: bytes) -> int:
        if data:
            self._send(data)
        return len(data)
