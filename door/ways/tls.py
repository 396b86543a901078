"""Telnet over TLS, and the certificate that https shares with it."""

import asyncio
import os
import ssl
from asyncio.sslproto import SSLProtocol

from door.config import Config, Telnet
from door.ways.telnet import TelnetLine
from door.ways.way import Accepted, Connection, Way
from engine.errors import BadInput
from engine.service.log import log
from screens.visit import Arrival

_HANDSHAKE_SECONDS = 10.0

# asyncio gives each TLS connection a buffer of this size. Its own 256 KB is several times all else of a call.
SSLProtocol.max_size = 4096


class TlsWay(Way):
    def __init__(self, config: Config) -> None:
        super().__init__("tls", config.telnet.tls_port)
        self._certificate = Certificate(config.telnet)
        self._limits = config.limits

    async def accept(self, connection: Connection) -> Accepted:
        line = TelnetLine(self._limits)
        async with asyncio.timeout(_HANDSHAKE_SECONDS):
            await connection.carry(line, self._certificate.context())
        return Accepted(line, Arrival("tls"))

    def refusal(self, words: str) -> bytes:
        """Nothing can be said without a handshake, and the limits are there to spare us those."""
        return b""


class Certificate:
    """Read again when its files change, so that a renewal needs no restart."""

    def __init__(self, telnet: Telnet) -> None:
        self._chain_file = telnet.tls_certificate
        self._key_file = telnet.tls_key
        self._loaded_at = self._change_times()
        self._context = self._load()

    def context(self) -> ssl.SSLContext:
        changed_at = self._change_times()
        if changed_at != self._loaded_at:
            self._loaded_at = changed_at
            try:
                self._context = self._load()
                log.info("took up the renewed certificate %s", self._chain_file)
            except BadInput as fault:
                log.error("%s; the old one stays in use", fault)
        return self._context

    def _change_times(self) -> list[int]:
        """Unlike the time of writing, these also move when a file's rights are put right."""
        try:
            return [os.stat(file).st_ctime_ns for file in (self._chain_file, self._key_file)]
        except OSError:
            return []

    def _load(self) -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.options |= ssl.OP_NO_RENEGOTIATION  # a costly handshake that no limit of ours would count
        try:
            # With no password given, OpenSSL would wait for one to be typed.
            context.load_cert_chain(self._chain_file, self._key_file, password=lambda: b"")
        except OSError as error:
            cause = "not a matching pair" if isinstance(error, ssl.SSLError) else error.strerror
            fix = "give a PEM certificate and its unencrypted key that this account may read"
            raise BadInput(f"{self._chain_file} and {self._key_file}: {cause}; {fix}") from None
        return context
