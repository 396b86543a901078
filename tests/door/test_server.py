import asyncio
import socket
from types import SimpleNamespace

import pytest

from door.ways import stream
from engine.limits import Limits
from engine.service.logins import Logins, neighbourhood
from screens.menu import MainMenu
from screens.session import throttle
from tests.support.caller import PASSWORD
from tests.support.junk import JUNK, NAMED_TERMINAL
from tests.support.world import account, eventually

STRICT = {"exempt_addresses": []}


@pytest.mark.parametrize(
    ("limits", "words"),
    [({"connections": 2}, "BUSY"), ({"connections_per_address": 2, **STRICT}, "YOUR ADDRESS")],
)
async def test_past_a_connection_limit_comes_a_refusal_until_someone_leaves(world, limits, words):
    await world.start(limits=limits)
    first, _ = await world.call("Drip"), await world.call("Drop")
    await (await world.connect()).see(words)
    first.type("q")
    await first.hung_up_on()
    await world.call("Spill")


async def test_loopback_is_exempt_by_default(world):
    await world.start(limits={"connections_per_address": 1, "signups_per_hour": 1})
    for name in ("Drip", "Drop"):
        await (await world.connect()).sign_up(name)


def test_addresses_count_by_host_or_ipv6_network():
    sources = ["192.0.2.7", "::ffff:192.0.2.7", "2001:db8::1", "2001:db8::2", "::ffff:127.0.0.1", "::1"]
    assert [neighbourhood(source, Limits()) for source in sources] == ["192.0.2.7"] * 2 + [
        "2001:db8::/64"
    ] * 2 + [None] * 2


async def test_sign_ups_are_limited_but_logins_go_on(world):
    await world.start(limits={"signups_per_hour": 1, **STRICT})
    await (await world.connect()).sign_up("Drip")
    caller = await world.connect()
    await caller.press("Drop\r", "Too many new accounts")
    await caller.log_in("Drip")


async def test_the_time_to_log_in_runs_out(world):
    await world.start(limits={"login_seconds": 1})
    await (await world.connect()).see("took too long")


async def test_idleness_ends_a_call_after_a_warning(world):
    await world.start(limits={"idle_minutes": 0.08})
    idler = await world.call("Drip")
    await idler.see("still there")
    await idler.press("s", "Pawns: 32", "Type a jump")
    await idler.see("idle too long")
    await idler.hung_up_on()


async def test_wrong_passwords_end_the_call_but_never_lock_the_owner_out(world):
    await world.start(limits={"password_tries": 3, "password_delay_seconds": 0.3})
    account(world.store, "Drip")
    guesser = await world.connect()
    await guesser.press("Drip\ra\rb\rc\r", "short wait")
    await guesser.press(f"{PASSWORD}\r", "Too many wrong")
    await world.call("Drip")


async def test_guessing_the_old_password_in_settings_meets_the_same_limits(world):
    await world.start(limits={"password_tries": 3, "password_delay_seconds": 0.3})
    guesser = await world.call("Drip")
    await guesser.press("cpa\r\rpb\rc\r", "short wait")
    await guesser.see("Too many wrong")


def test_the_wait_grows_for_the_guesser_alone():
    logins, waits = Logins(Limits()), []
    for _ in range(9):
        waits.append(logins.delay("192.0.2.7", "owner"))
        logins.count_mistake("192.0.2.7", "owner")
        logins.count_mistake("127.0.0.1", "other")
    assert waits == [0, 0, 1, 2, 4, 8, 16, 30, 30]
    assert logins.delay("192.0.2.8", "owner") == logins.delay("127.0.0.1", "owner") == 0


async def test_long_lines_and_odd_windows_are_bounded(world):
    caller = await world.connect("utf8")
    await caller.press("x" * 300, "limit is 50 characters")
    await caller.press("\r", "up to 20 characters")
    await caller.press("\x15", "Name:")
    caller.terminal.strict = False
    for size in (b"\xfe\xfe\xfe\xfe", b"\0\1\0\1", b"\0\0\0\0"):
        before = len(caller.received)
        caller.send(b"\xff\xfa\x1f" + size + b"\xff\xf0")
        await caller.until(lambda before=before: b"Name:" in caller.received[before:])
        assert len(caller.received) - before < 10_000


async def test_a_first_byte_that_looks_like_tls_is_only_a_byte(world):
    caller = await world.connect()
    caller.send(b"\x16")
    await caller.sign_up("Drip")


@pytest.mark.parametrize("junk", JUNK)
async def test_a_megabyte_of_junk_spoils_no_call_and_leaves_nothing(world, junk):
    await world.start(limits={"input_kb_per_minute": 16})
    tasks, other = len(asyncio.all_tasks()), await world.call("Drip")
    _, writer = await asyncio.open_connection("127.0.0.1", world.server.ports["telnet"])
    writer.write(NAMED_TERMINAL + JUNK[junk])
    await other.press("sd2d4\r", "Pawns: 31")
    await other.hang_up()
    writer.transport.abort()
    await world.nothing_is_left(tasks)


async def test_past_the_input_limit_a_caller_is_told_and_let_go(world):
    await world.start(limits={"input_kb_per_minute": 16})
    caller = await world.call("Drip")
    caller.send(b"z" * 16 * 1024)
    await caller.see("Too much input")
    await caller.hung_up_on()


def test_floods_share_one_lane_and_typing_ahead_stays_out_of_it(monkeypatch):
    monkeypatch.setattr(throttle, "time", SimpleNamespace(perf_counter=lambda: now))
    lane, now, worked = throttle.FloodQueue(), 0.0, 0.0
    floods = {throttle.Throttle(lane): 0.0 for _ in range(5)}  # each with when it may go on
    while now < 60:
        flood = min(floods, key=floods.get)
        now, worked = max(now, floods[flood]) + 0.005, worked + 0.005
        floods[flood] = now + flood.rest_after(0.005, now)
    assert 0.2 < worked / now < 0.26
    typist = throttle.Throttle(lane)
    assert not any(typist.rest_after(0.0003, now) for _ in range(20))


@pytest.mark.parametrize(("pause", "rest"), [(0, 0.16), (0.1, 0.06), (0.5, 0)])
def test_a_pause_after_a_slow_screen_counts_as_its_rest(monkeypatch, pause, rest):
    monkeypatch.setattr(throttle, "time", SimpleNamespace(perf_counter=lambda: 100 + pause))
    assert throttle.Throttle(throttle.FloodQueue()).rest_after(0.04, 100) == pytest.approx(rest, abs=0.001)


@pytest.mark.parametrize("hangs_up", [True, False])
async def test_a_caller_who_never_reads_is_let_go(world, monkeypatch, hangs_up):
    monkeypatch.setattr(stream, "STALLED_SECONDS", 60 if hangs_up else 0.2)
    await world.start()
    tasks = len(asyncio.all_tasks())
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", world.server.ports["telnet"]))
        deaf.sendall(NAMED_TERMINAL + b"\x0c" * 4000)
        await eventually(lambda: world.server._calls)
        transport = next(iter(world.server._calls)).line.transport
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1024)
        await eventually(lambda: transport.get_write_buffer_size() > 60_000 or transport.is_closing())
        transport = None
        if hangs_up:
            deaf.close()
        await world.nothing_is_left(tasks)


async def test_an_error_ends_one_call_politely_and_is_logged(world, monkeypatch, caplog):
    world.expects_crash = True
    unlucky, other = await world.call("Drip"), await world.call("Drop")
    monkeypatch.setattr(MainMenu, "press", lambda *_: 1 / 0)
    await unlucky.press("z", "something went wrong")
    await unlucky.hung_up_on()
    await other.press("s", "Pawns: 32")
    assert "ZeroDivisionError" in caplog.text and b"\x1b[?1000l" in unlucky.received[-30:]
