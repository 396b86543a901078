"""Makes a command load quickly. That matters for a door, which a BBS starts anew for every call.

Nearly all of a start goes on imports, and a quarter of that on modules which our libraries import for uses
that a door does not have. While a door loads, those get stand-ins. Nothing here changes what works: a
stand-in loads the real module as soon as it is asked for anything that it lacks.

In our own modules on the way to the first screen, a `Struct` takes a quarter as long to define as a
`NamedTuple`. `tests/door/test_quick_start.py` holds what a door may have loaded by then.
"""

import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from types import ModuleType
from typing import NoReturn

# The libraries that try these do without them. asyncio is then without TLS.
_OPTIONAL = ("ssl", "typing_extensions", "_uuid")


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
def without_unneeded_libraries(needs_tls: bool = False) -> Iterator[None]:
    """Whatever is imported after the block gets the real modules."""
    replacements: dict[str, _StandIn | None] = dict.fromkeys(_OPTIONAL)  # None makes an import fail at once
    if needs_tls:
        del replacements["ssl"]
    for name, contents in _seldom_used().items():
        replacements[name] = _StandIn(name, contents)
    for name, replacement in replacements.items():
        sys.modules.setdefault(name, replacement)  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name, replacement in replacements.items():
            _withdraw(name, replacement)


@contextmanager
def loading_quickly(needs_tls: bool = False) -> Iterator[None]:
    with without_garbage_collection(), without_unneeded_libraries(needs_tls):
        yield


def exit_now() -> NoReturn:
    """Ends without waiting for threads: one may be stuck on the lock, and a write is safe to cut short."""
    os._exit(0)


def _seldom_used() -> dict[str, dict[str, object]]:
    """Each module, with the little that is taken from it during a start."""
    modules: dict[str, dict[str, object]] = {
        "asyncio.sslproto": {},
        "base64": {},  # for ssl, to read certificates as text
        "gettext": {"gettext": str, **_forwarded("gettext", "ngettext")},  # argparse speaks only English
        "hashlib": _sha256_without_openssl(),
        "hmac": {},
        "inspect": {},
        "ipaddress": {},
        "linecache": {},
        "msgspec._json_schema": _forwarded("msgspec._json_schema", "schema", "schema_components"),
        "msgspec.inspect": {},
        "subprocess": {"PIPE": -1, "STDOUT": -2, "DEVNULL": -3},  # asyncio's default arguments
        "textwrap": {},
        "traceback": _forwarded("traceback", "extract_stack"),
        "urllib.parse": _forwarded("urllib.parse", "quote_from_bytes"),  # for pathlib
    }
    if sys.platform == "linux":  # where uuid asks this
        modules["platform"] = {"system": lambda: os.uname().sysname}
    return modules


def _sha256_without_openssl() -> dict[str, object]:
    for name in ("_sha2", "_sha256"):  # as it is called from Python 3.12 on, and before
        with suppress(ImportError):
            return {"sha256": import_module(name).sha256}
    return {}


def _forwarded(module: str, *functions: str) -> dict[str, object]:
    """Functions that load their module only when they are called."""

    def forward(function: str) -> Callable[..., object]:
        return lambda *args, **options: getattr(_real(module), function)(*args, **options)

    return {function: forward(function) for function in functions}


class _StandIn(ModuleType):
    """Loads the real module when it has to. importlib's LazyLoader would do so at any import of it."""

    def __init__(self, name: str, contents: dict[str, object]) -> None:
        super().__init__(name)
        vars(self).update(contents)

    def __getattr__(self, attribute: str) -> object:
        if attribute == "__path__":  # every `from` import asks, and none of ours is a package
            raise AttributeError(attribute)
        return getattr(_real(self.__name__), attribute)


def _real(name: str) -> ModuleType:
    if isinstance(sys.modules.get(name), _StandIn):
        del sys.modules[name]
    return import_module(name)


def _withdraw(name: str, replacement: _StandIn | None) -> None:
    if name in sys.modules and sys.modules[name] is replacement:
        del sys.modules[name]
