"""Callers by SSH: the real OpenSSH client, kept from the user's own keys and settings, and the library's."""

import asyncio
import os
import shutil
import signal
import subprocess
from contextlib import asynccontextmanager
from functools import cache

import asyncssh
import pytest

from door.ways.ssh.host_keys import stored_host_keys
from engine.club.accounts import SshKey
from tests.support.caller import PATIENCE, Caller
from tests.support.emulators import EMULATORS
from tests.support.processes import _caller_on
from tests.support.systems import skip_on_windows
from tests.support.world import free_port


def need(program):
    skip_on_windows("these tests drive OpenSSH for Unix, on a pty")
    if not shutil.which(program):
        if os.environ.get("CI") == "true":
            pytest.fail(f"CI must have OpenSSH's {program}")
        pytest.skip(f"OpenSSH's {program} is not installed")


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


def described(key):
    return SshKey("ED25519", key.get_fingerprint())


@cache
def _rsa_key():
    return asyncssh.generate_private_key("ssh-rsa", key_size=2048).export_private_key()


async def start_with_ssh(world, **settings):
    """With an RSA host key that is ready, since making one takes long."""
    folder = world.data / "ssh"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "rsa.key").write_bytes(_rsa_key())
    await world.start(ssh={"port": free_port()}, **settings)


class OpenSsh:
    """Runs the client against one port. It knows the server by the keys in `store`, and by nothing else."""

    def __init__(self, folder, store, port):
        need("ssh")
        self.folder = folder
        self.port = port
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(folder)}
        self._processes = []
        lines = [b"flutdoor " + key.export_public_key() for key in stored_host_keys(store)]
        (folder / "known_hosts").write_bytes(b"".join(lines))

    def key_file(self, key):
        path = self.folder / f"key-{key.get_fingerprint()[-8:].encode().hex()}"
        path.touch(0o600)
        path.write_bytes(key.export_private_key())
        return path

    def command(self, *flags, keys=(), program="ssh", after=()):
        """The first value of an option counts, so `flags` outrank ours."""
        options = [f"IdentityFile={self.key_file(key)}" for key in keys] or ["IdentityFile=none"]
        options += [
            "IdentityAgent=none",
            f"Port={self.port}",
            "HostKeyAlias=flutdoor",
            f"UserKnownHostsFile={self.folder / 'known_hosts'}",
            "GlobalKnownHostsFile=/dev/null",
            "StrictHostKeyChecking=yes",
        ]
        words = [program, "-F", "/dev/null", *flags, *(f"-o{option}" for option in options)]
        return [*map(str, words), "127.0.0.1", *after]

    def start(self, command, terminal_name="xterm", **options):
        environment = {**self.environment, "TERM": terminal_name}
        process = subprocess.Popen(command, env=environment, start_new_session=True, **options)
        self._processes.append(process)
        return process

    async def run(self, *flags, typed=b"", **options):
        """To its end: the exit code, the output and the error output."""
        pipe = subprocess.PIPE
        process = self.start(self.command(*flags, **options), stdin=pipe, stdout=pipe, stderr=pipe)
        output, errors = await asyncio.to_thread(process.communicate, typed, PATIENCE)
        return process.returncode, output.decode(errors="replace"), errors.decode()

    async def call(self, *flags, kind="utf8", size=(80, 24), terminal_name=None, keys=()):
        """On a pty. The caller has its `process`, whose error output is a pipe."""
        master, tty = os.openpty()
        _set_size(master, size)
        name = terminal_name or EMULATORS[kind].reports
        command = self.command(*flags, keys=keys)
        process = self.start(command, name, stdin=tty, stdout=tty, stderr=subprocess.PIPE)
        os.close(tty)
        caller = await _caller_on(master, os.dup(master), kind)
        if all(size):
            caller.terminal.resize(size)

        def resize(size):
            caller.terminal.resize(size)
            _set_size(master, size)
            process.send_signal(signal.SIGWINCH)

        caller.process = process
        caller.resize = resize
        return caller

    def close(self):
        for process in self._processes:
            with process:
                process.kill()


def _set_size(descriptor, size):
    import termios  # Windows has none

    columns, rows = size
    termios.tcsetwinsize(descriptor, (rows, columns))


def library_connection(port, keys=None, **options):
    """For what OpenSSH will not do, and for the gallery, which must run without it."""
    isolated = {"config": None, "known_hosts": None, "agent_path": None, "x509_trusted_certs": None}
    login = {"username": "anyone", "password": "anything", "client_keys": keys}
    return asyncssh.connect("127.0.0.1", port, **login, **isolated, **options)


@asynccontextmanager
async def library_caller(port, kind="utf8", size=None, **options):
    async with library_connection(port, **options) as connection:
        emulator = EMULATORS[kind](*([size] if size else []))
        writer, reader, _ = await connection.open_session(
            term_type=emulator.reports, term_size=(emulator.columns, emulator.rows), encoding=None
        )
        caller = Caller(reader, writer, kind, size, telnet=False)
        caller.connection = connection
        yield caller
        await caller.hang_up()
