"""Runs a command without the cost of a process. It opens a store of its own, as a process would."""

import io
from contextlib import redirect_stdout
from importlib import import_module
from unittest.mock import patch

import pytest

from door.arguments import parse_arguments
from engine.errors import Fault


def output_of(*words, typed="", exit_code=0):
    with redirect_stdout(io.StringIO()) as output, patch("sys.stdin", io.StringIO(typed)):
        arguments = parse_arguments(list(map(str, words)))
        code = import_module(f"door.commands.{arguments.command}").run(arguments)
    assert code == exit_code, output.getvalue()
    return output.getvalue()


def complaint_of(*words, typed=""):
    """What the program would print as its one line, with exit code 2."""
    with pytest.raises(Fault) as caught:
        output_of(*words, typed=typed)
    return str(caught.value)
