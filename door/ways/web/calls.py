"""The calls of our own page, so that a caller can come back to one, and only so many wait for that."""

from door.ways.web.page_line import PageLine
from engine.limits import Limits
from engine.service.logins import neighbourhood

# A held call keeps its place in the limits. These shares of them leave room for callers who are there.
_SHARE_OF_ALL = 1 / 4
_SHARE_OF_AN_ADDRESS = 1 / 3


class PageCalls:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._most_held = max(1, int(limits.connections * _SHARE_OF_ALL))
        self._most_held_for_address = max(1, int(limits.connections_per_address * _SHARE_OF_AN_ADDRESS))
        self._lines: dict[str, PageLine] = {}  # by the token that resumes each
        self._held: dict[PageLine, str | None] = {}  # with where each came from, the oldest first

    def add(self, line: PageLine) -> None:
        self._lines[line.resume_token] = line
        line.on_hold = self._hold

    def remove(self, line: PageLine) -> None:
        del self._lines[line.resume_token]
        self._held.pop(line, None)

    def find(self, resume_token: str) -> PageLine | None:
        """None if there is no such call, or it is ending."""
        line = self._lines.get(resume_token)
        if line and line.on_hold and not line.closed:
            return line
        return None

    def sign_out(self, device_token: str) -> None:
        """Ends the calls of that browser's other tabs."""
        for line in self._lines.values():
            if line.device_token == device_token:
                line.end("signed_out")

    def resume(self, line: PageLine, new: PageLine) -> None:
        self._held.pop(line, None)
        line.take_over(new)

    def _hold(self, line: PageLine) -> None:
        source = neighbourhood(line.address, self._limits)
        self._held[line] = source
        if source:
            neighbours = [other for other, its_source in self._held.items() if its_source == source]
            if len(neighbours) > self._most_held_for_address:
                self._give_up(neighbours[0])
        if len(self._held) > self._most_held:
            self._give_up(next(iter(self._held)))

    def _give_up(self, line: PageLine) -> None:
        del self._held[line]
        line.hang_up()
