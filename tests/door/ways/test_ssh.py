"""SSH as callers meet it, through the real OpenSSH client."""

import asyncio
import logging
import os
import re
import socket
import subprocess
import tempfile

import pytest
from msgspec.structs import replace

from engine.passwords import hash_password
from tests.support.caller import PASSWORD
from tests.support.processes import exit_code
from tests.support.ssh import OpenSsh, described, need, new_key, start_with_ssh
from tests.support.world import START, account, eventually, free_port, new_game


@pytest.fixture
async def start(world):
    clients = []

    async def start(**settings):
        need("ssh")
        await start_with_ssh(world, **settings)
        clients.append(OpenSsh(world.folder, world.store, world.server.ports["ssh"]))
        return clients[-1]

    yield start
    for client in clients:
        client.close()


@pytest.fixture
async def ssh(start):
    return await start()


def give_key(world, name):
    key = new_key()
    world.store.ssh_keys.remember(account(world.store, name).id, described(key), START)
    return key


async def errors_of(caller):
    await exit_code(caller.process)
    return caller.process.stderr.read().decode()


async def test_a_caller_without_a_key_signs_up_plays_and_leaves(world, ssh, caplog):
    caplog.set_level(logging.INFO, "flutdoor")
    caller = world.keep(await ssh.call())
    await caller.sign_up("Żółw")
    assert not caller.shows("SSH key")
    await caller.press("s", "Pawns: 32")
    await caller.press("d2d4\r", "Pawns: 31")
    await caller.press("q", "Main menu")
    await caller.press("q", "Goodbye")
    assert await errors_of(caller) == "Connection to 127.0.0.1 closed.\r\n"
    assert caller.process.returncode == 0
    assert re.search(r"Żółw@net by ssh from 127.0.0.1 on utf8, \d+ s, bye", caplog.text)


async def test_callers_by_ssh_and_telnet_play_one_game(world, ssh):
    new_game(world.store, "Drip", "Drop")
    drip = world.keep(await ssh.call(keys=[give_key(world, "Drip")]))
    drop = await world.call("Drop")
    await drip.see("Main menu")
    await drip.press("x", "Your turn")
    drip.type("b2\r")
    await eventually(lambda: len(world.store.games.get(1).moves) == 1)
    await drop.see("Drip")
    await drop.press("x", "Your turn")
    drop.type("a1\r")
    await eventually(lambda: len(world.store.games.get(1).moves) == 2)
    await drip.see("Your turn")


async def test_a_key_is_added_after_one_login_and_removed_again(world, ssh):
    key = new_key()
    first = world.keep(await ssh.call(keys=[key]))
    await first.sign_up("Drip")
    await first.see("press C, then K")
    await first.press("ck", key.get_fingerprint(), "None yet")
    await first.press("a", "Added")

    second = world.keep(await ssh.call(keys=[key]))
    await second.see("Main menu", "Drip")
    assert b"Name:" not in second.received and not second.shows("press C, then K")
    await second.press("ck", key.get_fingerprint(), "this call")
    await second.press("\r", "Remove the key")
    await second.press("y", "Removed")

    await world.keep(await ssh.call(keys=[key])).see("Name:")


@pytest.mark.parametrize("strangers", [1, 12])
async def test_a_remembered_key_is_found_behind_others(world, ssh, strangers):
    keys = [*(new_key() for _ in range(strangers)), give_key(world, "Drip")]
    await world.keep(await ssh.call(keys=keys)).see("Main menu", "Drip")


async def test_of_several_new_keys_the_first_is_offered_even_with_no_other_method(world, ssh):
    keys = [new_key(), new_key(), new_key()]
    caller = world.keep(await ssh.call("-oPreferredAuthentications=publickey", "-oBatchMode=yes", keys=keys))
    await caller.sign_up("Drip")
    await caller.press("ck", keys[0].get_fingerprint())


async def test_a_public_key_alone_logs_nobody_in(world, ssh):
    public = world.folder / "only.pub"
    public.touch(0o600)
    public.write_bytes(give_key(world, "Drip").export_public_key())
    caller = world.keep(await ssh.call("-i", public))
    await caller.sign_up("Mallory")
    await caller.press("c", "Password")
    assert not caller.shows("SSH keys")


async def test_a_key_follows_its_account(world, ssh):
    key = give_key(world, "Drip")
    users, user = world.store.users, account(world.store, "Drip")
    users.rename(user.id, "Torrent")
    await world.keep(await ssh.call(keys=[key])).see("Main menu", "Torrent")
    users.update(user.id, lambda user: replace(user, banned=True))
    banned = world.keep(await ssh.call(keys=[key]))
    await banned.see("The sysop has closed this account.")
    assert b"Main menu" not in banned.received
    world.store.delete_account(user.id, START)
    newcomer = await world.keep(await ssh.call(keys=[key])).sign_up("Torrent")
    await newcomer.press("cka", "Added")


async def test_after_a_password_reset_a_caller_who_is_still_on_cannot_add_a_key(world, ssh):
    user = account(world.store, "Drip")
    caller = await world.keep(await ssh.call(keys=[new_key()])).log_in("Drip")
    await caller.press("ck", "None yet")
    world.store.users.update(user.id, lambda user: replace(user, password=hash_password("reset")))
    await caller.press("a", "Password:")
    await caller.press(f"{PASSWORD}\r", "Wrong password")
    assert world.store.users.get(user.id).ssh_keys == ()
    await caller.press("reset\r", "Added")


async def test_the_pty_gives_the_size_and_follows_the_window(world, ssh):
    def width():
        return max(len(line.rstrip()) for line in caller.terminal.lines)

    caller = await world.keep(await ssh.call(size=(40, 24))).sign_up("Drip")
    assert caller.terminal.lines[0].rstrip().endswith("Drip") and width() <= 40
    caller.resize((120, 30))
    await caller.until(lambda: len(caller.terminal.lines[0].rstrip()) > 110)


@pytest.mark.parametrize(
    ("kind", "name", "size"),
    [("ansi", "syncterm", (80, 24)), ("ansi", "vt100", (80, 24)), ("utf8", "xterm", (0, 0))],
)
async def test_the_terminal_is_found_by_its_name_or_by_the_probe(world, ssh, kind, name, size):
    caller = await world.keep(await ssh.call(kind=kind, terminal_name=name, size=size)).sign_up("Drip")
    assert len(caller.terminal.lines[0].rstrip()) > 70
    await caller.press("c", {"ansi": "ANSI", "utf8": "UTF-8"}[kind])


async def test_without_a_pty_the_layout_is_plain(ssh):
    code, output, _ = await ssh.run("-T", typed=f"Drip\n{PASSWORD}\n{PASSWORD}\nq".encode())
    assert code == 0 and "Main menu" in output and "Goodbye" in output and "\x1b" not in output


@pytest.mark.parametrize(
    "options",
    [
        ["-oHostKeyAlgorithms=rsa-sha2-256", "-caes256-ctr", "-mhmac-sha2-256"],
        ["-oKexAlgorithms=diffie-hellman-group14-sha256"],
        ["-oKexAlgorithms=ecdh-sha2-nistp256", "-caes128-gcm@openssh.com"],
    ],
)
async def test_older_algorithms_work(world, ssh, options):
    await world.keep(await ssh.call(*options)).see("Name:")


# Refusals. Each forwarding aims at a port of the test's own, which must stay untouched.


@pytest.fixture
def target():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"127.0.0.1:{listener.getsockname()[1]}"
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


async def test_a_command_is_refused(ssh):
    code, output, errors = await ssh.run(after=["true"])
    assert (code, output) == (255, "") and "exec request failed" in errors


async def test_sftp_is_refused(ssh):
    need("sftp")
    code, _, errors = await ssh.run(program="sftp")
    assert code != 0 and "subsystem request failed" in errors


async def test_forwarding_from_the_client_is_refused(ssh, target):
    code, _, errors = await ssh.run("-W", target)
    assert code == 255 and "open failed" in errors


async def test_forwarding_to_the_client_is_refused(world, ssh, target):
    for listener in (free_port(), world.folder / "socket"):
        code, _, errors = await ssh.run("-N", "-oExitOnForwardFailure=yes", "-R", f"{listener}:{target}")
        assert code == 255 and "remote port forwarding failed" in errors


async def test_x11_forwarding_is_refused(ssh):
    ssh.environment["DISPLAY"] = ":987"
    _, output, errors = await ssh.run("-Y", "-oXAuthLocation=/nonexistent")
    assert "X11 forwarding request failed" in errors and "Name:" in output


async def test_an_agent_serves_for_the_login_and_is_not_forwarded(world, ssh, caplog):
    """OpenSSH asks for no answer to that request, so the library's log has to tell."""
    need("ssh-agent")
    caplog.set_level(logging.INFO, "asyncssh")
    with tempfile.TemporaryDirectory() as short:  # a socket's path may not be long
        ssh.environment["SSH_AUTH_SOCK"] = path = f"{short}/agent"
        ssh.start(["ssh-agent", "-D", "-a", path], stdout=subprocess.DEVNULL)
        await eventually(lambda: os.path.exists(path))
        files = [ssh.key_file(key) for key in (new_key(), give_key(world, "Drip"))]
        assert await exit_code(ssh.start(["ssh-add", "-q", *files])) == 0
        await world.keep(await ssh.call("-A", f"-oIdentityAgent={path}")).see("Main menu")
    assert "Agent forwarding request denied" in caplog.text


# The server's limits and messages.


@pytest.mark.parametrize(
    ("limits", "words"),
    [
        ({"connections": 1}, "ALL LINES ARE BUSY"),
        ({"connections_per_address": 1, "exempt_addresses": []}, "TOO MANY CALLS FROM YOUR ADDRESS"),
    ],
)
async def test_a_caller_whom_the_limits_keep_out_can_read_why(world, start, limits, words):
    ssh = await start(limits=limits)
    await (await world.connect()).see("Name:")
    code, _, errors = await ssh.run()
    assert code == 255 and words in errors


async def test_a_client_that_opens_no_session_is_dropped_in_time(start, caplog):
    caplog.set_level(logging.INFO, "flutdoor")
    ssh = await start(limits={"login_seconds": 2})
    code, _, errors = await ssh.run("-N")
    assert code == 255 and "THAT TOOK TOO LONG" in errors
    assert re.search(r"nobody by ssh from 127.0.0.1, \d+ s, login", caplog.text)


async def test_a_shutdown_is_told_in_a_call_and_before_one(world, ssh, caplog):
    caplog.set_level(logging.INFO, "asyncssh")
    early = asyncio.create_task(ssh.run("-N", "-l", "early"))
    caller = await world.keep(await ssh.call()).sign_up("Drip")
    await eventually(lambda: "Auth for user early succeeded" in caplog.text)
    await world.stop()
    await caller.see("The server is shutting down")
    assert await exit_code(caller.process) == 0
    assert "THE SERVER IS SHUTTING DOWN" in (await early)[2]


async def test_too_much_input_ends_the_call(start):
    ssh = await start(limits={"input_kb_per_minute": 16})
    _, output, _ = await ssh.run("-T", typed=b"\x00" * 30_000)
    assert "Too much input" in output
