import asyncio
import random
import socket
import struct
from select import select

import pytest
from hypothesis import given
from hypothesis import strategies as st

from door.config import RLoginHost
from door.ways.rlogin import parse_greeting, vouched_caller
from engine.errors import BadInput
from engine.text import printable
from engine.time import system_clock
from screens.terminal.ansifile import parse_art
from tests.support.processes import door32
from tests.support.world import eventually, free_port

NORTH, SOUTH = "the north secret", "the south secret"
HOSTS = [{"tag": "North", "secret": NORTH}, {"tag": "south", "secret": SOUTH}]


async def rlogin(world, first, second, terminal="ansi-bbs/38400", kind="ansi", **options):
    if not world.server:
        await world.start(real_time=True, rlogin={"port": free_port(), "hosts": HOSTS}, **options)
    caller = await world.connect(kind, way="rlogin", telnet=False)
    caller.terminal.strict = False  # the answer to a greeting is a NUL
    caller.send(f"\0{first}\0{second}\0{terminal}\0".encode())
    return caller


async def test_it_is_off_until_configured(world):
    await world.start()
    assert list(world.server.ports) == ["telnet"]


@pytest.mark.parametrize(
    "names",
    [
        (NORTH, "[NORTH]Drip"),
        (NORTH, "Drip"),
        ("Drip", NORTH),
        ("unixuser", f"Drip:{NORTH}"),
        ("Drip", f"{NORTH}:Drip"),
    ],
)
async def test_a_hosts_caller_is_let_in_under_its_tag(world, names):
    caller = await rlogin(world, *names)
    await caller.see("Main menu")
    assert caller.received[0] == 0 and [user.person.address for user in world.store.users.all()] == [
        "Drip@north"
    ]


async def test_a_host_cannot_speak_for_another_and_a_whole_board_may_call_at_once(world):
    limits = {"exempt_addresses": [], "connections_per_address": 1}
    for secret, name in ((SOUTH, "Drip"), (NORTH, "[south]Drip"), (NORTH, "Drip@south")):
        await (await rlogin(world, secret, name, limits=limits)).see("Main menu")
    assert sorted(user.realm for user in world.store.users.all()) == ["north", "north", "south"]


@pytest.mark.parametrize(
    "names", [("the wrong secret", "Drip"), ("", "Drip"), (NORTH, ""), (NORTH, NORTH), ("x" * 600, "")]
)
async def test_a_wrong_secret_gets_nothing(world, caplog, names):
    caller = await rlogin(world, *names)
    await caller.hung_up_on()
    assert caller.received == b"" and not list(world.store.users.all())
    assert NORTH not in caplog.text and "the wrong" not in caplog.text


async def test_a_window_size_report_resizes_and_types_nothing(world):
    caller = await rlogin(world, NORTH, "Drip", "xterm/38400", "utf8")
    await caller.see("Main menu")
    caller.terminal.resize((ord("q"), 30))
    for byte in b"\xff\xffss" + struct.pack("!4H", 30, ord("q"), 0, 0):
        caller.send(bytes((byte,)))
        await caller.quiet(0.01)
    await caller.until(lambda: "Q Quit" in caller.terminal.lines[29])


@given(
    st.lists(st.one_of(st.binary(), st.sampled_from([b"\0", NORTH.encode(), b"\x1b[2J", b":"])), max_size=12)
)
def test_any_greeting_is_refused_or_names_a_caller_who_can_be_shown(parts):
    data = b"\0" + b"".join(parts)
    try:
        parsed = parse_greeting(data)
    except BadInput:
        assert len(data) >= 512
        return
    assert bool(parsed) == (data[:512].count(0) >= 4)
    if parsed and (caller := vouched_caller(parsed, [RLoginHost("north", NORTH)])):
        assert NORTH.encode() in data
        assert printable(caller.alias)


@pytest.mark.parametrize(
    "alias", ["Bºb", "Strauß", "Ku\u0308bel", "Pail  Rider", "Bob\xa0", "B\u200bob", "B\x1bob", "[ſouth]Bob"]
)
def test_the_alias_is_handed_on_as_the_host_wrote_it(alias):
    greeting = parse_greeting(f"\0{SOUTH}\0{alias} \0ansi\0".encode())
    assert vouched_caller(greeting, [RLoginHost("south", SOUTH)]).alias == alias


@pytest.mark.parametrize("field", ["Drip:a:secret:with colons", "a:secret:with colons:Drip"])
def test_a_secret_may_have_colons(field):
    greeting = parse_greeting(f"\0\0{field}\0ansi\0".encode())
    assert vouched_caller(greeting, [RLoginHost("south", "a:secret:with colons")]).alias == "Drip"


async def test_a_full_server_refuses_as_rlogin_does(world):
    await (await rlogin(world, NORTH, "Drip", limits={"connections": 1})).see("Main menu")
    reader, writer = await asyncio.open_connection("127.0.0.1", world.server.ports["rlogin"])
    assert await reader.read() == b"\1\r\nALL LINES ARE BUSY. CALL LATER.\r\n"
    writer.close()


async def test_a_guesser_must_wait_and_gets_no_try_by_hanging_up(world):
    for _ in range(2):
        await (await rlogin(world, "the wrong secret", "Drip")).hung_up_on()
    reader, writer = await asyncio.open_connection("127.0.0.1", world.server.ports["rlogin"])
    writer.write(f"\0{NORTH}\0Drip\0ansi\0".encode())
    writer.write_eof()
    assert await reader.read() == b""
    writer.close()
    await (await rlogin(world, NORTH, "Drip")).see("Main menu")


def as_the_bbs_sees_it(fact):
    return fact.replace("Drip", "Drip@net").replace("@bbs", "")


async def test_telnet_door_rlogin_and_computer_finish_a_game_and_every_report_agrees(world, doors):
    remote = await rlogin(world, NORTH, "Spill")
    door, telnet = await doors.over_pipes(door32(doors.folder, "Drop")), await world.call("Drip")
    await telnet.press("fnx4\ry4\rp4\r4\r", "The game begins when")
    for caller, seated in ((door, "Drop@bbs"), (remote, "Spill@north")):
        await caller.press("f", "Open to join")
        caller.type("1\rj")
        await telnet.see(seated)
    callers, rng = {1: telnet, 2: door, 3: remote}, random.Random(4)
    while not (game := world.store.games.get(1)).result:
        seat = world.store.schedule.awaited(game, system_clock())[0]
        if seat in callers:
            latest = [
                f"poured {move.move}" if game.position.can_pour(move.seat) else "out of moves"
                for move in game.moves[-1:]
                if move.seat != seat
            ]
            await callers[seat].see("Your turn", *latest)
            callers[seat].type(f"{rng.choice(game.position.legal_pours(seat))}\r")
        await eventually(lambda: len(world.store.games.get(1).moves) > len(game.moves))

    scores, chains, names = game.result.scores, game.result.chains, ["Drip", "Drop@bbs", "Spill@north"]
    final = ":".join(map(str, sorted(scores, reverse=True)[:2]))
    ratings = [1500 + 8 * sum((own > other) - (own < other) for other in scores[:3]) for own in scores[:3]]
    table = [
        f"{name} {rating} {int(seat in game.result.winners)}/1"
        for seat, (name, rating) in enumerate(zip(names, ratings, strict=True), 1)
    ]
    feats = [f"{name} {chain}" for name, chain in zip(names, chains, strict=False) if chain > 1]
    for caller, rating in zip(callers.values(), ratings, strict=True):
        await caller.see("end of game 1", final, f"1500 > {rating}")
    await telnet.press("qqr", *table)
    await telnet.press("qn", "(game 1)", final, *names)
    await telnet.press("qa", "In the lead", str(max(ratings)), *feats)
    await door.press("qqr", *map(as_the_bbs_sees_it, table))
    await door.press("qn", "(game 1)", final, *map(as_the_bbs_sees_it, names))
    await door.press("qa", "In the lead", *map(as_the_bbs_sees_it, feats))

    bulletins = world.data / "bulletins"
    await eventually(lambda: (bulletins / "news.asc").exists())
    for name, facts in (("scores", table + feats), ("news", [final, *names])):
        plain = " ".join((bulletins / f"{name}.txt").read_text("ascii").split())
        art = " ".join(
            " ".join(text for text, _ in parse_art((bulletins / f"{name}.ans").read_bytes())).split()
        )
        assert all(fact in plain and fact in art for fact in map(as_the_bbs_sees_it, facts)), plain


async def test_any_client_is_asked_for_its_size_by_urgent_data(world):
    await world.start(rlogin={"port": free_port(), "hosts": HOSTS})
    with socket.create_connection(("127.0.0.1", world.server.ports["rlogin"])) as client:
        client.sendall(f"\0{NORTH}\0Drip\0syncterm/115200\0".encode())
        await eventually(lambda: select([], [], [client], 0)[2])
        assert client.recv(1, socket.MSG_OOB) == b"\x80" and client.recv(1) == b"\0"
