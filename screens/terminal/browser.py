"""Output for our own web page, which draws cells itself and so needs no escape sequences.

Each update is one JSON object that holds only what has changed. `door/ways/web/page/cells.js` reads it.

| Name    | Holds                                                                      |
|---------|----------------------------------------------------------------------------|
| `size`  | columns and rows; the page clears its screen                               |
| `cells` | runs of column, row, text, and a style byte for each cell in base64        |
| `lines` | in the plain layout, the whole screen as text                              |
| others  | the fields of the controls, which `screens/ui/browser_controls.py` defines |
"""

from functools import lru_cache

from msgspec import Struct, json
from msgspec.structs import asdict

from screens.terminal.canvas import Frame, Row, blank_row
from screens.terminal.painter import differing_span
from screens.terminal.teletype import Sheet


class BrowserPainter:
    def __init__(self) -> None:
        self._rows: list[Row] = []  # as the page has them
        self._known: dict[str, object] = {}  # all else that it has been told
        self._update: dict[str, object] = {}  # what it will be told next

    def forget(self) -> None:
        """Send all of the next screen."""
        self._rows = []
        self._known = {}

    def describe(self, controls: Struct) -> None:
        """They go with the next screen."""
        self._tell(asdict(controls))

    def paint(self, frame: Frame) -> bytes:
        if not self._rows:
            first_text, _ = frame.rows[0]
            self._rows = [blank_row(len(first_text))] * len(frame.rows)
            self._update["size"] = len(first_text), len(frame.rows)
        shown = self._rows
        cells = [_changed_run(y, shown[y], row) for y, row in enumerate(frame.rows) if row != shown[y]]
        self._rows = frame.rows
        if cells:
            self._update["cells"] = cells
        self._tell({"cursor": frame.cursor if frame.typing else None})
        return self._take_update()

    def paint_sheet(self, sheet: Sheet) -> bytes:
        self._tell({"lines": sheet.body})
        return self._take_update()

    def finish(self) -> bytes:
        return b""

    def _tell(self, facts: dict[str, object]) -> None:
        for name, value in facts.items():
            if name not in self._known or self._known[name] != value:
                self._known[name] = self._update[name] = value

    def _take_update(self) -> bytes:
        update, self._update = self._update, {}
        return json.encode(update) if update else b""


@lru_cache(maxsize=1024)  # prompts and bars come round again and again, for all callers
def _changed_run(y: int, old: Row, new: Row) -> tuple[int, int, str, bytes]:
    span = differing_span(old, new)
    text, styles = new
    return span.start, y, text[span.start : span.stop], styles[span.start : span.stop]
