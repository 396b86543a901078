"""Invitations, and what sysops are told."""

import asyncio
import socket

import pytest

from door.arguments import parse_arguments
from door.commands import admin, check, leave
from door.ways.link import protocol
from door.ways.link.invitation import Invitation, read_address, read_invitation
from door.ways.link.ports import LinkPorts
from engine.club.identity import HostIdentity
from engine.errors import BadInput
from engine.store import backup
from tests.support.world import START, eventually, free_port

EXAMPLE = Invitation("north", "bbs.example.org", 2324, "ab" * 20, "cd" * 16)
COMMANDS = {"admin": admin, "check": check, "leave": leave}


async def run(*words):
    return await asyncio.to_thread(COMMANDS[words[0]].run, parse_arguments(list(map(str, words))))


@pytest.mark.parametrize("host", ["bbs.example.org", "192.0.2.7", "2001:db8::7"])
def test_an_invitation_reads_as_mail_and_chat_leave_it(host):
    invitation = EXAMPLE._replace(host=host)
    line = invitation.as_line()
    for pasted in (line, f' "{line}"\r\n', f"<{line}>.", line.upper(), f"{line[:50]}\r\n  {line[50:]}"):
        assert read_invitation(pasted) == invitation


def test_any_slip_in_an_invitation_is_noticed_and_never_quoted():
    line = EXAMPLE.as_line()
    for at in range(len("flutdoor1:"), len(line)):
        other = "3" if line[at] != "3" else "4"
        for slipped in (line[:at], line[:at] + line[at + 1 :], line[:at] + other + line[at + 1 :]):
            with pytest.raises(
                BadInput, match=r"^the invitation is mistyped or cut off; paste the whole line again$"
            ):
                read_invitation(slipped)
    with pytest.raises(BadInput, match="from a newer flutdoor"):
        read_invitation(line.replace("flutdoor1", "flutdoor2"))
    with pytest.raises(BadInput, match="not an invitation"):
        read_invitation("hello")


def test_an_address_needs_a_host_that_others_can_call_and_a_port():
    assert read_address("[2001:DB8::7]:2324") == ("2001:db8::7", 2324)
    for text in (
        "example.org",
        "example.org:0",
        "example.org:70000",
        ":23",
        "a b:23",
        "x;y:23",
        "0.0.0.0:23",
    ):
        with pytest.raises(BadInput, match="--address"):
            read_address(text)


async def test_each_way_that_joining_fails_has_its_own_words(league, monkeypatch):
    await league.start()
    board, other = league.board("north"), league.board("other")

    async def fails(invitation, words, who=board):
        with pytest.raises(BadInput, match=words):
            await who.join(invitation.as_line())
        assert not (who.data / "link/member.json").exists()

    replaced = league.invitation("north")
    withdrawn = league.invitation("south")
    league.world.store.links.unlink("south")
    good = league.invitation("north")
    await fails(replaced, "withdrawn this invitation, or replaced it")
    await fails(withdrawn, "withdrawn this invitation")
    await fails(good._replace(tag="south"), "withdrawn this invitation")
    await fails(good._replace(pin="00" * 20), "another certificate")
    await fails(good._replace(port=free_port()), r"does not answer \(connection refused\)")
    await fails(good._replace(port=league.world.server.ports["telnet"]), "not a flutdoor hub")
    for hello_speaks, words in ((0, "too new for this flutdoor; upgrade this"), (2, "too old for this")):
        with monkeypatch.context() as patch:
            patch.setattr("door.ways.link.hub_connection.Hello", speaking(hello_speaks))
            await fails(good, words)

    await board.join(good.as_line())
    (board.data / "link/member.json").unlink()  # as if the hub's answer had been lost
    await board.join(good.as_line())
    await fails(good, "has been used", who=other)
    with pytest.raises(BadInput, match="run flutdoor leave first"):
        await board.join(good._replace(pin="00" * 20).as_line())


def speaking(version):
    return lambda _, *rest: protocol.Hello(version, *rest)


async def test_invite_says_what_stands_between_the_other_board_and_the_hub(world, capsys, monkeypatch):
    async def notes(tag, address):
        await run("admin", "invite", tag, "--address", address, "--data", world.data)
        printed = capsys.readouterr()
        assert read_invitation(printed.out).tag == tag.lower()
        return printed.err

    port = free_port()
    world.store.users.admit(HostIdentity("north", "Drip"), START)
    told = await notes("North", f"bbs.example.org:{port}")
    assert f"No server is running. Start flutdoor serve, which will open port {port}" in told
    assert "only this machine can reach the server" in told
    assert "speaks for the accounts name@north, of which there are 1" in told

    await world.start()
    world.service.store.presence.announce_server()
    ports = LinkPorts(world.config, world.service, world.server.open)
    await ports.start()
    assert world.server.ports["link"] == port
    monkeypatch.setattr(admin.links, "_SECONDS_FOR_THE_SERVER", 1.0)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"localhost:{taken.getsockname()[1]}"
        assert "is already in use" in await notes("south", address)
    told = await notes("south", address)
    assert "it needs no restart" in told and "earlier invitation for south no longer works" in told
    await ports.close()

    for tag in ("net", "hub", "far too long", "nörd"):
        with pytest.raises(BadInput, match="1-8 letters or digits"):
            await notes(tag, address)


async def test_a_server_that_has_invited_nobody_opens_no_port_and_makes_no_key(world):
    await world.start()
    ports = LinkPorts(world.config, world.service, world.server.open)
    await ports.start()
    await ports.close()
    assert list(world.server.ports) == ["telnet"] and not (world.data / "link").exists()


async def test_check_tests_the_link_and_leave_gives_the_board_its_own_back(league, capsys):
    board = await league.member("north")
    bulletins = board.data / "bulletins"
    assert "north has joined" in (bulletins / "league.txt").read_text()
    assert (bulletins / "local-scores.txt").exists()
    assert await run("check", "--data", board.data) == 0
    assert f"north at the hub 127.0.0.1:{league.port} (flutdoor " in capsys.readouterr().out
    with pytest.raises(BadInput, match="member of a hub, so it cannot be one"):
        await run("admin", "invite", "x", "--address", "localhost:1", "--data", board.data)

    await run("leave", "--data", board.data)
    assert league.world.store.links.all().boards["north"].ended == "left"
    assert {path.stem for path in bulletins.iterdir()} == {"scores", "news"}
    assert "Welcome, north" not in (bulletins / "news.txt").read_text()
    assert list((board.data / "link").iterdir()) == []

    await board.join(league.invitation("north").as_line())
    await run("admin", "unlink", "north", "--yes", "--data", league.world.data)
    assert await run("check", "--data", board.data) == 1
    assert "has unlinked this board" in capsys.readouterr().out


async def test_a_hubs_backup_holds_its_links_and_certificate(league):
    board = await league.member("north")
    store = league.world.store
    files = backup.snapshot(store.folder)
    (store.folder.root / "link/hub.pem").unlink()
    await league.board("south").join(await invitation_once_taken_up(league))
    assert await run("check", "--data", board.data) == 1
    store.restore(files)
    await eventually(lambda: league.certificate_in_use() == files["link/hub.pem"])
    assert await run("check", "--data", board.data) == 0


async def invitation_once_taken_up(league):
    line = league.invitation("south").as_line()
    made = (league.world.data / "link/hub.pem").read_bytes()
    await eventually(lambda: league.certificate_in_use() == made)
    return line
