"""What a hub does not take from a member, and a member not from its hub."""

import asyncio
import ssl
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as some
from msgspec.structs import replace

from door.ways.host_call import HostCall
from door.ways.link import protocol
from door.ways.link.cache import Cache
from door.ways.link.hub_connection import HubConnection, hello_from
from door.ways.link.protocol import FrameReader, Garbled, Play, Report, frame
from door.ways.link.troubles import Trouble
from engine.club.identity import HostIdentity
from tests.support.host_parsers import codes_in
from tests.support.world import account, eventually


@pytest.fixture
async def connect():
    """As a member's door does, but with whatever the test wants to say."""
    connections = []

    def connect_and_see_menu(member, name, realm, id):
        call = HostCall(identity=HostIdentity(realm, name))
        connection, _ = HubConnection.open(member, hello_from(member, Play(id or name, call)), 30)
        connections.append(connection)
        read_until(connection, b"Main menu")
        return connection

    yield lambda member, name, realm="bbs", id=None: asyncio.to_thread(
        connect_and_see_menu, member, name, realm, id
    )
    for connection in connections:
        connection.close()


def read_until(connection, wanted):
    while True:
        content = connection.receive()
        if content == wanted or (
            isinstance(content, bytes) and isinstance(wanted, bytes) and wanted in content
        ):
            return


async def refusal(attempt):
    with pytest.raises(Trouble) as caught:
        await attempt
    return caught.value.reason


async def test_a_member_speaks_only_for_its_own_callers(league, connect):
    north, south = (await league.member("north")).membership, (await league.member("south")).membership
    store = league.world.store
    account(store, "Drip")
    await connect(south, "Drop", id="same")
    await connect(north, "Drip", realm="net")
    await connect(north, "Drop", realm="south", id="same")
    assert {user.person.address for user in store.users.all()} == {
        "Drip@net",
        "Drop@south",
        "Drip@north",
        "Drop@north",
    }
    assert await refusal(connect(replace(north, tag="south"), "Dew")) == "unlinked"
    assert await refusal(connect(replace(north, secret=""), "Dew")) == "unlinked"
    assert await refusal(connect(north, "\u200b")) == "no_name"
    league.invitation("east")
    assert await refusal(connect(replace(north, tag="east", secret=""), "Dew")) == "unlinked"


async def test_each_board_has_its_own_share(league, connect):
    await league.start(
        limits={"calls_per_board": 2, "board_signups_per_hour": 2, "connections_per_address": 1}
    )
    north, south = (await league.member("north")).membership, (await league.member("south")).membership
    first = await connect(north, "Drip")
    await connect(north, "Drop")
    assert await refusal(connect(north, "Drip", id="again")) == "busy"
    await connect(south, "Dew")
    first.send(protocol.HangUp())
    await asyncio.to_thread(read_until, first, protocol.End("exit"))
    first.close()
    await eventually(lambda: len(league.world.server._tasks) == 2)
    assert await refusal(connect(north, "Newcomer")) == "busy"
    await connect(north, "Drip", id="again")


async def test_a_flood_ends_a_linked_call_like_any_other(league, connect):
    await league.start(limits={"input_kb_per_minute": 4})
    connection = await connect((await league.member("north")).membership, "Drip")
    for _ in range(20):
        connection.send(b"\x00" * 256)
    await asyncio.to_thread(read_until, connection, b"Too much input")


@pytest.mark.parametrize(
    "junk", [b"GET / HTTP/1.1\r\n\r\n", b"\1\xff\xff\xff", b"\1\0\0\2{]", frame(b"keys")]
)
async def test_junk_in_place_of_a_hello_is_hung_up_on(league, junk):
    await league.start()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    reader, writer = await asyncio.open_connection("127.0.0.1", league.port, ssl=context)
    writer.write(junk)
    with suppress(ConnectionResetError):
        assert await asyncio.wait_for(reader.read(), 5) == b""
    writer.close()


@given(some.lists(some.binary(min_size=1) | some.just(protocol.Ping())), some.integers(1, 9))
def test_frames_arrive_whole_however_they_are_cut(contents, step):
    unknown = b'{"type": "news of tomorrow"}'
    data = b"\1\0\0%c%b" % (len(unknown), unknown) + b"".join(map(frame, contents))
    reader = FrameReader(protocol.FROM_MEMBER, protocol.LONGEST_FROM_MEMBER)
    assert [one for at in range(0, len(data), step) for one in reader.feed(data[at : at + step])] == contents


def test_a_frame_past_the_limit_is_refused_by_its_header():
    with pytest.raises(Garbled):
        FrameReader(protocol.FROM_MEMBER, 100).feed(frame(bytes(101))[:4])


def test_a_report_writes_only_known_bulletins_and_no_host_code(tmp_path):
    data = tmp_path / "data"
    codes = b"@HANGUP@ |CL %UN \x01h \x1b[6n \x1b[1mbold\r\n"
    names = ("../../outside", "../link/member.json", str(tmp_path / "absolute"), "logon.sh", "news.ans")
    bulletins = dict.fromkeys(names, codes) | {"scores.ans": bytes(100_000)}
    caller = HostIdentity("bbs", "../Drip")
    cache = Cache(str(data))
    cache.keep(Report("one\r\ntwo\x1b[2J" + "x" * 9000, "../stamp\n", bulletins), caller)
    written = {path.relative_to(data) for path in tmp_path.rglob("*") if path.is_file()}
    assert {path.as_posix() for path in written if path.parent.name != "link-cache"} == {"bulletins/news.ans"}
    content = (data / "bulletins/news.ans").read_bytes()
    assert (
        codes_in(codes) and not codes_in(content) and b"\x1b[6n" not in content and b"\x1b[1mbold" in content
    )
    assert cache.status(caller).startswith("one two[2Jx") and len(cache.status(caller)) <= 300


def test_the_cache_waits_a_moment_for_whoever_reads_its_file(tmp_path, monkeypatch):
    """Windows replaces no file that is open."""
    cache, caller = Cache(str(tmp_path)), HostIdentity("bbs", "Drip")
    cache.keep(Report("old"), caller)
    (kept,) = (tmp_path / "link-cache").iterdir()
    with open(kept) as file:
        monkeypatch.setattr("time.sleep", lambda _: file.close())
        cache.keep(Report("new"), caller)
    assert cache.status(caller) == "new"
