"""Makes a command load quickly. That matters for a door, which a BBS starts anew for every call.

Nearly all of a start goes on imports, and a sixth of it on modules that asyncio, logging and msgspec import
for uses that a door does not have. Nothing here changes what works: a module that is needed after all loads
then. `tests/door/test_quick_start.py` holds what a door may have loaded by its first screen.
"""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from threading import Lock
from types import ModuleType

# The libraries that try these do without them. asyncio is then without TLS.
_OPTIONAL = ("ssl", "typing_extensions", "_uuid")
# These are imported, but not used. That holds only as long as nobody writes `from textwrap import wrap`.
_SELDOM_USED = ("asyncio.sslproto", "inspect", "ipaddress", "linecache", "msgspec.inspect", "textwrap")
_replacing = Lock()


@contextmanager
def without_garbage_collection() -> Iterator[None]:
    """Imports make no garbage, and what they load stays, so the collector need never look at it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


@contextmanager
def without_unneeded_libraries() -> Iterator[None]:
    for name in _SELDOM_USED:
        sys.modules.setdefault(name, _StandIn(name))
    hidden = [name for name in _OPTIONAL if name not in sys.modules]
    for name in hidden:
        sys.modules[name] = None  # type: ignore[assignment]  # importing it then fails at once
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]


class _StandIn(ModuleType):
    """Loads the real module when something in it is used. importlib's LazyLoader does so at any import."""

    def __getattr__(self, attribute: str) -> object:
        with _replacing:
            if sys.modules.get(self.__name__) is self:
                del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), attribute)
