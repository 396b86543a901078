"""Where the program starts: it reads the command line, runs one command and turns a fault into one line.

A command's module loads only when it runs, since a BBS starts a new process for every call.
"""

import gc
import os
import signal
import sys
from argparse import Namespace
from importlib import import_module
from io import TextIOWrapper
from types import ModuleType

from door.arguments import parse_arguments
from engine.errors import Fault
from engine.text import one_line

_BAD_INPUT = 2
_INTERRUPTED = 130
_RUN_BY_A_BBS = ("door", "status")


def main() -> int:
    words = sys.argv[1:]
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a locale may lack a letter of a name or path
    try:
        arguments = parse_arguments(words)
        exit_code: int = _load_command(arguments).run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # as under `| head`
        sys.stdout = None
        return 0
    except (Fault, OSError) as fault:
        _complain(fault, words)
        return _BAD_INPUT
    return exit_code


def _load_command(arguments: Namespace) -> ModuleType:
    if arguments.command == "door":
        _exit_quietly_on_hang_up()
    if arguments.command in _RUN_BY_A_BBS and not getattr(arguments, "telnet", False):
        sys.modules.setdefault("ssl", None)  # type: ignore[arg-type]  # asyncio then starts without OpenSSL
    gc.disable()  # modules make no garbage, and looking for some slows the start
    command = import_module(f"door.commands.{arguments.command}")
    gc.freeze()
    gc.enable()
    return command


def _exit_quietly_on_hang_up() -> None:
    """A caller may hang up while the door is still loading."""
    for name in ("SIGHUP", "SIGTERM"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: os._exit(0))


def _complain(fault: Exception, words: list[str]) -> None:
    line = f"flutdoor: {one_line(fault)}"
    if words and words[0] in _RUN_BY_A_BBS:  # which may show its caller our stderr too
        from door.bbs.host_codes import defuse

        line = defuse(line)
    print(line, file=sys.stderr)
