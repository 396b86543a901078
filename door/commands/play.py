"""`flutdoor play`: the same screens in the sysop's own terminal."""

import os
from argparse import Namespace

from door.config import find_config, load_config
from door.quick_start import exit_now
from door.single_call import run_call
from door.ways import host_io
from door.ways.stream import StreamLine
from screens.terminal.kinds import KINDS, kind_named
from screens.visit import Arrival

_ENCODINGS = {"utf8": "utf-8", "amiga": "latin-1"}  # by the kind of terminal


def run(arguments: Namespace) -> int:
    config = load_config(find_config(arguments.config), arguments.data)
    line = StreamLine(config.limits)
    line.terminal_name = os.environ.get("TERM", "")
    if arguments.terminal:
        kind = KINDS[arguments.terminal]
    else:
        kind = kind_named(line.terminal_name) or KINDS["utf8"]
    arrival = Arrival("console", kind, terminal_is_fixed=bool(arguments.terminal), trusted=True)
    with host_io.standard_streams(_ENCODINGS.get(kind.name, "cp437")) as channel:
        run_call(config, channel, line, arrival, host_io.window_size)
    exit_now()
