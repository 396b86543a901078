import socket
from datetime import UTC, datetime

import pytest

from door.arguments import parse_arguments
from door.commands import status
from engine.club.identity import HostIdentity
from engine.flut.game import Seat
from tests.support.processes import door32
from tests.support.world import START, new_game

LINE = b"Flut: Your turn in 1 game (#1)\r\n"


@pytest.fixture
def show(store, tmp_path, monkeypatch):
    """Gives the pauses that the command made."""
    caller = store.users.admit(HostIdentity("bbs", "Drip", "Test Caller", 7), START)
    new_game(store, Seat(caller.person), "Drop", now=datetime.now(UTC))

    def show(alias, *flags, **facts):
        pauses = []
        monkeypatch.setattr(status.time, "sleep", pauses.append)
        words = ["status", door32(tmp_path, alias, **facts), "--show", "--data", store.folder.root, *flags]
        assert status.run(parse_arguments(list(map(str, words)))) == 0
        return pauses

    return show


def test_the_line_goes_to_the_drop_files_socket_and_stays_for_a_moment(show, capfdbinary):
    ours, theirs = socket.socketpair()
    with ours:
        assert show("Drip", handle=theirs.detach()) == [2]
        assert (ours.recv(100), capfdbinary.readouterr().out) == (LINE, b"")


def test_or_to_the_port_that_the_host_names(show):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        show("Drip", "--connect", listener.getsockname()[1])
        with listener.accept()[0] as line:
            assert line.recv(100) == LINE


def test_or_else_to_stdout_and_with_nothing_to_say_there_is_no_pause(show, capfdbinary):
    assert show("Spill", number=8, real_name="Another") == []
    show("Drip")
    assert capfdbinary.readouterr().out == LINE
