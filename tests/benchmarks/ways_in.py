"""The benchmark's parts for the browser and SSH."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest import mock
from urllib.request import ProxyHandler, build_opener

from engine import passwords
from tests.benchmarks import furniture, load
from tests.benchmarks.client import ARROWS, LOOPBACK, TYPING, OtherWay, bare_echo, flutdoor
from tests.benchmarks.page_client import PageClient, login_form
from tests.benchmarks.rows import KB, MS, Bound, Ratio, p99
from tests.benchmarks.ssh_client import SshClient, real_client
from tests.support.ssh import OpenSsh
from tests.support.world import account, free_port

CONNECTED, PRESSING = 5000, 1000
_PAGE = Path(__file__).parents[2] / "door/ways/web/page"
_THRONG_SECONDS = 15  # for each crowd, which gives 15,000 keys
_WEIGHED = 1000  # callers
_HANDSHAKES, _HANDSHAKES_AT_ONCE = 200, 50


@contextmanager
def with_all_ways(folder):
    """The server, which also has `by_page`, `by_ssh` and their ports."""
    (folder / "config.toml").write_text(f"[limits]\nconnections = {CONNECTED + 100}")
    web_port, ssh_port = free_port(), free_port()
    with flutdoor(folder / "data", "--web-port", web_port, "--ssh-port", ssh_port) as server:
        server.web_port, server.ssh_port = web_port, ssh_port
        server.by_page = OtherWay(server.process, lambda: PageClient.connect(web_port), login_form)
        server.by_ssh = OtherWay(server.process, lambda: SshClient.connect(ssh_port))
        yield server


def ways(folder):
    store = furniture.busy_store(folder / "data", _WEIGHED)
    with with_all_ways(folder) as ours, bare_echo() as echo, ExitStack() as stack:
        openssh = OpenSsh(folder, store, ours.ssh_port)
        by_openssh = OtherWay(ours.process, lambda: stack.enter_context(real_client(openssh)))
        yield from _key_rows("browser socket", ours.by_page, echo, goal=2)
        yield from _key_rows("OpenSSH", by_openssh, echo, goal=4)
        worst_key = _worst_key_beside_handshakes(ours)
        yield Bound(f"Worst key beside {_HANDSHAKES} SSH handshakes", worst_key * MS, "ms", 50)
        yield Bound("The page, all of its files", _page_bytes(ours.web_port) / KB, "KB", 60)
    yield _memory_row(folder, "the browser", lambda ours: ours.by_page, goal=80)
    yield _memory_row(folder, "SSH", lambda ours: ours.by_ssh, goal=90)


def throng(folder):
    """As `crowd`, with a third of the callers on each way in, and 4,000 more idle on the main menu."""
    idle = range(PRESSING, CONNECTED)
    _add_accounts(furniture.busy_store(folder / "data", PRESSING), idle)
    with with_all_ways(folder) as server, bare_echo() as echo_server, ExitStack() as stack:
        ours = load.Crowd([server, server.by_page, server.by_ssh], PRESSING, stack)
        ours.add_idle_callers(idle)
        echo = load.Crowd([echo_server], PRESSING, stack)
        echo.add_idle_callers(idle)
        our_times, echo_times = load.in_turns(ours, echo, _THRONG_SECONDS)
    work = f"p99, {CONNECTED:,} on all ways, {PRESSING:,} at a key a second"
    yield Ratio(work, p99(our_times) * MS, p99(echo_times) * MS, "ms", 2)


def _add_accounts(store, numbers):
    with mock.patch("os.fsync"), mock.patch.object(passwords, "_COST", (16, 1, 1)):
        for number in numbers:
            account(store, f"c{number}")


def _key_rows(way, ours, echo, goal):
    for name, presses in (("an arrow", ARROWS), ("a letter", TYPING)):
        flut, samotnik, baseline = load.key_medians(ours, echo, presses)
        yield Ratio(f"Key to screen, {way}, Flut, {name}", flut * MS, baseline * MS, "ms", goal)
        yield Ratio(f"Key to screen, {way}, Samotnik, {name}", samotnik * MS, baseline * MS, "ms", goal)


def _memory_row(folder, way, way_of, goal):
    """On a fresh server, since one that has had callers has memory to spare."""
    with with_all_ways(folder) as ours, bare_echo() as echo, ExitStack() as stack:
        each = load.Crowd([way_of(ours)], _WEIGHED, stack).memory_each
        baseline = load.Crowd([echo], _WEIGHED, stack).memory_each
    return Bound(f"Memory for an idle caller by {way}", each / KB, "KB", goal, baseline / KB)


def _page_bytes(port):
    """As they are served, without compression."""
    opener = build_opener(ProxyHandler({}))
    total = 0
    for file in _PAGE.iterdir():
        with opener.open(f"http://{LOOPBACK}:{port}/{file.name}") as answer:
            total += len(answer.read())
    return total


def _worst_key_beside_handshakes(server):
    def call(_):
        with SshClient.connect(server.ssh_port) as client:
            client.until(b"Name:")

    def rush():
        with ThreadPoolExecutor(_HANDSHAKES_AT_ONCE) as threads:
            list(threads.map(call, range(_HANDSHAKES)))

    return load.worst_key_beside(server, rush)
