"""asyncssh's connection, with our rules. All that touches the library's insides is in `SshProtocol`.

A client may prove any key, and gets in with it. One without a key gets in by a keyboard-interactive exchange
that has no questions, or by any password. The method "none" is refused, or no client would show its key.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, cast

import asyncssh
from asyncssh.constants import MSG_IGNORE
from asyncssh.kex import get_kex_algs
from asyncssh.public_key import decode_ssh_public_key

from door.ways.ssh.line import Session, SshLine
from engine.club.accounts import SshKey
from engine.limits import RecentEvents

IsKnown = Callable[[SshKey], Awaitable[bool]]  # whether an account has remembered the key

VERSION = "flutdoor"
_LARGEST_PACKET = 35_000  # what RFC 4253 has every server accept
_MOST_KEYS_LOOKED_AT = 32
_MOST_KEY_EXCHANGES_A_MINUTE = 10
# Each takes a millisecond or two. The larger Diffie-Hellman groups would hold up every other caller.
_KEY_EXCHANGES = (
    "mlkem768x25519-sha256",  # where the cryptography library has it
    "curve25519-sha256",
    "curve25519-sha256@libssh.org",
    "ecdh-sha2-nistp256",
    "diffie-hellman-group14-sha256",
)
# Not ChaCha20, which clients would choose first and asyncssh is slow at. SyncTERM needs aes256-ctr.
_CIPHERS = ("aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes256-ctr")
_MACS = ("hmac-sha2-256-etm@openssh.com", "hmac-sha2-256", "hmac-sha2-512")
_KINDS_OF_KEY = {"ed25519": "ED25519", "ecdsa": "ECDSA", "rsa": "RSA"}  # by a word in the algorithm's name


def server_options(host_keys: list[asyncssh.SSHKey]) -> asyncssh.SSHServerConnectionOptions:
    """Made once, and shared by every connection."""
    return asyncssh.SSHServerConnectionOptions(
        server_factory=_Rules,
        server_version=VERSION,
        server_host_keys=host_keys,
        kex_algs=[name for name in _KEY_EXCHANGES if name.encode() in get_kex_algs()],
        encryption_algs=_CIPHERS,
        mac_algs=_MACS,
        compression_algs=None,
        gss_host=None,
        x509_trusted_certs=None,
        login_timeout=0,  # the server has its own
        max_auth_tries=_MOST_KEYS_LOOKED_AT,
        agent_forwarding=False,
        x11_forwarding=False,
        accept_env=None,
        line_editor=False,
        encoding=None,
    )


class SshProtocol(asyncssh.SSHServerConnection):
    def __init__(
        self, options: asyncssh.SSHServerConnectionOptions, line: SshLine, is_known: IsKnown
    ) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self._max_recv_pktlen = _LARGEST_PACKET
        self.failure: Exception | None = None  # what ended the connection
        self._line: SshLine | None = line  # None once it has its session
        self._is_known = is_known
        self._keys_passed_over: list[SshKey] = []
        self._wants_next_key = False
        self._key_exchanges = RecentEvents(60)

    def open_session(self) -> Session | None:
        """Only once."""
        line, self._line = self._line, None
        if not line or not self._transport:
            return None
        return Session(line, self._transport, self._bytes_held_back)

    # Keys. A client first asks whether a key would do, and then sends it again with a signature.

    async def validate_public_key(
        self, username: str, alg: bytes, key_data: bytes, msg: bytes, signature: bytes
    ) -> bool:
        key = _describe(key_data)
        if not key:
            return False
        is_signed = bool(msg)
        if not is_signed and await self._should_pass_over(key):
            self._keys_passed_over.append(key)
            self._wants_next_key = True
            return False
        is_valid = await super().validate_public_key(username, alg, key_data, msg, signature)
        if is_valid and is_signed and self._line:
            self._line.ssh_key = key
        return is_valid

    async def _should_pass_over(self, key: SshKey) -> bool:
        """A remembered key may be behind a strange one, so we look at all before we settle for the first.

        That needs a client that comes round to its first key again. OpenSSH does, if each refusal is marked
        as a partial success. Others would run out of keys, so their first one is taken.
        """
        comes_round = self.get_extra_info("client_version").startswith("SSH-2.0-OpenSSH")
        has_shown_all = key in self._keys_passed_over or len(self._keys_passed_over) >= _MOST_KEYS_LOOKED_AT
        if not comes_round or has_shown_all:
            return False
        return not await self._is_known(key)

    def send_userauth_failure(self, partial_success: bool) -> None:
        wants_next_key, self._wants_next_key = self._wants_next_key, False
        super().send_userauth_failure(partial_success=wants_next_key)

    # Bounds and savings.

    def send_newkeys(self, k: bytes, h: bytes) -> None:
        """A client may ask for new keys at any time, and each exchange costs as much as a hundred keys."""
        now = self._loop.time()
        if self._key_exchanges.count("", now) >= _MOST_KEY_EXCHANGES_A_MINUTE:
            raise asyncssh.ProtocolError("Too many key exchanges")
        self._key_exchanges.add("", now)
        super().send_newkeys(k, h)

    def send_packet(self, pkttype: int, *args: bytes, handler: Any = None) -> None:
        """The library puts an empty packet before each real one. Only CBC needs that, and we offer none."""
        if pkttype != MSG_IGNORE:
            super().send_packet(pkttype, *args)

    def log_sent_packet(self, *_: Any, **__: Any) -> None:
        """The library would word a log line for each packet, only to drop it."""

    async def reload_config(self) -> None:
        """Ours is the same for every user name. The library would make it anew, on a thread."""

    def _bytes_held_back(self) -> int:
        return sum(len(part) for _, parts in self._deferred_packets for part in parts)

    def _cleanup(self, exc: Exception | None) -> None:
        """Also breaks the library's reference cycles, which would wait for the collector."""
        super()._cleanup(exc)
        self.failure = exc
        self._recv_handler = lambda: False
        self._kex = None
        self._line = None
        self._open_sessions.clear()


class _Rules(asyncssh.SSHServer):
    """What is not allowed here, the library refuses: every kind of forwarding, and certificates."""

    _protocol: SshProtocol

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._protocol = cast(SshProtocol, conn)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Any key will do. The library goes on to check its signature."""
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """True lets the client in without a question."""
        return True

    def password_auth_supported(self) -> bool:
        """For clients that know nothing else. Others try it last, and so never ask for one."""
        return True

    def validate_password(self, username: str, password: str) -> bool:
        return True

    def session_requested(self) -> Session:
        session = self._protocol.open_session()
        if not session:
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "One session a call")
        return session


def _describe(key_data: bytes) -> SshKey | None:
    """None for what is no plain public key, such as a certificate."""
    try:
        key = decode_ssh_public_key(key_data)
    except ValueError:
        return None
    kinds = [kind for word, kind in _KINDS_OF_KEY.items() if word in key.get_algorithm()]
    return SshKey(kinds[0] if kinds else "OTHER", key.get_fingerprint())
