"""Where the program starts: it reads the command line, runs one command and turns a fault into one line.

A command's module loads only when it runs, since a BBS starts a new process for every call.
"""

import os
import signal
import sys
from collections.abc import Callable
from importlib import import_module
from io import TextIOWrapper

from door.quick_start import loading_quickly, without_garbage_collection
from engine.errors import Fault
from engine.text import one_line

_BAD_INPUT = 2
_INTERRUPTED = 130


def main() -> int:
    words = sys.argv[1:]
    name = words[0] if words else ""
    run_by_bbs = name in ("door", "status")
    if name == "door":
        _exit_quietly_on_hang_up()
    _prepare_standard_streams()
    try:
        with loading_quickly() if run_by_bbs else without_garbage_collection():
            run = _load_command(words)
        exit_code = run()
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # as under `| head`
        sys.stdout = None
        return 0
    except (Fault, OSError) as fault:
        _complain(fault, run_by_bbs)
        return _BAD_INPUT
    return exit_code


def _prepare_standard_streams() -> None:
    if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
        # Pipes and files would get the system's code page, which has the letters of few languages.
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors=stream.errors)
    if isinstance(sys.stdin, TextIOWrapper):
        sys.stdin.reconfigure(errors="surrogateescape")  # an answer in another encoding is a wrong one
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a locale may lack a letter of a name or path


def _load_command(words: list[str]) -> Callable[[], int]:
    from door.arguments import parse_arguments  # here, so that it too loads the quick way

    arguments = parse_arguments(words)
    command = import_module(f"door.commands.{arguments.command}")
    return lambda: command.run(arguments)


def _exit_quietly_on_hang_up() -> None:
    """A caller may hang up while the door is still loading."""
    for name in ("SIGHUP", "SIGTERM"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: os._exit(0))


def _complain(fault: Exception, run_by_bbs: bool) -> None:
    line = f"flutdoor: {one_line(fault)}"
    if run_by_bbs:  # which may show its caller our stderr too
        from door.bbs.host_codes import defuse

        line = defuse(line)
    print(line, file=sys.stderr)
