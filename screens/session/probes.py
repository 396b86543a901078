"""Questions to the terminal whose answers nobody waits for, so that they never slow a screen.

They go out just before a screen is painted from scratch, which wipes them away. Each is asked once in a call.
When an answer comes, `have_news` tells the call to look again at how it serves this terminal.
"""

from collections import deque
from collections.abc import Callable

from screens.terminal.ansi import ASK_CURSOR, ASK_FONT, ASK_MAKER
from screens.terminal.events import CursorReport, FontReport, MakerReport, Report
from screens.terminal.kinds import NARROWEST, Size

# One cell in UTF-8, whatever the width of ambiguous characters; two in CP437; and harmless elsewhere.
CHARSET = b"\r" + "ã".encode() + ASK_CURSOR
# Unicode leaves the width of lines and blocks open, and East Asian terminals make them double.
WIDTH = b"\r" + "─".encode() + ASK_CURSOR
SIZE = b"\x1b[255B\x1b[255C" + ASK_CURSOR
AFTER_ONE_CELL, AFTER_TWO_CELLS, _AFTER_THREE_CELLS = 2, 3, 4  # the cursor's column


class Probes:
    def __init__(self) -> None:
        self.have_news = False
        self.shows_utf8: bool | None = None
        self.draws_double = False
        self.size: Size | None = None
        self.is_like_syncterm = False
        self.own_font = 0  # the one that it had before we chose ours
        self._asked: set[bytes] = set()
        self._awaited: deque[bytes] = deque()  # those that a cursor report answers, which come in order

    def ask(self, probe: bytes, send: Callable[[bytes], None]) -> None:
        if probe in self._asked:
            return
        self._asked.add(probe)
        if probe not in (ASK_MAKER, ASK_FONT):
            self._awaited.append(probe)
        send(probe)

    def give_up(self) -> None:
        """Their answers have been thrown away."""
        self._awaited.clear()

    def take(self, report: Report) -> bool:
        """False for a cursor report that answers someone else's question."""
        match report:
            case MakerReport():
                self.is_like_syncterm = report.is_like_syncterm
            case FontReport():
                self.own_font = report.font
            case CursorReport():
                if not self._awaited or not self._take_cursor(self._awaited.popleft(), report):
                    self.give_up()
                    return False
        self.have_news = True
        return True

    def _take_cursor(self, probe: bytes, cursor: CursorReport) -> bool:
        if probe == SIZE:
            if cursor.column >= NARROWEST:
                self.size = cursor.column, cursor.row
            return True
        if probe == CHARSET and cursor.column in (AFTER_ONE_CELL, AFTER_TWO_CELLS):
            self.shows_utf8 = cursor.column == AFTER_ONE_CELL
        if probe == WIDTH and self.shows_utf8 is not False:
            self.draws_double = cursor.column == AFTER_TWO_CELLS
        return cursor.column <= _AFTER_THREE_CELLS
