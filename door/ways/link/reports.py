"""What a hub tells a member besides screens: a caller's status line, and the bulletins."""

import threading
import zlib
from typing import NamedTuple

from door.bbs.bulletins import draw_bulletins
from door.bbs.status_line import what_waits
from door.ways.link.protocol import Hello, Report
from engine.club.identity import HostIdentity
from engine.store.registry import BULLETIN
from engine.store.store import Store
from screens.terminal.charsets import UNICODE
from screens.text.words import languages

_SHOW_ANY_CHANGE = ("scores.ans", "news.ans", "league.ans")


class _Edition(NamedTuple):
    stamp: str
    files: dict[str, bytes]


class Reports:
    """Bulletins are drawn once for each language that is asked for, whenever the hub's own have changed."""

    def __init__(self, store: Store, board_name: str) -> None:
        self._store = store
        self._board_name = board_name
        self._editions: dict[str, _Edition] = {}  # by language
        self._lock = threading.Lock()

    def report(self, hello: Hello, caller: HostIdentity | None, callers_language: str) -> Report:
        """Waits for the disk."""
        language = hello.language if hello.language in languages() else "en"
        status = ""
        if caller:  # the member spells it for its caller's terminal
            status = what_waits(self._store, caller, UNICODE, callers_language)
        edition = self._edition(language)
        return Report(status, edition.stamp, {} if hello.stamp == edition.stamp else edition.files)

    def _edition(self, language: str) -> _Edition:
        own = b"".join(self._store.folder.read_bytes(BULLETIN, name) or b"" for name in _SHOW_ANY_CHANGE)
        # A board that has just joined should find itself in its first bulletins.
        boards = " ".join(link.tag for link in self._store.links.all().current if link.is_linked)
        stamp = f"{language}-{zlib.crc32(own + boards.encode()):08x}"
        with self._lock:
            edition = self._editions.get(language)
            if not edition or edition.stamp != stamp:
                files = draw_bulletins(self._store, language, self._board_name, for_members=True)
                edition = _Edition(stamp, files)
                self._editions[language] = edition
            return edition
