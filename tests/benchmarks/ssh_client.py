"""Callers by SSH for the benchmark: the real client to time a key, and a small one for crowds."""

import hashlib
import os
import socket
from contextlib import contextmanager

from asyncssh import constants as ssh
from asyncssh.encryption import get_encryption
from asyncssh.packet import Boolean, Byte, MPInt, SSHPacket, String, UInt32
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

from tests.benchmarks.client import Client

_VERSION = b"SSH-2.0-benchmark"
_CIPHER, _MAC = b"aes256-ctr", b"hmac-sha2-256-etm@openssh.com"  # as OpenSSH chooses from ours
_OFFERS = (b"curve25519-sha256", b"ssh-ed25519", _CIPHER, _CIPHER, _MAC, _MAC, b"none", b"none", b"", b"")
_LENGTH_BYTES, _BLOCK_BYTES, _MAC_BYTES = 4, 16, 32
_MSG_KEX_INIT_ECDH = 30
_CHANNEL = UInt32(0)


@contextmanager
def real_client(openssh):
    """Its input and output are one socket, so the time includes its own work and two more hops."""
    ours, theirs = socket.socketpair()
    ours.settimeout(30)
    with theirs:
        process = openssh.start(openssh.command("-tt", "-q"), stdin=theirs, stdout=theirs)
    with Client(ours) as client, process:
        yield client
        process.kill()


class SshClient(Client):
    """Just enough SSH to hold a terminal session. It does not check the host's key."""

    def __init__(self, connection):
        super().__init__(connection)
        self._unread = b""
        self._sent = self._received = 0  # packets
        self._sending = self._receiving = None  # their ciphers
        self._exchange_keys()
        self._open_terminal()

    def wrap(self, keys):
        return self._packet(ssh.MSG_CHANNEL_DATA, _CHANNEL, String(keys))

    def unwrap(self, data):
        self._unread += data
        text = b""
        while payload := self._next_payload():
            if payload[0] == ssh.MSG_CHANNEL_DATA:
                text += payload[9:]  # after the type, the channel and the length
        return text

    def _exchange_keys(self):
        """RFC 4253, sections 7 and 8, with RFC 8731."""
        our_offer = os.urandom(16) + b"".join(map(String, _OFFERS)) + Boolean(False) + UInt32(0)
        private = X25519PrivateKey.generate()
        our_public = private.public_key().public_bytes_raw()
        self.socket.sendall(_VERSION + b"\r\n" + self._packet(ssh.MSG_KEXINIT, our_offer))
        while b"\r\n" not in self._unread:
            self._unread += self.read()
        their_version, _, self._unread = self._unread.partition(b"\r\n")
        their_offer = self._await_payload()
        self.socket.sendall(self._packet(_MSG_KEX_INIT_ECDH, String(our_public)))
        reply = SSHPacket(self._await_payload()[1:])
        host_key, their_public = reply.get_string(), reply.get_string()
        secret = MPInt(int.from_bytes(private.exchange(X25519PublicKey.from_public_bytes(their_public))))
        offers = Byte(ssh.MSG_KEXINIT) + our_offer, their_offer
        facts = _VERSION, their_version, *offers, host_key, our_public, their_public
        digest = hashlib.sha256(b"".join(map(String, facts)) + secret).digest()

        def cipher(letters):
            iv, key, mac_key = (
                hashlib.sha256(secret + digest + Byte(one) + digest).digest() for one in letters
            )
            return get_encryption(_CIPHER, key, iv[:_BLOCK_BYTES], _MAC, mac_key, True)

        assert self._await_payload() == Byte(ssh.MSG_NEWKEYS)
        self.socket.sendall(self._packet(ssh.MSG_NEWKEYS))
        self._sending, self._receiving = cipher(b"ACE"), cipher(b"BDF")

    def _open_terminal(self):
        def ask(kind, *fields):
            self.socket.sendall(self._packet(kind, *fields))
            assert self._await_payload()[0] not in (ssh.MSG_DISCONNECT, ssh.MSG_USERAUTH_FAILURE)

        login = b"anyone", b"ssh-connection", b"keyboard-interactive", b"", b""
        size = b"".join(map(UInt32, (80, 24, 0, 0)))
        modes = b"".join(Byte(mode) + UInt32(1) for mode in range(1, 55))  # as many as OpenSSH sends
        ask(ssh.MSG_SERVICE_REQUEST, String("ssh-userauth"))
        ask(ssh.MSG_USERAUTH_REQUEST, *map(String, login))
        ask(ssh.MSG_CHANNEL_OPEN, String("session"), _CHANNEL, UInt32(2**31), UInt32(32768))
        pty = String("pty-req"), Boolean(True), String("xterm"), size, String(modes)
        ask(ssh.MSG_CHANNEL_REQUEST, _CHANNEL, *pty)
        ask(ssh.MSG_CHANNEL_REQUEST, _CHANNEL, String("shell"), Boolean(True))

    def _packet(self, kind, *fields):
        payload = Byte(kind) + b"".join(fields)
        unpadded = 1 + len(payload) + (0 if self._sending else _LENGTH_BYTES)
        padding = _BLOCK_BYTES + -unpadded % _BLOCK_BYTES
        body = Byte(padding) + payload + bytes(padding)
        parts = UInt32(len(body)), body
        if self._sending:
            parts = self._sending.encrypt_packet(self._sent, *parts)
        self._sent += 1
        return b"".join(parts)

    def _await_payload(self):
        while not (payload := self._next_payload()):
            self._unread += self.read()
        return payload

    def _next_payload(self):
        """None until a whole packet has come."""
        header = self._unread[:_LENGTH_BYTES]
        body_end = _LENGTH_BYTES + int.from_bytes(header)
        end = body_end + (_MAC_BYTES if self._receiving else 0)
        if len(self._unread) < end:
            return None
        body, mac = self._unread[_LENGTH_BYTES:body_end], self._unread[body_end:end]
        self._unread = self._unread[end:]
        if self._receiving:
            body = self._receiving.decrypt_packet(self._received, header, body, _LENGTH_BYTES, mac)
        self._received += 1
        return body[1 : -body[0]]
